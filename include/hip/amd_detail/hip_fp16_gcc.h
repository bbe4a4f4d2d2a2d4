/* The halves of a compiler that is not compiling HIP. They have no arithmetic, and no alignment in pairs. */
#pragma once

struct __half_raw {
  unsigned short x;
};

struct __half2_raw {
  unsigned short x, y;
};

#ifdef __cplusplus

#include <hip/kernel/floats/formats.h>
#include <hip/hip_vector_types.h>

#include <cstring>

namespace __rosehip {

/* Both ways, every NaN becomes the positive one with all its bits set. */
inline __half_raw rounded_to_half(float x, rounding mode) {
  return {dissected<float>(x).is_nan() ? static_cast<unsigned short>(0x7fff) : half_format::round(x, mode)};
}
inline float widened_half(__half_raw raw) {
  const unsigned code = raw.x & 0x7fffu;
  if (code > half_format::infinity) return bit_cast<float>(0x7fffffffu);
  return with_sign(code == half_format::infinity ? __builtin_inff() : decode(code, 10, half_format::bias), raw.x >> 15);
}

}  // namespace __rosehip

struct __half {
  __half() = default;
  __half(const __half&) = default;
  __half(__half&&) = default;
  ~__half() = default;
  __half& operator=(const __half&) = default;
  __half& operator=(__half&&) = default;

  __half(const __half_raw& raw) : __x(raw.x) {}
  __half& operator=(const __half_raw& raw) { return *this = __half(raw); }
  operator __half_raw() const { return {__x}; }
  operator float() const { return __rosehip::widened_half({__x}); }

#ifndef __HIP_NO_HALF_CONVERSIONS__
  /* As in AMD's header, a double is rounded to float first. */
  __half(float x) : __half(__rosehip::rounded_to_half(x, __rosehip::rounding::rn)) {}
  __half(double x) : __half(static_cast<float>(x)) {}
  __half& operator=(float x) { return *this = __half(x); }
  __half& operator=(double x) { return *this = __half(x); }
#endif

 protected:
  unsigned short __x;
};

struct __half2 {
  __half x, y;

  __half2() = default;
  __half2(const __half2&) = default;
  __half2(__half2&&) = default;
  ~__half2() = default;
  __half2& operator=(const __half2&) = default;
  __half2& operator=(__half2&&) = default;

  __half2(const __half& low, const __half& high) : x(low), y(high) {}
  __half2(const __half2_raw& raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
  __half2& operator=(const __half2_raw& raw) { return *this = __half2(raw); }
  operator __half2_raw() const { return __rosehip::bit_cast<__half2_raw>(*this); }
};

#ifndef HIP_NO_HALF
using half = __half;
using half2 = __half2;
#endif

inline __half __float2half_rn(float x) { return __rosehip::rounded_to_half(x, __rosehip::rounding::rn); }
inline __half __float2half_rz(float x) { return __rosehip::rounded_to_half(x, __rosehip::rounding::rz); }
inline __half __float2half_ru(float x) { return __rosehip::rounded_to_half(x, __rosehip::rounding::ru); }
inline __half __float2half_rd(float x) { return __rosehip::rounded_to_half(x, __rosehip::rounding::rd); }
inline __half __float2half(float x) { return __float2half_rn(x); }
inline __half2 __floats2half2_rn(float low, float high) { return {__float2half(low), __float2half(high)}; }
inline __half2 __float2half2_rn(float x) { return __floats2half2_rn(x, x); }

inline float __half2float(__half x) { return x; }
inline float __low2float(__half2 v) { return v.x; }
inline float __high2float(__half2 v) { return v.y; }
/* AMD's header for host compilers gives the low half twice. */
inline float2 __half22float2(__half2 v) { return float2(__low2float(v), __low2float(v)); }

#endif
