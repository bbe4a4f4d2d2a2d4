/* The functions that convert to and from floats of eight bits. A part of hip_fp8.h. */
#pragma once

#include <hip/kernel/floats/formats.h>

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned __hip_fp8x4_storage_t;

namespace __rosehip {

struct byte_format {
  bool fnuz;
  int fraction_bits;

  __ROSEHIP_PORTABLE explicit byte_format(__hip_fp8_interpretation_t kind)
      : fnuz(kind == __HIP_E4M3_FNUZ || kind == __HIP_E5M2_FNUZ),
        fraction_bits(kind == __HIP_E4M3 || kind == __HIP_E4M3_FNUZ ? 3 : 2) {}

  __ROSEHIP_PORTABLE bool has_infinity() const { return !fnuz && fraction_bits == 2; }
  __ROSEHIP_PORTABLE int bias() const { return (1 << (6 - fraction_bits)) - !fnuz; }
  __ROSEHIP_PORTABLE unsigned largest() const { return fnuz ? 0x7f : has_infinity() ? 0x7b : 0x7e; }
  __ROSEHIP_PORTABLE bool is_nan(unsigned char byte) const {
    return fnuz ? byte == 0x80 : (byte & 0x7fu) > largest() + has_infinity();
  }

  /* Saturation is for finite numbers. The code after the largest is the infinity, or else a NaN. An instruction
   * overflows if the rounded number is too large, and AMD's software if the exact one is. */
  template <class Wide>
  __ROSEHIP_PORTABLE __hip_fp8_storage_t bits(Wide x, __hip_saturation_t saturation, bool by_instruction) const {
    const dissected<Wide> parts(x);
    const dissected<Wide> limit(decode(largest(), fraction_bits, bias()));
    const unsigned rounded = parts.code(fraction_bits, bias(), rounding::rn);
    const bool overflows = by_instruction ? rounded > largest() : parts.magnitude > limit.magnitude;
    const unsigned overflow = largest() + (saturation != __HIP_SATFINITE || parts.is_infinite());
    const unsigned nan = fnuz ? 0x80 : by_instruction && has_infinity() ? 0x7e : 0x7f;
    const unsigned code = parts.is_nan() ? nan : overflows ? overflow : rounded;
    return static_cast<__hip_fp8_storage_t>(parts.negative && !(fnuz && code == 0) ? code | 0x80 : code);
  }

  /* AMD's NaNs are positive and signalling, with the least payload. */
  __ROSEHIP_PORTABLE float value(unsigned char byte) const {
    const unsigned code = byte & 0x7fu;
    const unsigned magnitude = code > largest() ? 0x7f800000 : bit_cast<unsigned>(decode(code, fraction_bits, bias()));
    return bit_cast<float>(is_nan(byte) ? 0x7f800001 : magnitude | (byte & 0x80u) << 24);
  }
  __ROSEHIP_PORTABLE __half half_value(unsigned char byte) const {
    return is_nan(byte) ? __half(bit_cast<__half_raw>(static_cast<short>(0x7c01))) : __float2half(value(byte));
  }

  /* Some of AMD's conversions turn an infinity into the largest number. */
  __ROSEHIP_PORTABLE float finite_value(unsigned char byte) const {
    const bool is_infinite = has_infinity() && (byte & 0x7fu) == largest() + 1;
    return value(static_cast<unsigned char>(byte - is_infinite));
  }
  __ROSEHIP_PORTABLE double double_value(unsigned char byte) const {
    return is_nan(byte) ? bit_cast<double>(0x7ff0000000000001ull) : static_cast<double>(finite_value(byte));
  }

  /* What is out of range saturates, and NaN gives 0. */
  template <class Integer> __ROSEHIP_PORTABLE Integer integer_value(unsigned char byte) const {
    const bool is_signed = static_cast<Integer>(-1) < 1;
    const Integer highest = static_cast<Integer>(~0ull >> (64 - 8 * sizeof(Integer) + is_signed));
    const Integer lowest = static_cast<Integer>(~highest);
    if (is_nan(byte)) return 0;
    const float x = value(byte);
    if (x >= static_cast<float>(highest)) return highest;
    return x <= static_cast<float>(lowest) ? lowest : static_cast<Integer>(x);
  }
};

/* Where the architecture lacks a format, AMD's conversions trap on it unless NDEBUG is defined. */
__ROSEHIP_PORTABLE byte_format checked_format(__hip_fp8_interpretation_t kind) {
  const byte_format format(kind);
#if HIP_FP8_CVT_FAST_PATH && !defined(NDEBUG)
  if (format.fnuz != HIP_FP8_TYPE_FNUZ) __builtin_trap();
#endif
  return format;
}

__ROSEHIP_PORTABLE __hip_fp8x2_storage_t two_bytes(unsigned low, unsigned high) {
  return static_cast<__hip_fp8x2_storage_t>(low | high << 8);
}

}  // namespace __rosehip

__ROSEHIP_PORTABLE __hip_fp8_storage_t __hip_cvt_float_to_fp8(float x, __hip_saturation_t saturation,
                                                              __hip_fp8_interpretation_t kind) {
  __rosehip::byte_format format = __rosehip::checked_format(kind);
#if HIP_FP8_CVT_FAST_PATH
  /* The instruction knows only the architecture's own kind. */
  format.fnuz = HIP_FP8_TYPE_FNUZ;
#endif
  return format.bits(x, saturation, HIP_FP8_CVT_FAST_PATH);
}
__ROSEHIP_PORTABLE __hip_fp8x2_storage_t __hip_cvt_float2_to_fp8x2(float2 v, __hip_saturation_t saturation,
                                                                   __hip_fp8_interpretation_t kind) {
#if HIP_FP8_CVT_FAST_PATH
  /* AMD's header clamps a copy of the pair, and then gives the original to the instruction. */
  saturation = __HIP_NOSAT;
#endif
  return __rosehip::two_bytes(__hip_cvt_float_to_fp8(v.x, saturation, kind),
                              __hip_cvt_float_to_fp8(v.y, saturation, kind));
}

__ROSEHIP_PORTABLE __hip_fp8_storage_t __hip_cvt_double_to_fp8(double x, __hip_saturation_t saturation,
                                                               __hip_fp8_interpretation_t kind) {
  return __rosehip::checked_format(kind).bits(x, saturation, false);
}
__ROSEHIP_PORTABLE __hip_fp8x2_storage_t __hip_cvt_double2_to_fp8x2(double2 v, __hip_saturation_t saturation,
                                                                    __hip_fp8_interpretation_t kind) {
  return __rosehip::two_bytes(__hip_cvt_double_to_fp8(v.x, saturation, kind),
                              __hip_cvt_double_to_fp8(v.y, saturation, kind));
}

#define __ROSEHIP_THROUGH_FLOAT(word, One, Two)                                                                  \
  __ROSEHIP_PORTABLE __hip_fp8_storage_t __hip_cvt_##word##raw_to_fp8(One x, __hip_saturation_t saturation,      \
                                                                      __hip_fp8_interpretation_t kind) {         \
    return __hip_cvt_float_to_fp8(__##word##2float(x), saturation, kind);                                        \
  }                                                                                                              \
  __ROSEHIP_PORTABLE __hip_fp8x2_storage_t __hip_cvt_##word##raw2_to_fp8x2(Two v, __hip_saturation_t saturation, \
                                                                           __hip_fp8_interpretation_t kind) {    \
    return __hip_cvt_float2_to_fp8x2(float2(__low2float(v), __high2float(v)), saturation, kind);                 \
  }
__ROSEHIP_THROUGH_FLOAT(half, __half_raw, __half2_raw)
__ROSEHIP_THROUGH_FLOAT(bfloat16, __hip_bfloat16_raw, __hip_bfloat162_raw)
#undef __ROSEHIP_THROUGH_FLOAT

__ROSEHIP_PORTABLE __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t x, __hip_fp8_interpretation_t kind) {
  return __rosehip::checked_format(kind).half_value(x);
}
__ROSEHIP_PORTABLE __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t v, __hip_fp8_interpretation_t kind) {
  return __half2(__hip_cvt_fp8_to_halfraw(v & 0xff, kind), __hip_cvt_fp8_to_halfraw(v >> 8, kind));
}
