/* The kernel language. A host compiler gets only the library's identity and some standard headers. Programs rely on
 * the standard headers that AMD's bring, and fail on ROCm if they rely on any other, so these are exactly those. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_RUNTIME_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_RUNTIME_H

#include <hip/amd_detail/amd_hip_common.h>

#if defined(__HIPCC_RTC__)
#elif defined(__cplusplus)
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <tuple>
#else
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif
const char* amd_dbgapi_get_build_name(void);
const char* amd_dbgapi_get_git_hash(void);
size_t amd_dbgapi_get_build_id(void);
#ifdef __cplusplus
}
#endif

#ifdef __HIP__

#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#include <hip/amd_detail/amd_device_functions.h>
#include <hip/amd_detail/amd_hip_atomic.h>
#include <hip/amd_detail/amd_math_functions.h>
#include <hip/amd_detail/hip_ldg.h>
#include <hip/kernel/coordinates.h>
#include <hip/kernel/launch_bounds.h>
#include <hip/kernel/textures.h>

#ifndef __HIPCC_RTC__
#include <hip/kernel/features.h>
#include <hip/kernel/host_bfloat.h>
#include <hip/kernel/launch.h>

#define CUDA_SUCCESS hipSuccess

extern int HIP_TRACE_API;

inline __attribute__((host)) void* __get_dynamicgroupbaseptr() { return nullptr; }
#endif

#endif

#endif
