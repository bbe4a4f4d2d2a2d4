/* Short vectors, from char1 to double4. As on AMD, C gets them from hip_runtime_api.h and not from here. */
#pragma once

#include <hip/hip_common.h>

#ifdef __cplusplus
#include <hip/amd_detail/amd_hip_vector_types.h>
#endif
