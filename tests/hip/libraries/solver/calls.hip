// rocSOLVER's calls keep to their stream, can be captured, and refuse bad arguments. So do hipBLAS's, which call it.
// arch: gfx1030 gfx90a
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
// flags: -std=c++20 -O1 -lrocsolver -lrocblas -lhipblas -l:lapack/liblapack.a -l:blas/libblas.a -rdynamic
#include "support/twins.h"

DECLARE(getrf) DECLARE(getrs) DECLARE(geqrf) DECLARE(posv) DECLARE(gels)

using T = double;

void bad_arguments() {
  Twins<T> a(3, 3), b(3);
  Twins<int> pivots(3), info(2);
  EXPECT(rocsolver_dgetrf(nullptr, -1, 3, nullptr, 3, nullptr, nullptr) == rocblas_status_invalid_handle);
  EXPECT(rocsolver_dpotrf(handle, FULL, -1, nullptr, 3, nullptr) == rocblas_status_invalid_value);
  EXPECT(rocsolver_dormqr(handle, LEFT, ADJOINT, -1, 1, 1, a.data, 3, b.data, b.data, 3) == rocblas_status_invalid_value);
  EXPECT(rocsolver_dgetrf(handle, 3, 3, nullptr, 2, nullptr, nullptr) == rocblas_status_invalid_size);
  EXPECT(rocsolver_dorgqr(handle, 2, 3, 1, a.data, 3, b.data) == rocblas_status_invalid_size);
  EXPECT(rocsolver_dgeqrf_batched(handle, 3, 3, TABLE(a), b.data, 3, -1) == rocblas_status_invalid_size);
  EXPECT(rocsolver_dgetrf(handle, 3, 3, a.data, 3, nullptr, info.data) == rocblas_status_invalid_pointer);
  EXPECT(rocsolver_dgetrf(handle, 0, 3, nullptr, 3, nullptr, nullptr) == rocblas_status_invalid_pointer);
  EXPECT(rocsolver_dgesv(handle, 3, 1, a.data, 3, pivots.data, nullptr, 3, info.data) == rocblas_status_invalid_pointer);
  EXPECT(rocsolver_dgeqrf_64(handle, 1L << 31, 1, a.data, 1L << 31, b.data) == rocblas_status_not_implemented);
  SUCCEEDS(rocsolver_dgetrf_batched(handle, 3, 3, TABLE(a), pivots.data, 3, nullptr, 0));

  size_t bytes;
  SUCCEEDS(rocblas_start_device_memory_size_query(handle));
  EXPECT(rocsolver_dgetrf(handle, 3, 3, nullptr, 3, nullptr, nullptr) == rocblas_status_size_unchanged);
  SUCCEEDS(rocblas_stop_device_memory_size_query(handle, &bytes));
  EXPECT(a.agrees() && b.agrees() && pivots.agrees() && info.agrees());

  // An empty matrix may be null, and still has its info.
  SUCCEEDS(rocsolver_dpotrf_batched(handle, LOWER, 0, nullptr, 0, info.data, 2));
  std::fill_n(info.twin(), 2, 0);
  EXPECT(info.agrees());
}

// The table is out of order, and the stride runs backwards.
void irregular_batches() {
  Twins<T> a(5, 4, 3), tau(4, 1, 3);
  std::swap(a.table[0], a.table[1]);
  SUCCEEDS(rocsolver_dgeqrf_batched(handle, 5, 4, TABLE(a), tau.data + 2 * tau.stride, -tau.stride, 3));
  int info;
  for (auto [matrix, scalars] : {std::pair(1, 2), {0, 1}, {2, 0}}) LAPACK(geqrf)(5, 4, a.twin(matrix), a.ld, tau.twin(scalars), WORK, &info);
  EXPECT(a.agrees() && tau.agrees());
}

// The factorisation is a chain of tasks, with scratch memory.
void capture() {
  const int n = 130;
  Twins<T> a(n, n), b(n);
  Twins<int> info(1);
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  must(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  SUCCEEDS(rocblas_set_stream(handle, stream));
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  SUCCEEDS(rocsolver_dposv(handle, LOWER, n, 1, a.data, a.ld, b.data, b.ld, info.data));
  must(hipStreamEndCapture(stream, &graph));
  EXPECT(a.agrees() && info.agrees());
  must(hipGraphInstantiateWithFlags(&executable, graph, 0));
  must(hipGraphDestroy(graph));
  for (int launch = 0; launch < 2; ++launch) {
    a.make_dominant();
    must(hipGraphLaunch(executable, stream));
    LAPACK(posv)('L', n, 1, a.twin(), a.ld, b.twin(), b.ld, info.twin());
    EXPECT(a.agrees() && b.agrees() && info.agrees());
  }
  must(hipGraphExecDestroy(executable));
  SUCCEEDS(rocblas_set_stream(handle, nullptr));
  must(hipStreamDestroy(stream));
}

void through_hipblas() {
  const int n = 6, count = 2;
  Twins<T> a(n, n, count), b(n, 1, count), inverse(n, n, count), tau(n, 1, count);
  Twins<int> pivots(n * count), info(count);
  hipblasHandle_t blas;
  int found = 1;
  SUCCEEDS(hipblasCreate(&blas));
  EXPECT(hipblasDgetrsStridedBatched(blas, HIPBLAS_OP_N, n, 1, STRIDED(a), nullptr, n, STRIDED(b), &found, count) == HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(found == -7);

  SUCCEEDS(hipblasDgetrfBatched(blas, n, TABLE(a), pivots.data, info.data, count));
  SUCCEEDS(hipblasDgetrsStridedBatched(blas, HIPBLAS_OP_T, n, 1, STRIDED(a), pivots.data, n, STRIDED(b), &found, count));
  SUCCEEDS(hipblasDgetriBatched(blas, n, TABLE(a), pivots.data, TABLE(inverse), info.data, count));
  EXPECT(found == 0);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < n * n; ++j) inverse.at(i, j % n, j / n) = j % n == j / n;
    LAPACK(getrf)(n, n, a.twin(i), a.ld, pivots.twin() + i * n, info.twin() + i);
    LAPACK(getrs)('T', n, 1, a.twin(i), a.ld, pivots.twin() + i * n, b.twin(i), b.ld, &found);
    LAPACK(getrs)('N', n, n, a.twin(i), a.ld, pivots.twin() + i * n, inverse.twin(i), inverse.ld, &found);
  }
  EXPECT(a.agrees() && b.agrees() && inverse.agrees() && pivots.agrees() && info.agrees());

  SUCCEEDS(hipblasDgeqrfBatched(blas, n, n, TABLE(a), tau.table, &found, count));
  SUCCEEDS(hipblasDgels(blas, HIPBLAS_OP_N, n, n - 2, 1, a.data, a.ld, b.data, b.ld, &found, info.data));
  for (int i = 0; i < count; ++i) LAPACK(geqrf)(n, n, a.twin(i), a.ld, tau.twin(i), WORK, &found);
  LAPACK(gels)('N', n, n - 2, 1, a.twin(), a.ld, b.twin(), b.ld, WORK, info.twin());
  EXPECT(a.agrees() && b.agrees() && tau.agrees() && info.agrees());
  SUCCEEDS(hipblasDestroy(blas));
}

void settings() {
  char version[32];
  rocsolver_alg_mode mode;
  SUCCEEDS(rocsolver_get_version_string(version, sizeof version));
  EXPECT(std::string_view(version).starts_with("3.32.0"));
  SUCCEEDS(rocsolver_set_alg_mode(handle, rocsolver_function_sterf, rocsolver_alg_mode_hybrid));
  SUCCEEDS(rocsolver_get_alg_mode(handle, rocsolver_function_sterf, &mode));
  EXPECT(mode == rocsolver_alg_mode_hybrid);
}

int main() {
  SUCCEEDS(rocblas_create_handle(&handle));
  bad_arguments();
  irregular_batches();
  capture();
  through_hipblas();
  settings();
  SUCCEEDS(rocblas_destroy_handle(handle));
  return verdict();
}
