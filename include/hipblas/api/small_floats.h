/* hipblasHalf and hipblasBfloat16. Each is only its bits, unless a macro asks for more. */
#pragma once

#include <stdint.h>

#if defined(HIPBLAS_USE_HIP_HALF) && defined(__cplusplus) && __cplusplus >= 201103L
#include <hip/hip_fp16.h>
typedef __half hipblasHalf;
#else
typedef uint16_t hipblasHalf;
#endif

#if defined(HIPBLAS_USE_HIP_BFLOAT16)

#include <hip/hip_bfloat16.h>
typedef hip_bfloat16 hipblasBfloat16;

#elif defined(HIPBLAS_BFLOAT16_CLASS) && defined(__cplusplus) && __cplusplus >= 201103L

class hipblasBfloat16 {
 public:
  uint16_t data;

  hipblasBfloat16() = default;
  /* It rounds, where AMD's constructor stores the value's integer part as the bits. */
  explicit hipblasBfloat16(float x) : data(float_to_bfloat16(x).data) {}

  operator float() const { return bfloat16_to_float(*this); }
  explicit operator bool() const { return (data & 0x7fff) != 0; }
  hipblasBfloat16& operator+=(const hipblasBfloat16& other) {
    return *this = float_to_bfloat16(static_cast<float>(*this) + static_cast<float>(other));
  }

  static float bfloat16_to_float(hipblasBfloat16 x) {
    const uint32_t bits = static_cast<uint32_t>(x.data) << 16;
    float value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
  }

  /* Rounds to the nearest, and a tie to the even one. A NaN stays a NaN by its lowest bit. */
  static hipblasBfloat16 float_to_bfloat16(float x) {
    uint32_t bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    const uint32_t rounded = is_nan ? bits | ((bits & 0xffff) ? 0x10000 : 0) : bits + 0x7fff + (bits >> 16 & 1);
    hipblasBfloat16 result;
    result.data = static_cast<uint16_t>(rounded >> 16);
    return result;
  }
};

typedef struct {
  uint16_t data;
} hipblasBfloat16_public;

#else

typedef struct hipblasBfloat16 {
  uint16_t data;
} hipblasBfloat16;

#endif
