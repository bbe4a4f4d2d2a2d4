// LLVM's and AMD's floating-point intrinsics. Most go to AMD's math library, ocml, which build.rs links with this one.
// An __ocml function that is defined here replaces AMD's.
#pragma once

#include "exponential.h"

#define SETTING extern "C" __attribute__((address_space(4))) const
SETTING bool __oclc_unsafe_math_opt = false;
SETTING bool __oclc_finite_only_opt = false;
SETTING bool __oclc_daz_opt = false;
// Set, it would make ocml correct a square root that is already right.
SETTING bool __oclc_correctly_rounded_sqrt32 = false;
// One with fused multiply-add.
SETTING i32 __oclc_ISA_version = 10300;

#define UNARY(name, Real)                        \
  EXPORT PURE Real __ocml_##name##_##Real(Real); \
  LOWER(#name "." #Real, Real, Real x) { return __ocml_##name##_##Real(x); }
#define UNARY_HALF(name, in_single) \
  LOWER(#name ".f16", f16, f16 x) { return in_single(x); }
#define UNARY_OF_OCML(name) \
  UNARY(name, f32)          \
  UNARY(name, f64)          \
  UNARY_HALF(name, __ocml_##name##_f32)
#define UNARY_OF_OURS(name)                                 \
  EXPORT f32 __ocml_##name##_f32(f32 x) { return name(x); } \
  UNARY(name, f64)                                          \
  UNARY_HALF(name, name)
UNARY_OF_OCML(tan)
UNARY_OF_OCML(asin)
UNARY_OF_OCML(acos)
UNARY_OF_OCML(atan)
UNARY_OF_OCML(sinh)
UNARY_OF_OCML(cosh)
UNARY_OF_OCML(tanh)
UNARY_OF_OURS(exp)
UNARY_OF_OURS(exp2)
UNARY_OF_OURS(exp10)
UNARY_OF_OURS(log)
UNARY_OF_OURS(log2)
UNARY_OF_OURS(log10)

#define BINARY_IN(intrinsic, name, Real, Second)         \
  EXPORT PURE Real __ocml_##name##_##Real(Real, Second); \
  LOWER(intrinsic, Real, Real x, Second y) { return __ocml_##name##_##Real(x, y); }
#define BINARY(intrinsic, name)               \
  BINARY_IN(intrinsic ".f32", name, f32, f32) \
  BINARY_IN(intrinsic ".f64", name, f64, f64) \
  LOWER(intrinsic ".f16", f16, f16 x, f16 y) { return __ocml_##name##_f32(x, y); }
BINARY("atan2", atan2)
BINARY("pow", pow)
BINARY("frem", fmod)
BINARY_IN("powi.f32.i32", pown, f32, i32)
BINARY_IN("powi.f64.i32", pown, f64, i32)

// AMD's GPUs convert to 32 bits, which saturates, and keep the low ones. Only `unsigned short` starts as unsigned.
template <class Integer, class Real> static Integer saturate(Real x);
#define LOWER_NARROW_CASTS(Real)                                       \
  LOWER("fptosi.i8." #Real, u8, Real x) { return saturate<i32>(x); }   \
  LOWER("fptoui.i8." #Real, u8, Real x) { return saturate<i32>(x); }   \
  LOWER("fptosi.i16." #Real, u16, Real x) { return saturate<i32>(x); } \
  LOWER("fptoui.i16." #Real, u16, Real x) { return saturate<u32>(x); }
LOWER_NARROW_CASTS(f32)
LOWER_NARROW_CASTS(f64)
LOWER("fptosi.i32.f16", i32, f16 x) { return saturate<i32, f32>(x); }
LOWER("fptoui.i32.f16", u32, f16 x) { return saturate<u32, f32>(x); }

// Most calls of pow have a small constant exponent, and then nothing else is left of them.
#define LOWER_SMALL_POWERS(Real)                                                                        \
  LOWER("__ocml_pow_" #Real, Real, Real x, Real y) { return y == 2 ? x * x : __ocml_pow_##Real(x, y); } \
  LOWER("__ocml_pown_" #Real, Real, Real x, i32 n) {                                                    \
    return n == 2 ? x * x : n == 3 ? x * x * x : __ocml_pown_##Real(x, n);                              \
  }
LOWER_SMALL_POWERS(f32)
LOWER_SMALL_POWERS(f64)

// What takes the place of a call that may be approximate, as under -ffast-math.
LOWER_AS(fast_exp, "fast.exp.f32", f32, f32 x) { return hardware::exp2(x * log2_e.high); }
LOWER_AS(fast_log, "fast.log.f32", f32, f32 x) { return hardware::log2(x) * ln_2.high; }
LOWER_AS(fast_log10, "fast.log10.f32", f32, f32 x) { return hardware::log2(x) * log10_2.high; }
LOWER("fast.exp2.f32", f32, f32 x) { return hardware::exp2(x); }
LOWER("fast.log2.f32", f32, f32 x) { return hardware::log2(x); }

EXPORT f32 __ocml_native_sin_f32(f32 x) { return hardware::sin(x); }
EXPORT f32 __ocml_native_cos_f32(f32 x) { return hardware::cos(x); }
EXPORT f32 __ocml_native_exp_f32(f32 x) { return fast_exp(x); }
EXPORT f32 __ocml_native_log_f32(f32 x) { return fast_log(x); }
EXPORT f32 __ocml_native_log10_f32(f32 x) { return fast_log10(x); }
EXPORT f32 __ocml_rsqrt_f32(f32 x) { return hardware::rsqrt(x); }

// AMD's instructions. Its sine and cosine take whole turns.
static f32 radians(f32 turns) { return (turns - rint(turns)) * 0x1.921fb6p+2f; }
#define LOWER_INSTRUCTION(name, result)                       \
  LOWER("amdgcn." name ".f32", f32, f32 x) { return result; } \
  LOWER("amdgcn." name ".f16", f16, f16 x) { return result; }
LOWER_INSTRUCTION("exp2", hardware::exp2(x))
LOWER_INSTRUCTION("log", hardware::log2(x))
LOWER_INSTRUCTION("rcp", hardware::reciprocal(f32(x)))
LOWER_INSTRUCTION("rsq", hardware::rsqrt(f32(x)))
LOWER_INSTRUCTION("sin", hardware::sin(radians(x)))
LOWER_INSTRUCTION("cos", hardware::cos(radians(x)))
LOWER("amdgcn.rcp.f64", f64, f64 x) { return hardware::reciprocal(x); }
LOWER("amdgcn.rsq.f64", f64, f64 x) { return hardware::rsqrt(x); }

template <class Real> static Real median(Real a, Real b, Real c) {
  const Real low = __builtin_elementwise_min(a, b), high = __builtin_elementwise_max(a, b);
  const Real middle = __builtin_elementwise_max(low, __builtin_elementwise_min(high, c));
  return choose<Real>((a != a) | (b != b) | (c != c), __builtin_elementwise_min(low, c), middle);
}

#define LOWER_STRUCTURE(Real, Exponent)                                                                         \
  LOWER("ldexp." #Real ".i32", Real, Real x, i32 exponent) { return ldexp(x, exponent); }                       \
  LOWER("frexp." #Real ".i32.0", Real, Real x) { return frexp(x).mantissa; }                                    \
  LOWER("frexp." #Real ".i32.1", i32, Real x) { return frexp(x).exponent; }                                     \
  LOWER("modf." #Real ".0", Real, Real x) { return copysign(choose<Real>(x == trunc(x), 0, x - trunc(x)), x); } \
  LOWER("modf." #Real ".1", Real, Real x) { return trunc(x); }                                                  \
  LOWER("canonicalize." #Real, Real, Real x) { return x; }                                                      \
  LOWER("round." #Real, Real, Real x) { return round(x); }                                                      \
  LOWER("lround.i64." #Real, i64, Real x) { return round(x); }                                                  \
  LOWER("llround.i64." #Real, i64, Real x) { return round(x); }                                                 \
  LOWER("lrint.i64." #Real, i64, Real x) { return rint(x); }                                                    \
  LOWER("llrint.i64." #Real, i64, Real x) { return rint(x); }                                                   \
  LOWER("amdgcn.frexp.mant." #Real, Real, Real x) { return frexp(x).mantissa; }                                 \
  LOWER("amdgcn.frexp.exp." #Exponent "." #Real, Exponent, Real x) { return frexp(x).exponent; }                \
  LOWER("amdgcn.class." #Real, bool, Real x, u32 kinds) { return is_of_class(x, kinds); }                       \
  LOWER("amdgcn.fract." #Real, Real, Real x) { return fract(x); }                                               \
  LOWER("amdgcn.sqrt." #Real, Real, Real x) { return sqrt(x); }                                                 \
  LOWER("amdgcn.fmed3." #Real, Real, Real a, Real b, Real c) { return median(a, b, c); }
LOWER_STRUCTURE(f16, i16)
LOWER_STRUCTURE(f32, i32)
LOWER_STRUCTURE(f64, i32)
LOWER("ldexp.f16.i16", f16, f16 x, i16 exponent) { return ldexp(x, exponent); }

// The request to saturate has no effect on AMD's GPUs: their library always makes it, and their tests expect no clamp.
LOWER_AS(dot_halves, "amdgcn.fdot2", f32, f16x2 a, f16x2 b, f32 sum, bool) {
  return fma(f32(a.x), f32(b.x), fma(f32(a.y), f32(b.y), sum));
}
EXPORT f32 __ockl_fdot2(f16x2 a, f16x2 b, f32 sum, bool saturate) { return dot_halves(a, b, sum, saturate); }

// Rounding is always to nearest.
LOWER("get.rounding", i32) { return 1; }

// The `segment`th 53 bits of 2/pi that matter to the fraction of its product with `x`.
LOWER("amdgcn.trig.preop.f64", f64, f64 x, u32 segment) {
  static const u64 two_over_pi[] = {0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
                                    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
                                    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
                                    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
                                    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab, 0xf0cfbc209af4361d,
                                    0xa9e391615ee61b08};
  const i32 biased_exponent = bits_of(abs(x)) >> 52;
  const i32 shift = (segment & 31) * 53 + at_least(biased_exponent - 1077, 0);
  // Bits beyond the table would underflow.
  const i32 word = at_most(shift / 64, 19);
  const u64 window = __builtin_elementwise_fshl(two_over_pi[word], two_over_pi[word + 1], u64(shift)) >> 11;
  return ldexp(f64(i64(window)), choose(biased_exponent >= 1968, 128, 0) - 53 - shift);
}
