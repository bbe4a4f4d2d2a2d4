// Heat spreads along a ring, by products with a sparse matrix.    hipcc sparse.hip -lhipsparse
#include <hipsparse/hipsparse.h>

#include <cmath>
#include <vector>

#include "check.h"

void check(hipsparseStatus_t status) {
  if (status == HIPSPARSE_STATUS_SUCCESS) return;
  fprintf(stderr, "%s\n", hipsparseGetErrorString(status));
  exit(1);
}

template <class T> T* on_device(const std::vector<T>& elements) {
  T* copy;
  CHECK(hipMalloc(&copy, elements.size() * sizeof(T)));
  CHECK(hipMemcpy(copy, elements.data(), elements.size() * sizeof(T), hipMemcpyHostToDevice));
  return copy;
}

int main() {
  // In each step a point keeps half of its heat, and gives a quarter to each neighbour.
  const int n = 1000, steps = 500;
  std::vector<int> offsets{0}, columns;
  std::vector<double> shares, heat;
  for (int point = 0; point < n; ++point) {
    columns.insert(columns.end(), {(point + n - 1) % n, point, (point + 1) % n});
    shares.insert(shares.end(), {0.25, 0.5, 0.25});
    offsets.push_back(columns.size());
    heat.push_back(std::cos(20 * M_PI * point / n));
  }
  int *device_offsets = on_device(offsets), *device_columns = on_device(columns);
  double *device_shares = on_device(shares), *before = on_device(heat), *after = on_device(heat);

  hipsparseHandle_t handle;
  hipsparseSpMatDescr_t matrix;
  hipsparseDnVecDescr_t x, y;
  check(hipsparseCreate(&handle));
  check(hipsparseCreateCsr(&matrix, n, n, columns.size(), device_offsets, device_columns, device_shares,
                           HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO, HIP_R_64F));
  check(hipsparseCreateDnVec(&x, n, before, HIP_R_64F));
  check(hipsparseCreateDnVec(&y, n, after, HIP_R_64F));

  const double one = 1, zero = 0;
  const auto plain = HIPSPARSE_OPERATION_NON_TRANSPOSE;
  size_t bytes;
  void* buffer;
  check(hipsparseSpMV_bufferSize(handle, plain, &one, matrix, x, &zero, y, HIP_R_64F, HIPSPARSE_SPMV_ALG_DEFAULT, &bytes));
  CHECK(hipMalloc(&buffer, bytes));
  for (int step = 0; step < steps; ++step) {
    check(hipsparseSpMV(handle, plain, &one, matrix, x, &zero, y, HIP_R_64F, HIPSPARSE_SPMV_ALG_DEFAULT, buffer));
    std::swap(x, y), std::swap(before, after);
  }
  double peak;
  CHECK(hipMemcpy(&peak, before, sizeof peak, hipMemcpyDeviceToHost));

  check(hipsparseDestroySpMat(matrix));
  for (auto vector : {x, y}) check(hipsparseDestroyDnVec(vector));
  check(hipsparseDestroy(handle));
  for (void* memory : std::vector<void*>{device_offsets, device_columns, device_shares, before, after, buffer})
    CHECK(hipFree(memory));

  const double expected = std::pow(std::cos(10 * M_PI / n), 2 * steps);
  printf("the wave's peak is %.6f, and should be %.6f\n", peak, expected);
  return !(std::fabs(peak - expected) < 1e-9);
}
