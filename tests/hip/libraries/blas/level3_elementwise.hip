// Sums of matrices, scaling by a diagonal, and the products that take minima.
// flags: -std=c++20 -fcx-limited-range -lrocblas -lhipblas
#include "support/matrices.h"

constexpr int M = 270, N = 37, K = 19, COUNT = 2;

template <class T> void geam(rocblas_handle handle, rocblas_operation op_a, rocblas_operation op_b, int scalars) {
  Matrices<T> a(M, N, COUNT, op_a), b(M, N, COUNT, op_b), other(M, N, COUNT);
  Matrices<T>& c = op_a == PLAIN ? a : other;
  Scalar<T> alpha(handle, SCALARS[scalars][0]), beta(handle, SCALARS[scalars][1]);
  a.poison_if(alpha.value == 0.0);
  b.poison_if(beta.value == 0.0);
  const Elements first = after(op_a, a.elements()), second = after(op_b, b.elements());
  c.for_each([&](int member, int i, int j) {
    auto term = [&](Exact scalar, const Elements& of) { return scalar == 0.0 ? 0.0 : scalar * of(member, i, j); };
    c(member, i, j) = term(alpha.value, first) + term(beta.value, second);
  });
  SUCCEEDS(OF_TYPE(T, geam_batched)(handle, op_a, op_b, M, N, alpha.get(), TABLE(a), beta.get(), TABLE(b), TABLE(c), COUNT));
  EXPECT(c.is_as_expected(), "operations %d %d, scalars %d", op_a, op_b, scalars);
}

template <class T> void dgmm(rocblas_handle handle, rocblas_side side, int increment) {
  Matrices<T> a(M, N, COUNT), c(M, N, COUNT);
  Batch<T> x(side == LEFT ? M : N, increment, COUNT);
  c.for_each([&](int member, int i, int j) { c(member, i, j) = a(member, i, j) * x(member, side == LEFT ? i : j); });
  SUCCEEDS(OF_TYPE(T, dgmm_strided_batched)(handle, side, M, N, STRIDED(a), x.data, increment, x.stride, STRIDED(c), COUNT));
  EXPECT(c.is_as_expected(), "side %d, increment %d", side, increment);
}

template <class T> void geam_ex(rocblas_handle handle, rocblas_geam_ex_operation kind, int k, int scalars) {
  Matrices<T> a(M, k, 1), b(k, N, 1, TRANSPOSE), c(M, N, 1), d(M, N, 1);
  Scalar<T> alpha(handle, SCALARS[scalars][0]), beta(handle, SCALARS[scalars][1]);
  d.for_each([&](int, int i, int j) {
    double result = (beta.value * c(0, i, j)).real();
    for (int step = 0; step < k; ++step) {
      const double left = (alpha.value * a(0, i, step)).real(), right = (alpha.value * b(0, j, step)).real();
      result = kind == rocblas_geam_ex_operation_min_plus ? std::min(result, left + right) : result + std::min(left, right);
    }
    d(0, i, j) = result;
  });
  const rocblas_datatype type = type_of<T>;
  SUCCEEDS(rocblas_geam_ex(handle, PLAIN, TRANSPOSE, M, N, k, alpha.get(), a.data, type, a.ld, b.data, type, b.ld, beta.get(),
                           c.data, type, c.ld, d.data, type, d.ld, type, kind));
  EXPECT(d.is_as_expected(), "kind %d, depth %d, scalars %d", kind, k, scalars);
}

int main() {
  in_both_modes([](rocblas_handle handle) {
    for (int scalars = 0; scalars < 4; ++scalars) {
      for (rocblas_operation op_a : {PLAIN, TRANSPOSE, ADJOINT})
        for (rocblas_operation op_b : {PLAIN, ADJOINT}) geam<C32>(handle, op_a, op_b, scalars);
      for (int k : {0, 1, K}) {
        geam_ex<Half>(handle, rocblas_geam_ex_operation_min_plus, k, scalars);
        geam_ex<double>(handle, rocblas_geam_ex_operation_plus_min, k, scalars);
      }
    }
    for (rocblas_side side : {LEFT, RIGHT})
      for (int increment : {1, -2}) dgmm<double>(handle, side, increment);
  });
  return verdict();
}
