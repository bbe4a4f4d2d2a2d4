// The frequencies of a chain of springs, as a matrix's eigenvalues.    hipcc solver.hip -lhipsolver
#include <hipsolver/hipsolver.h>

#include <cmath>
#include <vector>

#include "check.h"

void check(hipsolverStatus_t status) {
  if (status == HIPSOLVER_STATUS_SUCCESS) return;
  fprintf(stderr, "hipSOLVER gave status %d\n", status);
  exit(1);
}

int main() {
  // Only the lower triangle of the symmetric matrix is needed.
  const int n = 200;
  std::vector<double> matrix(n * n);
  for (int i = 0; i < n; ++i) matrix[i + i * n] = 2;
  for (int i = 1; i < n; ++i) matrix[i + (i - 1) * n] = -1;

  double *a, *values, *work;
  int* info;
  CHECK(hipMalloc(&a, n * n * sizeof(double)));
  CHECK(hipMalloc(&values, n * sizeof(double)));
  CHECK(hipMalloc(&info, sizeof(int)));
  CHECK(hipMemcpy(a, matrix.data(), n * n * sizeof(double), hipMemcpyHostToDevice));

  hipsolverHandle_t handle;
  int length;
  const auto job = HIPSOLVER_EIG_MODE_NOVECTOR;
  check(hipsolverCreate(&handle));
  check(hipsolverDsyevd_bufferSize(handle, job, HIPSOLVER_FILL_MODE_LOWER, n, a, n, values, &length));
  CHECK(hipMalloc(&work, length * sizeof(double)));
  check(hipsolverDsyevd(handle, job, HIPSOLVER_FILL_MODE_LOWER, n, a, n, values, work, length, info));

  double smallest;
  int failures;
  CHECK(hipMemcpy(&smallest, values, sizeof smallest, hipMemcpyDeviceToHost));
  CHECK(hipMemcpy(&failures, info, sizeof failures, hipMemcpyDeviceToHost));
  check(hipsolverDestroy(handle));
  for (double* memory : {a, values, work}) CHECK(hipFree(memory));
  CHECK(hipFree(info));

  const double frequency = std::sqrt(smallest), expected = 2 * std::sin(M_PI / (2 * n + 2));
  printf("the lowest frequency is %.8f, and should be %.8f\n", frequency, expected);
  return !(failures == 0 && std::fabs(frequency - expected) < 1e-9 * expected);
}
