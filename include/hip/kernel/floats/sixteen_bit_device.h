/* Shuffles and atomics. A part of sixteen_bit_functions.h. */

#define __ROSEHIP_SCALAR_SHUFFLE(name, Lane)                                                   \
  __ROSEHIP_DEVICE __ROSEHIP_ONE name(__attribute__((maybe_undef)) __ROSEHIP_ONE x, Lane lane, \
                                      int width = warpSize) {                                  \
    const int bits = __ROSEHIP_BITS(x);                                                        \
    return __ROSEHIP_FROM_BITS(static_cast<unsigned short>(name(bits, lane, width)));          \
  }
__ROSEHIP_SCALAR_SHUFFLE(__shfl, int)
__ROSEHIP_SCALAR_SHUFFLE(__shfl_up, unsigned)
__ROSEHIP_SCALAR_SHUFFLE(__shfl_down, unsigned)
__ROSEHIP_SCALAR_SHUFFLE(__shfl_xor, int)
#undef __ROSEHIP_SCALAR_SHUFFLE

/* AMD's header adds +0 to the other half of the word as well. That would look like a race or an overrun to the checker,
 * and changes no value but -0. */
__ROSEHIP_DEVICE __ROSEHIP_ONE unsafeAtomicAdd(__ROSEHIP_ONE* address, __ROSEHIP_ONE value) {
  return __ROSEHIP_ROUNDED(__hip_atomic_fetch_add(reinterpret_cast<__ROSEHIP_NUMBER*>(address), __ROSEHIP_VALUE(value),
                                                  __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT));
}

__ROSEHIP_DEVICE __ROSEHIP_TWO unsafeAtomicAdd(__ROSEHIP_TWO* address, __ROSEHIP_TWO value) {
  using lanes = decltype(__ROSEHIP_LANES(value));
  unsigned* const word = reinterpret_cast<unsigned*>(address);
  unsigned seen = __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  for (;;) {
    const lanes before = __builtin_bit_cast(lanes, seen);
    const unsigned after = __builtin_bit_cast(unsigned, before + __ROSEHIP_LANES(value));
    if (__hip_atomic_compare_exchange_strong(word, &seen, after, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                             __HIP_MEMORY_SCOPE_AGENT))
      return before;
  }
}
