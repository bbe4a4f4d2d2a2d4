/* The ways in which a kernel ends its launch. `assert` itself is the C library's macro. */
#pragma once

#ifdef __HIP__

#include <hip/kernel/qualifiers.h>

__ROSEHIP_LIBRARY void __assert_fail(const char* condition, const char* file, unsigned line, const char* function);

/* These have C's names because `__builtin_abort`, in which libstdc++'s assertions end, calls that symbol. */
extern "C" __ROSEHIP_DEVICE void abort() { __builtin_trap(); }
extern "C" __ROSEHIP_DEVICE void __assertfail() { __builtin_trap(); }

#ifdef NDEBUG
#define __hip_assert(condition)
#else
#define __hip_assert(condition)         \
  do {                                  \
    if (!(condition)) __builtin_trap(); \
  } while (0)
#endif

#endif
