/* rocsparse_bfloat16. Only hipcc gets more than the bits. */
#ifndef ROCSPARSE_BFLOAT16_H
#define ROCSPARSE_BFLOAT16_H

#include <stdint.h>

#if !defined(__HIPCC__) || !defined(__cplusplus) || __cplusplus < 201103L

typedef struct {
  uint16_t data;
} rocsparse_bfloat16;

#else

#include <hip/hip_runtime.h>

/* Arithmetic goes through float. */
class rocsparse_bfloat16 {
 public:
  uint16_t data;

  __host__ __device__ rocsparse_bfloat16() = default;
  __host__ __device__ explicit rocsparse_bfloat16(float x) : data(__builtin_bit_cast(uint16_t, static_cast<__bf16>(x))) {}
  __host__ __device__ rocsparse_bfloat16& operator=(float x) { return *this = rocsparse_bfloat16(x); }

  __host__ __device__ operator float() const { return __builtin_bit_cast(float, uint32_t(data) << 16); }
  __host__ __device__ explicit operator bool() const { return (data & 0x7fff) != 0; }

  __host__ __device__ rocsparse_bfloat16& operator+=(float x) { return *this = float(*this) + x; }
  __host__ __device__ rocsparse_bfloat16& operator-=(float x) { return *this = float(*this) - x; }
  __host__ __device__ rocsparse_bfloat16& operator*=(float x) { return *this = float(*this) * x; }
  __host__ __device__ rocsparse_bfloat16& operator/=(float x) { return *this = float(*this) / x; }
};

#endif

#endif
