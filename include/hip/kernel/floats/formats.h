/* Rounding to and from floating-point formats of 16 bits or fewer, in integer arithmetic. */
#pragma once

#include <hip/kernel/floats/qualifiers.h>
#include <hip/kernel/traits.h>

namespace __rosehip {

enum class rounding { rn, rz, ru, rd };

template <class Wide> struct wide_format;
template <> struct wide_format<float> {
  using word = unsigned;
  static constexpr int fraction_bits = 23, bias = 127;
};
template <> struct wide_format<double> {
  using word = unsigned long long;
  static constexpr int fraction_bits = 52, bias = 1023;
};

/* A float or a double taken apart. It asks nothing of floating-point instructions, which -ffast-math may bend. */
template <class Wide> struct dissected : wide_format<Wide> {
  using word = typename wide_format<Wide>::word;
  word magnitude;
  bool negative;

  __ROSEHIP_PORTABLE explicit dissected(Wide x)
      : magnitude(__builtin_bit_cast(word, x) << 1 >> 1), negative(__builtin_bit_cast(word, x) != magnitude) {}

  __ROSEHIP_PORTABLE word infinity() const { return static_cast<word>(2 * this->bias + 1) << this->fraction_bits; }
  __ROSEHIP_PORTABLE bool is_nan() const { return magnitude > infinity(); }
  __ROSEHIP_PORTABLE bool is_infinite() const { return magnitude == infinity(); }
  __ROSEHIP_PORTABLE bool rounds_outwards(rounding mode) const {
    return mode == (negative ? rounding::rd : rounding::ru);
  }

  /* The bits of the magnitude in a format with no largest exponent. */
  __ROSEHIP_PORTABLE unsigned code(int new_fraction_bits, int new_bias, rounding mode) const {
    const word one = 1;
    /* A denormal has the exponent of the least normal number, and lacks only its leading 1. */
    const int stored_exponent = static_cast<int>(magnitude >> this->fraction_bits);
    const int own_exponent = stored_exponent > 0 ? stored_exponent : 1;
    const word significand = magnitude - (static_cast<word>(own_exponent - 1) << this->fraction_bits);
    const int wanted_exponent = own_exponent - this->bias + new_bias;
    const int exponent = wanted_exponent > 0 ? wanted_exponent : 1;

    const int lost = this->fraction_bits - new_fraction_bits + exponent - wanted_exponent;
    const int shift = lost < this->fraction_bits + 2 ? lost : this->fraction_bits + 2;
    const word to_nearest = (one << shift >> 1) - 1 + (significand >> shift & 1);
    const word carry = mode == rounding::rn ? to_nearest : rounds_outwards(mode) ? (one << shift) - 1 : 0;
    return (static_cast<unsigned>(exponent - 1) << new_fraction_bits) +
           static_cast<unsigned>((significand + carry) >> shift);
  }
};

/* The inverse of `code`, for formats whose denormals are normal floats. */
__ROSEHIP_PORTABLE float decode(unsigned code, int fraction_bits, int bias) {
  const float smallest = bit_cast<float>(static_cast<unsigned>(128 - bias - fraction_bits) << 23);
  const float normal = bit_cast<float>((code << (23 - fraction_bits)) + (static_cast<unsigned>(127 - bias) << 23));
  return code >> fraction_bits == 0 ? static_cast<float>(static_cast<int>(code)) * smallest : normal;
}

__ROSEHIP_PORTABLE float with_sign(float magnitude, bool negative) {
  return bit_cast<float>(bit_cast<unsigned>(magnitude) | static_cast<unsigned>(negative) << 31);
}

/* Rounds to one of the compiler's 16-bit types. hipcc allows contraction, by which the host's compiler would take a
 * double through a float to such a type in one rounding. */
template <class Number, class Wide> __ROSEHIP_PORTABLE Number rounded(Wide x) {
#ifdef __clang__
#pragma clang fp contract(off)
#endif
  return static_cast<Number>(x);
}

/* IEEE 754's layout in 16 bits. */
template <int FractionBits> struct sixteen_bits {
  static constexpr int fraction_bits = FractionBits;
  static constexpr int bias = (1 << (14 - FractionBits)) - 1;
  static constexpr unsigned one = bias << FractionBits, infinity = 0x7fff >> FractionBits << FractionBits;

  /* A NaN becomes quiet, and keeps as much of its payload as fits. */
  template <class Wide> __ROSEHIP_PORTABLE static unsigned short round(Wide x, rounding mode) {
    const dissected<Wide> parts(x);
    const bool may_be_infinite = mode == rounding::rn || parts.rounds_outwards(mode) || parts.is_infinite();
    const unsigned code = parts.code(FractionBits, bias, mode);
    const unsigned most = may_be_infinite ? infinity : infinity - 1;
    const unsigned payload = static_cast<unsigned>(parts.magnitude >> (parts.fraction_bits - FractionBits)) & 0x7fff;
    const unsigned magnitude = parts.is_nan() ? payload | 1u << (FractionBits - 1) : code < most ? code : most;
    return static_cast<unsigned short>(magnitude | static_cast<unsigned>(parts.negative) << 15);
  }
};
using half_format = sixteen_bits<10>;
using bfloat_format = sixteen_bits<7>;

}  // namespace __rosehip
