// Level 1 keeps to its handle's stream, reads the host's scalars at once, and can be captured, also with wave64.
// arch: gfx1030 gfx90a
// flags: -lhipblas -lrocblas
#include "support/vectors.h"

int main() {
  const int n = 100'000;
  float* x = managed<float>(n);
  float* y = managed<float>(n);
  float* sum = managed<float>(1);
  for_each(n, [=] __device__(int i) { x[i] = 1; });

  hipStream_t stream, current;
  must(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  hipblasHandle_t handle;
  SUCCEEDS(hipblasCreate(&handle));
  SUCCEEDS(hipblasSetStream(handle, stream));
  SUCCEEDS(hipblasGetStream(handle, &current));
  EXPECT(current == stream);

  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  float alpha = 2;
  SUCCEEDS(hipblasSaxpy(handle, n, &alpha, x, 1, y, 1));
  alpha = 100;
  SUCCEEDS(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE));
  SUCCEEDS(hipblasSdot(handle, n, x, 1, y, 1, sum));
  hipGraph_t graph;
  must(hipStreamEndCapture(stream, &graph));
  must(hipDeviceSynchronize());
  EXPECT(y[0] == 0 && *sum == 0);

  hipGraphExec_t runnable;
  must(hipGraphInstantiate(&runnable, graph, nullptr, nullptr, 0));
  must(hipGraphDestroy(graph));
  for (int launch = 0; launch < 3; ++launch) must(hipGraphLaunch(runnable, stream));

  // A result on the host waits for what came before it.
  float on_host = 0;
  SUCCEEDS(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_HOST));
  SUCCEEDS(hipblasSdot(handle, n, x, 1, y, 1, &on_host));
  EXPECT(on_host == 6 * n && *sum == 6 * n, "%g %g", on_host, *sum);
  SUCCEEDS(hipblasSdot(handle, n, x, 1, x, 1, sum));
  EXPECT(*sum == n, "managed memory will do as the host's");

  must(hipGraphExecDestroy(runnable));
  SUCCEEDS(hipblasDestroy(handle));
  must(hipStreamDestroy(stream));
  for (float* memory : {x, y, sum}) must(hipFree(memory));
  return verdict();
}
