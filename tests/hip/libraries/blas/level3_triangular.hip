// Products, solves and inverses with a triangle are exact on whole numbers, and read nothing outside it.
// env:
// env: ROSEHIP_LIBRARIES=portable
// flags: -std=c++20 -fcx-limited-range -lrocblas -lhipblas
#include "support/matrices.h"

struct Options {
  rocblas_side side;
  rocblas_fill part;
  rocblas_operation operation;
  rocblas_diagonal diagonal;
};

// Its diagonal has powers of two, so that divisions are exact.
template <class T> Elements make_triangle(Matrices<T>& a, Options options) {
  const bool is_unit = options.diagonal == rocblas_diagonal_unit;
  const Exact divisors[] = {2, -1, rocblas_is_complex<T> ? Exact(0, -2) : 4};
  for (int i = 0; i < a.rows * a.count; ++i) a.set(i / a.rows, i % a.rows, i % a.rows, divisors[i % 3]);
  a.poison([&](int row, int column) { return !has(options.part, row, column) || (is_unit && row == column); });
  return after(options.operation, [=, stored = a.elements()](int member, int row, int column) {
    return !has(options.part, row, column) ? 0.0 : is_unit && row == column ? 1.0 : stored(member, row, column);
  });
}

// Multiplies out of place and in place, and then solves for what it started with.
template <class T> void there_and_back(rocblas_handle handle, Options options, int order, int others, int count) {
  const auto [side, part, operation, diagonal] = options;
  const int m = side == LEFT ? order : others, n = side == LEFT ? others : order;
  Matrices<T> a(order, order, count), b(m, n, count), c(m, n, count);
  const Elements triangle = make_triangle(a, options), start = b.elements();
  Scalar<T> alpha(handle, {2, -2}), inverse(handle, 1.0 / alpha.value), zero(handle, 0);
  auto multiply = [&](Scalar<T>& scalar, Matrices<T>& to) {
    expect_product(to, order, scalar.value, side == LEFT ? triangle : start, side == LEFT ? start : triangle, 0.0);
    SUCCEEDS(OF_TYPE(T, trmm_strided_batched)(handle, side, part, operation, diagonal, m, n, scalar.get(), STRIDED(a), STRIDED(b),
                                              STRIDED(to), count));
    return to.is_as_expected();
  };
  auto solve = [&](Scalar<T>& scalar, bool has_tables) {
    b.for_each([&](int member, int i, int j) { b(member, i, j) = scalar.value == 0.0 ? 0.0 : start(member, i, j); });
    if (has_tables)
      SUCCEEDS(OF_TYPE(T, trsm_batched)(handle, side, part, operation, diagonal, m, n, scalar.get(), TABLE(a), TABLE(b), count));
    else
      SUCCEEDS(rocblas_trsm_strided_batched_ex(handle, side, part, operation, diagonal, m, n, scalar.get(), STRIDED(a),
                                               STRIDED(b), count, nullptr, 0, 0, type_of<T>));
    return b.is_as_expected();
  };
  c.poison_if(true);
  bool is_right = multiply(alpha, c) && multiply(alpha, b) && solve(inverse, false) && multiply(alpha, b) && solve(inverse, true);
  for (int use = 0; use < 2; ++use) {
    a.poison_if(true);
    b.poison_if(true);
    is_right = is_right && (use ? multiply(zero, b) : solve(zero, false));
  }
  EXPECT(is_right, "order %d, options %d %d %d %d", order, side, part, operation, diagonal);
}

// Only the diagonal and its neighbour are set, so the inverse is exact and has no large elements.
template <class T> void invert(rocblas_handle handle, rocblas_fill part, int n, bool is_in_place) {
  const int count = 2;
  Matrices<T> a(n, n, count), other(n, n, count);
  Matrices<T>& inverse = is_in_place ? a : other;
  a.for_each([&](int member, int i, int j) { a.set(member, i, j, i == j ? 2 : std::abs(i - j) == 1 ? -2 : 0); });
  a.poison([&](int i, int j) { return !has(part, i, j); });
  inverse.for_each([&](int member, int i, int j) { inverse(member, i, j) = has(part, i, j) ? 0.5 : 0; });
  SUCCEEDS(OF_TYPE(T, trtri_batched)(handle, part, rocblas_diagonal_non_unit, n, TABLE(a), TABLE(inverse), count));
  EXPECT(inverse.is_as_expected(), "order %d, part %d", n, part);
}

int main() {
  in_both_modes([](rocblas_handle handle) {
    for (rocblas_side side : {LEFT, RIGHT})
      for (rocblas_fill part : {UPPER, LOWER}) {
        for (rocblas_operation operation : {PLAIN, TRANSPOSE, ADJOINT})
          for (rocblas_diagonal diagonal : {rocblas_diagonal_unit, rocblas_diagonal_non_unit}) {
            there_and_back<float>(handle, {side, part, operation, diagonal}, 70, 11, 1);
            there_and_back<C64>(handle, {side, part, operation, diagonal}, 13, 19, 2);
          }
        there_and_back<C64>(handle, {side, part, ADJOINT, rocblas_diagonal_non_unit}, 270, 3, 2);
        invert<float>(handle, part, 300, side == LEFT);
        invert<C64>(handle, part, 5, side == LEFT);
      }
  });
  return verdict();
}
