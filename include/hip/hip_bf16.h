/* The upper half of a float: __hip_bfloat16 and __hip_bfloat162. */
#pragma once

#include <hip/hip_vector_types.h>

typedef struct __hip_bfloat16_raw {
  unsigned short x;
} __hip_bfloat16_raw;

typedef struct __attribute__((aligned(4))) __hip_bfloat162_raw {
  unsigned short x, y;
} __hip_bfloat162_raw;

#ifdef __cplusplus

#include <hip/kernel/small_floats.h>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#define __ROSEHIP_ONE __hip_bfloat16
#define __ROSEHIP_TWO __hip_bfloat162
#define __ROSEHIP_ONE_RAW __hip_bfloat16_raw
#define __ROSEHIP_TWO_RAW __hip_bfloat162_raw
#define __ROSEHIP_FORMAT __rosehip::bfloat_format
#define __ROSEHIP_NAME(before, after) before##bfloat16##after
#define __ROSEHIP_PAIR_MEMBERS \
  __hip_bfloat16 x, y;         \
  __ROSEHIP_ANYWHERE operator float2() const { return float2(x, y); }
#define __ROSEHIP_CONVERSIONS 1
#define __ROSEHIP_OPERATORS 1

#include <hip/kernel/sixteen_bit_types.h>

__ROSEHIP_ANYWHERE __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 x) { return {x, x}; }

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)

#endif
