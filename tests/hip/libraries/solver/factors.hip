// LU, Cholesky and their relatives give LAPACK's factors, pivots and info, at sizes on both sides of the blocking.
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
// flags: -std=c++20 -O1 -lrocsolver -lrocblas -l:lapack/liblapack.a -l:blas/libblas.a -rdynamic
#include "support/twins.h"

DECLARE(getrf) DECLARE(getrs) DECLARE(gesv) DECLARE(getri) DECLARE(trtri) DECLARE(laswp) DECLARE(lacpy)
DECLARE(potrf) DECLARE(potrs) DECLARE(posv) DECLARE(potri) DECLARE(lauum) DECLARE(sytrf) DECLARE(lasyf)

// The third member has two columns of zeros, if there is one.
template <class T> void lu(int m, int n, int count) {
  Twins<T> a(m, n, count);
  Twins<int> pivots(std::min(m, n), 1, count), info(count);
  a.make_dominant(true);
  for (int column : {std::min(m, n) - 1, std::min(m, n) - 2})
    if (count > 2 && column >= 0) std::fill_n(&a.at(2, 0, column), m, T(0));
  a.adopt();
  SUCCEEDS(ROC(getrf_batched)(handle, m, n, TABLE(a), pivots.data, pivots.stride, info.data, count));
  for (int i = 0; i < count; ++i) LAPACK(getrf)(m, n, a.twin(i), a.ld, pivots.twin(i), info.twin() + i);
  EXPECT(a.agrees() && pivots.agrees() && info.agrees(), "%d x %d", m, n);
}

template <class T> void general_systems(int n, int columns) {
  Twins<T> a(n, n), b(n, columns), c(n, n);
  Twins<int> pivots(n), info(1);
  a.make_dominant(true);
  SUCCEEDS(ROC(gesv)(handle, n, columns, a.data, a.ld, pivots.data, b.data, b.ld, info.data));
  LAPACK(gesv)(n, columns, a.twin(), a.ld, pivots.twin(), b.twin(), b.ld, info.twin());
  EXPECT(a.agrees() && b.agrees() && pivots.agrees() && info.agrees(), "%d", n);
  for (rocblas_operation operation : {PLAIN, TRANSPOSE, ADJOINT}) {
    Twins<T> x(n, columns);
    SUCCEEDS(ROC(getrs)(handle, operation, n, columns, a.data, a.ld, pivots.data, x.data, x.ld));
    LAPACK(getrs)(letter(operation), n, columns, a.twin(), a.ld, pivots.twin(), x.twin(), x.ld, info.twin());
    EXPECT(x.agrees(), "%d", n);
  }
  for (int step : {1, -1}) {
    SUCCEEDS(ROC(laswp)(handle, n, c.data, c.ld, 1 + n / 3, n, pivots.data, step));
    LAPACK(laswp)(n, c.twin(), c.ld, 1 + n / 3, n, pivots.twin(), step);
    EXPECT(c.agrees(), "%d", n);
  }
  SUCCEEDS(ROC(getri_outofplace)(handle, n, a.data, a.ld, pivots.data, c.data, c.ld, info.data));
  SUCCEEDS(ROC(getri)(handle, n, a.data, a.ld, pivots.data, info.data));
  LAPACK(getri)(n, a.twin(), a.ld, pivots.twin(), WORK, info.twin());
  LAPACK(lacpy)('A', n, n, a.twin(), a.ld, c.twin(), c.ld);
  EXPECT(a.agrees() && c.agrees() && info.agrees(), "%d", n);
}

// LAPACK swaps no rows of a matrix whose diagonal dominates.
template <class T> void without_pivoting(int n) {
  Twins<T> a(n, n), c(n, n);
  Twins<int> pivots(n), info(1);
  a.make_dominant();
  SUCCEEDS(ROC(getrf_npvt)(handle, n, n, a.data, a.ld, info.data));
  LAPACK(getrf)(n, n, a.twin(), a.ld, pivots.twin(), info.twin());
  EXPECT(a.agrees() && info.agrees(), "%d", n);
  SUCCEEDS(ROC(getri_npvt_outofplace)(handle, n, a.data, a.ld, c.data, c.ld, info.data));
  SUCCEEDS(ROC(getri_npvt)(handle, n, a.data, a.ld, info.data));
  LAPACK(getri)(n, a.twin(), a.ld, pivots.twin(), WORK, info.twin());
  LAPACK(lacpy)('A', n, n, a.twin(), a.ld, c.twin(), c.ld);
  EXPECT(a.agrees() && c.agrees() && info.agrees(), "%d", n);

  std::fill_n(&a.at(0, 0, n / 2), n, T(0));
  a.adopt();
  SUCCEEDS(ROC(getrf_npvt)(handle, n, n, a.data, a.ld, info.data));
  *info.twin() = n / 2 + 1;
  EXPECT(info.agrees(), "%d", n);
}

template <class T> void positive_definite(rocblas_fill fill, int n, int columns) {
  const int count = 2;
  Twins<T> a(n, n, count), b(n, columns, count), x(n, columns);
  Twins<int> info(count);
  a.make_dominant();
  a.at(1, 2 * n / 3, 2 * n / 3) = T(-1);
  a.adopt();
  SUCCEEDS(ROC(posv_strided_batched)(handle, fill, n, columns, STRIDED(a), STRIDED(b), info.data, count));
  for (int i = 0; i < count; ++i) LAPACK(posv)(letter(fill), n, columns, a.twin(i), a.ld, b.twin(i), b.ld, info.twin() + i);
  EXPECT(b.agrees() && info.agrees(), "%d", n);
  // What is left of a matrix that fails depends on the blocking.
  std::copy_n(a.table[1], a.stride, a.twin(1));
  EXPECT(a.agrees(), "%d", n);

  SUCCEEDS(ROC(potrs)(handle, fill, n, columns, a.data, a.ld, x.data, x.ld));
  LAPACK(potrs)(letter(fill), n, columns, a.twin(), a.ld, x.twin(), x.ld, info.twin());
  SUCCEEDS(ROC(potri)(handle, fill, n, a.data, a.ld, info.data));
  LAPACK(potri)(letter(fill), n, a.twin(), a.ld, info.twin());
  EXPECT(x.agrees() && a.agrees() && info.agrees(), "%d", n);
}

template <class T> void triangles(rocblas_fill fill, int n) {
  Twins<T> a(n, n);
  Twins<int> pivots(n), info(1), factored(1);
  a.make_dominant();
  SUCCEEDS(ROC(lauum)(handle, fill, n, a.data, a.ld));
  LAPACK(lauum)(letter(fill), n, a.twin(), a.ld, info.twin());
  SUCCEEDS(ROC(trtri)(handle, fill, rocblas_diagonal_non_unit, n, a.data, a.ld, info.data));
  LAPACK(trtri)(letter(fill), 'N', n, a.twin(), a.ld, info.twin());
  EXPECT(a.agrees() && info.agrees(), "%d", n);

  // Large elements beside the diagonal call for pivots of order 2.
  Twins<T> whole(n, n), part(n, n);
  for (Twins<T>* matrix : {&whole, &part}) {
    for (int i = 0; i + 1 < n; i += 2) matrix->at(0, i, i + 1) = matrix->at(0, i + 1, i) = T(n);
    matrix->adopt();
  }
  SUCCEEDS(ROC(sytrf)(handle, fill, n, whole.data, whole.ld, pivots.data, info.data));
  LAPACK(sytrf)(letter(fill), n, whole.twin(), whole.ld, pivots.twin(), WORK, info.twin());
  EXPECT(whole.agrees() && pivots.agrees() && info.agrees(), "%d", n);
  SUCCEEDS(ROC(lasyf)(handle, fill, n, n / 2, factored.data, part.data, part.ld, pivots.data, info.data));
  LAPACK(lasyf)(letter(fill), n, n / 2, factored.twin(), part.twin(), part.ld, pivots.twin(), work, n, info.twin());
  EXPECT(part.agrees() && pivots.agrees() && factored.agrees() && info.agrees(), "%d", n);
}

// LAPACK solves the same system as a full one.
template <class T> void block_tridiagonal() {
  const int order = 5, blocks = 4, n = order * blocks;
  Twins<T> lower(order, n - order), middle(order, n), upper(order, n - order), x(order, blocks), full(n, n), b(n);
  Twins<int> pivots(n), info(1);
  full.make_dominant();
  for (int i = 0; i < n; ++i) {
    x.at(0, i % order, i / order) = b.at(0, i, 0);
    for (int j = 0; j < n; ++j) {
      const int distance = j / order - i / order;
      if (std::abs(distance) > 1) full.at(0, i, j) = T(0);
      else (distance < 0 ? lower : distance > 0 ? upper : middle).at(0, i % order, distance > 0 ? j - order : j) = full.at(0, i, j);
    }
  }
  for (Twins<T>* matrix : {&lower, &middle, &upper, &x}) matrix->adopt();
  SUCCEEDS(ROC(geblttrf_npvt)(handle, order, blocks, lower.data, lower.ld, middle.data, middle.ld, upper.data, upper.ld, info.data));
  SUCCEEDS(ROC(geblttrs_npvt)(handle, order, blocks, 1, lower.data, lower.ld, middle.data, middle.ld, upper.data, upper.ld, x.data, x.ld));
  LAPACK(gesv)(n, 1, full.twin(), full.ld, pivots.twin(), b.twin(), b.ld, info.twin());
  for (int i = 0; i < n; ++i) x.at(0, i % order, i / order) = b.at(0, i, 0);
  EXPECT(x.agrees() && info.agrees());
}

template <class T> void all() {
  for (auto [m, n, count] : {std::array{0, 3, 2}, {1, 1, 3}, {7, 7, 40}, {40, 9, 2}, {230, 120, 1}, {120, 230, 1}, {150, 150, 3}})
    lu<T>(m, n, count);
  for (auto [n, columns] : {std::array{4, 1}, {50, 7}, {170, 90}}) {
    general_systems<T>(n, columns);
    without_pivoting<T>(n);
    for (rocblas_fill fill : {UPPER, LOWER}) positive_definite<T>(fill, n, columns), triangles<T>(fill, n);
  }
  block_tridiagonal<T>();
}

void wide_integers() {
  using T = double;
  const int n = 130;
  Twins<T> a(n, n), b(n, 2);
  Twins<int> narrow(n);
  Twins<int64_t> pivots(n), info(1);
  SUCCEEDS(rocsolver_dgetrf_64(handle, n, n, a.data, a.ld, pivots.data, info.data));
  SUCCEEDS(rocsolver_dgetrs_64(handle, PLAIN, n, 2, a.data, a.ld, pivots.data, b.data, b.ld));
  int found;
  LAPACK(gesv)(n, 2, a.twin(), a.ld, narrow.twin(), b.twin(), b.ld, &found);
  std::copy_n(narrow.twin(), n, pivots.twin());
  *info.twin() = found;
  EXPECT(a.agrees() && b.agrees() && pivots.agrees() && info.agrees());
}

int main() {
  SUCCEEDS(rocblas_create_handle(&handle));
  all<float>(), all<double>(), all<C32>(), all<C64>();
  wide_integers();
  // It has wider panels, and several slices.
  lu<double>(800, 800, 1);
  SUCCEEDS(rocblas_destroy_handle(handle));
  return verdict();
}
