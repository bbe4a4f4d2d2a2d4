/* Complex numbers, by the schoolbook formulas. Nothing guards against overflow in an intermediate result.
 *
 * The order of the terms decides which products are fused with a sum, and so the last bit of a result. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_COMPLEX_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_COMPLEX_H

#include <hip/amd_detail/amd_hip_vector_types.h>

#if !defined(__cplusplus)
#include <math.h>
#elif !defined(__HIPCC_RTC__)
#include <cmath>
#endif

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

#define __ROSEHIP_COMPLEX_FUNCTION static __ROSEHIP_VECTOR_FUNCTION

#define __ROSEHIP_COMPLEX(Complex, Real, f)                                                                            \
  __ROSEHIP_COMPLEX_FUNCTION Complex make_##Complex(Real real, Real imag) { return make_##Real##2(real, imag); }       \
  __ROSEHIP_COMPLEX_FUNCTION Real hipCreal##f(Complex z) { return z.x; }                                               \
  __ROSEHIP_COMPLEX_FUNCTION Real hipCimag##f(Complex z) { return z.y; }                                               \
  __ROSEHIP_COMPLEX_FUNCTION Real hipCsqabs##f(Complex z) { return z.x * z.x + z.y * z.y; }                            \
  __ROSEHIP_COMPLEX_FUNCTION Real hipCabs##f(Complex z) { return __builtin_sqrt##f(hipCsqabs##f(z)); }                 \
  __ROSEHIP_COMPLEX_FUNCTION Complex hipConj##f(Complex z) { return make_##Complex(z.x, -z.y); }                       \
  __ROSEHIP_COMPLEX_FUNCTION Complex hipCadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); } \
  __ROSEHIP_COMPLEX_FUNCTION Complex hipCsub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); } \
  __ROSEHIP_COMPLEX_FUNCTION Complex hipCmul##f(Complex a, Complex b) {                                                \
    return make_##Complex(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y);                                               \
  }                                                                                                                    \
  __ROSEHIP_COMPLEX_FUNCTION Complex hipCdiv##f(Complex a, Complex b) {                                                \
    const Real norm = hipCsqabs##f(b);                                                                                 \
    return make_##Complex((a.x * b.x + a.y * b.y) / norm, (a.y * b.x - a.x * b.y) / norm);                             \
  }                                                                                                                    \
  __ROSEHIP_COMPLEX_FUNCTION Complex hipCfma##f(Complex a, Complex b, Complex c) {                                     \
    const Complex partial = make_##Complex(a.x * b.x + c.x, b.x * a.y + c.y);                                          \
    return make_##Complex(-(a.y * b.y) + partial.x, a.x * b.y + partial.y);                                            \
  }
__ROSEHIP_COMPLEX(hipFloatComplex, float, f)
__ROSEHIP_COMPLEX(hipDoubleComplex, double, )

__ROSEHIP_COMPLEX_FUNCTION hipComplex make_hipComplex(float real, float imag) { return make_float2(real, imag); }
__ROSEHIP_COMPLEX_FUNCTION hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
  return make_double2(z.x, z.y);
}
__ROSEHIP_COMPLEX_FUNCTION hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
  return make_float2((float)z.x, (float)z.y);
}

#undef __ROSEHIP_COMPLEX
#undef __ROSEHIP_COMPLEX_FUNCTION

#endif
