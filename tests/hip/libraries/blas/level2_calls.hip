// Level 2 checks its arguments in rocBLAS's order, reads nothing that an alpha of zero makes needless, keeps to its
// handle's stream, and can be captured, also in a wave64 process.
// arch: gfx1030 gfx90a
// flags: -lhipblas -lrocblas
#include <hipblas/hipblas.h>

#include "support/level2.h"

constexpr int N = 300;
constexpr auto PLAIN = rocblas_operation_none;
constexpr auto TRANSPOSED = rocblas_operation_transpose;
constexpr auto LOWER = rocblas_fill_lower;
constexpr auto UNIT = rocblas_diagonal_unit;

std::vector<void*> allocations;

template <class T> T* filled(int count, T value) {
  T* elements = managed<T>(count);
  allocations.push_back(elements);
  std::fill_n(elements, count, value);
  return elements;
}

bool all_are(const float* elements, int count, float value) {
  must(hipDeviceSynchronize());
  return std::all_of(elements, elements + count, [&](float element) { return element == value; });
}

void bad_arguments_touch_nothing(rocblas_handle h) {
  float* v = filled(16, 5.f);
  float* const none = nullptr;
  const float zero = 0, one = 1;
  const int64_t huge = INT64_MAX;
  EXPECT(rocblas_sgemv(nullptr, PLAIN, -1, 2, &one, v, 2, v, 1, &one, v, 1) == rocblas_status_invalid_handle);

  EXPECT(rocblas_sgemv(h, rocblas_operation(0), -1, 2, none, v, 2, v, 1, &one, v, 1) == rocblas_status_invalid_value);
  EXPECT(rocblas_ssymv(h, rocblas_fill_full, -1, &one, v, 2, v, 1, &one, v, 1) == rocblas_status_invalid_value);
  EXPECT(rocblas_stpsv(h, LOWER, PLAIN, rocblas_diagonal(0), -1, v, v, 1) == rocblas_status_invalid_value);

  EXPECT(rocblas_sgemv(h, PLAIN, 3, 0, none, v, 2, v, 1, &one, v, 1) == rocblas_status_invalid_size);
  EXPECT(rocblas_sgemv(h, PLAIN, 0, 0, &one, v, 0, v, 1, &one, v, 1) == rocblas_status_invalid_size);
  EXPECT(rocblas_sgbmv(h, PLAIN, 2, 2, 1, 1, &one, v, 2, v, 1, &one, v, 1) == rocblas_status_invalid_size);
  EXPECT(rocblas_sgbmv_64(h, PLAIN, 2, 2, huge, huge, &one, v, huge, v, 1, &one, v, 1) == rocblas_status_invalid_size);
  EXPECT(rocblas_ssbmv(h, LOWER, 2, -1, &one, v, 2, v, 1, &one, v, 1) == rocblas_status_invalid_size);
  EXPECT(rocblas_sspr2(h, LOWER, 0, &one, v, 1, v, 0, v) == rocblas_status_invalid_size);
  EXPECT(rocblas_stbsv(h, LOWER, PLAIN, UNIT, 2, 1, v, 1, v, 1) == rocblas_status_invalid_size);
  EXPECT(rocblas_strmv_batched(h, LOWER, PLAIN, UNIT, 0, nullptr, 1, nullptr, 1, -1) == rocblas_status_invalid_size);

  // With no terms at all, beta does not apply.
  EXPECT(rocblas_sgemv(h, PLAIN, 2, 0, &one, none, 2, none, 1, &zero, v, 1) == rocblas_status_success);
  EXPECT(rocblas_sger(h, 0, 2, none, none, 1, none, 1, none, 1) == rocblas_status_success);
  EXPECT(rocblas_sspmv_64(h, LOWER, huge, &zero, none, none, -huge, &one, none, 1) == rocblas_status_success);
  EXPECT(rocblas_ssyr(h, LOWER, 2, &zero, none, 1, none, 2) == rocblas_status_success);

  EXPECT(rocblas_sgemv(h, PLAIN, 2, 2, &zero, v, 2, v, 1, none, v, 1) == rocblas_status_invalid_pointer);
  EXPECT(rocblas_sgemv(h, PLAIN, 2, 2, &zero, v, 2, v, 1, &zero, none, 1) == rocblas_status_invalid_pointer);
  EXPECT(rocblas_ssymv(h, LOWER, 2, &one, none, 2, v, 1, &zero, v, 1) == rocblas_status_invalid_pointer);
  EXPECT(rocblas_ssyr2(h, LOWER, 2, &one, v, 1, none, -1, v, 2) == rocblas_status_invalid_pointer);
  EXPECT(rocblas_stbmv(h, LOWER, PLAIN, UNIT, 2, 0, none, 1, v, 1) == rocblas_status_invalid_pointer);

  EXPECT(rocblas_strmv_64(h, LOWER, PLAIN, UNIT, huge, v, huge, v, 1) == rocblas_status_memory_error);
  EXPECT(all_are(v, 16, 5));
}

void zero_alpha_reads_nothing(rocblas_handle h, rocblas_pointer_mode mode) {
  rocblas_set_pointer_mode(h, mode);
  const float *zero = filled(1, 0.f), *one = filled(1, 1.f), *two = filled(1, 2.f);
  float** table = filled<float*>(1, nullptr);
  for (int n : {3, N}) {
    float* y = table[0] = filled(n, 1.f);
    for (rocblas_operation operation : {PLAIN, TRANSPOSED})
      for (int incy : {1, -1}) {
        EXPECT(!rocblas_sgemv_batched(h, operation, n, n, zero, nullptr, n, nullptr, 2, two, table, incy, 1));
        EXPECT(!rocblas_sgemv_batched(h, operation, n, n, zero, nullptr, n, nullptr, 2, one, nullptr, incy, 1));
      }
    EXPECT(!rocblas_sgemv_batched(h, PLAIN, 3, n, zero, nullptr, 3, nullptr, 2, one, nullptr, 1, 1));
    EXPECT(!rocblas_sgbmv_batched(h, PLAIN, n, n, 1, 1, zero, nullptr, 3, nullptr, 2, two, table, 1, 1));
    EXPECT(!rocblas_ssymv_batched(h, LOWER, n, zero, nullptr, n, nullptr, 2, two, table, 1, 1));
    EXPECT(!rocblas_sger_batched(h, n, n, zero, nullptr, 2, nullptr, 2, nullptr, n, 1));
    EXPECT(all_are(y, n, 64), "%d", n);
  }
}

// A grid has at most 65,535 blocks along y. The members share a matrix of ones.
void a_batch_may_outnumber_the_grid(rocblas_handle h) {
  constexpr int n = 20, count = 66'000;
  const float *a = filled(n * n, 1.f), *one = filled(1, 1.f);
  float* y = filled(n * count, 0.f);
  EXPECT(!rocblas_ssymv_strided_batched(h, LOWER, n, one, a, n, 0, a, 2, 0, one, y, 1, n, count));
  EXPECT(all_are(y, n * count, n));
}

// With a matrix of ones, the product makes x count down from N, and the solve undoes that.
void a_graph_holds_the_work() {
  hipblasHandle_t handle;
  hipStream_t stream;
  must(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  EXPECT(!hipblasCreate(&handle) && !hipblasSetStream(handle, stream));
  const float* a = filled(N * N, 1.f);
  float *x = filled(2 * N, 1.f), *y = filled(N, 0.f);
  float one = 1;
  const auto lower = HIPBLAS_FILL_MODE_LOWER;
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  EXPECT(!hipblasStrmv(handle, lower, HIPBLAS_OP_T, HIPBLAS_DIAG_UNIT, N, a, N, x, 2));
  EXPECT(!hipblasSsymv(handle, lower, N, &one, a, N, x, 2, &one, y, 1));
  EXPECT(!hipblasStrsv(handle, lower, HIPBLAS_OP_T, HIPBLAS_DIAG_UNIT, N, a, N, x, 2));
  hipGraph_t graph;
  hipGraphExec_t ready;
  must(hipStreamEndCapture(stream, &graph));
  one = 7;
  EXPECT(all_are(y, N, 0));
  must(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
  for (int launch = 1; launch <= 2; ++launch) {
    must(hipGraphLaunch(ready, stream));
    EXPECT(all_are(y, N, launch * N * (N + 1) / 2) && all_are(x, 2 * N, 1));
  }
  must(hipGraphExecDestroy(ready));
  must(hipGraphDestroy(graph));
  EXPECT(!hipblasDestroy(handle));
  must(hipStreamDestroy(stream));
}

int main() {
  Session session;
  bad_arguments_touch_nothing(session.handle);
  zero_alpha_reads_nothing(session.handle, rocblas_pointer_mode_host);
  zero_alpha_reads_nothing(session.handle, rocblas_pointer_mode_device);
  a_batch_may_outnumber_the_grid(session.handle);
  a_graph_holds_the_work();
  for (void* allocation : allocations) must(hipFree(allocation));
  return verdict();
}
