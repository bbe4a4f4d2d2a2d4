// Taking floating-point numbers apart and putting them together.
#pragma once

#include "prelude.h"

template <class Unsigned, class Signed, i32 FractionBits, i32 Bias> struct Layout {
  using Bits = Unsigned;
  using Integer = Signed;
  static constexpr i32 fraction_bits = FractionBits, bias = Bias;
};
template <class Real> struct Format;
template <> struct Format<f16> : Layout<u16, i16, 10, 15> {};
template <> struct Format<f32> : Layout<u32, i32, 23, 127> {};
template <> struct Format<f64> : Layout<u64, i64, 52, 1023> {};
template <class Real> using Bits = typename Format<Real>::Bits;

template <class Real> static constexpr Real infinity = Real(__builtin_inf());
template <class Real> static constexpr Real not_a_number = Real(__builtin_nan(""));

template <class Real> static Bits<Real> bits_of(Real x) { return bit_cast<Bits<Real>>(x); }
template <class Real> static bool has_sign(Real x) { return bit_cast<typename Format<Real>::Integer>(x) < 0; }
template <class Real> static bool is_finite(Real x) { return abs(x) < infinity<Real>; }

// The exponent must be a normal number's.
template <class Real> static Real two_to(i32 exponent) {
  return bit_cast<Real>(Bits<Real>(Bits<Real>(u32(exponent) + Format<Real>::bias) << Format<Real>::fraction_bits));
}
template <class Real> static Real smallest_normal() { return two_to<Real>(1 - Format<Real>::bias); }

// Instructions that only some CPUs have: see src/cpu/x86/avx512.rs.
PURE bool cpu_has_avx512() __asm__("cpu.has_avx512");
PURE f32 scale(f32 x, i32 exponent) __asm__("cpu.scale.f32");
PURE f64 scale(f64 x, i32 exponent) __asm__("cpu.scale.f64");
// To 14 bits.
PURE f32 estimate_rsqrt(f32 x) __asm__("cpu.estimate_rsqrt.f32");
PURE f64 estimate_rsqrt(f64 x) __asm__("cpu.estimate_rsqrt.f64");
static bool can_scale() { return !branches_are_cheap && cpu_has_avx512(); }

// Rounds once: a step down stops short of the denormals, unless the next step would take the result to zero anyway.
template <class Real> static Real ldexp(Real x, i32 exponent) {
  constexpr i32 bias = Format<Real>::bias, down = 2 - bias + Format<Real>::fraction_bits;
  if (branches_are_cheap && u32(exponent + bias - 1) < 2 * bias) [[likely]]
    return x * two_to<Real>(exponent);
  if (can_scale()) return scale(x, exponent);
  const auto step = [](i32 rest) { return choose(rest > bias, bias, choose(rest < 1 - bias, down, 0)); };
  const i32 first = step(exponent), second = step(exponent - first);
  return x * two_to<Real>(first) * two_to<Real>(second) *
         two_to<Real>(clamp(exponent - first - second, 1 - bias, bias));
}
template <> f16 ldexp(f16 x, i32 exponent) { return f32(x) * two_to<f32>(clamp(exponent, -64, 64)); }

template <class Real> struct Split {
  Real mantissa;
  i32 exponent;
};

// Zeros, infinities and NaNs are their own mantissas, with exponent 0.
template <class Real> static Split<Real> frexp(Real x) {
  constexpr i32 shift = Format<Real>::fraction_bits, bias = Format<Real>::bias;
  const auto split_normal = [](Real normal) {
    const Bits<Real> bits = bits_of(normal), exponent_bits = bits_of(infinity<Real>);
    return Split<Real>{bit_cast<Real>(Bits<Real>((bits & ~exponent_bits) | bits_of(Real(0.5)))),
                       i32((bits & exponent_bits) >> shift) - (bias - 1)};
  };
  if (branches_are_cheap && u32(split_normal(x).exponent + bias - 2) < 2 * bias) [[likely]]
    return split_normal(x);
  const bool denormal = abs(x) < smallest_normal<Real>(), ordinary = is_finite(x) & (x != 0);
  const Split<Real> split = split_normal(x * choose(denormal, two_to<Real>(shift), Real(1)));
  return {choose(ordinary, split.mantissa, x), choose(ordinary, split.exponent - choose(denormal, shift, 0), 0)};
}

// From bit 0: signalling and quiet NaN, then the negative infinity, normals, denormals and zero, then the positive ones
// in the opposite order. `kinds` is nearly always a constant.
template <class Real> static bool is_of_class(Real x, u32 kinds) {
  bool found = false;
  if (kinds & 1 << 0) found |= __builtin_isfpclass(x, 1 << 0);
  if (kinds & 1 << 1) found |= __builtin_isfpclass(x, 1 << 1);
  if (kinds & 1 << 2) found |= __builtin_isfpclass(x, 1 << 2);
  if (kinds & 1 << 3) found |= __builtin_isfpclass(x, 1 << 3);
  if (kinds & 1 << 4) found |= __builtin_isfpclass(x, 1 << 4);
  if (kinds & 1 << 5) found |= __builtin_isfpclass(x, 1 << 5);
  if (kinds & 1 << 6) found |= __builtin_isfpclass(x, 1 << 6);
  if (kinds & 1 << 7) found |= __builtin_isfpclass(x, 1 << 7);
  if (kinds & 1 << 8) found |= __builtin_isfpclass(x, 1 << 8);
  if (kinds & 1 << 9) found |= __builtin_isfpclass(x, 1 << 9);
  return found;
}

template <class Real> static Real just_below(Real positive) {
  return bit_cast<Real>(Bits<Real>(bits_of(positive) - 1));
}
template <class Real> static Real fract(Real x) { return at_most<Real>(x - floor(x), just_below(Real(1))); }
template <class Real> static Real round(Real x) { return trunc(x + copysign(just_below(Real(0.5)), x)); }

// The sum of two numbers, and what rounding it lost.
template <class Real> struct ExactSum {
  Real rounded, error;
  ExactSum(Real a, Real b) : rounded(a + b) {
    const bool a_is_larger = abs(a) >= abs(b);
    error = choose(a_is_larger, b, a) - (rounded - choose(a_is_larger, a, b));
  }
};

// `nearest` is a result rounded to nearest, and `error` has the sign of the exact result less that; a NaN counts as
// zero. This moves to the neighbour on the exact result's side, where `wanted`.
template <class Real, class Error> static Real step_towards_exact(Real nearest, Error error, bool wanted) {
  const bool inexact = (error < 0) | (error > 0), outwards = (error < 0) == has_sign(nearest);
  return bit_cast<Real>(Bits<Real>(bits_of(nearest) + choose(inexact & wanted, choose(outwards, 1, -1), 0)));
}

// A result rounded to odd can be rounded again, to at least two bits fewer, as if for the first time.
template <class Real, class Error> static Real round_to_odd(Real nearest, Error error) {
  return step_towards_exact(nearest, error, (bits_of(nearest) & 1) == 0);
}

// Coefficients from the constant term up.
template <class Real> static Real polynomial(Real, Real constant) { return constant; }
template <class Real, class... Rest> static Real polynomial(Real x, Real constant, Rest... rest) {
  return fma(polynomial<Real>(x, rest...), x, constant);
}
