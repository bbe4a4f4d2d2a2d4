/* The parts of the C library that kernels may call. clang's own headers add the math functions, malloc and free. */
#pragma once

#include <hip/kernel/traits.h>

#ifndef __HIPCC_RTC__
#include <assert.h>
#include <stdio.h>
#include <string.h>
#endif

extern "C" __attribute__((device)) int printf(const char* format, ...);
extern "C" __attribute__((device)) void __assert_fail(const char* condition, const char* file, unsigned line,
                                                      const char* function);

__ROSEHIP_DEVICE void abort() { __builtin_trap(); }

__ROSEHIP_DEVICE void* memcpy(void* to, const void* from, __SIZE_TYPE__ bytes) {
  return __builtin_memcpy(to, from, bytes);
}
__ROSEHIP_DEVICE void* memset(void* to, int byte, __SIZE_TYPE__ bytes) { return __builtin_memset(to, byte, bytes); }

#ifndef __HIPCC_RTC__
/* The standard headers took these names before they had device overloads. */
namespace std {
using ::abort;
using ::memcpy;
using ::memset;
using ::printf;
}  // namespace std
#else

#ifndef assert
#ifdef NDEBUG
#define assert(condition) static_cast<void>(0)
#else
#define assert(condition) \
  ((condition) ? static_cast<void>(0) : __assert_fail(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
#endif

__ROSEHIP_DEVICE void* operator new(__SIZE_TYPE__ bytes) { return malloc(bytes != 0 ? bytes : 1); }
__ROSEHIP_DEVICE void* operator new[](__SIZE_TYPE__ bytes) { return operator new(bytes); }
__ROSEHIP_DEVICE void operator delete(void* memory) noexcept { free(memory); }
__ROSEHIP_DEVICE void operator delete[](void* memory) noexcept { free(memory); }
__ROSEHIP_DEVICE void operator delete(void* memory, __SIZE_TYPE__) noexcept { free(memory); }
__ROSEHIP_DEVICE void operator delete[](void* memory, __SIZE_TYPE__) noexcept { free(memory); }
__ROSEHIP_DEVICE void* operator new(__SIZE_TYPE__, void* place) noexcept { return place; }
__ROSEHIP_DEVICE void* operator new[](__SIZE_TYPE__, void* place) noexcept { return place; }

#endif

/* A load through the read-only cache, where there is one. */
template <class Value> __ROSEHIP_DEVICE typename __rosehip::unqualified<Value>::type __ldg(Value* address) {
  return *address;
}
