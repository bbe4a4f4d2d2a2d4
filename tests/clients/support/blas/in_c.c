/* rocBLAS's header needs none of HIP's, and hipBLAS's common types stand alone. */
#define ROCBLAS_BETA_FEATURES_API
#include <hipblas-common/hipblas-common.h>
#include <rocblas/rocblas.h>
#include <stdio.h>

int main(void) {
  rocblas_handle handle;
  rocblas_float_complex a = {0, 3}, b = {4, 0}, s;
  float c;
  if (rocblas_create_handle(&handle) || rocblas_crotg(handle, &a, &b, &c, &s)) return 1;
  printf("%g\n", a.y);
  return rocblas_destroy_handle(handle);
}
