/* The classes of hip_ext_ocp.h. */
#pragma once

#include <hip/amd_detail/amd_hip_ocp_fp.hpp>

/* In these macros `fp` is such as fp4x2, and `real` is such as fp16x2. */
#define __ROSEHIP_FROM(Self, fp, real)                                                 \
  Self(__amd_##real##_storage_t values, __amd_scale_t scale)                           \
      : __x(__amd_cvt_##real##_to_##fp##_scale(values, __default_interpret, scale)) {}
#define __ROSEHIP_FROM_SR(Self, fp, real)                                                       \
  Self(__amd_##real##_storage_t values, unsigned seed, __amd_scale_t scale)                     \
      : __x(__amd_cvt_##real##_to_##fp##_sr_scale(values, __default_interpret, seed, scale)) {}
#define __ROSEHIP_GET(real)                                                                  \
  __ROSEHIP_PORTABLE __amd_##real##_storage_t get_scaled_##real(__amd_scale_t scale) const { \
    using namespace __rosehip::ocp;                                                          \
    return decode_all<__amd_##real##_storage_t>(format_of(__default_interpret), __x, scale); \
  }
#define __ROSEHIP_GETTERS(count) __ROSEHIP_GET(float##count) __ROSEHIP_GET(fp16##count) __ROSEHIP_GET(bf16##count)

#define __ROSEHIP_FP8(Self, kind)                                                                                 \
  struct Self {                                                                                                   \
    __amd_fp8_storage_t __x;                                                                                      \
    static const __amd_fp8_interpretation_t __default_interpret = kind;                                           \
                                                                                                                  \
    __ROSEHIP_PORTABLE Self() = default;                                                                          \
    __ROSEHIP_PORTABLE explicit Self(float x) : __x(__amd_extract_fp8(__amd_cvt_floatx2_to_fp8x2(x, kind), 0)) {} \
    __ROSEHIP_PORTABLE explicit Self(float x, unsigned seed) : Self(x, seed, 0) {}                                \
    __ROSEHIP_PORTABLE explicit Self(float x, unsigned seed, __amd_scale_t scale)                                 \
        : __x(__amd_cvt_float_to_fp8_sr_scale(x, kind, seed, scale)) {}                                           \
    __ROSEHIP_PORTABLE explicit __ROSEHIP_FROM_SR(Self, fp8, fp16)                                                \
    __ROSEHIP_PORTABLE explicit __ROSEHIP_FROM_SR(Self, fp8, bf16)                                                \
                                                                                                                  \
    __ROSEHIP_PORTABLE operator float() const { return get_scaled_float(0); }                                     \
    __ROSEHIP_PORTABLE float get_scaled_float(__amd_scale_t scale) const {                                        \
      return __amd_cvt_fp8_to_float_scale(__x, kind, scale);                                                      \
    }                                                                                                             \
    __ROSEHIP_PORTABLE __amd_fp16_storage_t get_scaled_fp16(__amd_scale_t scale) const {                          \
      return __amd_cvt_fp8_to_fp16_scale(__x, kind, scale);                                                       \
    }                                                                                                             \
    /* On gfx950, AMD's header uses the instruction for E4M3 in both classes. */                                  \
    __ROSEHIP_PORTABLE __amd_bf16_storage_t get_scaled_bf16(__amd_scale_t scale) const {                          \
      return __amd_cvt_fp8_to_bf16_scale(__x, __ROSEHIP_HAS_SCALING_INSTRUCTIONS ? __AMD_OCP_E4M3 : kind, scale); \
    }                                                                                                             \
  };
__ROSEHIP_FP8(__hipext_ocp_fp8_e4m3, __AMD_OCP_E4M3)
__ROSEHIP_FP8(__hipext_ocp_fp8_e5m2, __AMD_OCP_E5M2)
#undef __ROSEHIP_FP8

/* As in AMD's header, most constructors of one class are explicit, and none of the other's. */
#define __ROSEHIP_FP8X2(Self, kind, explicitness)                                                         \
  struct Self {                                                                                           \
    __amd_fp8x2_storage_t __x;                                                                            \
    static const __amd_fp8_interpretation_t __default_interpret = kind;                                   \
                                                                                                          \
    __ROSEHIP_PORTABLE Self() = default;                                                                  \
    __ROSEHIP_PORTABLE explicitness Self(float low, float high) : Self(low, high, 0) {}                   \
    __ROSEHIP_PORTABLE explicitness Self(__amd_floatx2_storage_t values) : Self(values.x, values.y, 0) {} \
    __ROSEHIP_PORTABLE explicitness Self(float low, float high, __amd_scale_t scale)                      \
        : Self(__amd_floatx2_storage_t{low, high}, scale) {}                                              \
    __ROSEHIP_PORTABLE explicitness Self(__amd_floatx2_storage_t values, __amd_scale_t scale) {           \
      using namespace __rosehip::ocp;                                                                     \
      __x = encode_all<__amd_fp8x2_storage_t>(format_of(kind), values, scale, nearest());                 \
    }                                                                                                     \
    __ROSEHIP_PORTABLE __ROSEHIP_FROM(Self, fp8x2, fp16x2)                                                \
    __ROSEHIP_PORTABLE explicitness __ROSEHIP_FROM(Self, fp8x2, bf16x2)                                   \
                                                                                                          \
    __ROSEHIP_GETTERS(x2)                                                                                 \
    __ROSEHIP_PORTABLE operator __amd_floatx2_storage_t() const { return get_scaled_floatx2(0); }         \
  };
__ROSEHIP_FP8X2(__hipext_ocp_fp8x2_e4m3, __AMD_OCP_E4M3, explicit)
__ROSEHIP_FP8X2(__hipext_ocp_fp8x2_e5m2, __AMD_OCP_E5M2, )
#undef __ROSEHIP_FP8X2

#define __ROSEHIP_FP6X32(Self, kind)                                                                                \
  struct Self {                                                                                                     \
    __amd_fp6x32_storage_t __x;                                                                                     \
    static const __amd_fp6_interpretation_t __default_interpret = kind;                                             \
                                                                                                                    \
    __ROSEHIP_PORTABLE Self(__amd_floatx16_storage_t first, __amd_floatx16_storage_t second, __amd_scale_t scale)   \
        : __x(__amd_cvt_floatx16_floatx16_to_fp6x32_scale(first, second, kind, scale)) {}                           \
    /* AMD's software ignores this one's seed. */                                                                   \
    __ROSEHIP_PORTABLE Self(__amd_floatx32_storage_t values, unsigned seed, __amd_scale_t scale)                    \
        : __x(__ROSEHIP_HAS_SCALING_INSTRUCTIONS ? __amd_cvt_floatx32_to_fp6x32_sr_scale(values, kind, seed, scale) \
                                                 : __amd_cvt_floatx32_to_fp6x32_scale(values, kind, scale)) {}      \
    __ROSEHIP_PORTABLE __ROSEHIP_FROM(Self, fp6x32, fp16x32)                                                        \
    __ROSEHIP_PORTABLE __ROSEHIP_FROM(Self, fp6x32, bf16x32)                                                        \
    __ROSEHIP_PORTABLE __ROSEHIP_FROM_SR(Self, fp6x32, fp16x32)                                                     \
    __ROSEHIP_PORTABLE __ROSEHIP_FROM_SR(Self, fp6x32, bf16x32)                                                     \
                                                                                                                    \
    __ROSEHIP_GETTERS(x32)                                                                                          \
  };
__ROSEHIP_FP6X32(__hipext_ocp_fp6x32_e2m3, __AMD_OCP_E2M3)
__ROSEHIP_FP6X32(__hipext_ocp_fp6x32_e3m2, __AMD_OCP_E3M2)
#undef __ROSEHIP_FP6X32

struct __hipext_ocp_fp4x2_e2m1 {
  __amd_fp4x2_storage_t __x;
  static const __amd_fp4_interpretation_t __default_interpret = __AMD_OCP_E2M1;

  __ROSEHIP_PORTABLE __hipext_ocp_fp4x2_e2m1(float low, float high, __amd_scale_t scale)
      : __hipext_ocp_fp4x2_e2m1(__amd_floatx2_storage_t{low, high}, scale) {}
  __ROSEHIP_PORTABLE __ROSEHIP_FROM(__hipext_ocp_fp4x2_e2m1, fp4x2, floatx2)
  __ROSEHIP_PORTABLE __ROSEHIP_FROM(__hipext_ocp_fp4x2_e2m1, fp4x2, fp16x2)
  __ROSEHIP_PORTABLE __ROSEHIP_FROM(__hipext_ocp_fp4x2_e2m1, fp4x2, bf16x2)
  __ROSEHIP_PORTABLE __ROSEHIP_FROM_SR(__hipext_ocp_fp4x2_e2m1, fp4x2, floatx2)
  __ROSEHIP_PORTABLE __ROSEHIP_FROM_SR(__hipext_ocp_fp4x2_e2m1, fp4x2, fp16x2)
  __ROSEHIP_PORTABLE __ROSEHIP_FROM_SR(__hipext_ocp_fp4x2_e2m1, fp4x2, bf16x2)

  __ROSEHIP_GETTERS(x2)
};

#undef __ROSEHIP_GETTERS
#undef __ROSEHIP_GET
#undef __ROSEHIP_FROM_SR
#undef __ROSEHIP_FROM
