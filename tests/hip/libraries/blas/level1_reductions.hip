// dot, asum, nrm2, iamax and iamin, at sizes that take one launch and two. The portable engine has a GPU's grid.
// env:
// env: ROSEHIP_LIBRARIES=portable
// flags: -lhipblas -lrocblas
#include "support/vectors.h"

const Shape shapes[] = {{1, 1, 1, 1}, {45, 3, -2, 5}, {70'001, 1, 1, 2}, {40'000, 2, 1, 1}, {33, 1, 1, 1100}};

template <class T, class R, bool CONJUGATES = false> void dot(rocblas_handle handle, Shape shape) {
  auto [n, incx, incy, count] = shape;
  Batch<T> x(n, incx, count), y(n, incy, count);
  Numbers<R> results(handle, std::vector<R>(count));
  const auto function = CONJUGATES ? rocblas_dotc_batched_ex : rocblas_dot_batched_ex;
  SUCCEEDS(function(handle, n, x.table, type_of<T>, incx, y.table, type_of<T>, incy, count, results.get(), type_of<R>,
                    execution_of<R>));
  std::vector<Exact> sums(count);
  for_each_element(shape, [&](int m, int i) { sums[m] += (CONJUGATES ? conj(x(m, i)) : x(m, i)) * y(m, i); });
  for (int m = 0; m < count; ++m) EXPECT(exact(results[m]) == exact(rounded<R>(sums[m])), "%d, n = %d", type_of<T>, n);
}

template <class T, class R> void nrm2(rocblas_handle handle, Shape shape) {
  auto [n, incx, incy, count] = shape;
  Batch<T> x(n, incx, count);
  Numbers<R> results(handle, std::vector<R>(count));
  SUCCEEDS(rocblas_nrm2_strided_batched_ex(handle, n, x.data, type_of<T>, incx, x.stride, count, results.get(),
                                           type_of<R>, execution_of<R>));
  std::vector<double> squares(count);
  for_each_element(shape, [&](int m, int i) { squares[m] += norm(x(m, i)); });
  const double tolerance = sizeof(R) == 2 ? 1e-3 : 1e-6;
  for (int m = 0; m < count; ++m)
    EXPECT(std::abs(double(results[m]) - std::sqrt(squares[m])) <= tolerance * std::sqrt(squares[m]), "n = %d", n);
}

// Small numbers tie often, and the first must win. Half of the members also get an extreme near their end.
void magnitudes(rocblas_handle handle, Shape shape) {
  auto [n, incx, incy, count] = shape;
  Batch<C32> x(n, incx, count);
  for (int m = 1; m < count; m += 2) x.set(m, n - 2, {-4, 4});
  Numbers<float> sums(handle, std::vector<float>(count));
  Numbers<int> largest(handle, std::vector<int>(count));
  Numbers<int64_t> smallest(handle, std::vector<int64_t>(count, -1));
  SUCCEEDS(rocblas_scasum_batched(handle, n, x.table, incx, count, sums.get()));
  SUCCEEDS(rocblas_icamax_batched(handle, n, x.table, incx, count, largest.get()));
  SUCCEEDS(rocblas_icamin_strided_batched_64(handle, n, x.data, incx, x.stride, count, smallest.get()));
  for (int m = 0; m < count; ++m) {
    std::vector<double> sizes;
    for (int i = 0; i < n; ++i) sizes.push_back(std::abs(x(m, i).real()) + std::abs(x(m, i).imag()));
    EXPECT(sums[m] == std::accumulate(sizes.begin(), sizes.end(), 0.0), "n = %d", n);
    EXPECT(largest[m] == 1 + std::max_element(sizes.begin(), sizes.end()) - sizes.begin(), "n = %d", n);
    EXPECT(smallest[m] == 1 + std::min_element(sizes.begin(), sizes.end()) - sizes.begin(), "n = %d", n);
  }
}

void a_nan_is_the_largest_only_if_it_is_first(rocblas_handle handle) {
  const int n = 70'000;
  Batch<C32> x(n, 1, 2);
  x.set(0, 0, NAN);
  x.set(1, 1, NAN);
  for (int m : {0, 1}) x.set(m, n - 31, 9);
  Numbers<int> places(handle, {0, 0});
  SUCCEEDS(rocblas_icamax_batched(handle, n, x.table, 1, 2, places.get()));
  EXPECT(places[0] == 1 && places[1] == n - 30);
}

void empty_vectors_give_zero(rocblas_handle handle) {
  Numbers<float> results(handle, {7, 7, 7, 7});
  SUCCEEDS(rocblas_sdot_batched(handle, 0, nullptr, 1, nullptr, 1, 2, results.get()));
  SUCCEEDS(rocblas_snrm2(handle, 5, nullptr, -1, results.get() + 2));
  SUCCEEDS(rocblas_sasum_batched(handle, 5, nullptr, 1, 0, results.get() + 3));
  EXPECT(results[0] == 0 && results[1] == 0 && results[2] == 0 && results[3] == 7);
}

int main() {
  in_both_modes([](rocblas_handle handle) {
    for (Shape shape : shapes) {
      for (auto test : {dot<float, double>, dot<Bfloat, Bfloat>, dot<C64, C64, true>, nrm2<Half, Half>, magnitudes})
        test(handle, shape);
    }
    a_nan_is_the_largest_only_if_it_is_first(handle);
    empty_vectors_give_zero(handle);
  });
  return verdict();
}
