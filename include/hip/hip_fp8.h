/* Floats of eight bits, alone and in twos and fours: the OCP formats, and the "fnuz" ones, which have no infinity and
 * use the bits of -0 for NaN. All four work on every architecture. */
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned __hip_fp8x4_storage_t;

namespace __rosehip {

struct byte_format {
  bool fnuz, has_infinity;
  int fraction_bits;

  __ROSEHIP_ANYWHERE explicit byte_format(__hip_fp8_interpretation_t kind)
      : fnuz(kind == __HIP_E4M3_FNUZ || kind == __HIP_E5M2_FNUZ),
        has_infinity(kind == __HIP_E5M2),
        fraction_bits(kind == __HIP_E4M3 || kind == __HIP_E4M3_FNUZ ? 3 : 2) {}

  __ROSEHIP_ANYWHERE int bias() const { return (1 << (6 - fraction_bits)) - !fnuz; }
  __ROSEHIP_ANYWHERE unsigned largest() const { return fnuz ? 0x7f : has_infinity ? 0x7b : 0x7e; }

  /* Saturation is for finite numbers. The code after the largest is the infinity, or else a NaN. */
  template <class Wide> __ROSEHIP_ANYWHERE __hip_fp8_storage_t bits(Wide x, __hip_saturation_t saturation) const {
    const dissected<Wide> parts(x);
    const unsigned most = largest() + (saturation == __HIP_NOSAT || parts.is_infinite());
    const unsigned rounded = parts.code(fraction_bits, bias(), rounding::rn);
    const unsigned code = parts.is_nan() ? 0x7fu + fnuz : rounded < most ? rounded : most;
    return static_cast<__hip_fp8_storage_t>(parts.negative && !(fnuz && code == 0) ? code | 0x80 : code);
  }

  __ROSEHIP_ANYWHERE float value(unsigned byte) const {
    const unsigned code = byte & 0x7f, finite = bit_cast<unsigned>(decode(code, fraction_bits, bias()));
    const bool special = fnuz ? (byte & 0xff) == 0x80 : code > largest();
    const unsigned magnitude = !special ? finite : has_infinity && code == 0x7c ? 0x7f800000 : 0x7fc00000;
    return bit_cast<float>(magnitude | (byte & 0x80) << 24);
  }
};

template <class Wide> __ROSEHIP_ANYWHERE __hip_fp8x2_storage_t two_bytes(Wide low, Wide high,
                                                                         __hip_saturation_t saturation,
                                                                         __hip_fp8_interpretation_t kind) {
  const byte_format format(kind);
  return static_cast<__hip_fp8x2_storage_t>(format.bits(low, saturation) | format.bits(high, saturation) << 8);
}

}  // namespace __rosehip

#define __ROSEHIP_TO_FP8(word, One, Two, widen, widen_two)                                                    \
  __ROSEHIP_ANYWHERE __hip_fp8_storage_t __hip_cvt_##word##_to_fp8(One x, __hip_saturation_t saturation,      \
                                                                   __hip_fp8_interpretation_t kind) {         \
    return __rosehip::byte_format(kind).bits(widen(x), saturation);                                           \
  }                                                                                                           \
  __ROSEHIP_ANYWHERE __hip_fp8x2_storage_t __hip_cvt_##word##2_to_fp8x2(Two v, __hip_saturation_t saturation, \
                                                                        __hip_fp8_interpretation_t kind) {    \
    return __rosehip::two_bytes(widen_two(v).x, widen_two(v).y, saturation, kind);                            \
  }
__ROSEHIP_TO_FP8(float, float, float2, , )
__ROSEHIP_TO_FP8(double, double, double2, , )
__ROSEHIP_TO_FP8(halfraw, __half_raw, __half2_raw, __half2float, __half22float2)
__ROSEHIP_TO_FP8(bfloat16raw, __hip_bfloat16_raw, __hip_bfloat162_raw, __bfloat162float, __bfloat1622float2)
#undef __ROSEHIP_TO_FP8

__ROSEHIP_ANYWHERE __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t x, __hip_fp8_interpretation_t kind) {
  return __float2half(__rosehip::byte_format(kind).value(x));
}
__ROSEHIP_ANYWHERE __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t v, __hip_fp8_interpretation_t kind) {
  const __rosehip::byte_format format(kind);
  return __floats2half2_rn(format.value(v), format.value(v >> 8));
}

namespace __rosehip {
namespace bases {

template <__hip_fp8_interpretation_t Kind> struct fp8_settings {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = Kind;
  static constexpr unsigned __wm = Kind == __HIP_E4M3 || Kind == __HIP_E4M3_FNUZ ? 3 : 2, __we = 7 - __wm;
};

template <__hip_fp8_interpretation_t Kind> struct fp8 : fp8_settings<Kind> {
  __hip_fp8_storage_t __x;

  fp8() = default;
  template <class Number, require<is_number<Number>::value> = 0> __ROSEHIP_ANYWHERE fp8(Number x)
      : __x(byte_format(Kind).bits(as_real(x), __HIP_SATFINITE)) {}
  __ROSEHIP_ANYWHERE fp8(__half x) : fp8(__half2float(x)) {}
  __ROSEHIP_ANYWHERE fp8(__hip_bfloat16 x) : fp8(__bfloat162float(x)) {}

  __ROSEHIP_ANYWHERE operator float() const { return byte_format(Kind).value(__x); }
  __ROSEHIP_ANYWHERE operator __half() const { return __float2half(*this); }
  __ROSEHIP_ANYWHERE operator __hip_bfloat16() const { return __float2bfloat16(*this); }

  /* What is out of range saturates, and NaN gives 0. */
  template <class Integer, require<is_integer<Integer>::value && (static_cast<Integer>(2) == 2)> = 0>
  __ROSEHIP_ANYWHERE explicit operator Integer() const {
    const bool is_signed = static_cast<Integer>(-1) < 1;
    const Integer highest = static_cast<Integer>(~0ull >> (64 - 8 * sizeof(Integer) + is_signed));
    const Integer lowest = static_cast<Integer>(~highest);
    const float x = *this;
    if (dissected<float>(x).is_nan()) return 0;
    return x >= static_cast<float>(highest)  ? highest
           : x <= static_cast<float>(lowest) ? lowest
                                             : static_cast<Integer>(x);
  }
};

template <__hip_fp8_interpretation_t Kind> struct fp8x2 : fp8_settings<Kind> {
  __hip_fp8x2_storage_t __x;

  fp8x2() = default;
  __ROSEHIP_ANYWHERE fp8x2(float2 v) : __x(two_bytes(v.x, v.y, __HIP_SATFINITE, Kind)) {}
  __ROSEHIP_ANYWHERE fp8x2(double2 v) : __x(two_bytes(v.x, v.y, __HIP_SATFINITE, Kind)) {}
  __ROSEHIP_ANYWHERE fp8x2(__half2 v) : fp8x2(__half22float2(v)) {}
  __ROSEHIP_ANYWHERE fp8x2(__hip_bfloat162 v) : fp8x2(__bfloat1622float2(v)) {}

  __ROSEHIP_ANYWHERE operator __half2() const { return __hip_cvt_fp8x2_to_halfraw2(__x, Kind); }
  __ROSEHIP_ANYWHERE operator float2() const {
    return float2(byte_format(Kind).value(__x), byte_format(Kind).value(__x >> 8));
  }
};

template <__hip_fp8_interpretation_t Kind> struct fp8x4 : fp8_settings<Kind> {
  __hip_fp8x4_storage_t __x;

  fp8x4() = default;
  __ROSEHIP_ANYWHERE fp8x4(float4 v) : __x(join(float2(v.x, v.y), float2(v.z, v.w))) {}
  __ROSEHIP_ANYWHERE fp8x4(double4 v) : __x(join(double2(v.x, v.y), double2(v.z, v.w))) {}
  __ROSEHIP_ANYWHERE fp8x4(__half2 low, __half2 high) : __x(join(low, high)) {}
  __ROSEHIP_ANYWHERE fp8x4(__hip_bfloat162 low, __hip_bfloat162 high) : __x(join(low, high)) {}

  __ROSEHIP_ANYWHERE operator float4() const {
    const byte_format format(Kind);
    return float4(format.value(__x), format.value(__x >> 8), format.value(__x >> 16), format.value(__x >> 24));
  }

 private:
  __ROSEHIP_ANYWHERE static unsigned join(fp8x2<Kind> low, fp8x2<Kind> high) {
    return low.__x | static_cast<unsigned>(high.__x) << 16;
  }
};

}  // namespace bases
}  // namespace __rosehip

#define __ROSEHIP_FP8_TYPE(shape, name, kind)                     \
  struct __hip_##shape##_##name : __rosehip::bases::shape<kind> { \
    using __rosehip::bases::shape<kind>::shape;                   \
  };
#define __ROSEHIP_FP8_TYPES(name, kind) \
  __ROSEHIP_FP8_TYPE(fp8, name, kind) __ROSEHIP_FP8_TYPE(fp8x2, name, kind) __ROSEHIP_FP8_TYPE(fp8x4, name, kind)
__ROSEHIP_FP8_TYPES(e4m3, __HIP_E4M3)
__ROSEHIP_FP8_TYPES(e5m2, __HIP_E5M2)
__ROSEHIP_FP8_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
__ROSEHIP_FP8_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)
#undef __ROSEHIP_FP8_TYPES
#undef __ROSEHIP_FP8_TYPE
