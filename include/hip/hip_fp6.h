/* Floats of six bits, alone and in twos and fours. Each has a byte to itself. */
#ifndef HIP_INCLUDE_HIP_HIP_FP6_H
#define HIP_INCLUDE_HIP_HIP_FP6_H

#define __ROSEHIP_HAS_INCLUDED_FP6
#ifdef __ROSEHIP_HAS_INCLUDED_FP4
#error "ROCm 7.2 refuses hip_fp4.h and hip_fp6.h in one source. Use them in separate ones, or use hip_ext_ocp.h."
#endif
#if defined(HIP_ENABLE_GFX950_OCP_BUILTINS) && HIP_ENABLE_GFX950_OCP_BUILTINS
#error "For gfx950, ROCm 7.2 refuses hip_fp6.h after hip_ext_ocp.h. Include hip_fp6.h first."
#endif

#include <hip/kernel/floats/narrow.h>

enum __hip_fp6_interpretation_t { __HIP_E3M2, __HIP_E2M3 };

typedef unsigned char __hip_fp6_storage_t;
typedef unsigned short __hip_fp6x2_storage_t;
typedef unsigned __hip_fp6x4_storage_t;

namespace __rosehip {
namespace fp6 {

__ROSEHIP_PORTABLE ocp::format format_of(__hip_fp6_interpretation_t kind) { return {6, kind == __HIP_E2M3 ? 3 : 2}; }

template <class From> __ROSEHIP_PORTABLE unsigned encode(ocp::format to, From x) { return narrowed(to, as_float(x)); }
#if __ROSEHIP_HAS_SCALING_INSTRUCTIONS
/* There AMD's header converts the bits of each number as if they were an integer, and leaves no gap between the two. */
__ROSEHIP_PORTABLE unsigned encode(ocp::format to, __hip_bfloat162_raw v) {
  return narrowed(to, static_cast<float>(v.x)) | narrowed(to, static_cast<float>(v.y)) << to.width;
}
#endif

__ROSEHIP_PORTABLE _Float16 to_half(ocp::format from, unsigned bits) {
  return ocp::native::decode<_Float16>(from, bits, 0);
}

template <class Real> __ROSEHIP_PORTABLE Real decode(ocp::format from, unsigned bits) {
  return ocp::software::decode<Real>(from, bits, 0);
}

}  // namespace fp6
}  // namespace __rosehip

__ROSEHIP_NARROW_CONVERSIONS(fp6)

struct __hip_fp6_e2m3 {
  __hip_fp6_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp6_e2m3() = default;
#ifndef __HIP_NO_FP6_CONVERSIONS__
  __ROSEHIP_NARROW_CONSTRUCTORS(__hip_fp6_e2m3, fp6, __HIP_E2M3)
#endif
#ifndef __HIP_NO_FP6_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_OPERATORS(fp6, __HIP_E2M3)
#endif
};

struct __hip_fp6x2_e2m3 {
  __hip_fp6x2_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp6x2_e2m3() = default;
#ifndef __HIP_NO_FP6_CONVERSIONS__
  __ROSEHIP_NARROW_X2_CONSTRUCTORS(__hip_fp6x2_e2m3, fp6, __HIP_E2M3)
#endif
#ifndef __HIP_NO_FP6_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_X2_OPERATORS(fp6, __HIP_E2M3)
#endif
};

struct __hip_fp6x4_e2m3 {
  __hip_fp6x4_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp6x4_e2m3() = default;
#ifndef __HIP_NO_FP6_CONVERSIONS__
  __ROSEHIP_NARROW_X4_CONSTRUCTORS(__hip_fp6x4_e2m3, __hip_fp6x2_e2m3, low, high)
#endif
#ifndef __HIP_NO_FP6_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_X4_OPERATORS(fp6, __HIP_E2M3)
#endif
};

struct __hip_fp6_e3m2 {
  __hip_fp6_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp6_e3m2() = default;
#ifndef __HIP_NO_FP6_CONVERSIONS__
  __ROSEHIP_NARROW_CONSTRUCTORS(__hip_fp6_e3m2, fp6, __HIP_E3M2)
#endif
#ifndef __HIP_NO_FP6_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_OPERATORS(fp6, __HIP_E3M2)
#endif
};

struct __hip_fp6x2_e3m2 {
  __hip_fp6x2_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp6x2_e3m2() = default;
#ifndef __HIP_NO_FP6_CONVERSIONS__
  __ROSEHIP_NARROW_X2_CONSTRUCTORS(__hip_fp6x2_e3m2, fp6, __HIP_E3M2)
#endif
#ifndef __HIP_NO_FP6_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_X2_OPERATORS(fp6, __HIP_E3M2)
#endif
};

struct __hip_fp6x4_e3m2 {
  __hip_fp6x4_storage_t __x;

  __ROSEHIP_PORTABLE __hip_fp6x4_e3m2() = default;
#ifndef __HIP_NO_FP6_CONVERSIONS__
  /* In AMD's header this type alone takes the high pair first. */
  __ROSEHIP_NARROW_X4_CONSTRUCTORS(__hip_fp6x4_e3m2, __hip_fp6x2_e3m2, high, low)
#endif
#ifndef __HIP_NO_FP6_CONVERSION_OPERATORS__
  __ROSEHIP_NARROW_X4_OPERATORS(fp6, __HIP_E3M2)
#endif
};

#endif
