/* hip_bfloat16, the older of HIP's two types for this format. The other is in hip_bf16.h. */
#ifndef _HIP_BFLOAT16_H_
#define _HIP_BFLOAT16_H_
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BFLOAT16_H_

#include <hip/hip_common.h>

#include <hip/api/platform.h>

#include <hip/amd_detail/host_defines.h>

#ifdef __HIPCC_RTC__
#define __HOST_DEVICE__ __device__
#else
#define __HOST_DEVICE__ __host__ __device__
#endif

/* Only hipcc gets more than the bits. */
#ifndef __HIP__

#include <stdint.h>

typedef struct {
  uint16_t data;
} hip_bfloat16;

#else

#include <hip/hip_runtime.h>
#include <hip/kernel/floats/qualifiers.h>
#include <hip/kernel/traits.h>

namespace __rosehip {
/* The upper half of a float, after adding `carry` to it. As in AMD's header, a NaN takes no carry, and stays a NaN by
 * its lowest bit. */
__ROSEHIP_PORTABLE unsigned short upper_half(unsigned bits, unsigned carry) {
  const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
  return static_cast<unsigned short>(is_nan ? bits >> 16 | ((bits & 0xffff) != 0) : (bits + carry) >> 16);
}
}  // namespace __rosehip

struct hip_bfloat16 {
  unsigned short data;

  enum truncate_t { truncate };

  __ROSEHIP_PORTABLE hip_bfloat16() = default;
  __ROSEHIP_PORTABLE explicit hip_bfloat16(float x) {
    const unsigned bits = __builtin_bit_cast(unsigned, x);
    data = __rosehip::upper_half(bits, 0x7fff + (bits >> 16 & 1));
  }
  __ROSEHIP_PORTABLE explicit hip_bfloat16(float x, truncate_t)
      : data(__rosehip::upper_half(__builtin_bit_cast(unsigned, x), 0)) {}
  __ROSEHIP_PORTABLE hip_bfloat16& operator=(const float& x) { return *this = hip_bfloat16(x); }
  __ROSEHIP_PORTABLE operator float() const { return __builtin_bit_cast(float, static_cast<unsigned>(data) << 16); }

  __ROSEHIP_PORTABLE static hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
  __ROSEHIP_PORTABLE static hip_bfloat16 round_to_bfloat16(float x, truncate_t) { return hip_bfloat16(x, truncate); }
};

typedef struct {
  unsigned short data;
} hip_bfloat16_public;

#define __ROSEHIP_OPERATOR(op)                                                                            \
  __ROSEHIP_PORTABLE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) {                           \
    return hip_bfloat16(static_cast<float>(a) op static_cast<float>(b));                                  \
  }                                                                                                       \
  __ROSEHIP_PORTABLE hip_bfloat16& operator op##=(hip_bfloat16& a, hip_bfloat16 b) { return a = a op b; }
#define __ROSEHIP_STEP(op, step)                                                                      \
  __ROSEHIP_PORTABLE hip_bfloat16& operator op(hip_bfloat16& a) { return a step hip_bfloat16(1.0f); } \
  __ROSEHIP_PORTABLE hip_bfloat16 operator op(hip_bfloat16& a, int) {                                 \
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

#define __ROSEHIP_RELATION(op, verdict)                                                   \
  __ROSEHIP_PORTABLE bool operator op(hip_bfloat16 a, hip_bfloat16 b) { return verdict; }
__ROSEHIP_RELATION(==, static_cast<float>(a) == static_cast<float>(b))
__ROSEHIP_RELATION(<, static_cast<float>(a) < static_cast<float>(b))
__ROSEHIP_RELATION(>, b < a)
/* As in AMD's header, all three hold for NaN. */
__ROSEHIP_RELATION(!=, !(a == b))
__ROSEHIP_RELATION(<=, !(b < a))
__ROSEHIP_RELATION(>=, !(a < b))
#undef __ROSEHIP_RELATION

__ROSEHIP_PORTABLE hip_bfloat16 operator+(hip_bfloat16 a) { return a; }
__ROSEHIP_PORTABLE hip_bfloat16 operator-(hip_bfloat16 a) { return a.data ^= 0x8000, a; }

namespace std {
__ROSEHIP_PORTABLE constexpr bool isinf(hip_bfloat16 a) { return (a.data & 0x7fff) == 0x7f80; }
__ROSEHIP_PORTABLE constexpr bool isnan(hip_bfloat16 a) { return (a.data & 0x7fff) > 0x7f80; }
__ROSEHIP_PORTABLE constexpr bool iszero(hip_bfloat16 a) { return (a.data & 0x7fff) == 0; }
}  // namespace std

#ifndef __HIPCC_RTC__
inline std::ostream& operator<<(std::ostream& stream, const hip_bfloat16& a) { return stream << static_cast<float>(a); }
#endif

#endif

#endif
