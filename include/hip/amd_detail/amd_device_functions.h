/* The intrinsics of the kernel language, and its share of the C library. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_DEVICE_FUNCTIONS_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_DEVICE_FUNCTIONS_H

#include <hip/amd_detail/amd_hip_common.h>
#include <hip/hip_vector_types.h>

#ifndef __HIPCC_RTC__
#include <hip/hip_runtime_api.h>
#include <stddef.h>
#endif

#include <hip/amd_detail/device_library_decls.h>
#include <hip/amd_detail/hip_assert.h>
#include <hip/amd_detail/math_fwd.h>
#include <hip/kernel/dynamic_shared.h>
#include <hip/kernel/hardware_id.h>
#include <hip/kernel/integer.h>
#include <hip/kernel/libc.h>
#include <hip/kernel/rounding.h>
#include <hip/kernel/synchronization.h>

#include <hip/amd_detail/amd_warp_functions.h>
#include <hip/amd_detail/amd_warp_sync_functions.h>

#endif
