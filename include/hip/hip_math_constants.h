/* Mathematical constants. */
#ifndef HIP_MATH_CONSTANTS_H
#define HIP_MATH_CONSTANTS_H

#include <hip/hip_common.h>

#include <hip/amd_detail/amd_hip_math_constants.h>

#endif
