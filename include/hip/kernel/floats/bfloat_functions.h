/* The functions and operators of __hip_bfloat16 and __hip_bfloat162. */
#pragma once

#include <hip/amd_detail/amd_hip_common.h>
#include <hip/amd_detail/device_library_decls.h>
#include <hip/kernel/floats/bfloat_types.h>
#ifdef __HIP__
#include <hip/amd_detail/amd_warp_functions.h>
#include <hip/amd_detail/amd_warp_sync_functions.h>
#endif

#define __ROSEHIP_ONE __hip_bfloat16
#define __ROSEHIP_TWO __hip_bfloat162
#define __ROSEHIP_NUMBER __bf16
#define __ROSEHIP_FORMAT __rosehip::bfloat_format
#define __ROSEHIP_NAME(before, after) before##bfloat16##after
#include <hip/kernel/floats/sixteen_bit_functions.h>

__ROSEHIP_PORTABLE __hip_bfloat16 __double2bfloat16(double x) { return x; }
__ROSEHIP_PORTABLE __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 x) { return {x, x}; }

__ROSEHIP_PORTABLE __hip_bfloat16 __hmin(__hip_bfloat16 a, __hip_bfloat16 b) {
  return __rosehip::extreme(a, b, __hlt(a, b) ? a : b);
}
__ROSEHIP_PORTABLE __hip_bfloat162 __hmin2(__hip_bfloat162 a, __hip_bfloat162 b) {
  return {__hmin(a.x, b.x), __hmin(a.y, b.y)};
}
__ROSEHIP_PORTABLE __hip_bfloat162 __hmax2(__hip_bfloat162 a, __hip_bfloat162 b) {
  return {__hmax(a.x, b.x), __hmax(a.y, b.y)};
}

__ROSEHIP_PORTABLE int __hisinf(__hip_bfloat16 x) {
  return __bfloat16_as_ushort(__habs(x)) == __rosehip::bfloat_format::infinity;
}

#define __ROSEHIP_PAIRWISE(name)                                                     \
  __ROSEHIP_PORTABLE __hip_bfloat162 name##2(__hip_bfloat162 a, __hip_bfloat162 b) { \
    return __rosehip::bfloat16_verdicts(name(a.x, b.x), name(a.y, b.y));             \
  }
__ROSEHIP_PAIRWISE(__heq)
__ROSEHIP_PAIRWISE(__hne)
__ROSEHIP_PAIRWISE(__hlt)
__ROSEHIP_PAIRWISE(__hle)
__ROSEHIP_PAIRWISE(__hge)
#undef __ROSEHIP_PAIRWISE
/* In AMD's header the high half of these two is always 1. */
__ROSEHIP_PORTABLE __hip_bfloat162 __hgt2(__hip_bfloat162 a, __hip_bfloat162 b) {
  return __rosehip::bfloat16_verdicts(__hgt(a.x, b.x), true);
}
__ROSEHIP_PORTABLE __hip_bfloat162 __hisnan2(__hip_bfloat162 v) {
  return __rosehip::bfloat16_verdicts(__hisnan(v.x), true);
}

/* These tell whether both halves pass, but for AMD's `__hbneu2`, which is content with either. */
#define __ROSEHIP_JOINED(name, joint)                                           \
  __ROSEHIP_PORTABLE bool __hb##name##2(__hip_bfloat162 a, __hip_bfloat162 b) { \
    return __h##name(a.x, b.x) joint __h##name(a.y, b.y);                       \
  }
#define __ROSEHIP_BOTH(name) __ROSEHIP_JOINED(name, &&) __ROSEHIP_JOINED(name##u, &&)
__ROSEHIP_BOTH(eq)
__ROSEHIP_BOTH(lt)
__ROSEHIP_BOTH(le)
__ROSEHIP_BOTH(gt)
__ROSEHIP_BOTH(ge)
__ROSEHIP_JOINED(ne, &&)
__ROSEHIP_JOINED(neu, ||)
#undef __ROSEHIP_BOTH
#undef __ROSEHIP_JOINED

#define __ROSEHIP_ARITHMETIC(Type, op, function)                                                 \
  __ROSEHIP_PORTABLE Type operator op(const Type& a, const Type& b) { return function(a, b); }   \
  __ROSEHIP_PORTABLE Type& operator op##=(Type& a, const Type& b) { return a = function(a, b); }
#define __ROSEHIP_STEP(Type, op, step, one)                            \
  __ROSEHIP_PORTABLE Type& operator op(Type& a) { return a step one; } \
  __ROSEHIP_PORTABLE Type operator op(Type& a, int) {                  \
    const Type before = a;                                             \
    return op a, before;                                               \
  }
#define __ROSEHIP_OPERATORS(Type, suffix, divide, one)                           \
  __ROSEHIP_ARITHMETIC(Type, +, __hadd##suffix)                                  \
  __ROSEHIP_ARITHMETIC(Type, -, __hsub##suffix)                                  \
  __ROSEHIP_ARITHMETIC(Type, *, __hmul##suffix)                                  \
  __ROSEHIP_ARITHMETIC(Type, /, divide)                                          \
  __ROSEHIP_STEP(Type, ++, +=, one)                                              \
  __ROSEHIP_STEP(Type, --, -=, one)                                              \
  __ROSEHIP_PORTABLE Type operator+(const Type& a) { return a; }                 \
  __ROSEHIP_PORTABLE Type operator-(const Type& a) { return __hneg##suffix(a); }
__ROSEHIP_OPERATORS(__hip_bfloat16, , __hdiv, __float2bfloat16(1))
__ROSEHIP_OPERATORS(__hip_bfloat162, 2, __h2div, __bfloat162bfloat162(__float2bfloat16(1)))
#undef __ROSEHIP_OPERATORS
#undef __ROSEHIP_STEP
#undef __ROSEHIP_ARITHMETIC

#define __ROSEHIP_RELATION(op, name, pair_verdict)                                                                 \
  __ROSEHIP_PORTABLE bool operator op(const __hip_bfloat16& a, const __hip_bfloat16& b) { return name(a, b); }     \
  __ROSEHIP_PORTABLE bool operator op(const __hip_bfloat162& a, const __hip_bfloat162& b) { return pair_verdict; }
/* AMD's header orders pairs by the low half on the left against both halves on the right. */
#define __ROSEHIP_ORDER(op, name) __ROSEHIP_RELATION(op, name, name(a.x, b.x) && name(a.x, b.y))
__ROSEHIP_RELATION(==, __heq, __hbeq2(a, b))
__ROSEHIP_RELATION(!=, __hne, !__hbeq2(a, b))
__ROSEHIP_ORDER(<, __hlt)
__ROSEHIP_ORDER(<=, __hle)
__ROSEHIP_ORDER(>, __hgt)
__ROSEHIP_ORDER(>=, __hge)
#undef __ROSEHIP_ORDER
#undef __ROSEHIP_RELATION

/* A pair has only the shuffles that take a mask. Unlike those of other types, these take any mask that converts. */
#if defined(__HIP__) && !defined(HIP_DISABLE_WARP_SYNC_BUILTINS)
#define __ROSEHIP_SYNC_SHUFFLE(name, Lane)                                                                             \
  __ROSEHIP_DEVICE __hip_bfloat16 name(unsigned long long mask, __hip_bfloat16 x, Lane lane, int width = warpSize) {   \
    const int bits = __bfloat16_as_ushort(x);                                                                          \
    return __ushort_as_bfloat16(static_cast<unsigned short>(name(mask, bits, lane, width)));                           \
  }                                                                                                                    \
  __ROSEHIP_DEVICE __hip_bfloat162 name(unsigned long long mask, __hip_bfloat162 v, Lane lane, int width = warpSize) { \
    return __builtin_bit_cast(__bf16_2, name(mask, __builtin_bit_cast(int, v.__xy_bf162), lane, width));               \
  }
__ROSEHIP_SYNC_SHUFFLE(__shfl_sync, int)
__ROSEHIP_SYNC_SHUFFLE(__shfl_up_sync, unsigned)
__ROSEHIP_SYNC_SHUFFLE(__shfl_down_sync, unsigned)
__ROSEHIP_SYNC_SHUFFLE(__shfl_xor_sync, int)
#undef __ROSEHIP_SYNC_SHUFFLE
#endif
