/* What only kernels may call. A part of sixteen_bit_types.h. */

#define __ROSEHIP_TO(word, To, mode, result)                                                              \
  template <class = void> __ROSEHIP_DEVICE To __ROSEHIP_NAME(__, 2##word##_##mode)(__ROSEHIP_ONE small) { \
    const float x = __ROSEHIP_FLOAT(small);                                                               \
    return static_cast<To>(result);                                                                       \
  }
#define __ROSEHIP_TO_INTEGERS(mode)                                                      \
  __ROSEHIP_TO(short, short, mode, max(-0x8000, min(__float2int_##mode(x), 0x7fff)))     \
  __ROSEHIP_TO(ushort, unsigned short, mode, max(0, min(__float2int_##mode(x), 0xffff))) \
  __ROSEHIP_TO(int, int, mode, __float2int_##mode(x))                                    \
  __ROSEHIP_TO(uint, unsigned, mode, __float2uint_##mode(x))                             \
  __ROSEHIP_TO(ll, long long, mode, __float2ll_##mode(x))                                \
  __ROSEHIP_TO(ull, unsigned long long, mode, __float2ull_##mode(x))
__ROSEHIP_TO_INTEGERS(rn)
__ROSEHIP_TO_INTEGERS(rz)
__ROSEHIP_TO_INTEGERS(ru)
__ROSEHIP_TO_INTEGERS(rd)
#undef __ROSEHIP_TO_INTEGERS
#undef __ROSEHIP_TO

#define __ROSEHIP_MATH(name, in_single)                                                                                \
  __ROSEHIP_DEVICE __ROSEHIP_ONE h##name(__ROSEHIP_ONE x) { return __ROSEHIP_ROUNDED(in_single(__ROSEHIP_FLOAT(x))); } \
  __ROSEHIP_DEVICE __ROSEHIP_TWO h2##name(__ROSEHIP_TWO v) { return {h##name(v.x), h##name(v.y)}; }
__ROSEHIP_MATH(ceil, ceilf)
__ROSEHIP_MATH(cos, cosf)
__ROSEHIP_MATH(exp, expf)
__ROSEHIP_MATH(exp10, exp10f)
__ROSEHIP_MATH(exp2, exp2f)
__ROSEHIP_MATH(floor, floorf)
__ROSEHIP_MATH(log, logf)
__ROSEHIP_MATH(log10, log10f)
__ROSEHIP_MATH(log2, log2f)
__ROSEHIP_MATH(rcp, __frcp_rn)
__ROSEHIP_MATH(rint, rintf)
__ROSEHIP_MATH(rsqrt, rsqrtf)
__ROSEHIP_MATH(sin, sinf)
__ROSEHIP_MATH(sqrt, sqrtf)
__ROSEHIP_MATH(trunc, truncf)
#undef __ROSEHIP_MATH

__ROSEHIP_SHUFFLES(__ROSEHIP_ONE)
__ROSEHIP_SHUFFLES(__ROSEHIP_TWO)

#define __ROSEHIP_LOADS(name)                                                                                    \
  template <class = void> __ROSEHIP_DEVICE __ROSEHIP_ONE name(const __ROSEHIP_ONE* address) { return *address; } \
  template <class = void> __ROSEHIP_DEVICE __ROSEHIP_TWO name(const __ROSEHIP_TWO* address) { return *address; }
__ROSEHIP_LOADS(__ldca)
__ROSEHIP_LOADS(__ldcg)
__ROSEHIP_LOADS(__ldcs)
#undef __ROSEHIP_LOADS

/* Each half of a pair is updated atomically, but not both together. */
#define __ROSEHIP_ATOMIC_ADD(name)                                                                           \
  template <class = void> __ROSEHIP_DEVICE __ROSEHIP_ONE name(__ROSEHIP_ONE* address, __ROSEHIP_ONE value) { \
    return __ROSEHIP_ROUNDED(__hip_atomic_fetch_add(reinterpret_cast<__ROSEHIP_FORMAT::number*>(address),    \
                                                    __ROSEHIP_VALUE(value), __ATOMIC_RELAXED,                \
                                                    __HIP_MEMORY_SCOPE_AGENT));                              \
  }                                                                                                          \
  template <class = void> __ROSEHIP_DEVICE __ROSEHIP_TWO name(__ROSEHIP_TWO* address, __ROSEHIP_TWO value) { \
    return {name(&address->x, value.x), name(&address->y, value.y)};                                         \
  }
__ROSEHIP_ATOMIC_ADD(atomicAdd)
__ROSEHIP_ATOMIC_ADD(unsafeAtomicAdd)
#undef __ROSEHIP_ATOMIC_ADD
