// What hipSOLVER adds to rocSOLVER: its queries, `info`, objects and statuses, and its layouts of V and of batches.
// flags: -std=c++20 -O1 -lhipsolver
// env:
// env: ROSEHIP_LIBRARIES=portable
#include <hipsolver/hipsolver.h>

#include "support/spectra.h"

using Complex = rocblas_double_complex;
constexpr auto UPPER = HIPSOLVER_FILL_MODE_UPPER;
constexpr auto VECTORS = HIPSOLVER_EIG_MODE_VECTOR;
constexpr auto INVALID_VALUE = HIPSOLVER_STATUS_INVALID_VALUE, INVALID_ENUM = HIPSOLVER_STATUS_INVALID_ENUM;
static hipsolverHandle_t handle;

static hipDoubleComplex* as_hip(OnDevice<Complex>& matrix) { return reinterpret_cast<hipDoubleComplex*>(matrix.data); }

// Each way to solve `A X = B` starts from fresh matrices.
static void linear_systems() {
  const int n = 13, columns = 2;
  const Dense matrix = with_eigenvalues<double>(progression(n, 1, 0.2)),
              solution = unitary<double>(n).corner(n, columns);
  const Dense exchanged = Dense::of(n, n, [&](int row, int column) { return matrix(n - 1 - row, column); });
  const auto check = [&](const char* name, const Dense& original, auto solve) {
    OnDevice<double> a(original), b(original * solution), work(1);
    OnDevice<int> info(2);
    solve(a, b, work.data, info.data);
    EXPECT(info[0] == 0 && info[1] == 0 && are_close<double>(b.get(), solution), "%s", name);
  };
  OnDevice<int> pivots(n);
  for (int* rows : {pivots.data, (int*)nullptr})
    check("getrf", rows ? exchanged : matrix, [&](auto& a, auto& b, double* work, int* info) {
      SUCCEEDS(hipsolverDnDgetrf(handle, n, n, a.data, a.ld, work, rows, info));
      if (!rows) pivots.set(progression(n, 1, 1));
      SUCCEEDS(
          hipsolverDnDgetrs(handle, HIPSOLVER_OP_N, n, columns, a.data, a.ld, pivots.data, b.data, b.ld, info + 1));
    });
  check("potrfBatched", matrix, [&](auto& a, auto& b, double* work, int* info) {
    SUCCEEDS(hipsolverDpotrfBatched(handle, UPPER, n, a.table, a.ld, work, 1, info, 1));
    SUCCEEDS(hipsolverDnDpotrsBatched(handle, UPPER, n, columns, a.table, a.ld, b.table, b.ld, info + 1, 1));
  });
  check("gesv and gels", exchanged, [&](auto& a, auto& b, double* work, int* info) {
    OnDevice<double> x(n, columns);
    int iterations;
    SUCCEEDS(hipsolverDnDDgesv(handle, n, columns, a.data, a.ld, pivots.data, b.data, b.ld, x.data, x.ld, work, 8,
                               &iterations, info));
    EXPECT(are_close<double>(x.get(), solution));
    a.set(exchanged);
    SUCCEEDS(hipsolverDDgels(handle, n, n, columns, a.data, a.ld, b.data, b.ld, b.data, b.ld, work, 8, &iterations,
                             info + 1));
  });

  hipsolverDnParams_t parameters;
  SUCCEEDS(hipsolverDnCreateParams(&parameters));
  const auto TYPE = HIP_R_64F;
  check("Xgetrf", exchanged, [&](auto& a, auto& b, double* work, int* info) {
    OnDevice<int64_t> wide(n);
    SUCCEEDS(hipsolverDnXgetrf(handle, parameters, n, n, TYPE, a.data, a.ld, wide.data, TYPE, work, 8, nullptr, 0,
                               info + 1));
    SUCCEEDS(hipsolverDnXgetrs(handle, parameters, HIPSOLVER_OP_N, n, columns, TYPE, a.data, a.ld, wide.data, TYPE,
                               b.data, b.ld, info));
  });
  check("Xpotrf", matrix, [&](auto& a, auto& b, double* work, int* info) {
    EXPECT(hipsolverDnXpotrf(handle, parameters, UPPER, n, TYPE, a.data, a.ld, HIP_R_32F, work, 8, nullptr, 0, info) ==
           INVALID_ENUM);
    EXPECT(hipsolverDnXpotrf(handle, nullptr, UPPER, n, TYPE, a.data, a.ld, TYPE, work, 8, nullptr, 0, info) ==
           INVALID_VALUE);
    SUCCEEDS(hipsolverDnXpotrf(handle, parameters, UPPER, n, TYPE, a.data, a.ld, TYPE, work, 8, nullptr, 0, info + 1));
    SUCCEEDS(hipsolverDnXpotrs(handle, parameters, UPPER, n, columns, TYPE, a.data, a.ld, TYPE, b.data, b.ld, info));
  });
  SUCCEEDS(hipsolverDnDestroyParams(parameters));
}

// The members of a batch lie side by side, as the columns of one matrix do. `V` is not transposed.
static void singular_values_of_a_batch() {
  const int m = 6, n = 4, count = 2;
  const Dense values = progression(n, n, -1);
  const Dense members[] = {with_singular_values<Complex>(m, n, values), with_singular_values<Complex>(m, n, values)};
  const Dense both = Dense::of(m, n * count, [&](int row, int column) { return members[column / n](row, column % n); });
  OnDevice<Complex> a(both), u(m, m * count), v(n, n * count);
  OnDevice<double> s(n * count);
  OnDevice<int> info(count);
  const auto has_triplets = [&](int k) {
    const Dense found = s.get().block(n, 0, k, 1), left = u.get().block(0, m, m, k);
    return info[1] == 0 && are_close<Complex>(found, values.corner(k, 1)) && is_orthonormal<Complex>(left) &&
           are_close<Complex>(members[1] * v.get().block(0, n, n, k), left * diagonal(found));
  };
  SUCCEEDS(hipsolverDnZgesvdaStridedBatched(handle, VECTORS, 2, m, n, as_hip(a), a.ld, a.ld * n, s.data, n, as_hip(u),
                                            u.ld, u.ld * m, as_hip(v), v.ld, v.ld * n, nullptr, 0, info.data, nullptr,
                                            count));
  EXPECT(has_triplets(2) && s[n + 2] == s.MARK && are_close<Complex>(a.get(), both));

  hipsolverGesvdjInfo_t object;
  int sweeps;
  SUCCEEDS(hipsolverDnCreateGesvdjInfo(&object));
  EXPECT(hipsolverXgesvdjSetMaxSweeps(object, 0) == INVALID_VALUE);
  EXPECT(hipsolverXgesvdjGetSweeps(handle, object, &sweeps) == HIPSOLVER_STATUS_INTERNAL_ERROR);
  SUCCEEDS(hipsolverZgesvdjBatched(handle, VECTORS, m, n, as_hip(a), a.ld, s.data, as_hip(u), u.ld, as_hip(v), v.ld,
                                   nullptr, 0, info.data, object, count));
  EXPECT(has_triplets(n) && hipsolverXgesvdjGetSweeps(handle, object, &sweeps) == HIPSOLVER_STATUS_NOT_SUPPORTED);
  SUCCEEDS(hipsolverDnDestroyGesvdjInfo(object));
  EXPECT(hipsolverDnDestroyGesvdjInfo(object) == INVALID_VALUE);
}

// The vectors replace the first columns of A, and their number is on the host when the call returns.
static void some_eigenvalues() {
  const int n = 30;
  const Dense original = with_eigenvalues<Complex>(progression(n, 1, 1)), values = progression(5, 11, 1);
  OnDevice<Complex> a(original);
  OnDevice<double> w(n);
  OnDevice<int> info(1);
  int found = -1;
  SUCCEEDS(hipsolverDnZheevdx(handle, VECTORS, HIPSOLVER_EIG_RANGE_V, UPPER, n, as_hip(a), a.ld, 10.5, 15.5, 0, 0,
                              &found, w.data, nullptr, 0, info.data));
  EXPECT(found == 5);
  const Dense vectors = a.get().corner(n, 5);
  EXPECT(are_close<Complex>(w.get().corner(5, 1), values, n) && is_orthonormal<Complex>(vectors));
  EXPECT(are_close<Complex>(original * vectors, vectors * diagonal(values), n));
}

// The graph works on what the memory holds at each launch.
static void in_a_graph() {
  const int n = 8;
  OnDevice<float> a(n, n), q(n, n), w(n), tau(n);
  OnDevice<int> info(3);
  hipStream_t stream, seen;
  hipGraph_t graph;
  hipGraphExec_t launchable;
  must(hipStreamCreate(&stream));
  SUCCEEDS(hipsolverDnSetStream(handle, stream));
  EXPECT(hipsolverGetStream(handle, &seen) == HIPSOLVER_STATUS_SUCCESS && seen == stream);
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  must(hipMemcpyAsync(q.data, a.data, a.stride * sizeof(float), hipMemcpyDeviceToDevice, stream));
  SUCCEEDS(hipsolverDnSgeqrf(handle, n, n, q.data, q.ld, tau.data, nullptr, 0, info.data));
  SUCCEEDS(hipsolverDnSorgqr(handle, n, n, n, q.data, q.ld, tau.data, nullptr, 0, info.data + 1));
  SUCCEEDS(hipsolverDnSsyevd(handle, VECTORS, UPPER, n, a.data, a.ld, w.data, nullptr, 0, info.data + 2));
  must(hipStreamEndCapture(stream, &graph));
  must(hipGraphInstantiate(&launchable, graph, nullptr, nullptr, 0));
  EXPECT(info[0] == info.MARK && w[0] == w.MARK);
  for (int first : {1, 5}) {
    const Dense original = with_eigenvalues<float>(progression(n, first, 1));
    a.set(original);
    must(hipGraphLaunch(launchable, stream));
    const Dense r = q.get().adjoint() * original;
    EXPECT(info[0] == 0 && info[1] == 0 && info[2] == 0 && are_close<float>(w.get(), progression(n, first, 1), n));
    EXPECT(is_orthonormal<float>(q.get()) && are_close<float>(r, r.triangle(rocblas_fill_upper, 0), n));
  }
  must(hipGraphExecDestroy(launchable));
  must(hipGraphDestroy(graph));
  SUCCEEDS(hipsolverSetStream(handle, nullptr));
  must(hipStreamDestroy(stream));
}

static void queries_and_bad_arguments() {
  int length = -1;
  EXPECT(hipsolverDnDsyevd_bufferSize(handle, VECTORS, UPPER, 9, nullptr, 9, nullptr, &length) ==
             HIPSOLVER_STATUS_SUCCESS &&
         length > 0);
  EXPECT(hipsolverDnDsyevd_bufferSize(handle, VECTORS, UPPER, 9, nullptr, 8, nullptr, &length) == INVALID_VALUE &&
         length == 0);
  EXPECT(hipsolverDnCgesvd_bufferSize(handle, 9, 4, &length) == HIPSOLVER_STATUS_SUCCESS && length > 0);
  EXPECT(hipsolverCgesvd_bufferSize(handle, 'O', 'O', 9, 4, &length) == INVALID_VALUE);
  EXPECT(hipsolverSgebrd_bufferSize(nullptr, 9, 4, nullptr) == HIPSOLVER_STATUS_NOT_INITIALIZED);
  EXPECT(hipsolverSgebrd_bufferSize(handle, 9, 4, nullptr) == INVALID_VALUE);

  OnDevice<float> a(4, 4), tau(4);
  OnDevice<int> info(1);
  EXPECT(hipsolverSpotrf(handle, HIPBLAS_FILL_MODE_FULL, -1, a.data, a.ld, nullptr, 0, info.data) == INVALID_ENUM);
  EXPECT(hipsolverSgeqrf(handle, 4, 4, a.data, 3, tau.data, nullptr, 0, info.data) == INVALID_VALUE);
  EXPECT(hipsolverSgeqrf(handle, 4, 4, a.data, a.ld, tau.data, nullptr, 0, nullptr) == INVALID_VALUE);
  EXPECT(info[0] == info.MARK && tau[0] == tau.MARK);
  EXPECT(hipsolverCreate(nullptr) == HIPSOLVER_STATUS_HANDLE_IS_NULLPTR);
}

int main() {
  SUCCEEDS(hipsolverDnCreate(&handle));
  linear_systems();
  singular_values_of_a_batch();
  some_eigenvalues();
  in_a_graph();
  queries_and_bad_arguments();
  SUCCEEDS(hipsolverDnDestroy(handle));
  return verdict();
}
