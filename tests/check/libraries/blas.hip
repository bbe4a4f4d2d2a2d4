// A finding in a library is the caller's, whether the work is a kernel (axpy, copy) or a task (gemm).
// flags: -lhipblas
#include <hipblas/hipblas.h>

#include "../support/buffer.h"
#include "../support/host.h"

#define BLAS(call) MUST((call) == HIPBLAS_STATUS_SUCCESS)

struct Blas {
  hipblasHandle_t handle;
  QUIET explicit Blas(hipStream_t stream = nullptr) {
    BLAS(hipblasCreate(&handle));
    BLAS(hipblasSetStream(handle, stream));
  }
  QUIET ~Blas() { BLAS(hipblasDestroy(handle)); }
  QUIET operator hipblasHandle_t() const { return handle; }
};

const float ZERO = 0, ONE = 1;

BUG(vector_is_too_short) {
  Buffer<float> x(fixed ? N : N - 1, 1), y(N, 1);
  BLAS(hipblasSaxpy(Blas(), N, &ONE, x, 1, y, 1));
  EXPECT(y.at(N - 1) == 2);
}

BUG(each_caller_of_a_kernel_is_reported) {
  Buffer<float> x(fixed ? N : N - 1, 1), y(N, 1);
  Blas blas;
  BLAS(hipblasSaxpy(blas, N, &ONE, x, 1, y, 1));
  OK(hipDeviceSynchronize());
  BLAS(hipblasSaxpy_64(blas, N, &ONE, x, 1, y, 1));
}

BUG(vector_is_freed) {
  Buffer<float> y(N, 1);
  auto* x = new Buffer<float>(N, 1);
  const float* values = *x;
  if (!fixed) delete x;
  BLAS(hipblasSaxpy(Blas(), 1, &ONE, values, 1, y, 1));
  if (fixed) delete x;
}

BUG(vector_is_unset) {
  Buffer<float> x(N), y(N, 1);
  OK(hipMemset(x, 0, (fixed ? N : N - 1) * sizeof(float)));
  BLAS(hipblasSaxpy(Blas(), N, &ONE, x, 1, y, 1));
}

BUG(vector_is_on_the_host) {
  Buffer<float> x(1, 1), y(1, 1);
  BLAS(hipblasSaxpy(Blas(), 1, &ONE, fixed ? x.data : &ONE, 1, y, 1));
}

BUG(vectors_overlap) {
  Buffer<float> both(8192, 1);
  BLAS(hipblasSaxpy(Blas(), 4096, &ONE, both, 1, both + (fixed ? 4096 : 4095), 1));
}

BUG(vector_is_still_being_filled) {
  Stream filling, computing;
  Buffer<float> x(N, 1), y(N, 1);
  OK(hipDeviceSynchronize());
  OK(hipMemsetAsync(x, 0, N * sizeof(float), filling));
  if (fixed) order(filling, computing);
  BLAS(hipblasSaxpy(Blas(computing), N, &ONE, x, 1, y, 1));
}

BUG(result_is_read_early) {
  Stream stream;
  Ints x(PINNED), y(PINNED);
  Blas blas(stream);
  BLAS(hipblasSaxpy(blas, N, &ONE, (float*)x.data, 1, (float*)y.data, 1));
  if (fixed) OK(hipStreamSynchronize(stream));
  EXPECT(y[0] == 0);
}

BUG(graph_is_updated_to_a_bad_call) {
  Stream stream;
  Buffer<float> x(N, 1), y(N + 1, 1);
  Blas blas(stream);
  hipGraph_t first, second;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  BLAS(hipblasSaxpy(blas, N, &ONE, x, 1, y, 1));
  OK(hipStreamEndCapture(stream, &first));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  BLAS(hipblasSaxpy_64(blas, fixed ? N : N + 1, &ONE, x, 1, y, 1));
  OK(hipStreamEndCapture(stream, &second));
  hipGraphExec_t executable;
  hipGraphNode_t node;
  hipGraphExecUpdateResult result;
  OK(hipGraphInstantiateWithFlags(&executable, first, 0));
  OK(hipGraphExecUpdate(executable, second, &node, &result));
  OK(hipGraphLaunch(executable, stream));
}

constexpr auto PLAIN = HIPBLAS_OP_N;

BUG(matrix_is_too_small) {
  Buffer<float> a(N * N, 1), c(fixed ? N * N : N * N - N);
  BLAS(hipblasSgemm(Blas(), PLAIN, PLAIN, N, N, N, &ONE, a, N, a, N, &ZERO, c, N));
}

BUG(matrix_is_unset) {
  Buffer<float> a(N * N, 1), c(N * N);
  BLAS(hipblasSgemm(Blas(), PLAIN, PLAIN, N, N, N, &ONE, a, N, a, N, fixed ? &ZERO : &ONE, c, N));
  EXPECT(c.at(0) == N);
}

CORRECT(rows_past_the_matrix_may_be_unset) {
  Buffer<float> a(2 * N * N), c(N * N);
  OK(hipMemset2D(a, 2 * N * sizeof(float), 0, N * sizeof(float), N));
  BLAS(hipblasSgemm(Blas(), PLAIN, PLAIN, N, N, N, &ONE, a, 2 * N, a, 2 * N, &ZERO, c, N));
  EXPECT(c.at(N * N - 1) == 0);
}

BUG(product_is_used_in_another_stream) {
  Stream first, second;
  Buffer<float> a(N * N, 1), c(N * N, 1);
  OK(hipDeviceSynchronize());
  Blas multiplying(first), adding(second);
  BLAS(hipblasSgemm(multiplying, PLAIN, PLAIN, N, N, N, &ONE, a, N, a, N, &ZERO, c, N));
  if (fixed) order(first, second);
  BLAS(hipblasSaxpy(adding, N, &ONE, a, 1, c, 1));
}

// The dot product takes scratch memory, which is not the program's to free, and which must hide no race.
BUG(graph_with_scratch_is_not_waited_for) {
  Stream stream, other;
  Buffer<float> x(1 << 18, 1), result(1);
  Blas blas(stream);
  BLAS(hipblasSetPointerMode(blas, HIPBLAS_POINTER_MODE_DEVICE));
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipDeviceSynchronize());
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  BLAS(hipblasSdot(blas, 1 << 18, x, 1, x, 1, result));
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  OK(hipGraphLaunch(executable, stream));
  linger();
  if (fixed) order(stream, other);
  OK(hipMemsetAsync(result, 0, sizeof(float), other));
}
