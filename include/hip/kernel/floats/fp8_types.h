/* The types of one, two and four floats of eight bits. A part of hip_fp8.h. */
#pragma once

#include <hip/kernel/floats/fp8_conversions.h>

/* `where` is the qualifier of a type's members. */
#define __ROSEHIP_FP8_DATA(where, Self, Storage, kind, fraction_bits)         \
  Storage __x;                                                                \
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE; \
  static constexpr __hip_fp8_interpretation_t __default_interpret = kind;     \
  static constexpr unsigned __we = 7 - fraction_bits, __wm = fraction_bits;   \
  where Self() = default;

#define __ROSEHIP_FORMAT __rosehip::byte_format(__default_interpret)
#define __ROSEHIP_SATURATED(function, x) function(x, __HIP_SATFINITE, __default_interpret)
#define __ROSEHIP_FROM(where, Self, Number)                                                         \
  where Self(Number x) : __x(__ROSEHIP_SATURATED(__hip_cvt_float_to_fp8, static_cast<float>(x))) {}
#define __ROSEHIP_TO(where, Integer)                                                      \
  where operator Integer() const { return __ROSEHIP_FORMAT.integer_value<Integer>(__x); }

/* As in AMD's header, there is no constructor from `long long`. */
#define __ROSEHIP_FP8(where, where_from_short, Self, ...)                                     \
  struct Self {                                                                               \
    __ROSEHIP_FP8_DATA(where, Self, __hip_fp8_storage_t, __VA_ARGS__)                         \
    __ROSEHIP_FROM(where_from_short, Self, short)                                             \
    __ROSEHIP_FROM(where, Self, unsigned short)                                               \
    __ROSEHIP_FROM(where, Self, int)                                                          \
    __ROSEHIP_FROM(where, Self, unsigned)                                                     \
    __ROSEHIP_FROM(where, Self, long)                                                         \
    __ROSEHIP_FROM(where, Self, unsigned long)                                                \
    __ROSEHIP_FROM(where, Self, float)                                                        \
    __ROSEHIP_FROM(where, Self, __hip_bfloat16)                                               \
    where Self(__half x) : __x(__ROSEHIP_SATURATED(__hip_cvt_halfraw_to_fp8, x)) {}           \
    where Self(double x) : __x(__ROSEHIP_SATURATED(__hip_cvt_double_to_fp8, x)) {}            \
    where operator __half() const { return __ROSEHIP_FORMAT.half_value(__x); }                \
    where operator __hip_bfloat16() const { return __ROSEHIP_FORMAT.value(__x); }             \
    where operator float() const { return __ROSEHIP_FORMAT.value(__x); }                      \
    where operator double() const { return __ROSEHIP_FORMAT.double_value(__x); }              \
    where operator bool() const { return (__x & 0x7f) != 0 || __ROSEHIP_FORMAT.is_nan(__x); } \
    __ROSEHIP_TO(where, char)                                                                 \
    __ROSEHIP_TO(where, signed char)                                                          \
    __ROSEHIP_TO(where, unsigned char)                                                        \
    __ROSEHIP_TO(where, short)                                                                \
    __ROSEHIP_TO(where, unsigned short)                                                       \
    __ROSEHIP_TO(where, int)                                                                  \
    __ROSEHIP_TO(where, unsigned)                                                             \
    __ROSEHIP_TO(where, long)                                                                 \
    __ROSEHIP_TO(where, unsigned long)                                                        \
    __ROSEHIP_TO(where, long long)                                                            \
    __ROSEHIP_TO(where, unsigned long long)                                                   \
  };

/* AMD's vectors keep an infinity only where an instruction converts them. */
#if HIP_FP8_CVT_FAST_PATH
#define __ROSEHIP_ELEMENT(index) __ROSEHIP_FORMAT.value(__x >> 8 * index & 0xff)
#else
#define __ROSEHIP_ELEMENT(index) __ROSEHIP_FORMAT.finite_value(__x >> 8 * index & 0xff)
#endif

#define __ROSEHIP_FP8X2(where, Self, ...)                                                            \
  struct Self {                                                                                      \
    __ROSEHIP_FP8_DATA(where, Self, __hip_fp8x2_storage_t, __VA_ARGS__)                              \
    where Self(float2 v) : __x(__ROSEHIP_SATURATED(__hip_cvt_float2_to_fp8x2, v)) {}                 \
    where Self(double2 v) : __x(__ROSEHIP_SATURATED(__hip_cvt_double2_to_fp8x2, v)) {}               \
    where Self(__half2 v) : __x(__ROSEHIP_SATURATED(__hip_cvt_halfraw2_to_fp8x2, v)) {}              \
    where Self(__hip_bfloat162 v) : __x(__ROSEHIP_SATURATED(__hip_cvt_bfloat16raw2_to_fp8x2, v)) {}  \
    where operator __half2() const { return __hip_cvt_fp8x2_to_halfraw2(__x, __default_interpret); } \
    where operator float2() const { return float2(__ROSEHIP_ELEMENT(0), __ROSEHIP_ELEMENT(1)); }     \
  };

/* Of two pairs, AMD's constructors put the first in the high bytes. */
#define __ROSEHIP_JOINED(Pair, low, high) __x(Pair(low).__x | static_cast<unsigned>(Pair(high).__x) << 16)
#define __ROSEHIP_EACH(One, v)                                                                           \
  __x(One(v.x).__x | One(v.y).__x << 8 | One(v.z).__x << 16 | static_cast<unsigned>(One(v.w).__x) << 24)
#define __ROSEHIP_FP8X4(where, Self, One, Pair, ...)                                                         \
  struct Self {                                                                                              \
    __ROSEHIP_FP8_DATA(where, Self, __hip_fp8x4_storage_t, __VA_ARGS__)                                      \
    where Self(float4 v) : __ROSEHIP_EACH(One, v) {}                                                         \
    where Self(double4 v) : __ROSEHIP_EACH(One, v) {}                                                        \
    where Self(__half2 first, __half2 second) : __ROSEHIP_JOINED(Pair, second, first) {}                     \
    where Self(__hip_bfloat162 first, __hip_bfloat162 second) : __ROSEHIP_JOINED(Pair, second, first) {}     \
    where operator float4() const {                                                                          \
      return float4(__ROSEHIP_ELEMENT(0), __ROSEHIP_ELEMENT(1), __ROSEHIP_ELEMENT(2), __ROSEHIP_ELEMENT(3)); \
    }                                                                                                        \
  };

#define __ROSEHIP_FP8_TYPES(where, where_from_short, name, ...)                                 \
  __ROSEHIP_FP8(where, where_from_short, __hip_fp8_##name, __VA_ARGS__)                         \
  __ROSEHIP_FP8X2(where, __hip_fp8x2_##name, __VA_ARGS__)                                       \
  __ROSEHIP_FP8X4(where, __hip_fp8x4_##name, __hip_fp8_##name, __hip_fp8x2_##name, __VA_ARGS__)

/* The kind that the architecture lacks is left to the host, and so is absent from run-time compilation. */
#if HIP_FP8_TYPE_OCP
__ROSEHIP_FP8_TYPES(__ROSEHIP_PORTABLE, __ROSEHIP_PORTABLE, e4m3, __HIP_E4M3, 3)
__ROSEHIP_FP8_TYPES(__ROSEHIP_PORTABLE, __ROSEHIP_PORTABLE, e5m2, __HIP_E5M2, 2)
#elif !defined(__HIPCC_RTC__)
/* AMD's header overlooks one constructor. */
__ROSEHIP_FP8_TYPES(__host__, __ROSEHIP_PORTABLE, e4m3, __HIP_E4M3, 3)
__ROSEHIP_FP8_TYPES(__host__, __host__, e5m2, __HIP_E5M2, 2)
#endif

#if HIP_FP8_TYPE_FNUZ
__ROSEHIP_FP8_TYPES(__ROSEHIP_PORTABLE, __ROSEHIP_PORTABLE, e4m3_fnuz, __HIP_E4M3_FNUZ, 3)
__ROSEHIP_FP8_TYPES(__ROSEHIP_PORTABLE, __ROSEHIP_PORTABLE, e5m2_fnuz, __HIP_E5M2_FNUZ, 2)
#elif !defined(__HIPCC_RTC__)
__ROSEHIP_FP8_TYPES(__host__, __host__, e4m3_fnuz, __HIP_E4M3_FNUZ, 3)
__ROSEHIP_FP8_TYPES(__host__, __host__, e5m2_fnuz, __HIP_E5M2_FNUZ, 2)
#endif

#undef __ROSEHIP_FP8_TYPES
#undef __ROSEHIP_FP8X4
#undef __ROSEHIP_EACH
#undef __ROSEHIP_JOINED
#undef __ROSEHIP_FP8X2
#undef __ROSEHIP_ELEMENT
#undef __ROSEHIP_FP8
#undef __ROSEHIP_TO
#undef __ROSEHIP_FROM
#undef __ROSEHIP_SATURATED
#undef __ROSEHIP_FORMAT
#undef __ROSEHIP_FP8_DATA
