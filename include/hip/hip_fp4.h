/* Floats of four bits, alone and in twos and fours. A byte holds two. */
#ifndef HIP_INCLUDE_HIP_HIP_FP4_H
#define HIP_INCLUDE_HIP_HIP_FP4_H

#define __ROSEHIP_HAS_INCLUDED_FP4
#ifdef __ROSEHIP_HAS_INCLUDED_FP6
#error "ROCm 7.2 refuses hip_fp4.h and hip_fp6.h in one source. Use them in separate ones, or use hip_ext_ocp.h."
#endif

#include <hip/kernel/floats/narrow.h>

enum __hip_fp4_interpretation_t { __HIP_E2M1 };

typedef unsigned char __hip_fp4_storage_t;
typedef unsigned char __hip_fp4x2_storage_t;
typedef unsigned short __hip_fp4x4_storage_t;

namespace __rosehip {
namespace fp4 {

__ROSEHIP_PORTABLE ocp::format format_of(__hip_fp4_interpretation_t) { return {4, 1}; }

template <class From> __ROSEHIP_PORTABLE unsigned encode(ocp::format to, From x) { return narrowed(to, as_float(x)); }

/* On gfx950, AMD's header gives the instruction a scale of 0 in place of 1, which leaves only the sign. */
__ROSEHIP_PORTABLE _Float16 to_half(ocp::format from, unsigned bits) {
  return ocp::native::decode<_Float16>(from, bits, __ROSEHIP_HAS_SCALING_INSTRUCTIONS ? -127 : 0);
}

/* AMD's operators use the instructions only if hip_ext_ocp.h came first. */
template <class Real> __ROSEHIP_PORTABLE Real decode(ocp::format from, unsigned bits) {
#ifdef HIP_ENABLE_GFX950_OCP_BUILTINS
  return ocp::native::decode<Real>(from, bits, 0);
#else
  return ocp::software::decode<Real>(from, bits, 0);
#endif
}

}  // namespace fp4
}  // namespace __rosehip

__ROSEHIP_NARROW_CONVERSIONS(fp4)

struct __hip_fp4_e2m1 {
  __hip_fp4_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp4_e2m1() = default;
#ifndef __HIP_NO_FP4_CONVERSIONS__
  __ROSEHIP_NARROW_CONSTRUCTORS(__hip_fp4_e2m1, fp4, __HIP_E2M1)
#endif
#ifndef __HIP_NO_FP4_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_OPERATORS(fp4, __HIP_E2M1)
#endif
};

struct __hip_fp4x2_e2m1 {
  __hip_fp4x2_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp4x2_e2m1() = default;
#ifndef __HIP_NO_FP4_CONVERSIONS__
  __ROSEHIP_NARROW_X2_CONSTRUCTORS(__hip_fp4x2_e2m1, fp4, __HIP_E2M1)
#endif
#ifndef __HIP_NO_FP4_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_X2_OPERATORS(fp4, __HIP_E2M1)
#endif
};

struct __hip_fp4x4_e2m1 {
  __hip_fp4x4_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp4x4_e2m1() = default;
#ifndef __HIP_NO_FP4_CONVERSIONS__
  __ROSEHIP_NARROW_X4_CONSTRUCTORS(__hip_fp4x4_e2m1, __hip_fp4x2_e2m1, low, high)
#endif
#ifndef __HIP_NO_FP4_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_X4_OPERATORS(fp4, __HIP_E2M1)
#endif
};

#endif
