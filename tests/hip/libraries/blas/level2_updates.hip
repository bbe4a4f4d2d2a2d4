// The updates of rank one and two, in each format, against their definitions.
// flags: -lrocblas
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/level2.h"

template <class T> void check_general(Session& session, int m, int n, bool conjugates) {
  session.next();
  const Layout layout = {Format::FULL, m, n, m, n};
  Matrices<T> a(layout);
  Vectors<T> x(m, session.incx()), y(n, session.incy());
  x.randomize();
  y.randomize();
  const Scalar<T> alpha(session, {2, -1});
  layout.for_each([&](int member, int i, int j) {
    const Exact right = conjugates ? std::conj(exact(y.at(member, j))) : exact(y.at(member, j));
    a.at(member, i, j) = rounded<T>(exact(a.at(member, i, j)) + alpha.value() * exact(x.at(member, i)) * right);
  });
  const auto ger = conjugates ? BY_PRECISION(ger, gerc) : BY_PRECISION(ger, geru);
  const rocblas_status status = ger(session.handle, m, n, alpha.pointer, x.data, x.increment, x.stride, y.data,
                                    y.increment, y.stride, a.data, layout.lda(), a.stride, COUNT);
  EXPECT(status == rocblas_status_success && a.is_as_expected(), "%s, %zu bytes", layout.describe().c_str(), sizeof(T));
}

// An update of rank two if it has a y. `full` and `packed` are its two functions, of which the second may be null.
template <class T, class Alpha, bool HAS_Y, class Full, class Packed>
void check_symmetric(Session& session, bool is_hermitian, Full full, Packed packed) {
  const auto mirrored = [&](Exact value) { return is_hermitian ? std::conj(value) : value; };
  for (Size size : TRIANGLES) {
    if (size.format == Format::BANDED || (size.format == Format::PACKED && std::is_null_pointer_v<Packed>)) continue;
    for (rocblas_fill uplo : FILLS) {
      session.next();
      const Layout layout = Layout::triangle(size.format, uplo, size.n, 0);
      Matrices<T> a(layout, [&](int i, int j) { return is_hermitian ? hermitian_element<T>(i, j) : small_number<T>(); });
      Vectors<T> x(size.n, session.incx()), y(size.n, session.incy());
      x.randomize();
      y.randomize();
      const Scalar<Alpha> alpha(session, {2, -1});
      layout.for_each([&](int member, int i, int j) {
        const auto term = [&](int i, int j) {
          return alpha.value() * exact(x.at(member, i)) * mirrored(exact((HAS_Y ? y : x).at(member, j)));
        };
        const Exact sum = exact(a.at(member, i, j)) + term(i, j) + (HAS_Y ? mirrored(term(j, i)) : 0);
        a.at(member, i, j) = rounded<T>(is_hermitian && i == j ? sum.real() : sum);
      });
      const auto call = [&](auto function, auto... lda) {
        const auto with = [&](auto... second) {
          return function(session.handle, uplo, size.n, alpha.pointer, x.data, x.increment, x.stride, second..., a.data,
                          lda..., a.stride, COUNT);
        };
        if constexpr (std::is_null_pointer_v<decltype(function)>) return rocblas_status_not_implemented;
        else if constexpr (HAS_Y) return with(y.data, y.increment, y.stride);
        else return with();
      };
      const rocblas_status status = size.format == Format::FULL ? call(full, layout.lda()) : call(packed);
      EXPECT(status == rocblas_status_success && a.is_as_expected(), "%s, rank %d, Hermitian %d, %zu bytes",
             layout.describe().c_str(), 1 + HAS_Y, is_hermitian, sizeof(T));
    }
  }
}

template <class T, class Real> void check_updates(Session& session) {
  for (auto [m, n] : {std::pair{1, 1}, {10, 7}, {131, 203}, {17'001, 5}, {3, 9001}})
    for (bool conjugates : {false, true}) check_general<T>(session, m, n, conjugates);
  check_symmetric<T, Real, false>(session, rocblas_is_complex<T>, BY_PRECISION(syr, her), BY_PRECISION(spr, hpr));
  check_symmetric<T, T, true>(session, rocblas_is_complex<T>, BY_PRECISION(syr2, her2), BY_PRECISION(spr2, hpr2));
  if constexpr (rocblas_is_complex<T>) {
    check_symmetric<T, T, false>(session, false, BY_PRECISION(syr, syr), BY_PRECISION(spr, spr));
    check_symmetric<T, T, true>(session, false, BY_PRECISION(syr2, syr2), nullptr);
  }
}

int main() {
  Session session;
  check_updates<double, double>(session);
  check_updates<C32, float>(session);
  return verdict();
}
