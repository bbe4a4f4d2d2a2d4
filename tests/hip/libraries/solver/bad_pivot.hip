// A pivot that names no row fails the stream, and nothing outside the matrix is touched.
// flags: -lrocsolver -lrocblas
// output: getrs was given data that LAPACK refuses
#include <rocsolver/rocsolver.h>

#include "../../language/support/check.h"

int main() {
  float* values = managed<float>(2);
  int* pivot = managed<int>(1);
  values[0] = values[1] = 1, *pivot = 1000;
  rocblas_handle handle;
  EXPECT(rocblas_create_handle(&handle) == rocblas_status_success);
  rocsolver_sgetrs(handle, rocblas_operation_none, 1, 1, values, 1, pivot, values + 1, 1);
  EXPECT(hipDeviceSynchronize() != hipSuccess);
  return verdict();
}
