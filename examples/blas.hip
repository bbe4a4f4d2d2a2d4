// The largest eigenvalue of a matrix, by the power method.    hipcc blas.hip -lhipblas
#include <hipblas/hipblas.h>

#include <cmath>
#include <vector>

#include "check.h"

void check(hipblasStatus_t status) {
  if (status == HIPBLAS_STATUS_SUCCESS) return;
  fprintf(stderr, "%s\n", hipblasStatusToString(status));
  exit(1);
}

int main() {
  // The matrix of min(i, j), whose eigenvalues are known.
  const int n = 500;
  std::vector<double> matrix(n * n), start(n, 1);
  for (int column = 0; column < n; ++column)
    for (int row = 0; row < n; ++row) matrix[row + column * n] = std::fmin(row, column) + 1;

  double *a, *x, *y;
  CHECK(hipMalloc(&a, n * n * sizeof(double)));
  CHECK(hipMalloc(&x, n * sizeof(double)));
  CHECK(hipMalloc(&y, n * sizeof(double)));
  check(hipblasSetMatrix(n, n, sizeof(double), matrix.data(), n, a, n));
  check(hipblasSetVector(n, sizeof(double), start.data(), 1, x, 1));

  hipblasHandle_t handle;
  check(hipblasCreate(&handle));
  double length = std::sqrt(n);
  for (int step = 0; step < 20; ++step) {
    // y = A x / |x|
    const double alpha = 1 / length, beta = 0;
    check(hipblasDgemv(handle, HIPBLAS_OP_N, n, n, &alpha, a, n, x, 1, &beta, y, 1));
    check(hipblasDnrm2(handle, n, y, 1, &length));
    std::swap(x, y);
  }
  check(hipblasDestroy(handle));
  for (double* memory : {a, x, y}) CHECK(hipFree(memory));

  const double expected = 0.25 / std::pow(std::sin(M_PI / (4 * n + 2)), 2);
  printf("the largest eigenvalue is %.4f, and should be %.4f\n", length, expected);
  return !(std::fabs(length - expected) < 1e-9 * expected);
}
