/* What clang calls to round to `__bf16` on the host. AMD's hipcc links compiler-rt for these; libgcc 12 has none. */
#pragma once

#if defined(__clang__) && !defined(__HIP_DEVICE_COMPILE__)

#include <hip/kernel/floats/formats.h>

/* The result goes in the low bits of a float's register. Returning a `__bf16` could call these very functions. */
#define __ROSEHIP_TO_BFLOAT(name, Wide)                                                                  \
  extern "C" inline __attribute__((used, visibility("hidden"))) float name(Wide x) {                     \
    return __rosehip::bit_cast<float>(0u + __rosehip::bfloat_format::round(x, __rosehip::rounding::rn)); \
  }
__ROSEHIP_TO_BFLOAT(__truncsfbf2, float)
__ROSEHIP_TO_BFLOAT(__truncdfbf2, double)
#undef __ROSEHIP_TO_BFLOAT

#endif
