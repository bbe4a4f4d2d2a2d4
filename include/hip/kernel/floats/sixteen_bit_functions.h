/* The functions that __half and __hip_bfloat16 have alike. Each includes this once, having defined
 *
 *   __ROSEHIP_ONE, __ROSEHIP_TWO    the scalar type and the pair
 *   __ROSEHIP_NUMBER                the compiler's type for the scalar
 *   __ROSEHIP_FORMAT                its format, from formats.h
 *   __ROSEHIP_NAME(before, after)   a function's name, around the word for the scalar
 *
 * The functions are overloads, not templates, so that their arguments convert. */

#include <hip/amd_detail/math_fwd.h>
#include <hip/kernel/floats/formats.h>

/* On AArch64 clang has a builtin of this name, for Windows, and checks every call against it. */
#if defined(__aarch64__)
#define __hlt __rosehip_hlt
#endif

#define __ROSEHIP_VALUE(x) __builtin_bit_cast(__ROSEHIP_NUMBER, x)
#define __ROSEHIP_ROUNDED(x) __builtin_bit_cast(__ROSEHIP_ONE, __rosehip::rounded<__ROSEHIP_NUMBER>(x))
/* A pair is computed as one vector, which NVIDIA's GPUs have instructions for. */
#define __ROSEHIP_LANES(v) static_cast<__ROSEHIP_NUMBER __attribute__((ext_vector_type(2)))>(v)

__ROSEHIP_PORTABLE short __ROSEHIP_NAME(__, _as_short)(__ROSEHIP_ONE x) { return __builtin_bit_cast(short, x); }
__ROSEHIP_PORTABLE unsigned short __ROSEHIP_NAME(__, _as_ushort)(__ROSEHIP_ONE x) {
  return __builtin_bit_cast(unsigned short, x);
}
__ROSEHIP_PORTABLE __ROSEHIP_ONE __ROSEHIP_NAME(__short_as_, )(short x) { return __builtin_bit_cast(__ROSEHIP_ONE, x); }
__ROSEHIP_PORTABLE __ROSEHIP_ONE __ROSEHIP_NAME(__ushort_as_, )(unsigned short x) {
  return __builtin_bit_cast(__ROSEHIP_ONE, x);
}
#define __ROSEHIP_BITS __ROSEHIP_NAME(__, _as_ushort)
#define __ROSEHIP_FROM_BITS __ROSEHIP_NAME(__ushort_as_, )

__ROSEHIP_PORTABLE float __ROSEHIP_NAME(__, 2float)(__ROSEHIP_ONE x) { return static_cast<float>(__ROSEHIP_VALUE(x)); }
__ROSEHIP_PORTABLE __ROSEHIP_ONE __ROSEHIP_NAME(__float2, )(float x) { return __ROSEHIP_ROUNDED(x); }
__ROSEHIP_PORTABLE __ROSEHIP_ONE __ROSEHIP_NAME(__int2, _rn)(int x) { return __ROSEHIP_ROUNDED(x); }
#define __ROSEHIP_FLOAT __ROSEHIP_NAME(__, 2float)

__ROSEHIP_PORTABLE __ROSEHIP_TWO __ROSEHIP_NAME(__float22, 2_rn)(float2 v) {
  return {__ROSEHIP_ROUNDED(v.x), __ROSEHIP_ROUNDED(v.y)};
}
__ROSEHIP_PORTABLE float __low2float(__ROSEHIP_TWO v) { return __ROSEHIP_FLOAT(v.x); }
__ROSEHIP_PORTABLE float __high2float(__ROSEHIP_TWO v) { return __ROSEHIP_FLOAT(v.y); }
__ROSEHIP_PORTABLE float2 __ROSEHIP_NAME(__, 22float2)(__ROSEHIP_TWO v) {
  return float2(__ROSEHIP_FLOAT(v.x), __ROSEHIP_FLOAT(v.y));
}

__ROSEHIP_PORTABLE __ROSEHIP_TWO __ROSEHIP_NAME(__halves2, 2)(__ROSEHIP_ONE low, __ROSEHIP_ONE high) {
  return {low, high};
}
__ROSEHIP_PORTABLE __ROSEHIP_ONE __ROSEHIP_NAME(__low2, )(__ROSEHIP_TWO v) { return v.x; }
__ROSEHIP_PORTABLE __ROSEHIP_ONE __ROSEHIP_NAME(__high2, )(__ROSEHIP_TWO v) { return v.y; }
__ROSEHIP_PORTABLE __ROSEHIP_TWO __ROSEHIP_NAME(__low2, 2)(__ROSEHIP_TWO v) { return {v.x, v.x}; }
__ROSEHIP_PORTABLE __ROSEHIP_TWO __ROSEHIP_NAME(__high2, 2)(__ROSEHIP_TWO v) { return {v.y, v.y}; }
__ROSEHIP_PORTABLE __ROSEHIP_TWO __ROSEHIP_NAME(__lows2, 2)(__ROSEHIP_TWO a, __ROSEHIP_TWO b) { return {a.x, b.x}; }
__ROSEHIP_PORTABLE __ROSEHIP_TWO __ROSEHIP_NAME(__highs2, 2)(__ROSEHIP_TWO a, __ROSEHIP_TWO b) { return {a.y, b.y}; }
__ROSEHIP_PORTABLE __ROSEHIP_TWO __lowhigh2highlow(__ROSEHIP_TWO v) { return {v.y, v.x}; }

#define __ROSEHIP_BINARY(name, pair_name, op, fusing)                            \
  __ROSEHIP_PORTABLE __ROSEHIP_ONE name(__ROSEHIP_ONE a, __ROSEHIP_ONE b) {      \
    fusing return __ROSEHIP_ROUNDED(__ROSEHIP_VALUE(a) op __ROSEHIP_VALUE(b));   \
  }                                                                              \
  __ROSEHIP_PORTABLE __ROSEHIP_TWO pair_name(__ROSEHIP_TWO a, __ROSEHIP_TWO b) { \
    fusing return __ROSEHIP_LANES(a) op __ROSEHIP_LANES(b);                      \
  }
/* An `_rn` form is never fused with another operation. */
#define __ROSEHIP_ARITHMETIC(name, op)                                           \
  __ROSEHIP_BINARY(name, name##2, op, )                                          \
  __ROSEHIP_BINARY(name##_rn, name##2_rn, op, _Pragma("clang fp contract(off)"))
__ROSEHIP_ARITHMETIC(__hadd, +)
__ROSEHIP_ARITHMETIC(__hsub, -)
__ROSEHIP_ARITHMETIC(__hmul, *)
__ROSEHIP_BINARY(__hdiv, __h2div, /, )
#undef __ROSEHIP_ARITHMETIC
#undef __ROSEHIP_BINARY

__ROSEHIP_PORTABLE __ROSEHIP_ONE __hneg(__ROSEHIP_ONE x) { return __ROSEHIP_FROM_BITS(__ROSEHIP_BITS(x) ^ 0x8000); }
__ROSEHIP_PORTABLE __ROSEHIP_ONE __habs(__ROSEHIP_ONE x) { return __ROSEHIP_FROM_BITS(__ROSEHIP_BITS(x) & 0x7fff); }
__ROSEHIP_PORTABLE __ROSEHIP_TWO __hneg2(__ROSEHIP_TWO v) { return {__hneg(v.x), __hneg(v.y)}; }
__ROSEHIP_PORTABLE __ROSEHIP_TWO __habs2(__ROSEHIP_TWO v) { return {__habs(v.x), __habs(v.y)}; }

__ROSEHIP_PORTABLE bool __hisnan(__ROSEHIP_ONE x) { return __ROSEHIP_BITS(__habs(x)) > __ROSEHIP_FORMAT::infinity; }

#define __ROSEHIP_COMPARISON(name, verdict)                                       \
  __ROSEHIP_PORTABLE bool name(__ROSEHIP_ONE left, __ROSEHIP_ONE right) {         \
    const __ROSEHIP_NUMBER a = __ROSEHIP_VALUE(left), b = __ROSEHIP_VALUE(right); \
    return verdict;                                                               \
  }
/* Those that end in u hold when either side is NaN. So does AMD's `__hne`. */
__ROSEHIP_COMPARISON(__heq, a == b)
__ROSEHIP_COMPARISON(__hne, a != b)
__ROSEHIP_COMPARISON(__hlt, a < b)
__ROSEHIP_COMPARISON(__hle, a <= b)
__ROSEHIP_COMPARISON(__hgt, a > b)
__ROSEHIP_COMPARISON(__hge, a >= b)
__ROSEHIP_COMPARISON(__hequ, !(a < b || a > b))
__ROSEHIP_COMPARISON(__hneu, a != b)
__ROSEHIP_COMPARISON(__hltu, !(a >= b))
__ROSEHIP_COMPARISON(__hleu, !(a > b))
__ROSEHIP_COMPARISON(__hgtu, !(a <= b))
__ROSEHIP_COMPARISON(__hgeu, !(a < b))
#undef __ROSEHIP_COMPARISON

namespace __rosehip {

/* What a test of a pair gives: 1 or 0 in each half. */
__ROSEHIP_PORTABLE __ROSEHIP_TWO __ROSEHIP_NAME(, _verdicts)(bool low, bool high) {
  constexpr unsigned short zero = 0, one = __ROSEHIP_FORMAT::one;
  return {__ROSEHIP_FROM_BITS(low ? one : zero), __ROSEHIP_FROM_BITS(high ? one : zero)};
}

/* The minimum or maximum: `chosen`, unless there is a NaN to pass over. */
__ROSEHIP_PORTABLE __ROSEHIP_ONE extreme(__ROSEHIP_ONE a, __ROSEHIP_ONE b, __ROSEHIP_ONE chosen) {
  if (__hisnan(b)) return __hisnan(a) ? __ROSEHIP_FROM_BITS(0x7fff) : a;
  return __hisnan(a) ? b : chosen;
}

}  // namespace __rosehip

__ROSEHIP_PORTABLE __ROSEHIP_ONE __hmax(__ROSEHIP_ONE a, __ROSEHIP_ONE b) {
  return __rosehip::extreme(a, b, __hgt(a, b) ? a : b);
}

#include <hip/kernel/floats/sixteen_bit_math.h>
#ifdef __HIP__
#include <hip/kernel/floats/sixteen_bit_device.h>
#endif

#undef __ROSEHIP_FLOAT
#undef __ROSEHIP_FROM_BITS
#undef __ROSEHIP_BITS
#undef __ROSEHIP_LANES
#undef __ROSEHIP_ROUNDED
#undef __ROSEHIP_VALUE
#undef __ROSEHIP_NAME
#undef __ROSEHIP_FORMAT
#undef __ROSEHIP_NUMBER
#undef __ROSEHIP_TWO
#undef __ROSEHIP_ONE
