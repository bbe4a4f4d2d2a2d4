// rocSOLVER's reductions to tridiagonal, bidiagonal and standard form, and its functions on the first two.
// flags: -std=c++20 -O1 -lrocsolver -lrocblas
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/spectra.h"

constexpr auto UPPER = rocblas_fill_upper, LOWER = rocblas_fill_lower;
static rocblas_handle handle;

// `FULL` puts the off-diagonal on both sides.
static Dense banded(const Dense& d, const Dense& e, rocblas_fill fill) {
  return Dense::of(d.rows, d.rows, [&](int row, int column) {
    if (row == column) return d(row, 0);
    const bool is_beside = (column == row + 1 && fill != LOWER) || (row == column + 1 && fill != UPPER);
    return is_beside ? e(std::min(row, column), 0) : 0;
  });
}

template <class T>
void through_tridiagonal_form(int n, rocblas_fill fill, auto diagonalise) {
  const Dense values = progression(n, -3, 1), original = with_eigenvalues<T>(values);
  OnDevice<T> a(original.triangle(fill, NAN)), tau(n - 1), z(n, n);
  OnDevice<RealOf<T>> d(n), e(n - 1);
  OnDevice<int> info(1);
  SUCCEEDS(ROC(T, sytrd, hetrd)(handle, fill, n, a.data, a.ld, d.data, e.data, tau.data));
  SUCCEEDS(ROC(T, orgtr, ungtr)(handle, fill, n, a.data, a.ld, tau.data));
  const Dense q = a.get(), found_d = d.get(), found_e = e.get(),
              tridiagonal = banded(found_d, found_e, rocblas_fill_full);
  EXPECT(are_close<T>(q * tridiagonal * q.adjoint(), original, n));

  for (rocblas_evect job : {rocblas_evect_original, rocblas_evect_tridiagonal, rocblas_evect_none}) {
    d.set(found_d), e.set(found_e), z.set(q);
    SUCCEEDS(diagonalise(handle, job, n, d.data, e.data, z.data, z.ld, info.data));
    EXPECT(info[0] == 0 && are_close<T>(d.get(), values, n));
    const Dense rebuilt = z.get() * diagonal(values) * z.get().adjoint();
    EXPECT(job == rocblas_evect_none ||
           are_close<T>(rebuilt, job == rocblas_evect_original ? original : tridiagonal, n));
  }
}

template <class T>
void through_bidiagonal_form(int m, int n) {
  const int k = std::min(m, n);
  const rocblas_fill fill = m >= n ? UPPER : LOWER;
  const Dense values = progression(k, k, -1), original = with_singular_values<T>(m, n, values);
  OnDevice<T> a(original), tau_q(k), tau_p(k);
  OnDevice<RealOf<T>> d(k), e(k - 1);
  OnDevice<int> info(1);
  SUCCEEDS(ROC(T, gebrd, gebrd)(handle, m, n, a.data, a.ld, d.data, e.data, tau_q.data, tau_p.data));
  OnDevice<T> u(a.get()), v(a.get()), c(identity(k));
  SUCCEEDS(ROC(T, orgbr, ungbr)(handle, rocblas_column_wise, m, k, n, u.data, u.ld, tau_q.data));
  SUCCEEDS(ROC(T, orgbr, ungbr)(handle, rocblas_row_wise, k, n, m, v.data, v.ld, tau_p.data));
  const Dense q = u.get().corner(m, k);
  EXPECT(are_close<T>(q * banded(d.get(), e.get(), fill) * v.get().corner(k, n), original, k));

  SUCCEEDS(ROC(T, bdsqr, bdsqr)(handle, fill, k, n, m, k, d.data, e.data, v.data, v.ld, u.data, u.ld, c.data, c.ld,
                                info.data));
  EXPECT(info[0] == 0 && are_close<T>(d.get(), values, k));
  EXPECT(are_close<T>(u.get().corner(m, k) * diagonal(values) * v.get().corner(k, n), original, k));
  EXPECT(are_close<T>(u.get().corner(m, k) * c.get(), q));
}

// A panel's reduction starts as that of the whole matrix does.
template <class T>
void panels() {
  const int n = 12, k = 4;
  const Dense original = with_eigenvalues<T>(progression(n, 1, 1));
  OnDevice<T> a(original), tau(n), tau_p(n), x(n, k), y(n, k);
  OnDevice<RealOf<T>> d(n), e(n), panel_d(n), panel_e(n);
  const auto start_alike = [&](auto& whole, auto& panel) {
    return are_close<T>(panel.get().corner(k, 1), whole.get().corner(k, 1), n);
  };
  SUCCEEDS(ROC(T, sytd2, hetd2)(handle, LOWER, n, a.data, a.ld, d.data, e.data, tau.data));
  a.set(original);
  SUCCEEDS(ROC(T, latrd, latrd)(handle, LOWER, n, k, a.data, a.ld, panel_e.data, tau.data, x.data, x.ld));
  EXPECT(start_alike(e, panel_e));
  a.set(original);
  SUCCEEDS(ROC(T, gebd2, gebd2)(handle, n, n, a.data, a.ld, d.data, e.data, tau.data, tau_p.data));
  a.set(original);
  SUCCEEDS(ROC(T, labrd, labrd)(handle, n, n, k, a.data, a.ld, panel_d.data, panel_e.data, tau.data, tau_p.data, x.data,
                                x.ld, y.data, y.ld));
  EXPECT(start_alike(d, panel_d) && start_alike(e, panel_e));
}

// All members share one factor.
template <class T>
void standard_form() {
  const int n = 9, count = 4;
  const Dense original = with_eigenvalues<T>(progression(n, 1, 1));
  const Dense factor = with_eigenvalues<T>(progression(n, 1, 0.1)).triangle(UPPER, 0);
  OnDevice<T> a(n, n, count), b(factor);
  for (int member = 0; member < count; ++member) a.set(original, member);
  SUCCEEDS(ROC(T, sygst_strided_batched, hegst_strided_batched)(handle, rocblas_eform_abx, UPPER, n, a.data, a.ld,
                                                                a.stride, b.data, b.ld, 0, count));
  const Dense expected = (factor * original * factor.adjoint()).triangle(UPPER, 0);
  for (int member = 0; member < count; ++member) EXPECT(are_close<T>(a.get(member).triangle(UPPER, 0), expected, n));
}

// The second differences have the eigenvalues 2 - 2 cos(pi i / (n + 1)).
static void bisection_and_inverse_iteration() {
  const int n = 20, wanted = 3;
  const Dense values = Dense::of(n, 1, [](int i, int) { return 2 - 2 * cos(M_PI * (i + 1) / (n + 1)); });
  OnDevice<double> d(progression(n, 2, 0)), e(progression(n - 1, -1, 0)), w(n), z(n, wanted);
  OnDevice<int> found(1), block_count(1), blocks(n), block_ends(n), unconverged(n), info(1);
  SUCCEEDS(rocsolver_dstebz(handle, rocblas_erange_index, rocblas_eorder_blocks, n, 0, 0, 5, 4 + wanted, 0, d.data,
                            e.data, found.data, block_count.data, w.data, blocks.data, block_ends.data, info.data));
  const Dense some = values.block(4, 0, wanted, 1);
  EXPECT(info[0] == 0 && found[0] == wanted && block_count[0] == 1 && block_ends[0] == n);
  EXPECT(are_close<double>(w.get().corner(wanted, 1), some));
  SUCCEEDS(rocsolver_dstein(handle, n, d.data, e.data, found.data, w.data, blocks.data, block_ends.data, z.data, z.ld,
                            unconverged.data, info.data));
  EXPECT(info[0] == 0 && unconverged[2] == 0 && is_orthonormal<double>(z.get()));
  EXPECT(are_close<double>(banded(d.get(), e.get(), rocblas_fill_full) * z.get(), z.get() * diagonal(some)));
  SUCCEEDS(rocsolver_dsterf(handle, n, d.data, e.data, info.data));
  EXPECT(info[0] == 0 && are_close<double>(d.get(), values));
}

// The bidiagonal matrix of ones has the singular values 2 cos(pi i / (2 n + 1)).
static void some_singular_values(rocblas_fill fill, rocblas_svect job) {
  const int n = 30, wanted = 5;
  const Dense values = Dense::of(wanted, 1, [](int i, int) { return 2 * cos(M_PI * (i + 2) / (2 * n + 1)); });
  OnDevice<double> d(progression(n, 1, 0)), e(progression(n - 1, 1, 0)), s(wanted), z(2 * n, wanted);
  OnDevice<int> found(1), unconverged(n), info(1);
  SUCCEEDS(rocsolver_dbdsvdx(handle, fill, job, rocblas_srange_index, n, d.data, e.data, 0, 0, 2, 1 + wanted,
                             found.data, s.data, z.data, z.ld, unconverged.data, info.data));
  EXPECT(info[0] == 0 && found[0] == wanted && are_close<double>(s.get(), values));
  if (job == rocblas_svect_none) return;
  const Dense u = z.get().corner(n, wanted), v = z.get().block(n, 0, n, wanted);
  EXPECT(is_orthonormal<double>(u) && are_close<double>(banded(d.get(), e.get(), fill) * v, u * diagonal(values)));
}

int main() {
  SUCCEEDS(rocblas_create_handle(&handle));
  in_each_precision([]<class T>(T) {
    for (int n : {1, 50}) {
      through_tridiagonal_form<T>(n, UPPER, ROC(T, steqr, steqr));
      through_tridiagonal_form<T>(n, LOWER, ROC(T, stedc, stedc));
    }
    for (auto [m, n] : {std::pair(1, 1), {20, 11}, {11, 20}}) through_bidiagonal_form<T>(m, n);
    panels<T>();
    standard_form<T>();
  });
  bisection_and_inverse_iteration();
  for (rocblas_fill fill : {UPPER, LOWER})
    for (rocblas_svect job : {rocblas_svect_singular, rocblas_svect_none}) some_singular_values(fill, job);
  SUCCEEDS(rocblas_destroy_handle(handle));
  return verdict();
}
