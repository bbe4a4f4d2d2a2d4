// The products of general, symmetric and Hermitian matrices with vectors, in each format, against their definitions.
// flags: -lrocblas
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/level2.h"

// The operands of y = alpha op(A) x + beta y, but for A.
template <class T, class Factor = T, class Y = T> struct Operands {
  Scalar<Factor> alpha, beta;
  Vectors<T> x;
  Vectors<Y> y;
  Sums<T> sums;

  Operands(const Session& session, int inputs, int outputs)
      : alpha(session, {2, -1}), beta(session, session.has_zero_beta() ? Exact(0) : Exact(-3, 1)),
        x(inputs, session.incx()), y(outputs, session.incy()), sums(outputs) {
    x.randomize();
    if (session.has_zero_beta()) y.upload();
    else y.randomize();
  }

  bool are_right() {
    sums.expect_in(y, alpha.value(), beta.value());
    return y.is_as_expected() && x.is_as_expected();
  }
};

template <class T, class Factor, class Y, class Call>
void check_general(Session& session, Layout layout, rocblas_operation operation, Call call) {
  session.next();
  const bool is_plain = operation == rocblas_operation_none;
  Matrices<T> a(layout);
  Operands<T, Factor, Y> v(session, is_plain ? layout.n : layout.m, is_plain ? layout.m : layout.n);
  layout.for_each([&](int member, int i, int j) { v.sums.add(operation, member, i, j, exact(a.at(member, i, j)), v.x); });
  const auto rest = [&](auto function, auto... sizes) {
    return function(session.handle, operation, sizes..., v.alpha.pointer, a.data, layout.lda(), a.stride, v.x.data,
                    v.x.increment, v.x.stride, v.beta.pointer, v.y.data, v.y.increment, v.y.stride, COUNT);
  };
  EXPECT(call(rest) == rocblas_status_success && v.are_right(), "%s, operation %d, %zu bytes",
         layout.describe().c_str(), operation, sizeof(T));
}

template <class T, class Factor = T, class Y = T, class Function>
void check_gemv(Session& session, Function gemv, int m, int n) {
  for (rocblas_operation operation : OPERATIONS)
    check_general<T, Factor, Y>(session, {Format::FULL, m, n, m, n}, operation, [&](auto rest) { return rest(gemv, m, n); });
}

template <class T> void check_gbmv(Session& session, int m, int n, int below, int above) {
  for (rocblas_operation operation : OPERATIONS)
    check_general<T, T, T>(session, {Format::BANDED, m, n, below, above}, operation,
                           [&](auto rest) { return rest(BY_PRECISION(gbmv, gbmv), m, n, below, above); });
}

template <class T> void check_symmetric(Session& session, Size size, rocblas_fill uplo, bool is_hermitian) {
  session.next();
  const Layout layout = Layout::triangle(size.format, uplo, size.n, size.k);
  Matrices<T> a(layout, [&](int i, int j) { return is_hermitian ? hermitian_element<T>(i, j) : small_number<T>(); });
  Operands<T> v(session, size.n, size.n);
  const auto mirror = is_hermitian ? rocblas_operation_conjugate_transpose : rocblas_operation_transpose;
  layout.for_each([&](int member, int i, int j) {
    const Exact element = exact(a.at(member, i, j));
    v.sums.add(rocblas_operation_none, member, i, j, is_hermitian && i == j ? element.real() : element, v.x);
    if (i != j) v.sums.add(mirror, member, i, j, element, v.x);
  });
  const auto call = [&](auto function, auto... matrix) {
    return function(session.handle, uplo, size.n, matrix..., a.stride, v.x.data, v.x.increment, v.x.stride,
                    v.beta.pointer, v.y.data, v.y.increment, v.y.stride, COUNT);
  };
  const auto full = is_hermitian ? BY_PRECISION(symv, hemv) : BY_PRECISION(symv, symv);
  const rocblas_status status =
      size.format == Format::FULL     ? call(full, v.alpha.pointer, a.data, layout.lda())
      : size.format == Format::BANDED ? call(BY_PRECISION(sbmv, hbmv), size.k, v.alpha.pointer, a.data, layout.lda())
                                      : call(BY_PRECISION(spmv, hpmv), v.alpha.pointer, a.data);
  EXPECT(status == rocblas_status_success && v.are_right(), "%s, %zu bytes", layout.describe().c_str(), sizeof(T));
}

template <class T> void check_products(Session& session) {
  for (auto [m, n] : {std::pair{1, 1}, {10, 7}, {64, 64}, {131, 203}, {17'001, 9}, {3, 301}, {7, 17'003}, {12, 300}, {37, 3001}, {9001, 19}, {600, 500}})
    check_gemv<T>(session, BY_PRECISION(gemv, gemv), m, n);
  check_gbmv<T>(session, 6, 9, 11, 14);
  check_gbmv<T>(session, 600, 400, 2, 1);
  check_gbmv<T>(session, 100, 400, 30, 0);
  check_gbmv<T>(session, 5000, 4500, 9, 20);
  check_gbmv<T>(session, 700, 400, 170, 150);
  for (rocblas_fill uplo : FILLS) {
    for (Size size : TRIANGLES) check_symmetric<T>(session, size, uplo, rocblas_is_complex<T>);
    check_symmetric<T>(session, {Format::BANDED, 13'000, 20}, uplo, rocblas_is_complex<T>);
    for (int n : {9, 150}) check_symmetric<T>(session, {Format::FULL, n, 0}, uplo, false);
  }
}

int main() {
  Session session;
  check_products<float>(session);
  check_products<C64>(session);
  for (int n : {11, 40}) {
    check_gemv<rocblas_half, float, rocblas_half>(session, rocblas_hshgemv_strided_batched, 50, n);
    check_gemv<rocblas_bfloat16, float, float>(session, rocblas_tssgemv_strided_batched, 50, n);
  }
  return verdict();
}
