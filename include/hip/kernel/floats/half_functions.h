/* The functions of __half and __half2 under hipcc. */
#pragma once

#include <hip/amd_detail/amd_device_functions.h>
#include <hip/amd_detail/hip_fp16_math_fwd.h>
#include <hip/kernel/floats/half_types.h>

#define __ROSEHIP_ONE __half
#define __ROSEHIP_TWO __half2
#define __ROSEHIP_NUMBER _Float16
#define __ROSEHIP_FORMAT __rosehip::half_format
#define __ROSEHIP_NAME(before, after) before##half##after
#include <hip/kernel/floats/sixteen_bit_functions.h>

__ROSEHIP_PORTABLE __half2 make_half2(__half low, __half high) { return {low, high}; }
__ROSEHIP_PORTABLE __half2 __half2half2(__half x) { return {x, x}; }
__ROSEHIP_PORTABLE __half __float2half_rn(float x) { return __float2half(x); }
__ROSEHIP_PORTABLE __half2 __floats2half2_rn(float low, float high) { return {__float2half(low), __float2half(high)}; }
__ROSEHIP_PORTABLE __half2 __float2half2_rn(float x) { return __half2half2(__float2half(x)); }

__ROSEHIP_DEVICE __half __float2half_rz(float x) { return __builtin_bit_cast(__half, __ocml_cvtrtz_f16_f32(x)); }
__ROSEHIP_DEVICE __half __float2half_ru(float x) { return __builtin_bit_cast(__half, __ocml_cvtrtp_f16_f32(x)); }
__ROSEHIP_DEVICE __half __float2half_rd(float x) { return __builtin_bit_cast(__half, __ocml_cvtrtn_f16_f32(x)); }
/* On the host, AMD's round to nearest whatever their names say. */
#ifndef __HIPCC_RTC__
inline __host__ __half __float2half_rz(float x) { return __float2half(x); }
inline __host__ __half __float2half_ru(float x) { return __float2half(x); }
inline __host__ __half __float2half_rd(float x) { return __float2half(x); }
#endif

/* AMD's conversions of integers ignore their modes too. They are casts: to nearest one way, and to zero the other. */
#define __ROSEHIP_TO_INTEGER(word, Integer, mode)                 \
  __ROSEHIP_DEVICE Integer __half2##word##_##mode(__half x) {     \
    return static_cast<Integer>(__builtin_bit_cast(_Float16, x)); \
  }
#define __ROSEHIP_FROM_INTEGER(word, Integer, mode)              \
  __ROSEHIP_DEVICE __half __##word##2half_##mode(Integer x) {    \
    return __builtin_bit_cast(__half, static_cast<_Float16>(x)); \
  }
#define __ROSEHIP_FOR_DIRECTED_MODES(define, ...)                         \
  define(__VA_ARGS__, rz) define(__VA_ARGS__, ru) define(__VA_ARGS__, rd)
#define __ROSEHIP_DIRECTED(...)                                     \
  __ROSEHIP_FOR_DIRECTED_MODES(__ROSEHIP_TO_INTEGER, __VA_ARGS__)   \
  __ROSEHIP_FOR_DIRECTED_MODES(__ROSEHIP_FROM_INTEGER, __VA_ARGS__)
#define __ROSEHIP_EVERY_MODE(...)                                                                               \
  __ROSEHIP_DIRECTED(__VA_ARGS__) __ROSEHIP_TO_INTEGER(__VA_ARGS__, rn) __ROSEHIP_FROM_INTEGER(__VA_ARGS__, rn)
__ROSEHIP_EVERY_MODE(short, short)
__ROSEHIP_EVERY_MODE(ushort, unsigned short)
__ROSEHIP_EVERY_MODE(uint, unsigned)
__ROSEHIP_EVERY_MODE(ll, long long)
__ROSEHIP_EVERY_MODE(ull, unsigned long long)
/* The host has `__int2half_rn` too, so it is defined elsewhere. */
__ROSEHIP_DIRECTED(int, int)
__ROSEHIP_TO_INTEGER(int, int, rn)
#undef __ROSEHIP_EVERY_MODE
#undef __ROSEHIP_DIRECTED
#undef __ROSEHIP_FOR_DIRECTED_MODES
#undef __ROSEHIP_FROM_INTEGER
#undef __ROSEHIP_TO_INTEGER

#define __ROSEHIP_LOAD(name)                                                   \
  __ROSEHIP_DEVICE __half name(const __half* address) { return *address; }     \
  __ROSEHIP_PORTABLE __half2 name(const __half2* address) { return *address; }
__ROSEHIP_LOAD(__ldg)
__ROSEHIP_LOAD(__ldca)
__ROSEHIP_LOAD(__ldcg)
__ROSEHIP_LOAD(__ldcs)
#undef __ROSEHIP_LOAD

/* The `b` forms tell whether both halves pass. AMD's that end in u are the same as those that do not. */
#define __ROSEHIP_PAIRWISE(name)                                               \
  __ROSEHIP_PORTABLE __half2 __h##name##2(__half2 a, __half2 b) {              \
    return __rosehip::half_verdicts(__h##name(a.x, b.x), __h##name(a.y, b.y)); \
  }
#define __ROSEHIP_COMPARISONS(name)                                                                                  \
  __ROSEHIP_PAIRWISE(name)                                                                                           \
  __ROSEHIP_PAIRWISE(name##u)                                                                                        \
  __ROSEHIP_PORTABLE bool __hb##name##2(__half2 a, __half2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
  __ROSEHIP_PORTABLE bool __hb##name##u2(__half2 a, __half2 b) { return __hb##name##2(a, b); }
__ROSEHIP_COMPARISONS(eq)
__ROSEHIP_COMPARISONS(ne)
__ROSEHIP_COMPARISONS(lt)
__ROSEHIP_COMPARISONS(le)
__ROSEHIP_COMPARISONS(gt)
__ROSEHIP_COMPARISONS(ge)
#undef __ROSEHIP_COMPARISONS
#undef __ROSEHIP_PAIRWISE

__ROSEHIP_PORTABLE bool __hisinf(__half x) { return __half_as_ushort(__habs(x)) == __rosehip::half_format::infinity; }
__ROSEHIP_PORTABLE __half2 __hisnan2(__half2 v) { return __rosehip::half_verdicts(__hisnan(v.x), __hisnan(v.y)); }
/* AMD's gives -1 for an infinity. */
__ROSEHIP_DEVICE __half2 __hisinf2(__half2 v) {
  return __floats2half2_rn(__hisinf(v.x) ? -1.0f : 0.0f, __hisinf(v.y) ? -1.0f : 0.0f);
}

__ROSEHIP_PORTABLE __half __hmin(__half a, __half b) { return __rosehip::extreme(a, b, __hgt(a, b) ? b : a); }
__ROSEHIP_PORTABLE __half __hmin_nan(__half a, __half b) { return __hisnan(a) ? a : __hisnan(b) ? b : __hmin(a, b); }
__ROSEHIP_PORTABLE __half __hmax_nan(__half a, __half b) { return __hisnan(a) ? a : __hisnan(b) ? b : __hmax(a, b); }

__ROSEHIP_DEVICE __half __clamp_01(__half x) {
  const __half zero = __float2half(0), one = __float2half(1);
  return __hlt(x, zero) ? zero : __hgt(x, one) ? one : x;
}
/* As in AMD's header these are declared for the host too, where a call is refused for want of `__clamp_01`. */
#define __ROSEHIP_SATURATING(name)                                                            \
  __ROSEHIP_PORTABLE __half name##_sat(__half a, __half b) { return __clamp_01(name(a, b)); } \
  __ROSEHIP_PORTABLE __half2 name##2_sat(__half2 a, __half2 b) {                              \
    const __half2 result = name##2(a, b);                                                     \
    return {__clamp_01(result.x), __clamp_01(result.y)};                                      \
  }
__ROSEHIP_SATURATING(__hadd)
__ROSEHIP_SATURATING(__hsub)
__ROSEHIP_SATURATING(__hmul)
#undef __ROSEHIP_SATURATING
__ROSEHIP_DEVICE __half __hfma_sat(__half a, __half b, __half c) { return __clamp_01(__hfma(a, b, c)); }
__ROSEHIP_DEVICE __half2 __hfma2_sat(__half2 a, __half2 b, __half2 c) {
  const __half2 result = __hfma2(a, b, c);
  return {__clamp_01(result.x), __clamp_01(result.y)};
}

__ROSEHIP_DEVICE float amd_mixed_dot(__half2 a, __half2 b, float sum, bool saturate) {
  return __ockl_fdot2(a.data, b.data, sum, saturate);
}

#define __ROSEHIP_PAIR_SHUFFLE(name, Lane)                                             \
  __ROSEHIP_DEVICE __half2 name(__half2 v, Lane lane, int width = warpSize) {          \
    return __builtin_bit_cast(__half2, name(__builtin_bit_cast(int, v), lane, width)); \
  }
__ROSEHIP_PAIR_SHUFFLE(__shfl, int)
__ROSEHIP_PAIR_SHUFFLE(__shfl_up, unsigned)
__ROSEHIP_PAIR_SHUFFLE(__shfl_down, unsigned)
__ROSEHIP_PAIR_SHUFFLE(__shfl_xor, int)
#undef __ROSEHIP_PAIR_SHUFFLE

#if defined(HIP_ENABLE_EXTRA_WARP_SYNC_TYPES) && !defined(__HIP_NO_HALF_OPERATORS__)
#define __ROSEHIP_REDUCTION(name, combination)                                                 \
  __ROSEHIP_LIBRARY __half __ockl_wfred_##name##_f16(__half);                                  \
  template <class Mask> __ROSEHIP_DEVICE __half __reduce_##name##_sync(Mask mask, __half x) {  \
    return __reduce_op_sync(                                                                   \
        mask, x, [](__half a, __half b) __attribute__((nodebug)) { return combination; },      \
        [](__half mine) __attribute__((nodebug)) { return __ockl_wfred_##name##_f16(mine); }); \
  }
__ROSEHIP_REDUCTION(add, a + b)
__ROSEHIP_REDUCTION(min, b < a ? b : a)
__ROSEHIP_REDUCTION(max, a < b ? b : a)
#undef __ROSEHIP_REDUCTION
#endif
