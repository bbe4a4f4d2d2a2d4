/* Dot products of packed integers, added to `sum`. A word alone holds eight nibbles. */
#pragma once

#include <hip/amd_detail/amd_hip_vector_types.h>
#include <hip/amd_detail/hip_fp16_math_fwd.h>
#include <hip/amd_detail/math_fwd.h>

#ifndef __HIPCC_RTC__
#include <limits.h>
#include <stdint.h>

#include <algorithm>
#include <limits>

/* As on ROCm 7.2, a kernel has `assert` only if the program includes its header. */
#ifndef __HIP_DEVICE_COMPILE__
#include <assert.h>
#endif
#endif

#ifdef __HIP__

namespace __rosehip {

template <class Element, unsigned Count>
__ROSEHIP_DEVICE native<Element, Count> packed(const HIP_vector_type<Element, Count>& vector) {
  return __builtin_bit_cast(native<Element, Count>, vector);
}

}  // namespace __rosehip

__ROSEHIP_DEVICE int amd_mixed_dot(short2 a, short2 b, int sum, bool saturate) {
  return __ockl_sdot2(__rosehip::packed(a), __rosehip::packed(b), sum, saturate);
}
__ROSEHIP_DEVICE unsigned amd_mixed_dot(ushort2 a, ushort2 b, unsigned sum, bool saturate) {
  return __ockl_udot2(__rosehip::packed(a), __rosehip::packed(b), sum, saturate);
}
__ROSEHIP_DEVICE int amd_mixed_dot(char4 a, char4 b, int sum, bool saturate) {
  return __ockl_sdot4(__rosehip::packed(a), __rosehip::packed(b), sum, saturate);
}
__ROSEHIP_DEVICE unsigned amd_mixed_dot(uchar4 a, uchar4 b, unsigned sum, bool saturate) {
  return __ockl_udot4(__rosehip::packed(a), __rosehip::packed(b), sum, saturate);
}
__ROSEHIP_DEVICE int amd_mixed_dot(int a, int b, int sum, bool saturate) { return __ockl_sdot8(a, b, sum, saturate); }
__ROSEHIP_DEVICE unsigned amd_mixed_dot(unsigned a, unsigned b, unsigned sum, bool saturate) {
  return __ockl_udot8(a, b, sum, saturate);
}

#endif

#include <hip/amd_detail/amd_hip_runtime.h>
