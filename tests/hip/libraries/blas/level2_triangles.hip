// A triangular product gives what its definition does, and a solve then gives back the vector, in each format.
// flags: -lrocblas
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/level2.h"

template <class T>
void check(Session& session, Size size, rocblas_fill uplo, rocblas_operation operation, rocblas_diagonal diagonal) {
  session.next();
  const Layout layout = Layout::triangle(size.format, uplo, size.n, size.k);
  const bool is_unit = diagonal == rocblas_diagonal_unit;
  // Division by these is exact. Between them they take both branches of a complex division.
  const Exact divisors[] = {2, -4, rocblas_is_complex<T> ? Exact(0, 2) : 1, rocblas_is_complex<T> ? Exact(1, -1) : -1};
  Matrices<T> a(layout, [&](int i, int j) { return i != j ? small_number<T>() : is_unit ? POISON : divisors[i % 4]; });
  Vectors<T> x(size.n, session.incx());
  x.randomize();
  const std::vector<T> original = x.expected;
  Sums<T> sums(size.n);
  layout.for_each([&](int member, int i, int j) {
    sums.add(operation, member, i, j, is_unit && i == j ? 1 : exact(a.at(member, i, j)), x);
  });

  const auto check_call = [&](const char* what, auto full, auto banded, auto packed) {
    const auto call = [&](auto function, auto... matrix) {
      return function(session.handle, uplo, operation, diagonal, size.n, matrix..., a.stride, x.data, x.increment,
                      x.stride, COUNT);
    };
    const rocblas_status status = size.format == Format::FULL     ? call(full, a.data, layout.lda())
                                  : size.format == Format::BANDED ? call(banded, size.k, a.data, layout.lda())
                                                                  : call(packed, a.data);
    EXPECT(status == rocblas_status_success && x.is_as_expected(), "%s, %s, operation %d, unit %d, %zu bytes", what,
           layout.describe().c_str(), operation, is_unit, sizeof(T));
  };
  sums.expect_in(x, 1, 0);
  check_call("product", BY_PRECISION(trmv, trmv), BY_PRECISION(tbmv, tbmv), BY_PRECISION(tpmv, tpmv));
  x.expected = original;
  check_call("solve", BY_PRECISION(trsv, trsv), BY_PRECISION(tbsv, tbsv), BY_PRECISION(tpsv, tpsv));
}

int main() {
  Session session;
  for (Size size : TRIANGLES)
    for (rocblas_fill uplo : FILLS)
      for (rocblas_operation operation : OPERATIONS)
        for (rocblas_diagonal diagonal : {rocblas_diagonal_non_unit, rocblas_diagonal_unit}) {
          check<double>(session, size, uplo, operation, diagonal);
          check<C32>(session, size, uplo, operation, diagonal);
        }
  return verdict();
}
