/* All of HIP: the host API and, under hipcc, the kernel language. Run-time compilation gets only the latter, and no
 * standard header. */
#pragma once

#include <hip/hip_common.h>
#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>

#ifdef __HIPCC_RTC__
#include <hip/api/dim3.h>
#else
/* Programs rely on getting these, as they do from AMD's header. */
#include <assert.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <thread>
#include <tuple>
#else
#include <math.h>
#endif
#endif

#ifdef __HIP__

#include <hip/kernel/atomics.h>
#include <hip/kernel/coordinates.h>
#ifdef __HIP_DEVICE_COMPILE__
#include <hip/kernel/features.h>
#endif
#include <hip/kernel/host_bfloat.h>
#include <hip/kernel/integer.h>
#include <hip/kernel/libc.h>
#include <hip/kernel/ockl.h>
#include <hip/kernel/rounding.h>
#include <hip/kernel/synchronization.h>
#include <hip/kernel/textures.h>
#include <hip/kernel/warp.h>
#include <hip/kernel/warp_reductions.h>
#include <hip/kernel/warp_sync.h>

#ifndef __HIPCC_RTC__
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long long ullong;
#endif

#define __ROSEHIP_MOST_THREADS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define __ROSEHIP_MOST_THREADS_LEAST_WAVES(threads, waves) \
  __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(waves)))
#define __ROSEHIP_THIRD(first, second, third, ...) third
#define __launch_bounds__(...) \
  __ROSEHIP_THIRD(__VA_ARGS__, __ROSEHIP_MOST_THREADS_LEAST_WAVES, __ROSEHIP_MOST_THREADS, )(__VA_ARGS__)

#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#define CUDA_SUCCESS hipSuccess

#ifndef __HIPCC_RTC__
#define HIP_SYMBOL(variable) variable
#define HIP_KERNEL_NAME(...) __VA_ARGS__

/* The inner macro lets one argument expand into several. */
#define __ROSEHIP_LAUNCH(kernel, grid, block, shared_bytes, stream, ...) \
  do {                                                                   \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);  \
  } while (0)
#define hipLaunchKernelGGL(kernel, ...) __ROSEHIP_LAUNCH((kernel), __VA_ARGS__)
#endif

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

#endif
