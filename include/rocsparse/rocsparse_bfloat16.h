/* rocsparse_bfloat16. Only hipcc gets more than the bits. */
#ifndef ROCSPARSE_BFLOAT16_H
#define ROCSPARSE_BFLOAT16_H

#include <stdint.h>

#if !defined(__HIPCC__) || !defined(__cplusplus) || __cplusplus < 201103L

typedef struct {
  uint16_t data;
} rocsparse_bfloat16;

#else

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <type_traits>

#include <hip/hip_runtime.h>

#define __ROSEHIP_FUNCTION __host__ __device__

/* Arithmetic, comparisons and printing go through float. */
class rocsparse_bfloat16 {
 public:
  uint16_t data;

  /* The last two both round to the nearest, and differ in where a tie goes. */
  enum rocsparse_truncate_t { rocsparse_truncate, rocsparse_round_near_zero, rocsparse_round_near_even };

  __ROSEHIP_FUNCTION rocsparse_bfloat16() = default;
  __ROSEHIP_FUNCTION explicit rocsparse_bfloat16(float x) : data(__builtin_bit_cast(uint16_t, static_cast<__bf16>(x))) {}
  __ROSEHIP_FUNCTION explicit rocsparse_bfloat16(float x, rocsparse_truncate_t rounding) : rocsparse_bfloat16(x) {
    const uint32_t carry = rounding == rocsparse_truncate ? 0 : 0x7fff;
    if (x == x && rounding != rocsparse_round_near_even) data = (__builtin_bit_cast(uint32_t, x) + carry) >> 16;
  }
  __ROSEHIP_FUNCTION rocsparse_bfloat16(double x) : rocsparse_bfloat16(float(x)) {}
  __ROSEHIP_FUNCTION rocsparse_bfloat16(int32_t x) : rocsparse_bfloat16(float(x)) {}
  __ROSEHIP_FUNCTION rocsparse_bfloat16(int64_t x) : rocsparse_bfloat16(float(x)) {}
  __ROSEHIP_FUNCTION rocsparse_bfloat16& operator=(float x) { return *this = rocsparse_bfloat16(x); }

  __ROSEHIP_FUNCTION operator float() const { return __builtin_bit_cast(float, uint32_t(data) << 16); }
  __ROSEHIP_FUNCTION explicit operator bool() const { return (data & 0x7fff) != 0; }
  __ROSEHIP_FUNCTION explicit operator double() const { return float(*this); }
  __ROSEHIP_FUNCTION explicit operator int32_t() const { return int32_t(float(*this)); }
  __ROSEHIP_FUNCTION explicit operator int64_t() const { return int64_t(float(*this)); }

  __ROSEHIP_FUNCTION rocsparse_bfloat16& operator+=(float x) { return *this = float(*this) + x; }
  __ROSEHIP_FUNCTION rocsparse_bfloat16& operator-=(float x) { return *this = float(*this) - x; }
  __ROSEHIP_FUNCTION rocsparse_bfloat16& operator*=(float x) { return *this = float(*this) * x; }
  __ROSEHIP_FUNCTION rocsparse_bfloat16& operator/=(float x) { return *this = float(*this) / x; }
};

typedef struct {
  uint16_t data;
} rocsparse_bfloat16_public;

#undef __ROSEHIP_FUNCTION

#endif

#endif
