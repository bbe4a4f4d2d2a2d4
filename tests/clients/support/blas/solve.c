/* rocSOLVER's target brings rocBLAS's, and HIP's. */
#include <hip/hip_runtime_api.h>
#include <rocsolver/rocsolver.h>
#include <stdio.h>

int main(void) {
  rocblas_handle handle;
  float* a;
  if (rocblas_create_handle(&handle) || hipMallocManaged((void**)&a, 2 * sizeof *a, hipMemAttachGlobal)) return 1;
  a[0] = 49;
  if (rocsolver_spotrf(handle, rocblas_fill_lower, 1, a, 1, (int*)(a + 1)) || hipDeviceSynchronize()) return 1;
  printf("%g\n", a[0]);
  return rocblas_destroy_handle(handle);
}
