// Solves a batch of systems with gaps between their columns: by a stride, and then by tables in a graph.
#include <hip/hip_runtime_api.h>
#include <rocsolver/rocsolver.h>
#include <stdio.h>

int main(void) {
  double a[12] = {0, 2, 7, 1, 0, 7, 4, 0, 7, 0, 8, 7}, b[4] = {3, 4, 4, 4}, *device;
  int pivots[6];
  rocblas_handle handle;
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  int status = rocblas_create_handle(&handle) | hipMalloc((void**)&device, 256) | hipStreamCreate(&stream);
  double *const tables[4] = {device, device + 6, device + 12, device + 14}, **device_tables = (double**)(device + 16);
  int* device_pivots = (int*)(device + 20);
  status |= hipMemcpy(device, a, sizeof a, hipMemcpyHostToDevice);
  status |= hipMemcpy(device + 12, b, sizeof b, hipMemcpyHostToDevice);
  status |= hipMemcpy(device_tables, tables, sizeof tables, hipMemcpyHostToDevice);

  status |= rocblas_set_stream(handle, stream);
  status |= rocsolver_dgetrf_strided_batched(handle, 2, 2, device, 3, 6, device_pivots, 2, device_pivots + 4, 2);
  status |= hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal);
  status |= rocsolver_dgetrs_batched(handle, rocblas_operation_none, 2, 1, device_tables, 3, device_pivots, 2, device_tables + 2, 2, 2);
  status |= hipStreamEndCapture(stream, &graph);
  status |= hipGraphInstantiateWithFlags(&executable, graph, 0);
  status |= hipGraphLaunch(executable, stream);
  status |= hipStreamSynchronize(stream);

  status |= hipMemcpy(a, device, sizeof a, hipMemcpyDeviceToHost);
  status |= hipMemcpy(b, device + 12, sizeof b, hipMemcpyDeviceToHost);
  status |= hipMemcpy(pivots, device_pivots, sizeof pivots, hipMemcpyDeviceToHost);
  for (int i = 0; i < 12; ++i) printf("%g ", a[i]);
  printf("| %g %g %g %g | %d %d %d %d | %d\n", b[0], b[1], b[2], b[3], pivots[0], pivots[1], pivots[2], pivots[3], status);
}
