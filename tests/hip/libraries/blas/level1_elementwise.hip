// axpy, scal, copy, swap, rot and rotm, in their batched, strided and Ex forms. netlib's testers cover the plain ones.
// env:
// env: ROSEHIP_LIBRARIES=portable
// flags: -lhipblas -lrocblas
#include "support/vectors.h"

const Shape shapes[] = {{1, 1, 1, 1}, {9001, 1, 1, 3}, {300, 2, -3, 2}, {77, -1, 1, 2}};

template <class T, class A> void axpy(rocblas_handle handle, Shape shape) {
  auto [n, incx, incy, count] = shape;
  Batch<T> x(n, incx, count), y(n, incy, count);
  const A alpha = rounded<A>({2, -1});
  Numbers<A> given(handle, {alpha});
  SUCCEEDS(rocblas_axpy_batched_ex(handle, n, given.get(), type_of<A>, x.table, type_of<T>, incx, y.table, type_of<T>,
                                   incy, count, execution_of<T>));
  for_each_element(shape, [&](int member, int i) { y(member, i) += exact(alpha) * x(member, i); });
  EXPECT(x.is_as_expected() && y.is_as_expected(), "axpy of %d, n = %d", type_of<T>, n);
}

template <class T, class A> void scal(rocblas_handle handle, Shape shape) {
  auto [n, incx, incy, count] = shape;
  Batch<T> x(n, incx, count);
  const A alpha = rounded<A>({-3, 2});
  Numbers<A> given(handle, {alpha});
  SUCCEEDS(rocblas_scal_strided_batched_ex_64(handle, n, given.get(), type_of<A>, x.data, type_of<T>, incx, x.stride,
                                              count, execution_of<T>));
  // A negative increment means that nothing is done.
  if (incx > 0) for_each_element(shape, [&](int member, int i) { x(member, i) *= exact(alpha); });
  EXPECT(x.is_as_expected(), "scal of %d, n = %d", type_of<T>, n);
}

template <class T> void expect_transformed(Shape shape, Batch<T>& x, Batch<T>& y, std::array<Exact, 4> by_rows) {
  for_each_element(shape, [&](int member, int i) {
    const Exact old_x = x(member, i);
    x(member, i) = by_rows[0] * old_x + by_rows[1] * y(member, i);
    y(member, i) = by_rows[2] * old_x + by_rows[3] * y(member, i);
  });
  EXPECT(x.is_as_expected() && y.is_as_expected(), "type %d, n = %d", type_of<T>, shape.n);
}

template <class T, class S> void rot(rocblas_handle handle, Shape shape) {
  auto [n, incx, incy, count] = shape;
  Batch<T> x(n, incx, count), y(n, incy, count);
  const S s = rounded<S>({3, 1});
  // The imaginary part of c does not count.
  Numbers<S> given(handle, {rounded<S>({2, 5}), s});
  SUCCEEDS(rocblas_rot_strided_batched_ex(handle, n, x.data, type_of<T>, incx, x.stride, y.data, type_of<T>, incy,
                                          y.stride, given.get(), given.get() + 1, type_of<S>, count, execution_of<T>));
  expect_transformed(shape, x, y, {2, exact(s), -conj(exact(s)), 2});
}

void copy_and_swap(rocblas_handle handle, Shape shape) {
  auto [n, incx, incy, count] = shape;
  Batch<C32> x(n, incx, count), y(n, incy, count);
  SUCCEEDS(rocblas_cswap_batched_64(handle, n, x.table, incx, y.table, incy, count));
  expect_transformed(shape, x, y, {0, 1, 1, 0});
  SUCCEEDS(rocblas_ccopy_strided_batched(handle, n, x.data, incx, x.stride, y.data, incy, y.stride, count));
  expect_transformed(shape, x, y, {1, 0, 1, 0});
}

void rotm(rocblas_handle handle, Shape shape) {
  const std::pair<float, std::array<Exact, 4>> matrices[] = {
      {-2, {1, 0, 0, 1}}, {-1, {2, 4, 3, 5}}, {0, {1, 4, 3, 1}}, {1, {2, 1, -1, 5}}};
  auto [n, incx, incy, count] = shape;
  for (auto [flag, matrix] : matrices) {
    Batch<float> x(n, incx, count), y(n, incy, count);
    Numbers<float> param(handle, {flag, 2, 3, 4, 5});
    const rocblas_status status =
        rocblas_srotm_strided_batched(handle, n, x.data, incx, x.stride, y.data, incy, y.stride, param.get(), 0, count);
    const bool is_refused = !param.on_device && flag != -2;
    EXPECT(status == (is_refused ? rocblas_status_not_implemented : rocblas_status_success));
    for (int member = 0; is_refused && member < count; ++member)
      SUCCEEDS(rocblas_srotm(handle, n, x.table[member], incx, y.table[member], incy, param.get()));
    expect_transformed(shape, x, y, matrix);
  }
}

// More members than a grid has rows, and then an increment of zero, with which y gathers every term.
void unusual_shapes(rocblas_handle handle) {
  axpy<float, float>(handle, {2, 1, 1, 70'000});
  axpy<float, float>(handle, {1000, 0, 1, 2});
  axpy<float, float>(handle, {1000, 1, 0, 2});
}

int main() {
  in_both_modes([](rocblas_handle handle) {
    for (Shape shape : shapes) {
      for (auto test : {axpy<float, float>, axpy<C64, C64>, axpy<Half, Half>, axpy<Bfloat, float>, scal<double, double>,
                        scal<C32, float>, scal<Half, float>, scal<Bfloat, Bfloat>, rot<Half, Half>, rot<C32, C32>,
                        rot<C64, double>, copy_and_swap, rotm})
        test(handle, shape);
    }
    unusual_shapes(handle);
  });
  return verdict();
}
