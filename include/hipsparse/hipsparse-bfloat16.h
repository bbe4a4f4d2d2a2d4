/* hipsparseBfloat16. Only C++ gets more than the bits. */
#ifndef HIPSPARSE_BFLOAT16_H
#define HIPSPARSE_BFLOAT16_H

#include <stdint.h>

#if !defined(__cplusplus) || __cplusplus < 201103L

typedef struct hipsparseBfloat16 {
  uint16_t data;
} hipsparseBfloat16;

#else

#include <iostream>

class hipsparseBfloat16 {
 public:
  uint16_t data;

  hipsparseBfloat16() = default;
  explicit hipsparseBfloat16(float x) : data(float_to_bfloat16(x)) {}
  hipsparseBfloat16 operator=(float x) { return *this = hipsparseBfloat16(x); }

  operator float() const { return bfloat16_to_float(*this); }
  explicit operator bool() const { return (data & 0x7fff) != 0; }

  static float bfloat16_to_float(hipsparseBfloat16 x) { return __builtin_bit_cast(float, uint32_t(x.data) << 16); }

  /* Rounds to the nearest, and a tie to the even one. A NaN stays a NaN by its lowest bit. */
  static uint16_t float_to_bfloat16(float x) {
    const uint32_t bits = __builtin_bit_cast(uint32_t, x);
    if ((bits & 0x7fffffff) > 0x7f800000) return uint16_t(bits >> 16 | ((bits & 0xffff) != 0));
    return uint16_t((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
};

typedef struct {
  uint16_t data;
} hipsparseBfloat16_public;

inline std::ostream& operator<<(std::ostream& stream, const hipsparseBfloat16& x) { return stream << float(x); }

#define __ROSEHIP_OPERATOR(op)                                                                                        \
  inline hipsparseBfloat16& operator op##=(hipsparseBfloat16& a, float b) { return a = hipsparseBfloat16(float(a) op b); }
__ROSEHIP_OPERATOR(+)
__ROSEHIP_OPERATOR(-)
__ROSEHIP_OPERATOR(*)
__ROSEHIP_OPERATOR(/)
#undef __ROSEHIP_OPERATOR

#endif

#endif
