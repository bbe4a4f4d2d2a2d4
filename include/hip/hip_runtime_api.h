/* The host API, for C and C++ and for any compiler. */
#pragma once

#include <hip/driver_types.h>
#include <hip/hip_common.h>
#include <hip/hip_version.h>
#include <hip/texture_types.h>
#include <limits.h>
#include <string.h>

#define HIP_DEPRECATED(message) __attribute__((deprecated(message)))
#define HIP_DEPRECATED_MSG "HIP has deprecated this"

#ifdef __cplusplus
#define __ROSEHIP_DEFAULT(value) = value
extern "C" {
#else
#define __ROSEHIP_DEFAULT(value)
#endif

#pragma GCC visibility push(default)
#include <hip/api/functions.h>
#include <hip/api/graph_functions.h>
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM) || defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#include <hip/api/per_thread_names.h>
#endif

#ifdef __cplusplus
#include <hip/api/overloads.h>
#endif

#define HIP_SYMBOL(variable) variable
#define HIP_KERNEL_NAME(...) __VA_ARGS__

#ifdef __HIP__
/* The inner macro lets one argument expand into several. */
#define __ROSEHIP_LAUNCH(kernel, grid, block, shared_bytes, stream, ...) \
  do {                                                                   \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);  \
  } while (0)
#define hipLaunchKernelGGL(kernel, ...) __ROSEHIP_LAUNCH((kernel), __VA_ARGS__)
#endif
