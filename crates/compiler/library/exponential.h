// The single-precision exponentials and logarithms. AMD's math library leaves these to instructions that other
// processors lack, and builds much else on them. The coefficients are minimax fits of the relative error.
#pragma once

#include "real.h"

// A constant to twice the precision.
struct Wide {
  f32 high, low;
};
constexpr Wide ln_2 = {0x1.62e430p-1f, -0x1.05c610p-29f};
constexpr Wide log2_e = {0x1.715476p+0f, 0x1.4ae0c0p-26f};
constexpr Wide log2_10 = {0x1.a934f0p+1f, 0x1.2f346ep-24f};
constexpr Wide log10_e = {0x1.bcb7b2p-2f, -0x1.5b235ep-27f};
constexpr Wide log10_2 = {0x1.344136p-2f, -0x1.ec10c0p-27f};

// Adding this rounds to an integer, which is then also in the sum's low bits.
constexpr f32 shifter = 0x1.8p23f;

// A result as a number near one, and a power of two that has been added to `shifter`.
struct Scaled {
  f32 near_one, shifted;
};

// Below `ordinary` in magnitude the result is a normal number. Beyond `extreme` it is zero or infinite.
template <class Reduction> static f32 exponential(f32 x, f32 ordinary, f32 extreme, Reduction reduce) {
  if (branches_are_cheap && abs(x) < ordinary) [[likely]] {
    const Scaled result = reduce(x);
    return bit_cast<f32>(bits_of(result.near_one) + (bits_of(result.shifted) << 23));
  }
  const Scaled result = reduce(clamp(x, -extreme, extreme));
  const i32 exponent = bits_of(result.shifted) - bits_of(shifter), half = exponent >> 1;
  if (can_scale()) return scale(result.near_one, exponent);
  // Two factors reach the denormals and infinity, which one could not.
  return result.near_one * two_to<f32>(half) * two_to<f32>(exponent - half);
}

// For arguments from -1/2 to 1/2.
static f32 exp2_near_zero(f32 x) {
  return polynomial(x, 1.0f, 0x1.62e430p-1f, 0x1.ebfbdcp-3f, 0x1.c6af7cp-5f, 0x1.3b2de0p-7f, 0x1.5f082ep-10f,
                    0x1.416b50p-13f);
}

LOWER_AS(exp2, "exp2.f32", f32, f32 argument) {
  return exponential(argument, 125, 151, [](f32 x) {
    const f32 shifted = x + shifter;
    return Scaled{exp2_near_zero(x - (shifted - shifter)), shifted};
  });
}

LOWER_AS(exp10, "exp10.f32", f32, f32 argument) {
  return exponential(argument, 37, 46, [](f32 x) {
    const f32 shifted = fma(x, log2_10.high, shifter);
    return Scaled{exp2_near_zero(fma(x, log2_10.low, fma(x, log2_10.high, shifter - shifted))), shifted};
  });
}

LOWER_AS(exp, "exp.f32", f32, f32 argument) {
  return exponential(argument, 86, 105, [](f32 x) {
    const f32 shifted = fma(x, log2_e.high, shifter), whole = shifted - shifter;
    const f32 rest = fma(whole, -ln_2.low, fma(whole, -ln_2.high, x));
    const f32 near_one =
        polynomial(rest, 1.0f, 1.0f, 0x1.fffffcp-2f, 0x1.555492p-3f, 0x1.5558b6p-5f, 0x1.1239a2p-7f, 0x1.6a4746p-10f);
    return Scaled{near_one, shifted};
  });
}

// A positive, finite number as a power of two and a mantissa between the square roots of 1/2 and 2.
static Split<f32> split_around_one(f32 x) {
  const bool denormal = x < smallest_normal<f32>();
  const u32 bits = bits_of(x * choose(denormal, 0x1p23f, 1.0f));
  const i32 exponent = i32(bits - bits_of(0x1.6a09e6p-1f)) >> 23;
  return {bit_cast<f32>(bits - (u32(exponent) << 23)), exponent - choose(denormal, 23, 0)};
}

// ln x = exponent ln 2 + linear + rest. Each method takes the constants that it needs as pairs.
template <class Real> struct Logarithm {
  Real x, exponent, linear, rest;

  Real natural(auto ln_2) const { return or_special(fma(exponent, ln_2.high, linear + fma(exponent, ln_2.low, rest))); }
  Real binary(auto log2_e) const { return or_special(exponent + of_mantissa(log2_e)); }
  Real decimal(auto log10_2, auto log10_e) const {
    return or_special(fma(exponent, log10_2.high, fma(exponent, log10_2.low, of_mantissa(log10_e))));
  }

  Real of_mantissa(auto log_e) const { return fma(linear, log_e.high, fma(linear, log_e.low, rest * log_e.high)); }
  Real or_special(Real result) const {
    const Real special = choose(x == 0, -infinity<Real>, choose(x < 0, not_a_number<Real>, x));
    const bool is_positive_and_finite = bits_of(x) - 1 < bits_of(infinity<Real>) - 1;
    return choose<Real>(is_positive_and_finite, result, special);
  }
};

static Logarithm<f32> logarithm(f32 x) {
  const Split<f32> split = split_around_one(x);
  const f32 linear = split.mantissa - 1;
  const f32 series = polynomial(linear, -0.5f, 0x1.555554p-2f, -0x1.000226p-2f, 0x1.99a01cp-3f, -0x1.54728ap-3f,
                                0x1.22d92ep-3f, -0x1.0d8242p-3f, 0x1.055ec6p-3f, -0x1.38c9dep-4f);
  return {x, f32(split.exponent), linear, linear * linear * series};
}

LOWER_AS(log, "log.f32", f32, f32 x) { return logarithm(x).natural(ln_2); }
LOWER_AS(log2, "log2.f32", f32, f32 x) { return logarithm(x).binary(log2_e); }
LOWER_AS(log10, "log10.f32", f32, f32 x) { return logarithm(x).decimal(log10_2, log10_e); }

// x^y, given |x|^y for the cases that C does not single out.
template <class Real> static Real signed_power(Real x, Real y, Real magnitude) {
  const bool whole = y == trunc(y), odd = whole & (y / 2 != trunc(y / 2));
  Real result = copysign(magnitude, choose<Real>(odd, x, 0));
  result = choose<Real>((x < 0) & is_finite(x) & !whole, not_a_number<Real>, result);
  return choose<Real>((y == 0) | (x == 1) | ((x == -1) & (abs(y) == infinity<Real>)), 1, result);
}
