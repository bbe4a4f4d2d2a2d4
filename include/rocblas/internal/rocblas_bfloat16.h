/* rocblas_bfloat16. Only hipcc gets more than the bits. */
#ifndef ROCBLAS_BFLOAT16_H
#define ROCBLAS_BFLOAT16_H

#include <stdint.h>

#if !defined(__HIPCC__) || !defined(__cplusplus) || __cplusplus < 201103L

typedef struct {
  uint16_t data;
} rocblas_bfloat16;

#else

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <type_traits>

#include <hip/hip_runtime.h>

#include "rocblas-export.h"

#define __ROSEHIP_FUNCTION __host__ __device__ inline

struct ROCBLAS_EXPORT rocblas_bfloat16 {
  uint16_t data;

  /* The last two both round to the nearest, and differ in where a tie goes. */
  enum rocblas_truncate_t { rocblas_truncate, rocblas_round_near_zero, rocblas_round_near_even };

  __ROSEHIP_FUNCTION rocblas_bfloat16() = default;
  __ROSEHIP_FUNCTION explicit rocblas_bfloat16(float x) : rocblas_bfloat16(x, rocblas_round_near_even) {}
  __ROSEHIP_FUNCTION explicit rocblas_bfloat16(float x, rocblas_truncate_t rounding) {
    const uint32_t bits = __builtin_bit_cast(uint32_t, x);
    const uint32_t tie = rounding == rocblas_round_near_even ? bits >> 16 & 1 : 0;
    const uint32_t carry = rounding == rocblas_truncate ? 0 : 0x7fff + tie;
    /* A NaN takes no carry, and stays a NaN by its lowest bit. */
    const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    data = static_cast<uint16_t>(is_nan ? bits >> 16 | ((bits & 0xffff) != 0) : (bits + carry) >> 16);
  }

  __ROSEHIP_FUNCTION operator float() const { return __builtin_bit_cast(float, static_cast<uint32_t>(data) << 16); }
  __ROSEHIP_FUNCTION explicit operator bool() const { return (data & 0x7fff) != 0; }
};

typedef struct {
  uint16_t data;
} rocblas_bfloat16_public;

#define __ROSEHIP_OPERATOR(op)                                                                      \
  __ROSEHIP_FUNCTION rocblas_bfloat16 operator op(rocblas_bfloat16 a, rocblas_bfloat16 b) {         \
    return rocblas_bfloat16(static_cast<float>(a) op static_cast<float>(b));                        \
  }                                                                                                 \
  __ROSEHIP_FUNCTION rocblas_bfloat16& operator op##=(rocblas_bfloat16 & a, rocblas_bfloat16 b) {   \
    return a = a op b;                                                                              \
  }
__ROSEHIP_OPERATOR(+)
__ROSEHIP_OPERATOR(-)
__ROSEHIP_OPERATOR(*)
__ROSEHIP_OPERATOR(/)
#undef __ROSEHIP_OPERATOR

__ROSEHIP_FUNCTION rocblas_bfloat16 operator*(float a, rocblas_bfloat16 b) {
  return rocblas_bfloat16(a * static_cast<float>(b));
}
__ROSEHIP_FUNCTION rocblas_bfloat16 operator+(rocblas_bfloat16 a) { return a; }
__ROSEHIP_FUNCTION rocblas_bfloat16 operator-(rocblas_bfloat16 a) { return a.data ^= 0x8000, a; }

__ROSEHIP_FUNCTION rocblas_bfloat16& operator++(rocblas_bfloat16& a) { return a += rocblas_bfloat16(1.0f); }
__ROSEHIP_FUNCTION rocblas_bfloat16& operator--(rocblas_bfloat16& a) { return a -= rocblas_bfloat16(1.0f); }
__ROSEHIP_FUNCTION rocblas_bfloat16 operator++(rocblas_bfloat16& a, int) {
  const rocblas_bfloat16 before = a;
  return ++a, before;
}
__ROSEHIP_FUNCTION rocblas_bfloat16 operator--(rocblas_bfloat16& a, int) {
  const rocblas_bfloat16 before = a;
  return --a, before;
}

__ROSEHIP_FUNCTION bool operator==(rocblas_bfloat16 a, rocblas_bfloat16 b) { return float(a) == float(b); }
__ROSEHIP_FUNCTION bool operator<(rocblas_bfloat16 a, rocblas_bfloat16 b) { return float(a) < float(b); }
__ROSEHIP_FUNCTION bool operator>(rocblas_bfloat16 a, rocblas_bfloat16 b) { return b < a; }
/* As in AMD's header, all three hold for NaN. */
__ROSEHIP_FUNCTION bool operator!=(rocblas_bfloat16 a, rocblas_bfloat16 b) { return !(a == b); }
__ROSEHIP_FUNCTION bool operator<=(rocblas_bfloat16 a, rocblas_bfloat16 b) { return !(b < a); }
__ROSEHIP_FUNCTION bool operator>=(rocblas_bfloat16 a, rocblas_bfloat16 b) { return !(a < b); }

#undef __ROSEHIP_FUNCTION

inline std::ostream& operator<<(std::ostream& stream, const rocblas_bfloat16& a) { return stream << float(a); }

namespace std {
__host__ __device__ constexpr bool isinf(rocblas_bfloat16 a) { return (a.data & 0x7fff) == 0x7f80; }
__host__ __device__ constexpr bool isnan(rocblas_bfloat16 a) { return (a.data & 0x7fff) > 0x7f80; }
__host__ __device__ constexpr bool iszero(rocblas_bfloat16 a) { return (a.data & 0x7fff) == 0; }
__host__ __device__ constexpr rocblas_bfloat16 real(const rocblas_bfloat16& a) { return a; }
inline rocblas_bfloat16 sin(rocblas_bfloat16 a) { return rocblas_bfloat16(sinf(float(a))); }
inline rocblas_bfloat16 cos(rocblas_bfloat16 a) { return rocblas_bfloat16(cosf(float(a))); }
}  // namespace std

#endif

#endif
