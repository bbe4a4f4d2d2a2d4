/* Complex numbers, for C and C++. Nothing here guards against overflow in an intermediate result. */
#pragma once

#include <hip/hip_vector_types.h>

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

#ifdef __cplusplus
#define __ROSEHIP_COMPLEX_FUNCTION __ROSEHIP_ANYWHERE
#else
#define __ROSEHIP_COMPLEX_FUNCTION static __inline__
#endif

#define __ROSEHIP_COMPLEX(Complex, Real, f)                                                                            \
  __ROSEHIP_COMPLEX_FUNCTION Complex make_##Complex(Real real, Real imaginary) {                                       \
    return make_##Real##2(real, imaginary);                                                                            \
  }                                                                                                                    \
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
    const Complex scaled = hipCmul##f(a, hipConj##f(b));                                                               \
    return make_##Complex(scaled.x / hipCsqabs##f(b), scaled.y / hipCsqabs##f(b));                                     \
  }                                                                                                                    \
  __ROSEHIP_COMPLEX_FUNCTION Complex hipCfma##f(Complex a, Complex b, Complex c) {                                     \
    return make_##Complex(c.x + a.x * b.x - a.y * b.y, c.y + a.y * b.x + a.x * b.y);                                   \
  }
__ROSEHIP_COMPLEX(hipFloatComplex, float, f)
__ROSEHIP_COMPLEX(hipDoubleComplex, double, )

__ROSEHIP_COMPLEX_FUNCTION hipComplex make_hipComplex(float real, float imaginary) {
  return make_float2(real, imaginary);
}
__ROSEHIP_COMPLEX_FUNCTION hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
  return make_double2(z.x, z.y);
}
__ROSEHIP_COMPLEX_FUNCTION hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
  return make_float2((float)z.x, (float)z.y);
}

#undef __ROSEHIP_COMPLEX
#undef __ROSEHIP_COMPLEX_FUNCTION
