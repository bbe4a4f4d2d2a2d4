/* The qualifiers of the kernel language, which mean nothing to a host compiler. */

/* Without this name, rocThrust undefines __host__ and __device__. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#ifdef __cplusplus
#include <hip/api/hip_internal.h>
#endif

#ifndef GENERIC_GRID_LAUNCH
#define GENERIC_GRID_LAUNCH 1
#endif

#ifdef __HIP__

/* clang's own header defines these, unless -nogpuinc leaves it out. */
#ifndef __CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#endif
#define __forceinline__ inline __attribute__((always_inline))

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __forceinline__ inline

#endif

/* Marks the functions that need texture hardware. clang defines the condition for architectures that have none. */
#if defined(__HIP__) && defined(__HIP_NO_IMAGE_SUPPORT) && __HIP_NO_IMAGE_SUPPORT
#define __hip_img_chk__                                                                             \
  __attribute__((unavailable("this architecture has no textures or surfaces, on ROCm 7.2 or here; " \
                             "test __HIP_NO_IMAGE_SUPPORT, or build for another")))
#else
#define __hip_img_chk__
#endif

#endif
