/* Rounding to and from floating-point formats of 16 bits or fewer, in integer arithmetic. */
#pragma once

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

  __ROSEHIP_ANYWHERE explicit dissected(Wide x)
      : magnitude(bit_cast<word>(x) << 1 >> 1), negative(bit_cast<word>(x) != magnitude) {}

  __ROSEHIP_ANYWHERE word infinity() const { return static_cast<word>(2 * this->bias + 1) << this->fraction_bits; }
  __ROSEHIP_ANYWHERE bool is_nan() const { return magnitude > infinity(); }
  __ROSEHIP_ANYWHERE bool is_infinite() const { return magnitude == infinity(); }
  __ROSEHIP_ANYWHERE bool rounds_outwards(rounding mode) const {
    return mode == (negative ? rounding::rd : rounding::ru);
  }

  /* The bits of the magnitude in a format with no largest exponent. */
  __ROSEHIP_ANYWHERE unsigned code(int new_fraction_bits, int new_bias, rounding mode) const {
    const word one = 1;
    const int stored = static_cast<int>(magnitude >> this->fraction_bits), own = stored > 0 ? stored : 1;
    const word significand = magnitude - (static_cast<word>(own - 1) << this->fraction_bits);
    const int wanted = own - this->bias + new_bias, exponent = wanted > 0 ? wanted : 1;
    const int lost = this->fraction_bits - new_fraction_bits + exponent - wanted;
    const int shift = lost < this->fraction_bits + 2 ? lost : this->fraction_bits + 2;
    const word to_nearest = (one << (shift - 1)) - 1 + (significand >> shift & 1);
    const word carry = mode == rounding::rn ? to_nearest : rounds_outwards(mode) ? (one << shift) - 1 : 0;
    return (static_cast<unsigned>(exponent - 1) << new_fraction_bits) +
           static_cast<unsigned>((significand + carry) >> shift);
  }
};

/* The inverse of `code`, for formats whose denormals are normal floats. */
__ROSEHIP_ANYWHERE float decode(unsigned code, int fraction_bits, int bias) {
  const float smallest = bit_cast<float>(static_cast<unsigned>(128 - bias - fraction_bits) << 23);
  const float normal = bit_cast<float>((code << (23 - fraction_bits)) + (static_cast<unsigned>(127 - bias) << 23));
  return code >> fraction_bits == 0 ? static_cast<float>(static_cast<int>(code)) * smallest : normal;
}

/* IEEE 754's layout in 16 bits. */
template <int FractionBits> struct sixteen_bits {
  static constexpr int bias = (1 << (14 - FractionBits)) - 1;
  static constexpr unsigned infinity = 0x7fff >> FractionBits << FractionBits;

  template <class Wide> __ROSEHIP_ANYWHERE static unsigned short round(Wide x, rounding mode) {
    const dissected<Wide> parts(x);
    const bool may_be_infinite = mode == rounding::rn || parts.rounds_outwards(mode) || parts.is_infinite();
    const unsigned code = parts.code(FractionBits, bias, mode), most = infinity - !may_be_infinite;
    const unsigned magnitude = parts.is_nan() ? infinity | 1u << (FractionBits - 1) : code < most ? code : most;
    return static_cast<unsigned short>(magnitude | static_cast<unsigned>(parts.negative) << 15);
  }
};

/* Each format names the type that its arithmetic is done in. On a device that is the format itself. */
template <class Number, int FractionBits> struct native_format : sixteen_bits<FractionBits> {
  using number = Number;
  __ROSEHIP_ANYWHERE static Number value(unsigned short bits) { return bit_cast<Number>(bits); }
  template <class Wide> __ROSEHIP_ANYWHERE static unsigned short bits(Wide x) {
    return bit_cast<unsigned short>(static_cast<Number>(x));
  }
};

template <int FractionBits> struct emulated_format : sixteen_bits<FractionBits> {
  using number = float;
  using layout = sixteen_bits<FractionBits>;
  __ROSEHIP_ANYWHERE static float value(unsigned short bits) {
    if (FractionBits == 7) return bit_cast<float>(static_cast<unsigned>(bits) << 16);
    const unsigned code = bits & 0x7fffu;
    const unsigned magnitude = code >= layout::infinity ? 0x7f800000u | code << (23 - FractionBits)
                                                        : bit_cast<unsigned>(decode(code, FractionBits, layout::bias));
    return bit_cast<float>(magnitude | (bits & 0x8000u) << 16);
  }
  template <class Wide> __ROSEHIP_ANYWHERE static unsigned short bits(Wide x) { return layout::round(x, rounding::rn); }
};

#ifdef __HIP_DEVICE_COMPILE__
struct half_format : native_format<_Float16, 10> {};
struct bfloat_format : native_format<__bf16, 7> {};
#else
struct half_format : emulated_format<10> {};
struct bfloat_format : emulated_format<7> {};
#endif

/* A float or a double that rounds to any small format as `x` itself would. */
__ROSEHIP_ANYWHERE float as_real(float x) { return x; }
__ROSEHIP_ANYWHERE double as_real(double x) { return x; }
__ROSEHIP_ANYWHERE double as_real(long double x) { return static_cast<double>(x); }
template <class Small, require<sizeof(Small) <= 2> = 0> __ROSEHIP_ANYWHERE float as_real(Small x) {
  return static_cast<float>(x);
}
template <class Integer, require<is_integer<Integer>::value && (sizeof(Integer) > 2)> = 0>
__ROSEHIP_ANYWHERE double as_real(Integer x) {
  const bool too_long = static_cast<double>(x) > 9e15 || static_cast<double>(x) < -9e15;
  const Integer low_bits = 0xfff, sticky = (x & low_bits) != 0 ? 0x800 : 0;
  return static_cast<double>(sizeof x == 8 && too_long ? (x & ~low_bits) | sticky : x);
}

template <class Type> struct is_number : is_integer<Type> {};
template <> struct is_number<float> : truth<true> {};
template <> struct is_number<double> : truth<true> {};
template <> struct is_number<long double> : truth<true> {};
#ifdef __FLT16_MAX__
template <> struct is_number<_Float16> : truth<true> {};
#endif
#ifdef __HIP__
template <> struct is_number<__bf16> : truth<true> {};
#endif

}  // namespace __rosehip
