/* The functions of hip_ext_ocp.h. Converting to a small format divides by 2 to the power of the scale, and converting
 * back multiplies. `sr` is stochastic rounding. */
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/kernel/floats/microscaling_vectors.h>

/* Programs rely on getting this, as they do from AMD's header. */
#ifndef __HIPCC_RTC__
#include <cstdio>
#endif

#if __ROSEHIP_HAS_SCALING_INSTRUCTIONS
#define HIP_ENABLE_GFX950_OCP_BUILTINS 1
#define HIP_ENABLE_HOST_OCP_CONVERSIONS 0
#else
#define HIP_ENABLE_GFX950_OCP_BUILTINS 0
#define HIP_ENABLE_HOST_OCP_CONVERSIONS 1
#endif

enum __amd_fp4_interpretation_t { __AMD_OCP_E2M1 };
enum __amd_fp6_interpretation_t { __AMD_OCP_E2M3, __AMD_OCP_E3M2 };
enum __amd_fp8_interpretation_t { __AMD_OCP_E4M3, __AMD_OCP_E5M2 };

namespace __rosehip {
namespace ocp {
__ROSEHIP_PORTABLE format format_of(__amd_fp4_interpretation_t) { return {4, 1}; }
__ROSEHIP_PORTABLE format format_of(__amd_fp6_interpretation_t kind) { return {6, kind == __AMD_OCP_E2M3 ? 3 : 2}; }
__ROSEHIP_PORTABLE format format_of(__amd_fp8_interpretation_t kind) { return {8, kind == __AMD_OCP_E4M3 ? 3 : 2}; }
}  // namespace ocp
}  // namespace __rosehip

/* As in AMD's header, the least scale gives 0 and the one that stands for NaN gives infinity. */
__ROSEHIP_PORTABLE float __amd_scale_to_float(__amd_scale_t scale) {
  return __builtin_bit_cast(float, ((scale + 127) & 0xff) << 23);
}

/* Packing and unpacking. */

__ROSEHIP_PORTABLE __amd_fp4x2_storage_t __amd_create_fp4x2(unsigned char low, unsigned char high) {
  return static_cast<__amd_fp4x2_storage_t>(low | high << 4);
}
__ROSEHIP_PORTABLE __amd_fp4x8_storage_t __amd_create_fp4x8(__amd_fp4x2_storage_t a, __amd_fp4x2_storage_t b,
                                                            __amd_fp4x2_storage_t c, __amd_fp4x2_storage_t d) {
  return static_cast<unsigned>(a | b << 8 | c << 16) | static_cast<unsigned>(d) << 24;
}
__ROSEHIP_PORTABLE __amd_fp8x2_storage_t __amd_create_fp8x2(__amd_fp8_storage_t low, __amd_fp8_storage_t high) {
  return static_cast<__amd_fp8x2_storage_t>(low | high << 8);
}
__ROSEHIP_PORTABLE __amd_fp8x8_storage_t __amd_create_fp8x8(__amd_fp8x2_storage_t a, __amd_fp8x2_storage_t b,
                                                            __amd_fp8x2_storage_t c, __amd_fp8x2_storage_t d) {
  const __amd_fp8x2_storage_t pairs[] = {a, b, c, d};
  return __builtin_bit_cast(__amd_fp8x8_storage_t, pairs);
}

__ROSEHIP_PORTABLE unsigned char __amd_extract_fp4(__amd_fp4x2_storage_t pair, __SIZE_TYPE__ index) {
  return index == 0 ? pair & 0xf : pair >> 4;
}
__ROSEHIP_PORTABLE __amd_fp4x2_storage_t __amd_extract_fp4x2(__amd_fp4x8_storage_t packed, __SIZE_TYPE__ index) {
  return static_cast<__amd_fp4x2_storage_t>(packed >> 8 * index);
}
__ROSEHIP_PORTABLE __amd_fp8_storage_t __amd_extract_fp8(__amd_fp8x2_storage_t pair, __SIZE_TYPE__ index) {
  return static_cast<__amd_fp8_storage_t>(index == 0 ? pair : pair >> 8);
}
__ROSEHIP_PORTABLE __amd_fp8x2_storage_t __amd_extract_fp8x2(__amd_fp8x8_storage_t packed, __SIZE_TYPE__ index) {
  return static_cast<__amd_fp8x2_storage_t>(__builtin_bit_cast(unsigned long long, packed) >> 16 * index);
}

/* To and from HIP's other types. */

__ROSEHIP_PORTABLE float2 __amd_cvt_floatx2_to_float2(__amd_floatx2_storage_t v) { return float2(v.x, v.y); }
__ROSEHIP_PORTABLE __half __amd_cvt_fp16_to_half(__amd_fp16_storage_t x) { return __half_raw{{x}}; }
__ROSEHIP_PORTABLE __half2 __amd_cvt_fp16x2_to_half2(__amd_fp16x2_storage_t v) { return v; }
__ROSEHIP_PORTABLE __amd_fp16_storage_t __amd_cvt_half_to_fp16(__half x) { return __builtin_bit_cast(_Float16, x); }
__ROSEHIP_PORTABLE __amd_fp16x2_storage_t __amd_cvt_half2_to_fp16x2(__half2 v) { return v; }
__ROSEHIP_PORTABLE __hip_bfloat16 __amd_cvt_bf16_to_hipbf16(__amd_bf16_storage_t x) { return x; }
__ROSEHIP_PORTABLE __hip_bfloat162 __amd_cvt_bf16x2_to_hipbf162(__amd_bf16x2_storage_t v) { return v; }
__ROSEHIP_PORTABLE __amd_bf16_storage_t __amd_cvt_hipbf16_to_bf16(__hip_bfloat16 x) { return x; }
__ROSEHIP_PORTABLE __amd_bf16x2_storage_t __amd_cvt_hipbf162_to_bf16x2(__hip_bfloat162 v) { return v; }

/* The regular conversions. In these macros `fp` is fp4, fp6 or fp8, and `real` is float, fp16 or bf16. */

#define __ROSEHIP_DECODE(real, fp, count)                                                              \
  __ROSEHIP_PORTABLE __amd_##real##count##_storage_t __amd_cvt_##fp##count##_to_##real##count##_scale( \
      __amd_##fp##count##_storage_t packed, __amd_##fp##_interpretation_t kind, __amd_scale_t scale) { \
    using namespace __rosehip::ocp;                                                                    \
    return decode_all<__amd_##real##count##_storage_t>(format_of(kind), packed, scale);                \
  }
#define __ROSEHIP_ENCODE(real, fp, count)                                                                \
  __ROSEHIP_PORTABLE __amd_##fp##count##_storage_t __amd_cvt_##real##count##_to_##fp##count##_scale(     \
      __amd_##real##count##_storage_t values, __amd_##fp##_interpretation_t kind, __amd_scale_t scale) { \
    using namespace __rosehip::ocp;                                                                      \
    return encode_all<__amd_##fp##count##_storage_t>(format_of(kind), values, scale, nearest());         \
  }
#define __ROSEHIP_ENCODE_SR(real, fp, count)                                                            \
  __ROSEHIP_PORTABLE __amd_##fp##count##_storage_t __amd_cvt_##real##count##_to_##fp##count##_sr_scale( \
      __amd_##real##count##_storage_t values, __amd_##fp##_interpretation_t kind, unsigned seed,        \
      __amd_scale_t scale) {                                                                            \
    using namespace __rosehip::ocp;                                                                     \
    return encode_all<__amd_##fp##count##_storage_t>(format_of(kind), values, scale, stochastic{seed}); \
  }
#define __ROSEHIP_ONE_BYTE(real, Real)                                                                            \
  __ROSEHIP_PORTABLE Real __amd_cvt_fp8_to_##real##_scale(__amd_fp8_storage_t byte,                               \
                                                          __amd_fp8_interpretation_t kind, __amd_scale_t scale) { \
    return __rosehip::ocp::native::decode<Real>(__rosehip::ocp::format_of(kind), byte, scale);                    \
  }                                                                                                               \
  __ROSEHIP_PORTABLE __amd_fp8_storage_t __amd_cvt_##real##_to_fp8_sr_scale(                                      \
      Real x, __amd_fp8_interpretation_t kind, unsigned seed, __amd_scale_t scale) {                              \
    using namespace __rosehip::ocp;                                                                               \
    return static_cast<__amd_fp8_storage_t>(native::encode(format_of(kind), x, scale, stochastic{seed}));         \
  }
#define __ROSEHIP_FOR_16_BITS(define, ...) define(fp16, __VA_ARGS__) define(bf16, __VA_ARGS__)
#define __ROSEHIP_FOR_ALL(define, ...) define(float, __VA_ARGS__) __ROSEHIP_FOR_16_BITS(define, __VA_ARGS__)

__ROSEHIP_FOR_ALL(__ROSEHIP_DECODE, fp4, x2)
__ROSEHIP_FOR_ALL(__ROSEHIP_ENCODE, fp4, x2)
__ROSEHIP_FOR_ALL(__ROSEHIP_ENCODE_SR, fp4, x2)
__ROSEHIP_FOR_ALL(__ROSEHIP_DECODE, fp4, x8)
__ROSEHIP_FOR_ALL(__ROSEHIP_ENCODE, fp4, x8)
__ROSEHIP_FOR_16_BITS(__ROSEHIP_ENCODE_SR, fp4, x8)

__ROSEHIP_FOR_ALL(__ROSEHIP_DECODE, fp6, x32)
__ROSEHIP_FOR_16_BITS(__ROSEHIP_ENCODE, fp6, x32)
__ROSEHIP_FOR_ALL(__ROSEHIP_ENCODE_SR, fp6, x32)

__ROSEHIP_ONE_BYTE(float, float)
__ROSEHIP_ONE_BYTE(fp16, __amd_fp16_storage_t)
__ROSEHIP_ONE_BYTE(bf16, __amd_bf16_storage_t)
__ROSEHIP_FOR_16_BITS(__ROSEHIP_DECODE, fp8, x2)
__ROSEHIP_FOR_16_BITS(__ROSEHIP_ENCODE, fp8, x2)
__ROSEHIP_FOR_ALL(__ROSEHIP_DECODE, fp8, x8)
__ROSEHIP_FOR_ALL(__ROSEHIP_ENCODE, fp8, x8)
__ROSEHIP_FOR_ALL(__ROSEHIP_ENCODE_SR, fp8, x8)

#undef __ROSEHIP_FOR_ALL
#undef __ROSEHIP_FOR_16_BITS
#undef __ROSEHIP_ONE_BYTE
#undef __ROSEHIP_ENCODE_SR
#undef __ROSEHIP_ENCODE
#undef __ROSEHIP_DECODE

/* The irregular ones. */

/* AMD's software ignores this one's seed. */
__ROSEHIP_PORTABLE __amd_fp4x8_storage_t __amd_cvt_floatx8_to_fp4x8_sr_scale(__amd_floatx8_storage_t values,
                                                                             __amd_fp4_interpretation_t kind,
                                                                             unsigned seed, __amd_scale_t scale) {
  using namespace __rosehip::ocp;
  if (!__ROSEHIP_HAS_SCALING_INSTRUCTIONS) return __amd_cvt_floatx8_to_fp4x8_scale(values, kind, scale);
  return encode_all<__amd_fp4x8_storage_t>(format_of(kind), values, scale, stochastic{seed});
}

__ROSEHIP_PORTABLE __amd_fp6x32_storage_t __amd_cvt_floatx16_floatx16_to_fp6x32_scale(__amd_floatx16_storage_t first,
                                                                                      __amd_floatx16_storage_t second,
                                                                                      __amd_fp6_interpretation_t kind,
                                                                                      __amd_scale_t scale) {
  using namespace __rosehip::ocp;
  return encode_all<__amd_fp6x32_storage_t>(format_of(kind), joined(first, second), scale, nearest());
}
/* So on gfx950 this interleaves the two halves of its vector, as AMD's does. */
__ROSEHIP_PORTABLE __amd_fp6x32_storage_t __amd_cvt_floatx32_to_fp6x32_scale(__amd_floatx32_storage_t values,
                                                                             __amd_fp6_interpretation_t kind,
                                                                             __amd_scale_t scale) {
  return __amd_cvt_floatx16_floatx16_to_fp6x32_scale(values.lo, values.hi, kind, scale);
}

/* AMD's software swaps the pair in these two. */
__ROSEHIP_PORTABLE __amd_fp8x2_storage_t __amd_cvt_floatx2_to_fp8x2_scale(__amd_floatx2_storage_t values,
                                                                          __amd_fp8_interpretation_t kind,
                                                                          __amd_scale_t scale) {
  using namespace __rosehip::ocp;
  const __amd_floatx2_storage_t ordered = __ROSEHIP_HAS_SCALING_INSTRUCTIONS ? values.xy : values.yx;
  return encode_all<__amd_fp8x2_storage_t>(format_of(kind), ordered, scale, nearest());
}
__ROSEHIP_PORTABLE __amd_floatx2_storage_t __amd_cvt_fp8x2_to_floatx2_scale(__amd_fp8x2_storage_t packed,
                                                                            __amd_fp8_interpretation_t kind,
                                                                            __amd_scale_t scale) {
  using namespace __rosehip::ocp;
  const __amd_floatx2_storage_t values = {native::decode<float>(format_of(kind), packed, scale),
                                          native::decode<float>(format_of(kind), packed >> 8, scale)};
  return __ROSEHIP_HAS_SCALING_INSTRUCTIONS ? values.xy : values.yx;
}

/* Those with no scale. */

__ROSEHIP_PORTABLE float __amd_cvt_fp8_to_float(__amd_fp8_storage_t byte, __amd_fp8_interpretation_t kind) {
  return __amd_cvt_fp8_to_float_scale(byte, kind, 0);
}
__ROSEHIP_PORTABLE __amd_fp16_storage_t __amd_cvt_fp8_to_fp16(__amd_fp8_storage_t byte,
                                                              __amd_fp8_interpretation_t kind) {
  return __amd_cvt_fp8_to_fp16_scale(byte, kind, 0);
}
__ROSEHIP_PORTABLE __amd_fp8_storage_t __amd_cvt_float_to_fp8_sr(float x, __amd_fp8_interpretation_t kind,
                                                                 unsigned seed) {
  return __amd_cvt_float_to_fp8_sr_scale(x, kind, seed, 0);
}
__ROSEHIP_PORTABLE __amd_fp8_storage_t __amd_cvt_fp16_to_fp8_sr(__amd_fp16_storage_t x, __amd_fp8_interpretation_t kind,
                                                                short seed) {
  return __amd_cvt_fp16_to_fp8_sr_scale(x, kind, static_cast<unsigned>(seed), 0);
}

__ROSEHIP_PORTABLE __amd_floatx2_storage_t __amd_cvt_fp8x2_to_floatx2(__amd_fp8x2_storage_t packed,
                                                                      __amd_fp8_interpretation_t kind) {
  return __rosehip::ocp::decode_all<__amd_floatx2_storage_t>(__rosehip::ocp::format_of(kind), packed, 0);
}
__ROSEHIP_PORTABLE __amd_fp16x2_storage_t __amd_cvt_fp8x2_to_fp16x2(__amd_fp8x2_storage_t packed,
                                                                    __amd_fp8_interpretation_t kind) {
  return __amd_cvt_fp8x2_to_fp16x2_scale(packed, kind, 0);
}
__ROSEHIP_PORTABLE __amd_fp8x2_storage_t __amd_cvt_floatx2_to_fp8x2(__amd_floatx2_storage_t values,
                                                                    __amd_fp8_interpretation_t kind) {
  using namespace __rosehip::ocp;
  return encode_all<__amd_fp8x2_storage_t>(format_of(kind), values, 0, nearest());
}
__ROSEHIP_PORTABLE __amd_fp8x2_storage_t __amd_cvt_fp16x2_to_fp8x2(__amd_fp16x2_storage_t values,
                                                                   __amd_fp8_interpretation_t kind) {
  return __amd_cvt_fp16x2_to_fp8x2_scale(values, kind, 0);
}

__ROSEHIP_PORTABLE __amd_fp16_storage_t __amd_cvt_float_to_fp16_sr(float x, unsigned seed) {
  return __rosehip::ocp::round_stochastically<_Float16>(x, seed);
}
__ROSEHIP_PORTABLE __amd_bf16_storage_t __amd_cvt_float_to_bf16_sr(float x, unsigned seed) {
  return __rosehip::ocp::round_stochastically<__bf16>(x, seed);
}
__ROSEHIP_PORTABLE __amd_fp16x2_storage_t __amd_cvt_float_float_to_fp16x2_sr(float low, float high, unsigned seed) {
  return {__amd_cvt_float_to_fp16_sr(low, seed), __amd_cvt_float_to_fp16_sr(high, seed)};
}
