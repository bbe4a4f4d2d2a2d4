// Math functions stay within their documented error, and get zeros, infinities and NaNs right.
#include "support/check.h"

constexpr int count = 40000;

// Whether `got` is at most `ulps` numbers away from the one nearest to `exact`.
template <class Real> bool within(Real got, long double exact, int ulps) {
  Real low = Real(exact), high = low;
  if (identical(got, low)) return true;
  if (exact == 0 || !std::isfinite(exact)) return false;
  for (int i = 0; i < ulps; ++i)
    low = std::nextafter(low, -Real(INFINITY)), high = std::nextafter(high, Real(INFINITY));
  return low <= got && got <= high;
}

// Name, error in single and in double precision, the device's expression, and the exact one.
#define FUNCTIONS(F)                                   \
  F(exp, 1, 1, exp(x), expl(x))                        \
  F(exp2, 1, 1, exp2(x), exp2l(x))                     \
  F(exp10, 2, 1, power_of_ten(x), exp10l(x))           \
  F(log, 1, 1, log(x), logl(x))                        \
  F(log2, 1, 1, log2(x), log2l(x))                     \
  F(log10, 2, 1, log10(x), log10l(x))                  \
  F(log1p, 2, 1, log1p(x), log1pl(x))                  \
  F(pow, 1, 1, pow(x, y), powl(x, y))                  \
  F(pown, 1, 1, pow(x, shift | 4), powl(x, shift | 4)) \
  F(sqrt, 0, 1, sqrt(x), sqrtl(x))                     \
  F(rsqrt, 2, 1, inverse_root(x), 1 / sqrtl(x))        \
  F(sin, 2, 1, sin(x), sinl(x))                        \
  F(cos, 2, 1, cos(x), cosl(x))                        \
  F(sincos, 2, 1, cosine_of_pair(x), cosl(x))          \
  F(tanh, 2, 1, tanh(x), tanhl(x))                     \
  F(atan2, 3, 2, atan2(x, y), atan2l(x, y))            \
  F(cbrt, 2, 1, cbrt(x), cbrtl(x))                     \
  F(erf, 4, 4, erf(x), erfl(x))                        \
  F(fmod, 0, 0, fmod(x, y), fmodl(x, y))               \
  F(round, 0, 0, round(x), roundl(x))                  \
  F(ldexp, 0, 0, ldexp(x, shift), ldexpl(x, shift))    \
  F(frexp, 0, 0, mantissa_plus_exponent(x), mantissa_plus_exponent(Real(x)))

__device__ float power_of_ten(float x) { return exp10f(x); }
__device__ double power_of_ten(double x) { return exp10(x); }
__device__ float inverse_root(float x) { return rsqrtf(x); }
__device__ double inverse_root(double x) { return rsqrt(x); }
template <class Real> __device__ Real cosine_of_pair(Real x) {
  Real sine, cosine;
  if constexpr (sizeof x == 4)
    sincosf(x, &sine, &cosine);
  else
    sincos(x, &sine, &cosine);
  return sine == sin(x) ? cosine : NAN;
}
template <class Real> __host__ __device__ Real mantissa_plus_exponent(Real x) {
  int exponent;
  const Real mantissa = std::frexp(x, &exponent);
  return mantissa + 2 * exponent;
}
template <class Real> __host__ __device__ int shift_for(int i) {
  return (i * 37 % 641 - 320) * (sizeof(Real) == 4 ? 1 : 7);
}

template <class Real> void check_accuracy() {
#define FIELD(name, ...) Real name##_;
  struct Results {
    FUNCTIONS(FIELD)
  };
  const Real *xs = samples<Real>(count, 1), *ys = samples<Real>(count, 20);
  Results* results = managed<Results>(count);
  for_each(count, [=] __device__(int i) {
    const Real x = xs[i], y = ys[i];
    const int shift = shift_for<Real>(i);
#define COMPUTE(name, single, twice, on_device, exact) results[i].name##_ = on_device;
    FUNCTIONS(COMPUTE)
  });
  for (int i = 0; i < count; ++i) {
    // Widening quiets a signalling NaN, which the device may treat either way.
    const long double x = xs[i], y = ys[i];
    const int shift = shift_for<Real>(i);
#define COMPARE(name, single, twice, on_device, exact)                                                             \
  EXPECT(within(results[i].name##_, exact, sizeof(Real) == 4 ? single : twice), "%s(%La, %La) in %zu bytes is %a", \
         #name, x, y, sizeof(Real), double(results[i].name##_));
    FUNCTIONS(COMPARE)
  }
}

// Where an error in an intermediate result grows most: powers near overflow, and angles near a multiple of a right one.
void check_hard_cases() {
  double4* cases = managed<double4>(count);
  for (int i = 0; i < count; ++i) {
    const double base = 0.5 + std::ldexp(1.5 * random_bits(), -64);
    cases[i] = {base, (i % 2 ? 700 : -740) / std::log(base), (random_bits() >> (35 + i % 29)) * M_PI_2l, 0};
  }
  double3* results = managed<double3>(count);
  for_each(count,
           [=] __device__(int i) { results[i] = {pow(cases[i].x, cases[i].y), sin(cases[i].z), cos(cases[i].z)}; });
  for (int i = 0; i < count; ++i) {
    EXPECT(within(results[i].x, powl(cases[i].x, cases[i].y), 1), "of %a and %a", cases[i].x, cases[i].y);
    EXPECT(within(results[i].y, sinl(cases[i].z), 1) && within(results[i].z, cosl(cases[i].z), 1), "of %a", cases[i].z);
  }
}

template <class Real> __global__ void take_inverse_roots(Real* values) {
  Real& value = values[threadIdx.x];
  value = inverse_root(value);
}

// A CPU may start from an estimate, whose instruction depends on how many lanes there are.
template <class Real> void check_roots_in_small_blocks() {
  Real* values = managed<Real>(64);
  for (int threads : {1, 3, 8, 13, 64}) {
    for (int i = 0; i < threads; ++i) values[i] = i + 2;
    take_inverse_roots<<<1, threads>>>(values);
    EXPECT(hipDeviceSynchronize() == hipSuccess, "with %d threads", threads);
    for (int i = 0; i < threads; ++i) EXPECT(within(values[i], 1 / sqrtl(i + 2), 2), "of %d in %d", i + 2, threads);
  }
}

void check_approximations() {
  float4* results = managed<float4>(1000);
  const auto argument = [] __host__ __device__(int i) { return (i - 500) * 0.00625f; };
  for_each(1000, [=] __device__(int i) {
    const float x = argument(i);
    results[i] = {__sinf(x), __cosf(x), __expf(x), __log2f(x + 4)};
  });
  for (int i = 0; i < 1000; ++i) {
    const double x = argument(i);
    EXPECT(fabs(results[i].x - sin(x)) < 5e-7 && fabs(results[i].y - cos(x)) < 5e-7, "at %g", x);
    EXPECT(fabs(results[i].z / exp(x) - 1) < 6e-7 && fabs(results[i].w - log2(x + 4)) < 8e-7, "at %g", x);
  }
}

int main() {
  check_accuracy<float>();
  check_accuracy<double>();
  check_hard_cases();
  check_roots_in_small_blocks<float>();
  check_roots_in_small_blocks<double>();
  check_approximations();
  return verdict();
}
