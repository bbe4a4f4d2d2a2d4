/* What the floats of four and six bits share. They have no infinity and no NaN: both become the largest number. */
#pragma once

#include <hip/hip_fp8.h>

/* The conversions take one of these and, like AMD's, round to nearest whichever it is. */
enum hipRoundMode { hipRoundNearest, hipRoundZero, hipRoundPosInf, hipRoundMinInf };

namespace __rosehip {

struct narrow_format {
  int width, fraction_bits;

  __ROSEHIP_ANYWHERE int bias() const { return (1 << (width - fraction_bits - 2)) - 1; }
  __ROSEHIP_ANYWHERE unsigned sign() const { return 1u << (width - 1); }
  /* From one element of a vector to the next, in bits. */
  __ROSEHIP_ANYWHERE int stride() const { return width == 4 ? 4 : 8; }

  __ROSEHIP_ANYWHERE unsigned bits(float x) const {
    const dissected<float> parts(x);
    const unsigned code = parts.code(fraction_bits, bias(), rounding::rn);
    return (code < sign() ? code : sign() - 1) | (parts.negative ? sign() : 0);
  }
  __ROSEHIP_ANYWHERE unsigned bits(float2 v) const { return bits(v.x) | bits(v.y) << stride(); }
  __ROSEHIP_ANYWHERE unsigned bits(float2 low, float2 high) const { return bits(low) | bits(high) << 2 * stride(); }

  __ROSEHIP_ANYWHERE float element(unsigned packed, int index) const {
    const unsigned code = packed >> index * stride();
    const unsigned magnitude = bit_cast<unsigned>(decode(code & (sign() - 1), fraction_bits, bias()));
    return bit_cast<float>(magnitude | (code & sign()) << (32 - width));
  }
};

/* As on AMD's platform, a double is rounded to float first. */
__ROSEHIP_ANYWHERE float as_float(float x) { return x; }
__ROSEHIP_ANYWHERE float as_float(double x) { return static_cast<float>(x); }
__ROSEHIP_ANYWHERE float as_float(__half_raw x) { return __half2float(x); }
__ROSEHIP_ANYWHERE float as_float(__hip_bfloat16_raw x) { return __bfloat162float(x); }
__ROSEHIP_ANYWHERE float2 as_float(float2 v) { return v; }
__ROSEHIP_ANYWHERE float2 as_float(double2 v) { return float2(v.x, v.y); }
__ROSEHIP_ANYWHERE float2 as_float(__half2_raw v) { return __half22float2(v); }
__ROSEHIP_ANYWHERE float2 as_float(__hip_bfloat162_raw v) { return __bfloat1622float2(v); }

namespace bases {

template <class Storage, int Width, int FractionBits> struct narrow_storage {
  Storage __x;

 protected:
  template <class... Floats> __ROSEHIP_ANYWHERE void set(Floats... values) {
    __x = static_cast<Storage>(narrow_format{Width, FractionBits}.bits(values...));
  }
  __ROSEHIP_ANYWHERE float at(int index) const { return narrow_format{Width, FractionBits}.element(__x, index); }
};

template <class Storage, int Width, int FractionBits> struct narrow : narrow_storage<Storage, Width, FractionBits> {
  narrow() = default;
  template <class Number, require<is_number<Number>::value> = 0> __ROSEHIP_ANYWHERE explicit narrow(Number x) {
    this->set(static_cast<float>(x));
  }
  __ROSEHIP_ANYWHERE explicit narrow(__half x) { this->set(__half2float(x)); }
  __ROSEHIP_ANYWHERE explicit narrow(__hip_bfloat16 x) { this->set(__bfloat162float(x)); }

  __ROSEHIP_ANYWHERE operator float() const { return this->at(0); }
  __ROSEHIP_ANYWHERE operator double() const { return this->at(0); }
  __ROSEHIP_ANYWHERE operator __half_raw() const { return __float2half(this->at(0)); }
  __ROSEHIP_ANYWHERE operator __hip_bfloat16_raw() const { return __float2bfloat16(this->at(0)); }
};

template <class Storage, int Width, int FractionBits> struct narrowx2 : narrow_storage<Storage, Width, FractionBits> {
  narrowx2() = default;
  __ROSEHIP_ANYWHERE explicit narrowx2(float2 v) { this->set(v); }
  __ROSEHIP_ANYWHERE explicit narrowx2(double2 v) { this->set(as_float(v)); }
  __ROSEHIP_ANYWHERE explicit narrowx2(__half2 v) { this->set(__half22float2(v)); }
  __ROSEHIP_ANYWHERE explicit narrowx2(__hip_bfloat162 v) { this->set(__bfloat1622float2(v)); }

  __ROSEHIP_ANYWHERE operator float2() const { return float2(this->at(0), this->at(1)); }
  __ROSEHIP_ANYWHERE operator double2() const { return double2(this->at(0), this->at(1)); }
  __ROSEHIP_ANYWHERE operator __half2_raw() const { return __floats2half2_rn(this->at(0), this->at(1)); }
  __ROSEHIP_ANYWHERE operator __hip_bfloat162_raw() const { return __floats2bfloat162_rn(this->at(0), this->at(1)); }
};

template <class Storage, int Width, int FractionBits> struct narrowx4 : narrow_storage<Storage, Width, FractionBits> {
  narrowx4() = default;
  __ROSEHIP_ANYWHERE explicit narrowx4(float4 v) { this->set(float2(v.x, v.y), float2(v.z, v.w)); }
  __ROSEHIP_ANYWHERE explicit narrowx4(double4 v) { this->set(float2(v.x, v.y), float2(v.z, v.w)); }
  __ROSEHIP_ANYWHERE explicit narrowx4(__half2 low, __half2 high) {
    this->set(__half22float2(low), __half22float2(high));
  }
  __ROSEHIP_ANYWHERE explicit narrowx4(__hip_bfloat162 low, __hip_bfloat162 high) {
    this->set(__bfloat1622float2(low), __bfloat1622float2(high));
  }

  __ROSEHIP_ANYWHERE operator float4() const { return float4(this->at(0), this->at(1), this->at(2), this->at(3)); }
  __ROSEHIP_ANYWHERE operator double4() const { return double4(this->at(0), this->at(1), this->at(2), this->at(3)); }
};

}  // namespace bases
}  // namespace __rosehip

#define __ROSEHIP_NARROW_TYPE(width, shape, name, fraction_bits)                                    \
  struct __hip_fp##width##shape##_##name                                                            \
      : __rosehip::bases::narrow##shape<__hip_fp##width##shape##_storage_t, width, fraction_bits> { \
    using narrow##shape::narrow##shape;                                                             \
  };
#define __ROSEHIP_NARROW_TYPES(width, name, fraction_bits) \
  __ROSEHIP_NARROW_TYPE(width, , name, fraction_bits)      \
  __ROSEHIP_NARROW_TYPE(width, x2, name, fraction_bits)    \
  __ROSEHIP_NARROW_TYPE(width, x4, name, fraction_bits)

/* These need `__rosehip::format_of` for the width's interpretations. */
#define __ROSEHIP_TO_NARROW(fp, shape, word, From)                                                              \
  __ROSEHIP_ANYWHERE __hip_##fp##shape##_storage_t __hip_cvt_##word##_to_##fp##shape(                           \
      From x, __hip_##fp##_interpretation_t kind, hipRoundMode) {                                               \
    return static_cast<__hip_##fp##shape##_storage_t>(__rosehip::format_of(kind).bits(__rosehip::as_float(x))); \
  }
#define __ROSEHIP_NARROW_CONVERSIONS(fp)                                                                          \
  __ROSEHIP_TO_NARROW(fp, , float, float)                                                                         \
  __ROSEHIP_TO_NARROW(fp, , double, double)                                                                       \
  __ROSEHIP_TO_NARROW(fp, , halfraw, __half_raw)                                                                  \
  __ROSEHIP_TO_NARROW(fp, , bfloat16raw, __hip_bfloat16_raw)                                                      \
  __ROSEHIP_TO_NARROW(fp, x2, float2, float2)                                                                     \
  __ROSEHIP_TO_NARROW(fp, x2, double2, double2)                                                                   \
  __ROSEHIP_TO_NARROW(fp, x2, halfraw2, __half2_raw)                                                              \
  __ROSEHIP_TO_NARROW(fp, x2, bfloat16raw2, __hip_bfloat162_raw)                                                  \
  __ROSEHIP_ANYWHERE __half_raw __hip_cvt_##fp##_to_halfraw(__hip_##fp##_storage_t x,                             \
                                                            __hip_##fp##_interpretation_t kind) {                 \
    return __float2half(__rosehip::format_of(kind).element(x, 0));                                                \
  }                                                                                                               \
  __ROSEHIP_ANYWHERE __half2_raw __hip_cvt_##fp##x2_to_halfraw2(__hip_##fp##x2_storage_t v,                       \
                                                                __hip_##fp##_interpretation_t kind) {             \
    return __floats2half2_rn(__rosehip::format_of(kind).element(v, 0), __rosehip::format_of(kind).element(v, 1)); \
  }
