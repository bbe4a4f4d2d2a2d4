/* Floats of four bits, alone and in twos and fours. A byte holds two. */
#pragma once

#include <hip/kernel/narrow_floats.h>

enum __hip_fp4_interpretation_t { __HIP_E2M1 };

typedef unsigned char __hip_fp4_storage_t;
typedef unsigned char __hip_fp4x2_storage_t;
typedef unsigned short __hip_fp4x4_storage_t;

namespace __rosehip {
__ROSEHIP_ANYWHERE narrow_format format_of(__hip_fp4_interpretation_t) { return {4, 1}; }
}  // namespace __rosehip

__ROSEHIP_NARROW_CONVERSIONS(fp4)
__ROSEHIP_NARROW_TYPES(4, e2m1, 1)
