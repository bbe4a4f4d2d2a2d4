/* The options of loading and linking code, which the runtime and hiprtc share. */
#ifndef HIP_INCLUDE_HIP_LINKER_TYPES_H
#define HIP_INCLUDE_HIP_LINKER_TYPES_H

#include <hip/api/linker_types.h>
#include <hip/api/platform.h>

#endif
