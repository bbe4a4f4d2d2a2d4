/* Casts with a stated rounding: to nearest even (rn), towards zero (rz), up (ru) or down (rd). The directed forms are
 * library code, out of reach of the program's -ffast-math. clang's own header has the arithmetic, in the directed forms
 * only under OCML_BASIC_ROUNDED_OPERATIONS. */
#pragma once

#include <hip/amd_detail/device_library_decls.h>

#define __ROSEHIP_REINTERPRET(To, name, From) \
  __ROSEHIP_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
__ROSEHIP_REINTERPRET(int, __float_as_int, float)
__ROSEHIP_REINTERPRET(unsigned, __float_as_uint, float)
__ROSEHIP_REINTERPRET(float, __int_as_float, int)
__ROSEHIP_REINTERPRET(float, __uint_as_float, unsigned)
__ROSEHIP_REINTERPRET(long long, __double_as_longlong, double)
__ROSEHIP_REINTERPRET(double, __longlong_as_double, long long)
#undef __ROSEHIP_REINTERPRET

__ROSEHIP_DEVICE int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
__ROSEHIP_DEVICE int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
__ROSEHIP_DEVICE double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}

/* To an integer: what is out of range saturates, and NaN gives 0. */
#define __ROSEHIP_TO_INTEGER(To, name, From, intrinsic)                                            \
  __attribute__((device, const)) To __rosehip##name(From) __asm__(intrinsic);                      \
  __ROSEHIP_DEVICE To name##_rz(From x) { return __rosehip##name(x); }                             \
  __ROSEHIP_DEVICE To name##_rn(From x) { return __rosehip##name(__builtin_elementwise_rint(x)); } \
  __ROSEHIP_DEVICE To name##_ru(From x) { return __rosehip##name(__builtin_elementwise_ceil(x)); } \
  __ROSEHIP_DEVICE To name##_rd(From x) { return __rosehip##name(__builtin_elementwise_floor(x)); }
#define __ROSEHIP_TO_INTEGERS(From, type)                                            \
  __ROSEHIP_TO_INTEGER(int, __##From##2int, From, "llvm.fptosi.sat.i32." type)       \
  __ROSEHIP_TO_INTEGER(unsigned, __##From##2uint, From, "llvm.fptoui.sat.i32." type) \
  __ROSEHIP_TO_INTEGER(long long, __##From##2ll, From, "llvm.fptosi.sat.i64." type)  \
  __ROSEHIP_TO_INTEGER(unsigned long long, __##From##2ull, From, "llvm.fptoui.sat.i64." type)
__ROSEHIP_TO_INTEGERS(float, "f32")
__ROSEHIP_TO_INTEGERS(double, "f64")
#undef __ROSEHIP_TO_INTEGERS
#undef __ROSEHIP_TO_INTEGER

#define __ROSEHIP_TO_REAL(To, name, From, types)                             \
  __ROSEHIP_DEVICE To name##_rn(From x) { return static_cast<To>(x); }       \
  __ROSEHIP_DEVICE To name##_rz(From x) { return __ocml_cvtrtz_##types(x); } \
  __ROSEHIP_DEVICE To name##_ru(From x) { return __ocml_cvtrtp_##types(x); } \
  __ROSEHIP_DEVICE To name##_rd(From x) { return __ocml_cvtrtn_##types(x); }
__ROSEHIP_TO_REAL(float, __double2float, double, f32_f64)
__ROSEHIP_TO_REAL(float, __int2float, int, f32_s32)
__ROSEHIP_TO_REAL(float, __uint2float, unsigned, f32_u32)
__ROSEHIP_TO_REAL(float, __ll2float, long long, f32_s64)
__ROSEHIP_TO_REAL(float, __ull2float, unsigned long long, f32_u64)
__ROSEHIP_TO_REAL(double, __ll2double, long long, f64_s64)
__ROSEHIP_TO_REAL(double, __ull2double, unsigned long long, f64_u64)
#undef __ROSEHIP_TO_REAL

__ROSEHIP_DEVICE double __int2double_rn(int x) { return x; }
__ROSEHIP_DEVICE double __uint2double_rn(unsigned x) { return x; }
