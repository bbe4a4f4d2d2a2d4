/* The parts of the C library that kernels may call. clang's own headers add the math functions, malloc and free. As on
 * ROCm, `std::` has these only if its header is first included after this one. */
#pragma once

#include <hip/kernel/qualifiers.h>

__ROSEHIP_LIBRARY int printf(const char* format, ...);

__ROSEHIP_DEVICE void* __hip_hc_memcpy(void* to, const void* from, __SIZE_TYPE__ bytes) {
  return __builtin_memcpy(to, from, bytes);
}
__ROSEHIP_DEVICE void* __hip_hc_memset(void* to, unsigned char byte, __SIZE_TYPE__ bytes) {
  return __builtin_memset(to, byte, bytes);
}

static __ROSEHIP_DEVICE void* memcpy(void* to, const void* from, __SIZE_TYPE__ bytes) {
  return __builtin_memcpy(to, from, bytes);
}
static __ROSEHIP_DEVICE void* memset(void* to, int byte, __SIZE_TYPE__ bytes) {
  return __builtin_memset(to, byte, bytes);
}
