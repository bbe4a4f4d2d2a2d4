/* Fused multiply-add, and the math functions, which go through floats. A part of sixteen_bit_functions.h. */

__ROSEHIP_KERNELS __ROSEHIP_ONE __hfma(__ROSEHIP_ONE a, __ROSEHIP_ONE b, __ROSEHIP_ONE c) {
  return __ROSEHIP_ROUNDED(__builtin_elementwise_fma(__ROSEHIP_VALUE(a), __ROSEHIP_VALUE(b), __ROSEHIP_VALUE(c)));
}
__ROSEHIP_KERNELS __ROSEHIP_TWO __hfma2(__ROSEHIP_TWO a, __ROSEHIP_TWO b, __ROSEHIP_TWO c) {
  return __builtin_elementwise_fma(__ROSEHIP_LANES(a), __ROSEHIP_LANES(b), __ROSEHIP_LANES(c));
}

#define __ROSEHIP_MATH(name, in_single)                                                              \
  __ROSEHIP_KERNELS __ROSEHIP_ONE h##name(__ROSEHIP_ONE x) {                                         \
    return __ROSEHIP_ROUNDED(in_single(__ROSEHIP_FLOAT(x)));                                         \
  }                                                                                                  \
  __ROSEHIP_KERNELS __ROSEHIP_TWO h2##name(__ROSEHIP_TWO v) { return {h##name(v.x), h##name(v.y)}; }
__ROSEHIP_MATH(ceil, __builtin_ceilf)
__ROSEHIP_MATH(cos, __builtin_cosf)
__ROSEHIP_MATH(exp, __builtin_expf)
__ROSEHIP_MATH(exp10, __builtin_exp10f)
__ROSEHIP_MATH(exp2, __builtin_exp2f)
__ROSEHIP_MATH(floor, __builtin_floorf)
__ROSEHIP_MATH(log, __builtin_logf)
__ROSEHIP_MATH(log10, __builtin_log10f)
__ROSEHIP_MATH(log2, __builtin_log2f)
__ROSEHIP_MATH(rcp, 1.0f /)
__ROSEHIP_MATH(rint, __builtin_rintf)
#ifdef __HIP__
__ROSEHIP_MATH(rsqrt, __ocml_rsqrt_f32)
#else
__ROSEHIP_MATH(rsqrt, 1.0f / __builtin_sqrtf)
#endif
__ROSEHIP_MATH(sin, __builtin_sinf)
__ROSEHIP_MATH(sqrt, __builtin_sqrtf)
__ROSEHIP_MATH(trunc, __builtin_truncf)
#undef __ROSEHIP_MATH
