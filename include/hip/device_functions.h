/* The intrinsics of the kernel language, without its coordinates, atomics or textures. */
#ifndef HIP_INCLUDE_HIP_DEVICE_FUNCTIONS_H
#define HIP_INCLUDE_HIP_DEVICE_FUNCTIONS_H

#include <hip/hip_common.h>

#include <hip/api/platform.h>

#ifdef __HIP__
#include <hip/amd_detail/amd_device_functions.h>
#else
#error "<hip/device_functions.h> is for HIP sources only, as it is on ROCm 7.2."
#endif

#endif
