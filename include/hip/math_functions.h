/* The kernel language. clang's own headers hold the math functions. */
#ifndef HIP_INCLUDE_HIP_MATH_FUNCTIONS_H
#define HIP_INCLUDE_HIP_MATH_FUNCTIONS_H

#include <hip/hip_common.h>

#include <hip/api/platform.h>

#include <hip/amd_detail/amd_math_functions.h>

#endif
