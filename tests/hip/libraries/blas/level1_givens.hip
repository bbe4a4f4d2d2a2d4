// rotg and rotmg give rotations that do what they are for, on the host and on the device.
// flags: -lhipblas -lrocblas
#include "support/vectors.h"

bool is_near(Exact a, Exact b, double scale) { return std::abs(a - b) <= 1e-12 * scale; }

template <class T, class Function> void rotg(rocblas_handle handle, Function function) {
  const std::vector<Exact> values = {0, {3, 1}, {-4, 2}, {1e200, -1e199}, {-1e-200, 1e-201}};
  const auto convert = [](Exact value) {
    if constexpr (rocblas_is_complex<T>) return T(value);
    else return value.real();
  };
  std::vector<T> firsts, seconds;
  for (Exact first : values)
    for (Exact second : values) firsts.push_back(convert(first)), seconds.push_back(convert(second));
  const int count = firsts.size();
  Numbers<T> a(handle, firsts), b(handle, seconds), s(handle, std::vector<T>(count));
  Numbers<double> c(handle, std::vector<double>(2 * count));
  SUCCEEDS(function(handle, a.get(), 1, b.get(), 1, c.get(), 2, s.get(), 1, count));
  for (int i = 0; i < count; ++i) {
    const Exact x = exact(firsts[i]), y = exact(seconds[i]), sine = exact(s[i]);
    const double cosine = c[2 * i], scale = std::abs(x) + std::abs(y);
    EXPECT(is_near(cosine * cosine + norm(sine), 1, 1), "pair %d", i);
    EXPECT(is_near(cosine * x + sine * y, exact(a[i]), scale), "pair %d", i);
    EXPECT(is_near(cosine * y - conj(sine) * x, 0, scale), "pair %d", i);
  }
}

// The weights far from one are rescaled several times.
void rotmg(rocblas_handle handle, double d1, double d2, double x1, double y1) {
  Numbers<double> given(handle, {d1, d2, x1, y1}), param(handle, {9, 9, 9, 9, 9});
  SUCCEEDS(rocblas_drotmg(handle, given.get(), given.get() + 1, given.get() + 2, given.get() + 3, param.get()));
  const double flag = param[0];
  EXPECT((flag == -2) == (y1 == 0));
  EXPECT((param[1] == 9) == (flag == 0 || flag == -2) && (param[2] == 9) == (flag == 1 || flag == -2));
  if (flag == -2) return;
  const double xx = flag == 0 ? 1 : param[1], xy = flag == 1 ? 1 : param[3];
  const double yx = flag == 1 ? -1 : param[2], yy = flag == 0 ? 1 : param[4];
  EXPECT(is_near(xx * x1 + xy * y1, given[2], std::abs(given[2])), "d1 = %g, d2 = %g", d1, d2);
  EXPECT(is_near(yx * x1, -yy * y1, std::abs(yy * y1)), "d1 = %g, d2 = %g", d1, d2);
  // With the weights, the matrix is orthogonal.
  EXPECT(is_near(given[0] * xx * xx + given[1] * yx * yx, d1, d1), "d1 = %g, d2 = %g", d1, d2);
  EXPECT(is_near(given[0] * xy * xy + given[1] * yy * yy, d2, d2), "d1 = %g, d2 = %g", d1, d2);
  for (int i : {0, 1}) EXPECT(given[i] > 0x1p-24 && given[i] < 0x1p24);
}

void odd_weights(rocblas_handle handle) {
  Numbers<double> given(handle, {-1, 1, 2, 3, INFINITY, 1, 2, 3}), param(handle, {9, 9, 9, 9, 9});
  SUCCEEDS(rocblas_drotmg(handle, given.get(), given.get() + 1, given.get() + 2, given.get() + 3, param.get()));
  EXPECT(param[0] == -1 && param[1] == 0 && param[4] == 0 && given[0] == 0 && given[1] == 0 && given[2] == 0);
  // No rescaling brings infinity into range, and the call must still end.
  SUCCEEDS(rocblas_drotmg(handle, given.get() + 4, given.get() + 5, given.get() + 6, given.get() + 7, param.get()));
  EXPECT(given[4] == INFINITY);
}

int main() {
  in_both_modes([](rocblas_handle handle) {
    rotg<double>(handle, rocblas_drotg_strided_batched);
    rotg<C64>(handle, rocblas_zrotg_strided_batched_64);
    for (double d1 : {1e-30, 0.5, 3e20})
      for (double d2 : {2e-18, 2.0, 1e25})
        for (double y1 : {0.0, -0.25, 70.0}) rotmg(handle, d1, d2, 4, y1);
    odd_weights(handle);
  });
  return verdict();
}
