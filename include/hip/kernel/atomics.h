/* The atomic functions. All are relaxed. The overloads are exactly HIP's, since programs add their own for other
 * types. */
#pragma once

#include <hip/amd_detail/amd_hip_unsafe_atomics.h>
#include <hip/kernel/qualifiers.h>

/* This chooses which kinds of memory AMD's atomics work on. Ours work on all. */
#ifndef __HIP_ATOMIC_BACKWARD_COMPAT
#define __HIP_ATOMIC_BACKWARD_COMPAT 1
#endif

#define __ROSEHIP_UPDATE(Value, name, builtin, scope)                             \
  __ROSEHIP_DEVICE Value name(Value* address, Value value) {                      \
    return builtin(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_##scope); \
  }
#define __ROSEHIP_COMPARE_AND_SWAP(Value, name, builtin, scope)                                           \
  __ROSEHIP_DEVICE Value name(Value* address, Value expected, Value desired) {                            \
    builtin(address, &expected, desired, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_##scope); \
    return expected;                                                                                      \
  }
#define __ROSEHIP_SCOPES(define, Value, name, builtin) \
  define(Value, name, builtin, AGENT) define(Value, name##_system, builtin, SYSTEM)

#define __ROSEHIP_EXTREMES(Value)                                              \
  __ROSEHIP_SCOPES(__ROSEHIP_UPDATE, Value, atomicMin, __hip_atomic_fetch_min) \
  __ROSEHIP_SCOPES(__ROSEHIP_UPDATE, Value, atomicMax, __hip_atomic_fetch_max)
#define __ROSEHIP_SWAP(Value) \
  __ROSEHIP_SCOPES(__ROSEHIP_COMPARE_AND_SWAP, Value, atomicCAS, __hip_atomic_compare_exchange_strong)
#define __ROSEHIP_NUMBER(Value)                                                \
  __ROSEHIP_SCOPES(__ROSEHIP_UPDATE, Value, atomicAdd, __hip_atomic_fetch_add) \
  __ROSEHIP_SCOPES(__ROSEHIP_UPDATE, Value, atomicSub, __ROSEHIP_ADD_NEGATED)  \
  __ROSEHIP_SCOPES(__ROSEHIP_UPDATE, Value, atomicExch, __hip_atomic_exchange) \
  __ROSEHIP_SWAP(Value)

#define __ROSEHIP_ADD_NEGATED __hip_atomic_fetch_sub
#define __ROSEHIP_INTEGER(Value)                                               \
  __ROSEHIP_NUMBER(Value)                                                      \
  __ROSEHIP_EXTREMES(Value)                                                    \
  __ROSEHIP_SCOPES(__ROSEHIP_UPDATE, Value, atomicAnd, __hip_atomic_fetch_and) \
  __ROSEHIP_SCOPES(__ROSEHIP_UPDATE, Value, atomicOr, __hip_atomic_fetch_or)   \
  __ROSEHIP_SCOPES(__ROSEHIP_UPDATE, Value, atomicXor, __hip_atomic_fetch_xor)
__ROSEHIP_INTEGER(int)
__ROSEHIP_INTEGER(unsigned)
__ROSEHIP_INTEGER(unsigned long)
__ROSEHIP_INTEGER(unsigned long long)
__ROSEHIP_EXTREMES(long long)
__ROSEHIP_SWAP(unsigned short)
#undef __ROSEHIP_ADD_NEGATED

/* GPUs add floats in one instruction, but would subtract them in a loop. */
#define __ROSEHIP_ADD_NEGATED(address, value, order, scope) __hip_atomic_fetch_add(address, -value, order, scope)
__ROSEHIP_NUMBER(float)
__ROSEHIP_NUMBER(double)

/* -munsafe-fp-atomics changes what the extremes do with a NaN. */
#ifdef __AMDGCN_UNSAFE_FP_ATOMICS__
#define __ROSEHIP_AS_UNSAFE(Real, name, unsafe_name)                                            \
  __ROSEHIP_DEVICE Real name(Real* address, Real value) { return unsafe_name(address, value); } \
  __ROSEHIP_DEVICE Real name##_system(Real* address, Real value) { return unsafe_name(address, value); }
__ROSEHIP_AS_UNSAFE(float, atomicMin, unsafeAtomicMin)
__ROSEHIP_AS_UNSAFE(float, atomicMax, unsafeAtomicMax)
__ROSEHIP_AS_UNSAFE(double, atomicMin, unsafeAtomicMin)
__ROSEHIP_AS_UNSAFE(double, atomicMax, unsafeAtomicMax)
#undef __ROSEHIP_AS_UNSAFE
#else
__ROSEHIP_EXTREMES(float)
__ROSEHIP_EXTREMES(double)
#endif

#undef __ROSEHIP_ADD_NEGATED
#undef __ROSEHIP_INTEGER
#undef __ROSEHIP_NUMBER
#undef __ROSEHIP_SWAP
#undef __ROSEHIP_EXTREMES
#undef __ROSEHIP_SCOPES
#undef __ROSEHIP_COMPARE_AND_SWAP
#undef __ROSEHIP_UPDATE

#ifndef __HIPCC_RTC__
__attribute__((deprecated("use atomicAdd instead")))
#endif
__ROSEHIP_DEVICE void atomicAddNoRet(float* address, float value) { atomicAdd(address, value); }

/* These count through 0 to `limit`, and wrap. */
__ROSEHIP_DEVICE unsigned atomicInc(unsigned* address, unsigned limit) {
  return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "agent");
}
__ROSEHIP_DEVICE unsigned atomicDec(unsigned* address, unsigned limit) {
  return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "agent");
}
