/* ocml's functions of halves. */
#pragma once

#include <hip/kernel/qualifiers.h>

/* Other compilers lack the types. */
#ifdef __clang__

__ROSEHIP_PURE _Float16 __ocml_fmax_f16(_Float16, _Float16);
__ROSEHIP_PURE _Float16 __ocml_fmin_f16(_Float16, _Float16);
__ROSEHIP_PURE _Float16 __ocml_cvtrtn_f16_f32(float);
__ROSEHIP_PURE _Float16 __ocml_cvtrtp_f16_f32(float);
__ROSEHIP_PURE _Float16 __ocml_cvtrtz_f16_f32(float);

/* clang's own header declares the rest, unless -nogpuinc leaves it out. */
#ifndef __CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__

typedef _Float16 __2f16 __attribute__((ext_vector_type(2)));
typedef short __2i16 __attribute__((ext_vector_type(2)));

#define __ROSEHIP_UNARY(name)                            \
  __ROSEHIP_PURE _Float16 __ocml_##name##_f16(_Float16); \
  __ROSEHIP_PURE __2f16 __ocml_##name##_2f16(__2f16);
__ROSEHIP_UNARY(ceil)
__ROSEHIP_UNARY(cos)
__ROSEHIP_UNARY(exp)
__ROSEHIP_UNARY(exp10)
__ROSEHIP_UNARY(exp2)
__ROSEHIP_UNARY(fabs)
__ROSEHIP_UNARY(floor)
__ROSEHIP_UNARY(log)
__ROSEHIP_UNARY(log10)
__ROSEHIP_UNARY(log2)
__ROSEHIP_UNARY(rint)
__ROSEHIP_UNARY(rsqrt)
__ROSEHIP_UNARY(sin)
__ROSEHIP_UNARY(sqrt)
__ROSEHIP_UNARY(trunc)
#undef __ROSEHIP_UNARY

__ROSEHIP_PURE _Float16 __ocml_fma_f16(_Float16, _Float16, _Float16);
__ROSEHIP_PURE __2f16 __ocml_fma_2f16(__2f16, __2f16, __2f16);
__ROSEHIP_PURE int __ocml_isinf_f16(_Float16);
__ROSEHIP_PURE __2i16 __ocml_isinf_2f16(__2f16);
__ROSEHIP_PURE int __ocml_isnan_f16(_Float16);
__ROSEHIP_PURE __2i16 __ocml_isnan_2f16(__2f16);
__ROSEHIP_PURE _Float16 __ocml_pown_f16(_Float16, int);

#ifdef __HIP__
__ROSEHIP_PURE float __ockl_fdot2(__2f16 a, __2f16 b, float sum, bool saturate);
#endif

#endif
#endif
