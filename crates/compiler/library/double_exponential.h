// The double-precision exponentials, logarithms and powers. AMD's math library carries pairs of doubles through every
// step, and counts on instructions that take numbers apart. These keep a pair only where the result's last bit needs
// it. The coefficients are Chebyshev fits.
#pragma once

#include "math.h"

namespace doubles {

// A number to twice the precision.
struct Pair {
  f64 high, low;
};
constexpr Pair ln_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr Pair ln_10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
constexpr Pair log2_e = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
constexpr Pair log10_e = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
constexpr Pair log10_2 = {0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59};

// The first term must be zero or have the larger exponent.
static Pair exact_sum(f64 large, f64 small) { return {large + small, small - ((large + small) - large)}; }
static Pair exact_product(f64 a, f64 b) { return {a * b, fma(a, b, -(a * b))}; }

// NVIDIA's falls short of the last bits.
static f64 reciprocal(f64 x) {
  const f64 rough = hardware::reciprocal(x);
  return branches_are_cheap ? fma(fma(-x, rough, 1.0), rough, rough) : rough;
}

// Adding this rounds to an integer, and leaves that plus twice the exponents' bias in the sum's low bits.
constexpr u64 bias = Format<f64>::bias;
constexpr f64 shifter = 0x1.8p52 + 2 * bias;

// (e^x - 1 - x) / x^2, for arguments within ln 2 / 2 of zero.
static f64 exp_curvature(f64 x) {
  return polynomial(x, 0x1.0000000000000p-1, 0x1.5555555555557p-3, 0x1.5555555555556p-5, 0x1.11111111100bep-7,
                    0x1.6c16c16c162c3p-10, 0x1.a01a01abf85abp-13, 0x1.a01a01a6e1e2ap-16, 0x1.71de01fdbf9cap-19,
                    0x1.27e4db46cddd1p-22, 0x1.af4e554377204p-26, 0x1.1f7340dbc337ep-29);
}

// base^x. Below `ordinary` in magnitude it is a normal number, and beyond `extreme` zero or infinite. `rest` gives the
// natural logarithm of what is left after a whole power of two.
template <class Rest> static f64 exponential(f64 argument, f64 log2_of_base, f64 ordinary, f64 extreme, Rest rest) {
  const auto near_one = [&](f64 x, f64 shifted) {
    const f64 small = rest(x, shifted - shifter);
    return polynomial(small, 1.0, 1.0, exp_curvature(small));
  };
  if (branches_are_cheap && abs(argument) < ordinary) [[likely]] {
    const f64 shifted = fma(argument, log2_of_base, shifter);
    return bit_cast<f64>(bits_of(near_one(argument, shifted)) + ((bits_of(shifted) - 2 * bias) << 52));
  }
  const f64 x = clamp(argument, -extreme, extreme), shifted = fma(x, log2_of_base, shifter);
  const u64 both = bits_of(shifted), half = both >> 1;
  if (can_scale()) return scale(near_one(x, shifted), i32(both - 2 * bias));
  return near_one(x, shifted) * bit_cast<f64>(half << 52) * bit_cast<f64>((both - half) << 52);
}

static f64 exp(Pair x) {
  return exponential(x.high, log2_e.high, 707, 746,
                     [&](f64 high, f64 whole) { return fma(whole, -ln_2.high, high) + fma(whole, -ln_2.low, x.low); });
}
static f64 times(f64 x, Pair factor) { return fma(x, factor.high, x * factor.low); }

// A positive, finite number as a power of two and a mantissa between the square roots of 1/2 and 2.
struct AroundOne {
  f64 mantissa, exponent;

  explicit AroundOne(f64 x) {
    const bool denormal = x < smallest_normal<f64>();
    const u64 least = bits_of(0x1.6a09e667f3bcdp-1);
    const u64 bits = bits_of(x * choose(denormal, 0x1p52, 1.0)) + (bits_of(1.0) - least);
    mantissa = bit_cast<f64>((bits & ((1ull << 52) - 1)) + least);
    exponent = bit_cast<f64>(bits >> 52 | bits_of(0x1p52)) - choose(denormal, 0x1p52 + bias + 52, 0x1p52 + bias);
  }
};

static Logarithm<f64> logarithm(f64 x) {
  const AroundOne split(x);
  const f64 linear = split.mantissa - 1, ratio = linear * reciprocal(split.mantissa + 1), square = ratio * ratio;
  const f64 series =
      square * polynomial(square, 0x1.5555555555558p-1, 0x1.99999999952d7p-2, 0x1.2492492df281ap-2,
                          0x1.c71c62e3f11e6p-3, 0x1.7462b51cb66b1p-3, 0x1.39fe51a7c18f9p-3, 0x1.2b5900de53b32p-3);
  return {x, split.exponent, linear, fma(-0.5 * linear, linear, ratio * fma(0.5 * linear, linear, series))};
}

// ln x to about 65 bits, as 2 atanh(ratio) with its first two terms in pairs.
static Pair precise_log(f64 x) {
  constexpr Pair two_thirds = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
  // Its high part times an exponent is exact.
  constexpr Pair short_ln_2 = {0x1.62e42fefa3800p-1, 0x1.ef35793c76730p-45};
  const AroundOne split(x);
  const Pair above = exact_sum(1, split.mantissa);
  const f64 below = split.mantissa - 1, inverse = reciprocal(above.high), ratio = below * inverse;
  const f64 ratio_low = fma(-ratio, above.low, fma(-ratio, above.high, below)) * inverse;

  const Pair square = exact_product(ratio, ratio), cube = exact_product(square.high, ratio);
  const f64 series =
      polynomial(square.high, 0x1.999999999999ap-2, 0x1.2492492492521p-2, 0x1.c71c71c6eaa10p-3, 0x1.745d177a96056p-3,
                 0x1.3b1395d2190c1p-3, 0x1.1118c7e4b0917p-3, 0x1.df7cc8e5fa539p-4, 0x1.e02e6fff27908p-4);
  const f64 factor = fma(square.high, series, two_thirds.high);
  const f64 factor_low = fma(square.high, series, two_thirds.high - factor) + two_thirds.low;
  const Pair tail = exact_product(cube.high, factor);
  const f64 tail_low = fma(fma(square.low, ratio, cube.low), factor, fma(cube.high, factor_low, tail.low));

  const Pair of_mantissa = exact_sum(2 * ratio, tail.high);
  const Pair whole = exact_sum(split.exponent * short_ln_2.high, of_mantissa.high);
  const f64 low = fma(ratio_low, polynomial(square.high, 2.0, 2.0, 2.0), of_mantissa.low + tail_low);
  return {whole.high, whole.low + fma(split.exponent, short_ln_2.low, low)};
}

}  // namespace doubles

EXPORT f64 __ocml_exp_f64(f64 x) { return doubles::exp({x, -0.0}); }

EXPORT f64 __ocml_exp2_f64(f64 argument) {
  return doubles::exponential(argument, 1, 1020, 1076,
                              [](f64 x, f64 whole) { return doubles::times(x - whole, doubles::ln_2); });
}

EXPORT f64 __ocml_exp10_f64(f64 argument) {
  return doubles::exponential(argument, 0x1.a934f0979a371p+1, 307, 324, [](f64 x, f64 whole) {
    return doubles::times(fma(whole, -doubles::log10_2.low, fma(whole, -doubles::log10_2.high, x)), doubles::ln_10);
  });
}

EXPORT f64 __ocml_log_f64(f64 x) { return doubles::logarithm(x).natural(doubles::ln_2); }
EXPORT f64 __ocml_log2_f64(f64 x) { return doubles::logarithm(x).binary(doubles::log2_e); }
EXPORT f64 __ocml_log10_f64(f64 x) { return doubles::logarithm(x).decimal(doubles::log10_2, doubles::log10_e); }

EXPORT f64 __ocml_log1p_f64(f64 x) {
  Logarithm<f64> parts = doubles::logarithm(1 + x);
  parts.rest += (x - (parts.x - 1)) * hardware::reciprocal(parts.x);
  return choose(abs(x) < 0x1p-30, fma(-0.5 * x, x, x), parts.natural(doubles::ln_2));
}

EXPORT f64 __ocml_pow_f64(f64 x, f64 y) {
  const doubles::Pair log = doubles::precise_log(abs(x));
  const f64 high = choose(x == 0, -infinity<f64>, choose(is_finite(x), log.high, abs(x)));
  const doubles::Pair power = doubles::exact_product(y, high);
  const f64 low = choose(abs(power.high) < 746, fma(y, log.low, power.low), 0.0);
  return signed_power(x, y, doubles::exp({power.high, low}));
}
EXPORT f64 __ocml_pown_f64(f64 x, i32 n) { return __ocml_pow_f64(x, n); }

// t / (t + 2), where t = e^2x - 1.
EXPORT f64 __ocml_tanh_f64(f64 x) {
  using namespace doubles;
  const f64 twice = 2 * at_most(abs(x), 20.0);
  const f64 shifted = fma(twice, doubles::log2_e.high, doubles::shifter), whole = shifted - doubles::shifter;
  const f64 rest = fma(whole, -doubles::ln_2.high, twice), scale = bit_cast<f64>((bits_of(shifted) - bias) << 52);
  const Pair small = exact_sum(rest, rest * rest * exp_curvature(rest));
  const Pair above = exact_sum(scale - 1, scale * small.high);
  const f64 low = fma(scale, fma(whole * -doubles::ln_2.low, 1 + small.high, small.low), above.low);

  const ExactSum<f64> below(above.high, 2);
  const f64 inverse = hardware::reciprocal(below.rounded), rough = above.high * inverse;
  const f64 error = fma(-rough, below.error + low, fma(-rough, below.rounded, above.high) + low);
  return copysign(fma(error, inverse, rough), x);
}
