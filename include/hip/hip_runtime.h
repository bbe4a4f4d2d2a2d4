/* All of HIP: the host API and, under hipcc, the kernel language. Run-time compilation gets only the latter, and no
 * standard header. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H

#include <hip/hip_common.h>

#include <hip/api/platform.h>

#include <hip/amd_detail/amd_hip_runtime.h>
#include <hip/hip_vector_types.h>
#include <hip/library_types.h>

#ifndef __HIPCC_RTC__
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#endif

#endif
