/* Short vectors, from char1 to double4. As on AMD, C gets them from hip_runtime_api.h and not from here. */
#ifndef HIP_INCLUDE_HIP_HIP_VECTOR_TYPES_H
#define HIP_INCLUDE_HIP_HIP_VECTOR_TYPES_H

#include <hip/hip_common.h>

#ifdef __cplusplus
#include <hip/amd_detail/amd_hip_vector_types.h>
#endif

#endif
