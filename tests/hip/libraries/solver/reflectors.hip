// The orthogonal factorisations give LAPACK's reflectors, and what is made of those is LAPACK's too.
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
// flags: -std=c++20 -O1 -lrocsolver -lrocblas -l:lapack/liblapack.a -l:blas/libblas.a -rdynamic
#include "support/twins.h"

DECLARE(geqrf) DECLARE(geqlf) DECLARE(gelqf) DECLARE(gerqf) DECLARE(gels) DECLARE(gebrd) DECLARE_PAIR(sytrd, hetrd)
DECLARE_PAIR(orgqr, ungqr) DECLARE_PAIR(orgql, ungql) DECLARE_PAIR(orglq, unglq) DECLARE_PAIR(orgbr, ungbr) DECLARE_PAIR(orgtr, ungtr)
DECLARE_PAIR(ormqr, unmqr) DECLARE_PAIR(ormql, unmql) DECLARE_PAIR(ormlq, unmlq) DECLARE_PAIR(ormbr, unmbr) DECLARE_PAIR(ormtr, unmtr)
DECLARE(larfg) DECLARE(larf) DECLARE(larft) DECLARE(larfb) DECLARE(lasr)

static int info;
static double diagonals[2][512];

// Calls `test` with each side and operation, and a matrix that one of this order can multiply there.
template <class T> void on_both_sides(int order, auto test) {
  for (rocblas_side side : {LEFT, RIGHT})
    for (auto [operation, lines] : {std::pair(PLAIN, order), {ADJOINT_OF<T>, 5}}) {
      Twins<T> c(side == LEFT ? order : lines, side == LEFT ? lines : order);
      test(side, operation, c);
      EXPECT(c.agrees(), "order %d, %c%c", order, letter(side), letter(operation));
    }
}

// The large elements lie on the diagonal that the reflectors start from, so that their signs are not in doubt.
template <class T> void factor(auto ours, Fortran theirs, bool is_backward, Twins<T>& a, Twins<T>& tau) {
  const int m = a.rows, n = a.columns;
  for (int member = 0; member < a.count; ++member)
    for (int i = 0; i < std::min(m, n); ++i) a.at(member, is_backward ? m - 1 - i : i, is_backward ? n - 1 - i : i) = T(m + n);
  a.adopt();
  SUCCEEDS(ours(handle, m, n, TABLE(a), tau.data, tau.stride, a.count));
  for (int i = 0; i < a.count; ++i) theirs(m, n, a.twin(i), a.ld, tau.twin(i), WORK, &info);
  EXPECT(a.agrees() && tau.agrees(), "%d x %d", m, n);
}

template <class T> struct Family {
  decltype(ROC(geqrf_batched)) factor;
  decltype(ROC_PAIR(ormqr, unmqr)) multiply;
  decltype(ROC_PAIR(orgqr, ungqr)) generate;
  Fortran their_factor, their_multiply, their_generate;
  bool is_backward, is_by_rows;

  void test(int order, int k) const {
    const int m = is_by_rows ? k : order, n = is_by_rows ? order : k;
    Twins<T> a(m, n, 2), transposed(n, m), tau(k, 1, 2);
    ::factor(factor, their_factor, is_backward, transposed, tau);
    ::factor(factor, their_factor, is_backward, a, tau);
    if (!multiply) return;
    on_both_sides<T>(order, [&](rocblas_side side, rocblas_operation operation, Twins<T>& c) {
      SUCCEEDS(multiply(handle, side, operation, c.rows, c.columns, k, a.data, a.ld, tau.data, c.data, c.ld));
      their_multiply(letter(side), letter(operation), c.rows, c.columns, k, a.twin(), a.ld, tau.twin(), c.twin(), c.ld, WORK, &info);
    });
    // The second member leaves some of its reflectors out.
    for (auto [member, used] : {std::pair(0, k), {1, k - k / 4}}) {
      SUCCEEDS(generate(handle, m, n, used, a.table[member], a.ld, tau.table[member]));
      their_generate(m, n, used, a.twin(member), a.ld, tau.twin(member), WORK, &info);
    }
    EXPECT(a.agrees(), "%d x %d", m, n);
  }
};

#define FAMILY(name, is_backward, is_by_rows)                                                                        \
  Family<T>{ROC(ge##name##f_batched), ROC_PAIR(orm##name, unm##name), ROC_PAIR(org##name, ung##name), LAPACK(ge##name##f), \
            LAPACK_PAIR(orm##name, unm##name), LAPACK_PAIR(org##name, ung##name), is_backward, is_by_rows}

template <class T> void bidiagonal(int m, int n, rocblas_storev storage) {
  const bool is_q = storage == rocblas_column_wise;
  const int least = std::min(m, n), k = is_q ? n : m;
  Twins<T> a(m, n), tau_q(least), tau_p(least);
  Twins<T>& tau = is_q ? tau_q : tau_p;
  LAPACK(gebrd)(m, n, a.twin(), a.ld, diagonals[0], diagonals[1], tau_q.twin(), tau_p.twin(), WORK, &info);
  a.adopt(), tau.adopt();
  on_both_sides<T>(is_q ? m : n, [&](rocblas_side side, rocblas_operation operation, Twins<T>& c) {
    SUCCEEDS(ROC_PAIR(ormbr, unmbr)(handle, storage, side, operation, c.rows, c.columns, k, a.data, a.ld, tau.data, c.data, c.ld));
    LAPACK_PAIR(ormbr, unmbr)("PQ"[is_q], letter(side), letter(operation), c.rows, c.columns, k, a.twin(), a.ld, tau.twin(), c.twin(), c.ld, WORK, &info);
  });
  const int rows = is_q ? m : least, columns = is_q ? least : n;
  SUCCEEDS(ROC_PAIR(orgbr, ungbr)(handle, storage, rows, columns, k, a.data, a.ld, tau.data));
  LAPACK_PAIR(orgbr, ungbr)("PQ"[is_q], rows, columns, k, a.twin(), a.ld, tau.twin(), WORK, &info);
  EXPECT(a.agrees(), "%d x %d", m, n);
}

template <class T> void tridiagonal(rocblas_fill fill, int n) {
  Twins<T> a(n, n), tau(n - 1);
  LAPACK_PAIR(sytrd, hetrd)(letter(fill), n, a.twin(), a.ld, diagonals[0], diagonals[1], tau.twin(), WORK, &info);
  a.adopt(), tau.adopt();
  on_both_sides<T>(n, [&](rocblas_side side, rocblas_operation operation, Twins<T>& c) {
    SUCCEEDS(ROC_PAIR(ormtr, unmtr)(handle, side, fill, operation, c.rows, c.columns, a.data, a.ld, tau.data, c.data, c.ld));
    LAPACK_PAIR(ormtr, unmtr)(letter(side), letter(fill), letter(operation), c.rows, c.columns, a.twin(), a.ld, tau.twin(), c.twin(), c.ld, WORK, &info);
  });
  SUCCEEDS(ROC_PAIR(orgtr, ungtr)(handle, fill, n, a.data, a.ld, tau.data));
  LAPACK_PAIR(orgtr, ungtr)(letter(fill), n, a.twin(), a.ld, tau.twin(), WORK, &info);
  EXPECT(a.agrees(), "%d", n);
}

// The second member lacks full rank.
template <class T> void least_squares(rocblas_operation operation, int m, int n) {
  Twins<T> a(m, n, 2), b(std::max(m, n), 3, 2);
  Twins<int> found(2);
  a.make_dominant();
  for (int i = 0; i < std::max(m, n); ++i) (m >= n ? a.at(1, i, n - 1) : a.at(1, m - 1, i)) = T(0);
  a.adopt();
  SUCCEEDS(ROC(gels_batched)(handle, operation, m, n, 3, TABLE(a), TABLE(b), found.data, 2));
  for (int i : {0, 1}) LAPACK(gels)(letter(operation), m, n, 3, a.twin(i), a.ld, b.twin(i), b.ld, WORK, found.twin() + i);
  EXPECT(a.agrees() && b.agrees() && found.agrees(), "%d x %d, %c", m, n, letter(operation));
}

template <class T> void auxiliaries(int n) {
  Twins<T> x(2 * n), tau(n);
  SUCCEEDS(ROC(larfg)(handle, n, x.data, x.data + 2, 2, tau.data));
  LAPACK(larfg)(n, x.twin(), x.twin() + 2, 2, tau.twin());
  EXPECT(x.agrees() && tau.agrees());
  on_both_sides<T>(n, [&](rocblas_side side, rocblas_operation operation, Twins<T>& c) {
    const int step = operation == PLAIN ? 1 : -2;
    SUCCEEDS(ROC(larf)(handle, side, c.rows, c.columns, x.data, step, tau.data, c.data, c.ld));
    LAPACK(larf)(letter(side), c.rows, c.columns, x.twin(), step, tau.twin(), c.twin(), c.ld, work);
    Twins<decltype(std::abs(T()))> cosines(n - 1), sines(n - 1);
    SUCCEEDS(ROC(lasr)(handle, side, rocblas_pivot_top, rocblas_backward_direction, c.rows, c.columns, cosines.data, sines.data, c.data, c.ld));
    LAPACK(lasr)(letter(side), 'T', 'B', c.rows, c.columns, cosines.twin(), sines.twin(), c.twin(), c.ld);
    must(hipDeviceSynchronize());
  });

  const int k = 4;
  for (auto [direction, storage] : {std::pair(rocblas_forward_direction, rocblas_row_wise), {rocblas_backward_direction, rocblas_column_wise}}) {
    const bool is_forward = direction == rocblas_forward_direction;
    Twins<T> v(is_forward ? k : n, is_forward ? n : k), t(k, k);
    SUCCEEDS(ROC(larft)(handle, direction, storage, n, k, v.data, v.ld, tau.data, t.data, t.ld));
    for (int column = 0; column < k; ++column) std::fill_n(&t.at(0, 0, column), k, T(0));
    LAPACK(larft)("BF"[is_forward], "CR"[is_forward], n, k, v.twin(), v.ld, tau.twin(), t.twin(), t.ld);
    EXPECT(t.agrees());
    on_both_sides<T>(n, [&](rocblas_side side, rocblas_operation operation, Twins<T>& c) {
      SUCCEEDS(ROC(larfb)(handle, side, operation, direction, storage, c.rows, c.columns, k, v.data, v.ld, t.data, t.ld, c.data, c.ld));
      LAPACK(larfb)(letter(side), letter(operation), "BF"[is_forward], "CR"[is_forward], c.rows, c.columns, k, v.twin(), v.ld, t.twin(), t.ld, c.twin(), c.ld, work, n);
    });
  }
}

template <class T> void all() {
  const Family<T> rq{ROC(gerqf_batched), nullptr, nullptr, LAPACK(gerqf), {}, {}, true, true};
  for (const Family<T>& family : {FAMILY(qr, false, false), FAMILY(ql, true, false), FAMILY(lq, false, true), rq})
    for (auto [order, k] : {std::array{1, 1}, {9, 6}, {60, 40}, {170, 140}}) family.test(order, k);
  for (auto [m, n] : {std::array{50, 35}, {35, 50}, {6, 6}, {130, 100}}) {
    for (rocblas_storev storage : {rocblas_column_wise, rocblas_row_wise}) bidiagonal<T>(m, n, storage);
    for (rocblas_operation operation : {PLAIN, ADJOINT_OF<T>}) least_squares<T>(operation, m, n);
  }
  for (rocblas_fill fill : {UPPER, LOWER}) tridiagonal<T>(fill, 45);
  auxiliaries<T>(40);
}

// At this order, the products with vectors are ours and not netlib's. In single precision, errors would grow too much.
template <class T> void reductions(int n) {
  Twins<T> general(n + 9, n), tau_q(n), tau_p(n);
  Twins<double> d(n), e(n);
  for (rocblas_fill fill : {UPPER, LOWER}) {
    Twins<T> a(n, n);
    SUCCEEDS(ROC_PAIR(sytrd, hetrd)(handle, fill, n, a.data, a.ld, d.data, e.data, tau_q.data));
    LAPACK_PAIR(sytrd, hetrd)(letter(fill), n, a.twin(), a.ld, d.twin(), e.twin(), tau_q.twin(), WORK, &info);
    EXPECT(a.agrees() && d.agrees() && e.agrees() && tau_q.agrees(), "%c", letter(fill));
  }
  SUCCEEDS(ROC(gebrd)(handle, n + 9, n, general.data, general.ld, d.data, e.data, tau_q.data, tau_p.data));
  LAPACK(gebrd)(n + 9, n, general.twin(), general.ld, d.twin(), e.twin(), tau_q.twin(), tau_p.twin(), WORK, &info);
  EXPECT(general.agrees() && d.agrees() && e.agrees() && tau_q.agrees() && tau_p.agrees());
}

void conjugation() {
  Twins<C32> x(10);
  SUCCEEDS(rocsolver_clacgv(handle, 4, x.data, -3));
  for (int i = 0; i < 10; i += 3) x.twin()[i] = std::conj(x.twin()[i]);
  EXPECT(x.agrees());
}

int main() {
  SUCCEEDS(rocblas_create_handle(&handle));
  all<float>(), all<double>(), all<C32>(), all<C64>();
  reductions<double>(170), reductions<C64>(170);
  conjugation();
  SUCCEEDS(rocblas_destroy_handle(handle));
  return verdict();
}
