// Arithmetic and casts that round up, down or towards zero. No processor's rounding mode is touched: each function
// rounds to nearest, works out on which side the exact result lies, and takes a step if it must.
#pragma once

#include "real.h"

// Named as ocml's functions end: to nearest even, towards zero, towards positive and towards negative.
enum Mode { rte, rtz, rtp, rtn };

template <Mode mode, class Real, class Error> static Real directed(Real nearest, Error error) {
  const bool inwards = (error < 0) != has_sign(nearest);
  return step_towards_exact(nearest, error, mode == rtp ? error > 0 : mode == rtn ? error < 0 : mode == rtz && inwards);
}

template <Mode mode, class Narrow, class Real> static Narrow narrow(Real x) {
  return directed<mode>(Narrow(x), x - Real(Narrow(x)));
}

// The sign of what converting `x` loses.
template <class Real, class Integer> static i32 conversion_error(Integer x) {
  const Real nearest = x, too_large = two_to<Real>(8 * sizeof x - (Integer(-1) < 0));
  const Integer back = Integer(at_most(nearest, just_below(too_large)));
  return choose<i32>(nearest >= too_large, -1, (x > back) - (x < back));
}

// Double precision holds a product of floats exactly, and a quotient or root closely enough to round again.
template <Mode mode> static f32 multiply(f32 x, f32 y) { return narrow<mode, f32>(f64(x) * y); }
template <Mode mode> static f32 divide(f32 x, f32 y) { return narrow<mode, f32>(f64(x) / y); }
template <Mode mode> static f32 root(f32 x) { return narrow<mode, f32>(sqrt(f64(x))); }
template <Mode mode> static f32 fused(f32 x, f32 y, f32 z) {
  const ExactSum<f64> sum(f64(x) * y, z);
  return narrow<mode, f32>(round_to_odd(sum.rounded, sum.error));
}

// In double precision the error is found among the mantissas, where it cannot underflow.
template <Mode mode> static f64 multiply(f64 x, f64 y) {
  const Split<f64> a = frexp(x), b = frexp(y);
  return directed<mode>(x * y, fma(a.mantissa, b.mantissa, -ldexp(x * y, -a.exponent - b.exponent)));
}
template <Mode mode> static f64 divide(f64 x, f64 y) {
  const Split<f64> a = frexp(x), b = frexp(y);
  return directed<mode>(x / y, fma(-ldexp(x / y, b.exponent - a.exponent), b.mantissa, a.mantissa) * b.mantissa);
}
template <Mode mode> static f64 root(f64 x) {
  const i32 half = frexp(x).exponent / 2;
  const f64 scaled = ldexp(sqrt(x), -half);
  return directed<mode>(sqrt(x), fma(-scaled, scaled, ldexp(x, -2 * half)));
}

// A number with the sign of a + b + c + d, from an expansion of that sum whose terms do not overlap.
static f64 sign_of_sum(f64 a, f64 b, f64 c, f64 d) {
  const ExactSum<f64> ab(a, b), c0(c, ab.error), c1(c0.rounded, ab.rounded);
  const ExactSum<f64> d0(d, c0.error), d1(d0.rounded, c1.error), d2(d1.rounded, c1.rounded);
  return choose(d2.rounded != 0, d2.rounded, choose(d1.error != 0, d1.error, d0.error));
}

template <Mode mode> static f64 fused(f64 x, f64 y, f64 z) {
  const Split<f64> a = frexp(x), b = frexp(y), c = frexp(z);
  const i32 scale = a.exponent + b.exponent, addend_scale = c.exponent - scale;
  const f64 nearest = fma(x, y, z), product = a.mantissa * b.mantissa;
  // An addend far below the product matters only by its sign, and so does a product far below the addend.
  const f64 addend = ldexp(c.mantissa, at_least(addend_scale, -200));
  f64 error = sign_of_sum(product, fma(a.mantissa, b.mantissa, -product), addend, -ldexp(nearest, -scale));
  error = choose<f64>((product == 0) | ((z != 0) & (addend_scale > 200)), product, error);
  error = choose(is_finite(nearest), error, -nearest);
  return directed<mode>(nearest, choose<f64>(is_finite(x) & is_finite(y) & is_finite(z), error, 0));
}

// A sum that cancels exactly is -0 when rounding down, which mirroring provides.
template <Mode mode, class Real> static Real add(Real x, Real y) {
  if constexpr (mode == rtn) return -add<rtp>(-x, -y);
  const ExactSum<Real> sum(x, y);
  return directed<mode>(sum.rounded, sum.error);
}
template <Mode mode, class Real> static Real multiply_add(Real x, Real y, Real z) {
  if constexpr (mode == rtn) return -fused<rtp>(-x, y, -z);
  return fused<mode>(x, y, z);
}

#define ARITHMETIC(mode, Real)                                                            \
  EXPORT Real __ocml_add_##mode##_##Real(Real x, Real y) { return add<mode>(x, y); }      \
  EXPORT Real __ocml_sub_##mode##_##Real(Real x, Real y) { return add<mode>(x, -y); }     \
  EXPORT Real __ocml_mul_##mode##_##Real(Real x, Real y) { return multiply<mode>(x, y); } \
  EXPORT Real __ocml_div_##mode##_##Real(Real x, Real y) { return divide<mode>(x, y); }   \
  EXPORT Real __ocml_sqrt_##mode##_##Real(Real x) { return root<mode>(x); }               \
  EXPORT Real __ocml_fma_##mode##_##Real(Real x, Real y, Real z) { return multiply_add<mode>(x, y, z); }
#define FROM_INTEGER(mode, Real, suffix, Integer)               \
  EXPORT Real __ocml_cvt##mode##_##Real##_##suffix(Integer x) { \
    return directed<mode>(Real(x), conversion_error<Real>(x));  \
  }
#define DIRECTED(mode)                                                          \
  ARITHMETIC(mode, f32)                                                         \
  ARITHMETIC(mode, f64)                                                         \
  EXPORT f16 __ocml_cvt##mode##_f16_f32(f32 x) { return narrow<mode, f16>(x); } \
  EXPORT f32 __ocml_cvt##mode##_f32_f64(f64 x) { return narrow<mode, f32>(x); } \
  FROM_INTEGER(mode, f32, s32, i32)                                             \
  FROM_INTEGER(mode, f32, u32, u32)                                             \
  FROM_INTEGER(mode, f32, s64, i64)                                             \
  FROM_INTEGER(mode, f32, u64, u64)                                             \
  FROM_INTEGER(mode, f64, s64, i64)                                             \
  FROM_INTEGER(mode, f64, u64, u64)
ARITHMETIC(rte, f32)
ARITHMETIC(rte, f64)
DIRECTED(rtz)
DIRECTED(rtp)
DIRECTED(rtn)

// Only some releases of ocml have these, and they set the hardware's mode. Rounding twice in one direction does no harm.
#define HALF_ARITHMETIC(mode)                                                                          \
  EXPORT f16 __ocml_add_##mode##_f16(f16 x, f16 y) { return narrow<mode, f16>(add<mode, f32>(x, y)); }  \
  EXPORT f16 __ocml_sub_##mode##_f16(f16 x, f16 y) { return narrow<mode, f16>(add<mode, f32>(x, -y)); } \
  EXPORT f16 __ocml_mul_##mode##_f16(f16 x, f16 y) { return narrow<mode, f16>(f32(x) * f32(y)); }       \
  EXPORT f16 __ocml_fma_##mode##_f16(f16 x, f16 y, f16 z) {                                             \
    return mode == rte ? fma(x, y, z) : narrow<mode, f16>(multiply_add<mode, f32>(x, y, z));            \
  }
HALF_ARITHMETIC(rte)
HALF_ARITHMETIC(rtz)
HALF_ARITHMETIC(rtp)
HALF_ARITHMETIC(rtn)

LOWER("amdgcn.cvt.pkrtz", f16x2, f32 low, f32 high) { return {narrow<rtz, f16>(low), narrow<rtz, f16>(high)}; }
