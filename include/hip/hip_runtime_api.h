/* The host API, for C and C++ and for any compiler. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

/* Programs rely on getting these, as they do from AMD's header. */
#ifdef __cplusplus
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <utility>
#else
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#endif

#include <hip/amd_detail/host_defines.h>
#include <hip/api/platform.h>
#include <hip/hip_common.h>
#include <hip/hip_version.h>
#include <hip/linker_types.h>
#include <hip/surface_types.h>
#include <hip/texture_types.h>

#define HIP_DEPRECATED(message) __attribute__((deprecated(message)))
#define HIP_DEPRECATED_MSG "HIP has deprecated this, and a later ROCm may lack it"

/* A default argument, which C has no way to write. */
#ifdef __cplusplus
#define __dparm(value) = value
#else
#define __dparm(value)
#endif

#include <hip/api/base.h>
#include <hip/api/constants.h>
#include <hip/api/enums.h>
#include <hip/api/errors.h>
#include <hip/api/structs.h>

#include <hip/api/functions.h>
#include <hip/api/graph_functions.h>
#include <hip/api/makers.h>

/* ROCm 7.2 declares this function, and its library lacks it. So does ours. */
#ifdef __cplusplus
extern "C"
#endif
hipError_t hipExternalMemoryGetMappedMipmappedArray(
    hipMipmappedArray_t* mipmap, hipExternalMemory_t memory, const hipExternalMemoryMipmappedArrayDesc* description);

#ifdef __cplusplus
#include <hip/api/overloads.h>
#include <hip/api/texture_overloads.h>
#endif

/* This comes last, as in AMD's header, so a function that it renames loses its C++ overloads. */
#include <hip/amd_detail/amd_hip_runtime_pt_api.h>

#if defined(USE_PROF_API) && USE_PROF_API
#include <hip/amd_detail/hip_prof_str.h>
#endif

#endif
