// Products with a symmetric or Hermitian factor or result use one triangle of it, and leave the other alone.
// env:
// env: ROSEHIP_LIBRARIES=portable
// flags: -std=c++20 -fcx-limited-range -lrocblas -lhipblas
#include "support/matrices.h"

// A Hermitian matrix's diagonal is real, whatever its imaginary parts hold.
template <class T> void spoil_unused(Matrices<T>& matrix, rocblas_fill part, bool is_hermitian) {
  matrix.poison([=](int row, int column) { return !has(part, row, column); });
  matrix.for_each([&](int member, int row, int column) {
    if (!is_hermitian || row != column) return;
    const double real = matrix(member, row, row).real();
    matrix.set(member, row, row, {real, NAN});
    matrix(member, row, row) = real;
  });
}

template <class T> void symm(rocblas_handle handle, auto function, bool is_hermitian, int m, int n, int count, int scalars) {
  for (rocblas_side side : {LEFT, RIGHT})
    for (rocblas_fill part : {UPPER, LOWER}) {
      const int k = side == LEFT ? m : n;
      Matrices<T> a(k, k, count), b(m, n, count), c(m, n, count);
      Scalar<T> alpha(handle, SCALARS[scalars][0]), beta(handle, SCALARS[scalars][1]);
      spoil_unused(a, part, is_hermitian);
      b.poison_if(alpha.value == 0.0);
      c.poison_if(beta.value == 0.0);
      const Elements stored = a.elements(), mirrored = after(is_hermitian ? ADJOINT : TRANSPOSE, stored);
      const Elements whole = [&](int member, int i, int j) { return (has(part, i, j) ? stored : mirrored)(member, i, j); };
      expect_product(c, k, alpha.value, side == LEFT ? whole : b.elements(), side == LEFT ? b.elements() : whole, beta.value);
      SUCCEEDS(function(handle, side, part, m, n, alpha.get(), STRIDED(a), STRIDED(b), beta.get(), STRIDED(c), count));
      EXPECT(c.is_as_expected(), "side %d, part %d, %d x %d, scalars %d", side, part, m, n, scalars);
    }
}

enum Kind { RANK_K, RANK_K_OF_TWO, RANK_2K };

template <class T, class Alpha, class Beta, Kind KIND>
void update(rocblas_handle handle, auto function, int n, int k, int count, int scalars) {
  constexpr bool IS_HERMITIAN = !std::is_same_v<T, Beta>;
  const rocblas_operation flip = IS_HERMITIAN ? ADJOINT : TRANSPOSE;
  for (rocblas_operation operation : {PLAIN, flip})
    for (rocblas_fill part : {UPPER, LOWER}) {
      Matrices<T> a(n, k, count, operation), b(n, k, count, operation), c(n, n, count);
      Scalar<Alpha> alpha(handle, SCALARS[scalars][0]);
      Scalar<Beta> beta(handle, SCALARS[scalars][1]);
      a.poison_if(alpha.value == 0.0);
      spoil_unused(c, FULL, IS_HERMITIAN);
      c.poison([&](int row, int column) { return beta.value == 0.0 && has(part, row, column); });
      const Elements left = after(operation, a.elements());
      const Elements right = KIND == RANK_K ? left : after(operation, b.elements());
      expect_product(c, k, alpha.value, left, after(flip, right), beta.value, part);
      if (KIND == RANK_2K)
        expect_product(c, k, IS_HERMITIAN ? std::conj(alpha.value) : alpha.value, right, after(flip, left), 1.0, part);
      for (int i = 0; i < n * count && IS_HERMITIAN; ++i) c(i / n, i % n, i % n).imag(0);
      if constexpr (KIND == RANK_K)
        SUCCEEDS(function(handle, part, operation, n, k, alpha.get(), STRIDED(a), beta.get(), STRIDED(c), count));
      else
        SUCCEEDS(function(handle, part, operation, n, k, alpha.get(), STRIDED(a), STRIDED(b), beta.get(), STRIDED(c), count));
      EXPECT(c.is_as_expected(), "kind %d, part %d, operation %d, %d x %d, scalars %d", KIND, part, operation, n, k, scalars);
    }
}

template <class T> void all(rocblas_handle handle, int n, int k, int count, int scalars) {
  symm<T>(handle, OF_TYPE(T, symm_strided_batched), false, n, k, count, scalars);
  update<T, T, T, RANK_K>(handle, OF_TYPE(T, syrk_strided_batched), n, k, count, scalars);
  update<T, T, T, RANK_K_OF_TWO>(handle, OF_TYPE(T, syrkx_strided_batched), n, k, count, scalars);
  update<T, T, T, RANK_2K>(handle, OF_TYPE(T, syr2k_strided_batched), n, k, count, scalars);
  if constexpr (rocblas_is_complex<T>) {
    using R = Part<T>;
    symm<T>(handle, OF_COMPLEX_TYPE(T, hemm_strided_batched), true, n, k, count, scalars);
    update<T, R, R, RANK_K>(handle, OF_COMPLEX_TYPE(T, herk_strided_batched), n, k, count, scalars);
    update<T, T, R, RANK_K_OF_TWO>(handle, OF_COMPLEX_TYPE(T, herkx_strided_batched), n, k, count, scalars);
    update<T, T, R, RANK_2K>(handle, OF_COMPLEX_TYPE(T, her2k_strided_batched), n, k, count, scalars);
  }
}

// The first row's square is 2^24 + 1 + 1, which floats would sum to 2^24.
template <class Output> void syrk_ex(rocblas_handle handle) {
  Matrices<float> a(2, 3, 1);
  Matrices<Output> c(2, 2, 1);
  for (int i = 0; i < 3; ++i) a.set(0, 0, i, i == 0 ? 4096 : 1);
  Scalar<double> alpha(handle, 1), beta(handle, 0);
  expect_product(c, 3, 1.0, a.elements(), after(TRANSPOSE, a.elements()), 0.0, LOWER);
  SUCCEEDS(rocblas_syrk_ex(handle, LOWER, PLAIN, 2, 3, alpha.get(), a.data, type_of<float>, a.ld, beta.get(), c.data,
                           type_of<Output>, c.ld, type_of<double>));
  EXPECT(c.is_as_expected());
}

int main() {
  in_both_modes([](rocblas_handle handle) {
    for (int scalars = 0; scalars < 4; ++scalars) {
      all<float>(handle, 37, 9, 1 + scalars % 2, scalars);
      all<C64>(handle, 11, 35, 1 + scalars % 2, scalars);
    }
    syrk_ex<float>(handle);
    syrk_ex<double>(handle);
  });
  rocblas_handle handle;
  SUCCEEDS(rocblas_create_handle(&handle));
  all<C64>(handle, 270, 5, 1, 0);
  return verdict();
}
