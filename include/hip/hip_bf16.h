/* The upper half of a float: __hip_bfloat16 and __hip_bfloat162. */
#ifndef HIP_INCLUDE_HIP_HIP_BF16_H
#define HIP_INCLUDE_HIP_HIP_BF16_H
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_

#include <hip/hip_common.h>

#include <hip/api/platform.h>

#if !defined(__clang__) || !defined(__cplusplus)
#error "hip_bf16.h needs clang and C++, as in ROCm 7.2. Build this file with hipcc."
#else

#include <hip/kernel/floats/bfloat_functions.h>

/* Programs rely on getting these, as they do from AMD's header. */
#ifndef __HIPCC_RTC__
#include <climits>
#include <cmath>
#endif

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x0000U)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16((unsigned short)0x0001U)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16((unsigned short)0x3F80U)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16((unsigned short)0x7F7FU)
#define HIPRT_INF_BF16 __ushort_as_bfloat16((unsigned short)0x7F80U)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16((unsigned short)0x7FFFU)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x8000U)

#endif

#endif
