/* IEEE half precision: __half and __half2. */
#pragma once

#include <hip/hip_vector_types.h>

struct __half_raw {
  union {
#ifdef __clang__
    _Float16 data;
#endif
    unsigned short x;
  };
};

#ifdef __clang__
typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));
#endif

struct __attribute__((aligned(4))) __half2_raw {
  __extension__ union {
    __extension__ struct {
      struct __half_raw x, y;
    };
#ifdef __clang__
    _Float16_2 data;
#endif
  };
};

#ifdef __cplusplus

#include <hip/kernel/small_floats.h>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#define __ROSEHIP_ONE __half
#define __ROSEHIP_TWO __half2
#define __ROSEHIP_ONE_RAW __half_raw
#define __ROSEHIP_TWO_RAW __half2_raw
#define __ROSEHIP_FORMAT __rosehip::half_format
#define __ROSEHIP_NAME(before, after) before##half##after

#ifdef __clang__
#define __ROSEHIP_PAIR_MEMBERS                                \
  union {                                                     \
    __extension__ struct {                                    \
      __half x, y;                                            \
    };                                                        \
    _Float16_2 data;                                          \
  };                                                          \
  __ROSEHIP_ANYWHERE __half2(_Float16_2 both) : data(both) {} \
  __ROSEHIP_ANYWHERE operator _Float16_2() const { return data; }
#else
#define __ROSEHIP_PAIR_MEMBERS __half x, y;
#endif

#ifdef __HIP_NO_HALF_CONVERSIONS__
#define __ROSEHIP_CONVERSIONS 0
#else
#define __ROSEHIP_CONVERSIONS 1
#endif
#ifdef __HIP_NO_HALF_OPERATORS__
#define __ROSEHIP_OPERATORS 0
#else
#define __ROSEHIP_OPERATORS 1
#endif

#include <hip/kernel/sixteen_bit_types.h>

#ifndef HIP_NO_HALF
using half = __half;
using half2 = __half2;
#endif

__ROSEHIP_ANYWHERE __half2 __half2half2(__half x) { return {x, x}; }

#ifdef __HIP__
__ROSEHIP_DEVICE __half __clamp_01(__half x) { return __rosehip::saturated(x); }
__ROSEHIP_DEVICE float amd_mixed_dot(__half2 a, __half2 b, float sum, bool saturate) {
  return __ockl_fdot2(__rosehip::bit_cast<_Float16_2>(a), __rosehip::bit_cast<_Float16_2>(b), sum, saturate);
}
#endif

#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)

#endif
