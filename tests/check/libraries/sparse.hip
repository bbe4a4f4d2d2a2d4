// A finding in a sparse product is the caller's.
// flags: -lhipsparse
#include <hipsparse/hipsparse.h>

#include "../support/buffer.h"
#include "../support/host.h"

#define SPARSE(call) MUST((call) == HIPSPARSE_STATUS_SUCCESS)

constexpr auto PLAIN = HIPSPARSE_OPERATION_NON_TRANSPOSE;
const float one = 1, zero = 0;

// Each row has one entry, in the first column.
struct Column {
  Buffer<int> offsets{N + 1}, indices{N, 0};
  Buffer<float> values{N, 1};
  hipsparseHandle_t handle;
  hipsparseMatDescr_t descr;

  QUIET explicit Column(hipStream_t stream = nullptr) {
    std::vector<int> starts;
    for (int row = 0; row <= N; ++row) starts.push_back(row);
    offsets.set(starts);
    SPARSE(hipsparseCreate(&handle));
    SPARSE(hipsparseSetStream(handle, stream));
    SPARSE(hipsparseCreateMatDescr(&descr));
  }
  QUIET ~Column() {
    SPARSE(hipsparseDestroyMatDescr(descr));
    SPARSE(hipsparseDestroy(handle));
  }
};

BUG(result_lacks_its_last_element) {
  Column a;
  Buffer<float> x(N, 1), y(fixed ? N : N - 1, 0);
  SPARSE(hipsparseScsrmv(a.handle, PLAIN, N, N, N, &one, a.descr, a.values, a.offsets, a.indices, x, &zero, y));
  EXPECT(y.at(0) == 1);
}

BUG(sparse_product_does_not_wait_for_its_vector) {
  Stream producer, consumer;
  Column a(consumer);
  Buffer<float> x(N, 1), y(N, 0);
  OK(hipDeviceSynchronize());
  OK(hipMemsetAsync(x, 0, N * sizeof(float), producer));
  linger();
  if (fixed) order(producer, consumer);
  SPARSE(hipsparseScsrmv(a.handle, PLAIN, N, N, N, &one, a.descr, a.values, a.offsets, a.indices, x, &zero, y));
  OK(hipDeviceSynchronize());
}

CORRECT(elements_that_no_entry_reaches_are_unset) {
  Column a;
  Buffer<float> x(N), y(N);
  x.set({2});
  SPARSE(hipsparseScsrmv(a.handle, PLAIN, N, N, N, &one, a.descr, a.values, a.offsets, a.indices, x, &zero, y));
  EXPECT(y.at(N - 1) == 2);
}
