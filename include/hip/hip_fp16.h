/* IEEE half precision: __half and __half2. A host compiler gets only the types, and conversions of floats. */
#ifndef HIP_INCLUDE_HIP_HIP_FP16_H
#define HIP_INCLUDE_HIP_HIP_FP16_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H

#include <hip/hip_common.h>

#include <hip/api/platform.h>

#include <hip/amd_detail/amd_hip_common.h>
#include <hip/amd_detail/amd_hip_vector_types.h>

/* Programs rely on getting these, as they do from AMD's header. */
#ifndef __HIPCC_RTC__
#include <assert.h>
#ifdef __cplusplus
#include <algorithm>
#include <type_traits>
#include <utility>
#endif
#endif

#ifdef __HIP__
#include <hip/kernel/floats/half_functions.h>
#else
#include <hip/amd_detail/hip_fp16_gcc.h>
#endif

#define HIPRT_ZERO_FP16 __ushort_as_half((unsigned short)0x0000U)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half((unsigned short)0x0001U)
#define HIPRT_ONE_FP16 __ushort_as_half((unsigned short)0x3C00U)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half((unsigned short)0x7BFFU)
#define HIPRT_INF_FP16 __ushort_as_half((unsigned short)0x7C00U)
#define HIPRT_NAN_FP16 __ushort_as_half((unsigned short)0x7FFFU)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half((unsigned short)0x8000U)

#endif
