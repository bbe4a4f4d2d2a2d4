/* hip_bfloat16, the older of HIP's two types for this format. The other is in hip_bf16.h. */
#pragma once

#ifndef __cplusplus

typedef struct {
  unsigned short data;
} hip_bfloat16;

#else

#include <hip/kernel/small_floats.h>
#ifndef __HIPCC_RTC__
#include <ostream>
#endif

struct hip_bfloat16 {
  unsigned short data;

  enum truncate_t { truncate };

  hip_bfloat16() = default;
  __ROSEHIP_ANYWHERE explicit hip_bfloat16(float x) : data(__rosehip::bfloat_format::bits(x)) {}
  __ROSEHIP_ANYWHERE explicit hip_bfloat16(float x, truncate_t)
      : data(__rosehip::bfloat_format::round(x, __rosehip::rounding::rz)) {}
  __ROSEHIP_ANYWHERE hip_bfloat16& operator=(const float& x) { return *this = hip_bfloat16(x); }
  __ROSEHIP_ANYWHERE operator float() const { return static_cast<float>(__rosehip::bfloat_format::value(data)); }

  __ROSEHIP_ANYWHERE static hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
  __ROSEHIP_ANYWHERE static hip_bfloat16 round_to_bfloat16(float x, truncate_t) { return hip_bfloat16(x, truncate); }
};

#define __ROSEHIP_OPERATOR(op)                                                  \
  __ROSEHIP_ANYWHERE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) { \
    return hip_bfloat16(static_cast<float>(a) op static_cast<float>(b));        \
  }                                                                             \
  __ROSEHIP_ANYWHERE hip_bfloat16& operator op##=(hip_bfloat16& a, hip_bfloat16 b) { return a = a op b; }
#define __ROSEHIP_STEP(op, step)                                                                      \
  __ROSEHIP_ANYWHERE hip_bfloat16& operator op(hip_bfloat16& a) { return a step hip_bfloat16(1.0f); } \
  __ROSEHIP_ANYWHERE hip_bfloat16 operator op(hip_bfloat16& a, int) {                                 \
    const hip_bfloat16 before = a;                                                                    \
    return op a, before;                                                                              \
  }
__ROSEHIP_OPERATOR(+)
__ROSEHIP_OPERATOR(-)
__ROSEHIP_OPERATOR(*)
__ROSEHIP_OPERATOR(/)
__ROSEHIP_STEP(++, +=)
__ROSEHIP_STEP(--, -=)
#undef __ROSEHIP_STEP
#undef __ROSEHIP_OPERATOR

#define __ROSEHIP_COMPARISON(op)                                        \
  __ROSEHIP_ANYWHERE bool operator op(hip_bfloat16 a, hip_bfloat16 b) { \
    return static_cast<float>(a) op static_cast<float>(b);              \
  }
__ROSEHIP_COMPARISON(==)
__ROSEHIP_COMPARISON(!=)
__ROSEHIP_COMPARISON(<)
__ROSEHIP_COMPARISON(<=)
__ROSEHIP_COMPARISON(>)
__ROSEHIP_COMPARISON(>=)
#undef __ROSEHIP_COMPARISON

__ROSEHIP_ANYWHERE hip_bfloat16 operator+(hip_bfloat16 a) { return a; }
__ROSEHIP_ANYWHERE hip_bfloat16 operator-(hip_bfloat16 a) { return a.data ^= 0x8000, a; }

namespace std {
__ROSEHIP_ANYWHERE constexpr bool isinf(hip_bfloat16 a) { return (a.data & 0x7fff) == 0x7f80; }
__ROSEHIP_ANYWHERE constexpr bool isnan(hip_bfloat16 a) { return (a.data & 0x7fff) > 0x7f80; }
__ROSEHIP_ANYWHERE constexpr bool iszero(hip_bfloat16 a) { return (a.data & 0x7fff) == 0; }
}  // namespace std

#ifndef __HIPCC_RTC__
inline std::ostream& operator<<(std::ostream& stream, const hip_bfloat16& a) { return stream << static_cast<float>(a); }
#endif

#endif
