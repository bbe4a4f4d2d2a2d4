/* Floats of six bits, alone and in twos and fours. Each has a byte to itself. */
#pragma once

#include <hip/kernel/narrow_floats.h>

enum __hip_fp6_interpretation_t { __HIP_E3M2, __HIP_E2M3 };

typedef unsigned char __hip_fp6_storage_t;
typedef unsigned short __hip_fp6x2_storage_t;
typedef unsigned __hip_fp6x4_storage_t;

namespace __rosehip {
__ROSEHIP_ANYWHERE narrow_format format_of(__hip_fp6_interpretation_t kind) { return {6, kind == __HIP_E2M3 ? 3 : 2}; }
}  // namespace __rosehip

__ROSEHIP_NARROW_CONVERSIONS(fp6)
__ROSEHIP_NARROW_TYPES(6, e3m2, 2)
__ROSEHIP_NARROW_TYPES(6, e2m3, 3)
