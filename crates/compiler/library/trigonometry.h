// Sines and cosines of moderate arguments. The rest go to AMD's math library. The coefficients are Chebyshev fits.
#pragma once

#include "real.h"

#define PRIVATE __attribute__((address_space(5)))
extern "C" {
f32 __ocml_sincos_f32(f32 x, PRIVATE f32* cosine);
f64 __ocml_sincos_f64(f64 x, PRIVATE f64* cosine);
}

template <class Real> struct SineAndCosine {
  Real sine, cosine;
};

// Of what `angle` has beyond that many quarter turns.
static SineAndCosine<f32> near_zero(f32 angle, f32 quarters) {
  constexpr f32 quarter[] = {0x1.921fb6p+0f, -0x1.777a5cp-25f, -0x1.ee59dap-50f};
  const f32 x = fma(quarters, -quarter[2], fma(quarters, -quarter[1], fma(quarters, -quarter[0], angle)));
  const f32 square = x * x;
  return {fma(x * square, polynomial(square, -0x1.555556p-3f, 0x1.11110ep-7f, -0x1.a01322p-13f, 0x1.6d939ap-19f), x),
          polynomial(square, 1.0f, -0.5f, 0x1.555554p-5f, -0x1.6c1280p-10f, 0x1.9bacd6p-16f)};
}

static SineAndCosine<f64> near_zero(f64 angle, f64 quarters) {
  constexpr f64 quarter[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};
  const f64 rough = fma(quarters, -quarter[0], angle), excess = quarters * quarter[1];
  const f64 x = rough - excess, square = x * x;
  const f64 low = fma(quarters, -quarter[2], ((rough - x) - excess) - fma(quarters, quarter[1], -excess));
  const f64 sine =
      polynomial(square, -0x1.5555555555555p-3, 0x1.1111111111110p-7, -0x1.a01a01a019926p-13, 0x1.71de3a545e700p-19,
                 -0x1.ae64540f0ba18p-26, 0x1.61217c1864fa1p-33, -0x1.ab161757f0c63p-41);
  const f64 cosine = polynomial(square, 1.0, -0.5, 0x1.5555555555555p-5, -0x1.6c16c16c16960p-10, 0x1.a01a019f4d0edp-16,
                                -0x1.27e4fa15bd814p-22, 0x1.1eeb66b683028p-29, -0x1.907c0e63adbb6p-37);
  return {x + fma(x * square, sine, low * cosine), cosine};
}

static f32 from_ocml(f32 x, f32& cosine) { return __ocml_sincos_f32(x, (PRIVATE f32*)&cosine); }
static f64 from_ocml(f64 x, f64& cosine) { return __ocml_sincos_f64(x, (PRIVATE f64*)&cosine); }

template <class Real> static SineAndCosine<Real> sine_and_cosine(Real x) {
  // ocml makes the same test, so only its code for large arguments is left.
  if (!(abs(x) < Real(sizeof x == 4 ? 0x1p17 : 0x1p30))) [[unlikely]] {
    SineAndCosine<Real> result;
    result.sine = from_ocml(x, result.cosine);
    return result;
  }
  constexpr u32 top = 8 * sizeof x - 1;
  const Real shifter = Real(1.5) * two_to<Real>(Format<Real>::fraction_bits);
  const Real shifted = fma(abs(x), Real(0x1.45f306dc9c883p-1), shifter);
  const SineAndCosine<Real> near = near_zero(abs(x), shifted - shifter);

  const Bits<Real> quarters = bits_of(shifted);
  const bool odd = (quarters & 1) != 0;
  const auto flipped = [](Real value, Bits<Real> sign) { return bit_cast<Real>(bits_of(value) ^ sign >> top << top); };
  return {flipped(choose(odd, near.cosine, near.sine), quarters << (top - 1) ^ bits_of(x)),
          flipped(choose(odd, near.sine, near.cosine), (quarters + 1) << (top - 1))};
}

#define LOWER_PART(name, Real, part) \
  LOWER(name, Real, Real x) { return sine_and_cosine(x).part; }
#define LOWER_SINE_AND_COSINE(Real)                                   \
  LOWER_PART("sin." #Real, Real, sine)                                \
  LOWER_PART("cos." #Real, Real, cosine)                              \
  LOWER_PART("sincos." #Real ".0", Real, sine)                        \
  LOWER_PART("sincos." #Real ".1", Real, cosine)                      \
  LOWER_PART("__ocml_sin_" #Real, Real, sine)                         \
  LOWER_PART("__ocml_cos_" #Real, Real, cosine)                       \
  LOWER("__ocml_sincos_" #Real, Real, Real x, PRIVATE Real* cosine) { \
    const SineAndCosine<Real> both = sine_and_cosine(x);              \
    *cosine = both.cosine;                                            \
    return both.sine;                                                 \
  }
LOWER_SINE_AND_COSINE(f32)
LOWER_SINE_AND_COSINE(f64)
LOWER("sin.f16", f16, f16 x) { return sine_and_cosine<f32>(x).sine; }
LOWER("cos.f16", f16, f16 x) { return sine_and_cosine<f32>(x).cosine; }
