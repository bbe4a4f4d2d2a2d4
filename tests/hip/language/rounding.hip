// Arithmetic and casts with a stated rounding agree with the host's processor in that mode.
// flags: -Xarch_host -frounding-math -DOCML_BASIC_ROUNDED_OPERATIONS
#include <cfenv>
#include <climits>

#include "support/check.h"

constexpr int count = 30000;

// Volatile, so that each operation happens while the mode is set.
template <class Result, class Operation, class... Operand>
Result in_mode(int mode, Operation operation, Operand... operands) {
  std::fesetround(mode);
  const volatile Result result = [&](volatile Operand... fresh) { return operation(fresh...); }(operands...);
  std::fesetround(FE_TONEAREST);
  return result;
}

constexpr int modes[] = {FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
#define DIRECTED(name, ...) {name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__)}

template <class Real> struct Arithmetic {
  Real sum[3], product[3], fused[3];
};
__device__ Arithmetic<float> arithmetic(float x, float y, float z) {
  return {DIRECTED(__fadd, x, y), DIRECTED(__fmul, x, y), DIRECTED(__fmaf, x, y, z)};
}
__device__ Arithmetic<double> arithmetic(double x, double y, double z) {
  return {DIRECTED(__dadd, x, y), DIRECTED(__dmul, x, y), DIRECTED(__fma, x, y, z)};
}

template <class Real> void check_arithmetic() {
  Real *xs = samples<Real>(count, 1), *ys = samples<Real>(count, 20), *zs = samples<Real>(count, 7);
  for (int i = 400; i < count; i += 5) zs[i] = -xs[i] * ys[i];
  auto* results = managed<Arithmetic<Real>>(count);
  for_each(count, [=] __device__(int i) { results[i] = arithmetic(xs[i], ys[i], zs[i]); });
  for (int i = 0; i < count; ++i) {
    for (int m = 0; m < 3; ++m) {
#define COMPARE(field, expression)                                                                                     \
  EXPECT(identical(                                                                                                    \
             results[i].field[m],                                                                                      \
             in_mode<Real>(                                                                                            \
                 modes[m], [](Real x, Real y, Real z) { return (void)z, expression; }, xs[i], ys[i], zs[i])), \
         "of %a, %a, %a in mode %d is %a", xs[i], ys[i], zs[i], m, results[i].field[m])
      COMPARE(sum, x + y);
      COMPARE(product, x * y);
      COMPARE(fused, std::fma(x, y, z));
    }
  }
}

template <class Integer> Integer saturated(long double x) {
  using limits = std::numeric_limits<Integer>;
  return x != x ? 0 : x >= (long double)limits::max() ? limits::max() : x <= limits::min() ? limits::min() : Integer(x);
}

void check_casts() {
  struct Casts {
    float narrowed[3], from_int[3], from_unsigned_long[3];
    double from_long[3];
    int to_int[3], to_nearest;
    unsigned to_unsigned[3];
    long long to_long[3];
  };
  const double* reals = samples<double>(count, 1);
  const float* singles = samples<float>(count, 1);
  long long* integers = managed<long long>(count);
  for (int i = 0; i < count; ++i)
    integers[i] = i < 3 ? (long long[]){LLONG_MAX, LLONG_MIN, INT_MAX}[i] : (long long)random_bits() >> i % 64;
  Casts* results = managed<Casts>(count);
  for_each(count, [=] __device__(int i) {
    results[i] = {
      DIRECTED(__double2float, reals[i]),
      DIRECTED(__int2float, integers[i]),
      DIRECTED(__ull2float, integers[i]),
      DIRECTED(__ll2double, integers[i]),
      DIRECTED(__float2int, singles[i]),
      __float2int_rn(singles[i]),
      DIRECTED(__double2uint, reals[i]),
      DIRECTED(__float2ll, singles[i])
    };
  });
  const auto same = [](auto x) { return x; };
  for (int i = 0; i < count; ++i) {
    const Casts& got = results[i];
    EXPECT(got.to_nearest == saturated<int>(rintl(singles[i])), "%a", singles[i]);
    for (int m = 0; m < 3; ++m) {
      const auto whole = (long double (*[])(long double)){truncl, ceill, floorl}[m];
      EXPECT(identical(got.narrowed[m], in_mode<float>(modes[m], same, reals[i])), "%a in mode %d", reals[i], m);
      EXPECT(got.from_int[m] == in_mode<float>(modes[m], same, int(integers[i])), "%lld", integers[i]);
      EXPECT(got.from_unsigned_long[m] == in_mode<float>(modes[m], same, (long double)(unsigned long long)integers[i]),
             "%lld", integers[i]);
      EXPECT(got.from_long[m] == in_mode<double>(modes[m], same, integers[i]), "%lld", integers[i]);
      EXPECT(got.to_int[m] == saturated<int>(whole(singles[i])), "%a", singles[i]);
      EXPECT(got.to_unsigned[m] == saturated<unsigned>(whole(reals[i])), "%a", reals[i]);
      EXPECT(got.to_long[m] == saturated<long long>(whole(singles[i])), "%a", singles[i]);
    }
  }
}

int main() {
  check_arithmetic<float>();
  check_arithmetic<double>();
  check_casts();
  return verdict();
}
