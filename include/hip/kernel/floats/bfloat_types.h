/* __hip_bfloat16 and __hip_bfloat162, which wrap the compiler's __bf16. */
#pragma once

#include <hip/hip_vector_types.h>
#include <hip/kernel/floats/formats.h>
#include <hip/kernel/host_bfloat.h>

typedef __bf16 __bf16_2 __attribute__((ext_vector_type(2)));

typedef struct __attribute__((aligned(2))) {
  unsigned short x;
} __hip_bfloat16_raw;

typedef struct __attribute__((aligned(4))) {
  unsigned short x, y;
} __hip_bfloat162_raw;

#define __ROSEHIP_TO(Number)                                                           \
  __ROSEHIP_PORTABLE operator Number() const { return static_cast<Number>(__x_bf16); }
#define __ROSEHIP_FROM(Number)                                                                 \
  __ROSEHIP_PORTABLE __hip_bfloat16(Number x) : __x_bf16(__rosehip::rounded<__bf16>(x)) {}     \
  __ROSEHIP_PORTABLE __hip_bfloat16& operator=(Number x) { return *this = __hip_bfloat16(x); }

struct __attribute__((aligned(2))) __hip_bfloat16 {
 protected:
  union {
    unsigned short __x;
    __bf16 __x_bf16;
  };

 public:
  __ROSEHIP_PORTABLE __hip_bfloat16() = default;
  __ROSEHIP_PORTABLE __hip_bfloat16(__bf16 x) : __x_bf16(x) {}

  __ROSEHIP_PORTABLE constexpr __hip_bfloat16(const __hip_bfloat16_raw& raw) : __x(raw.x) {}
  __ROSEHIP_PORTABLE operator __hip_bfloat16_raw() const { return {__x}; }
  __ROSEHIP_PORTABLE operator __hip_bfloat16_raw() const volatile { return {__x}; }
  __ROSEHIP_PORTABLE __hip_bfloat16& operator=(const __hip_bfloat16_raw& raw) { return __x = raw.x, *this; }
  __ROSEHIP_PORTABLE volatile __hip_bfloat16& operator=(const __hip_bfloat16_raw& raw) volatile {
    return __x = raw.x, *this;
  }
  __ROSEHIP_PORTABLE volatile __hip_bfloat16& operator=(const volatile __hip_bfloat16_raw& raw) volatile {
    return __x = raw.x, *this;
  }

  /* These are AMD's lists, by which a conversion from `long` or to `double` is ambiguous. */
  __ROSEHIP_FROM(short)
  __ROSEHIP_FROM(unsigned short)
  __ROSEHIP_FROM(int)
  __ROSEHIP_FROM(unsigned)
  __ROSEHIP_FROM(float)
  __ROSEHIP_FROM(double)

  __ROSEHIP_TO(char)
  __ROSEHIP_TO(signed char)
  __ROSEHIP_TO(unsigned char)
  __ROSEHIP_TO(short)
  __ROSEHIP_TO(unsigned short)
  __ROSEHIP_TO(int)
  __ROSEHIP_TO(unsigned)
  __ROSEHIP_TO(long)
  __ROSEHIP_TO(unsigned long)
  __ROSEHIP_TO(long long)
  __ROSEHIP_TO(unsigned long long)
  __ROSEHIP_TO(__bf16)
  __ROSEHIP_TO(float)
  __ROSEHIP_PORTABLE constexpr operator bool() const { return static_cast<bool>(__x_bf16); }
};

#undef __ROSEHIP_FROM
#undef __ROSEHIP_TO

struct __attribute__((aligned(4))) __hip_bfloat162 {
  __extension__ union {
    struct {
      __hip_bfloat16 x, y;
    };
    __bf16_2 __xy_bf162;
  };

  __ROSEHIP_PORTABLE __hip_bfloat162() = default;
  __ROSEHIP_PORTABLE constexpr __hip_bfloat162(const __hip_bfloat16& low, const __hip_bfloat16& high)
      : x(low), y(high) {}
  __ROSEHIP_PORTABLE operator float2() const { return float2(static_cast<float>(x), static_cast<float>(y)); }

  /* AMD's is not trivially copyable, which decides how it is passed, and what unions and bit casts take. */
  __ROSEHIP_PORTABLE __hip_bfloat162(const __hip_bfloat162& other) { *this = other; }
  __ROSEHIP_PORTABLE __hip_bfloat162& operator=(const __hip_bfloat162& other) {
    using word __attribute__((may_alias)) = unsigned;
    return *reinterpret_cast<word*>(this) = *reinterpret_cast<const word*>(&other), *this;
  }

  __ROSEHIP_PORTABLE __hip_bfloat162(__bf16_2 both) : __xy_bf162(both) {}
  __ROSEHIP_PORTABLE __hip_bfloat162& operator=(__bf16_2 both) { return __xy_bf162 = both, *this; }
  __ROSEHIP_PORTABLE operator __bf16_2() const { return __xy_bf162; }

  __ROSEHIP_PORTABLE __hip_bfloat162(const __hip_bfloat162_raw& raw) : __xy_bf162(__builtin_bit_cast(__bf16_2, raw)) {}
  __ROSEHIP_PORTABLE __hip_bfloat162& operator=(const __hip_bfloat162_raw& raw) { return *this = __hip_bfloat162(raw); }
  __ROSEHIP_PORTABLE operator __hip_bfloat162_raw() const {
    return __builtin_bit_cast(__hip_bfloat162_raw, __xy_bf162);
  }
};
