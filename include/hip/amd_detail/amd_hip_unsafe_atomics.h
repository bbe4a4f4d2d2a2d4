/* The "safe" and "unsafe" atomics of reals. AMD's unsafe forms fail on some kinds of memory, and here on none. */
#pragma once

#include <hip/kernel/qualifiers.h>

/* Unlike the hardware's minimum and maximum, these keep a NaN that is there, and never change the sign of a zero. */
#define __ROSEHIP_REPLACE_IF(Real, name, comparison)                                                          \
  __ROSEHIP_DEVICE Real name(Real* address, Real value) {                                                     \
    Real seen = __hip_atomic_load(address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);                       \
    while (value comparison seen && !__hip_atomic_compare_exchange_strong(address, &seen, value,              \
                                                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED, \
                                                                          __HIP_MEMORY_SCOPE_AGENT)) {        \
    }                                                                                                         \
    return seen;                                                                                              \
  }
#define __ROSEHIP_FETCH(Real, name, builtin)                                    \
  __ROSEHIP_DEVICE Real name(Real* address, Real value) {                       \
    return builtin(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); \
  }

__ROSEHIP_FETCH(float, safeAtomicAdd, __hip_atomic_fetch_add)
__ROSEHIP_FETCH(double, safeAtomicAdd, __hip_atomic_fetch_add)
__ROSEHIP_FETCH(float, unsafeAtomicAdd, __hip_atomic_fetch_add)
__ROSEHIP_FETCH(double, unsafeAtomicAdd, __hip_atomic_fetch_add)

__ROSEHIP_REPLACE_IF(float, safeAtomicMin, <)
__ROSEHIP_REPLACE_IF(float, safeAtomicMax, >)
__ROSEHIP_REPLACE_IF(double, safeAtomicMin, <)
__ROSEHIP_REPLACE_IF(double, safeAtomicMax, >)
__ROSEHIP_REPLACE_IF(float, unsafeAtomicMin, <)
__ROSEHIP_REPLACE_IF(float, unsafeAtomicMax, >)

#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
__ROSEHIP_FETCH(double, unsafeAtomicMin, __hip_atomic_fetch_min)
__ROSEHIP_FETCH(double, unsafeAtomicMax, __hip_atomic_fetch_max)
#else
__ROSEHIP_REPLACE_IF(double, unsafeAtomicMin, <)
__ROSEHIP_REPLACE_IF(double, unsafeAtomicMax, >)
#endif

#undef __ROSEHIP_FETCH
#undef __ROSEHIP_REPLACE_IF
