/* The wave functions that take a mask of lanes, and the matches. Unless NDEBUG is defined, a kernel traps if a mask is
 * not exactly the active lanes that pass that same mask. */
#pragma once

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS

#include <hip/kernel/warp.h>

__ROSEHIP_LIBRARY bool __rosehip_is_right_lane_mask(unsigned long long mask);
__ROSEHIP_LIBRARY void __rosehip_refuse_lane_mask(unsigned long long mask);

namespace __rosehip {

template <class Mask> __ROSEHIP_DEVICE unsigned long long as_mask(Mask mask) {
  static_assert(__hip_internal::is_integral<Mask>::value && sizeof(Mask) == 8,
                "The mask must be a 64-bit integer, even for a wave of 32 lanes. ROCm 7.2 refuses this too. "
                "Write ~0ull for the whole wave, and keep masks in unsigned long long.");
  return static_cast<unsigned long long>(mask);
}

__ROSEHIP_DEVICE unsigned long long checked(unsigned long long mask) {
#ifndef NDEBUG
  const bool is_right = __builtin_constant_p(mask) ? mask == __ballot(1) : __rosehip_is_right_lane_mask(mask);
  if (__builtin_expect(!is_right, 0)) __rosehip_refuse_lane_mask(mask);
#endif
  return mask;
}

/* The lanes that a `_sync` function works on. A wave of 32 ignores the mask's upper half. */
template <class Mask> __ROSEHIP_DEVICE unsigned long long lanes(Mask mask) {
  return checked(as_mask(mask) & ~0ull >> (64 - warpSize));
}

template <class Value> __ROSEHIP_DEVICE void require_matchable() {
  static_assert(__hip_internal::is_arithmetic<Value>::value && (sizeof(Value) == 4 || sizeof(Value) == 8),
                "Only integers and reals of 32 or 64 bits can be matched. ROCm 7.2 refuses this too.");
}

}  // namespace __rosehip

__ROSEHIP_DEVICE unsigned long long __activemask() { return __ballot(1); }

template <class Value> __ROSEHIP_DEVICE Value __hip_readfirstlane(Value value) {
  __rosehip::words<Value> parts(value);
#pragma unroll
  for (unsigned i = 0; i < parts.count; ++i) parts.word[i] = __builtin_amdgcn_readfirstlane(parts.word[i]);
  __builtin_memcpy(static_cast<void*>(&value), parts.word, sizeof value);
  return value;
}

__ROSEHIP_DEVICE void __syncwarp() { __builtin_amdgcn_wave_barrier(); }

/* In ROCm 7.2 this alone counts the upper half of the mask, so that ~0ull traps in a wave of 32. */
template <class Mask> __ROSEHIP_DEVICE void __syncwarp(Mask mask) {
  __rosehip::checked(__rosehip::as_mask(mask));
  __syncwarp();
}

template <class Mask> __ROSEHIP_DEVICE unsigned long long __ballot_sync(Mask mask, int predicate) {
  const unsigned long long lanes = __rosehip::lanes(mask);
  return __ballot(predicate) & lanes;
}
template <class Mask> __ROSEHIP_DEVICE int __any_sync(Mask mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
template <class Mask> __ROSEHIP_DEVICE int __all_sync(Mask mask, int predicate) {
  const unsigned long long lanes = __rosehip::lanes(mask);
  return (__ballot(predicate) & lanes) == lanes;
}

/* The lanes whose value equals this lane's. A NaN, with which an AMD GPU would never return, matches its own bits. */
template <class Value> __ROSEHIP_DEVICE unsigned long long __match_any(Value value) {
  __rosehip::require_matchable<Value>();
  const __rosehip::words<Value> mine(value == Value() ? Value() : value);
  unsigned long long unmatched = __activemask();
  unsigned long long peers = 0;
  while (unmatched != 0) {
    const int leader = __builtin_ctzll(unmatched);
    bool same = true;
#pragma unroll
    for (unsigned i = 0; i < mine.count; ++i) same &= __builtin_amdgcn_readlane(mine.word[i], leader) == mine.word[i];
    const unsigned long long group = __ballot(same);
    peers = same ? group : peers;
    unmatched &= ~group;
  }
  return peers;
}
template <class Mask, class Value> __ROSEHIP_DEVICE unsigned long long __match_any_sync(Mask mask, Value value) {
  const unsigned long long lanes = __rosehip::lanes(mask);
  return __match_any(value) & lanes;
}

template <class Value> __ROSEHIP_DEVICE unsigned long long __match_all(Value value, int* all_same) {
  __rosehip::require_matchable<Value>();
  const unsigned long long active = __activemask();
  *all_same = __all(__hip_readfirstlane(value) == value);
  return *all_same ? active : 0;
}
template <class Mask, class Value>
__ROSEHIP_DEVICE unsigned long long __match_all_sync(Mask mask, Value value, int* all_same) {
  __rosehip::require_matchable<Value>();
  const unsigned long long members = __match_any(__rosehip::lanes(mask));
  const Value first = __rosehip::from_lane(value, static_cast<unsigned>(__builtin_ctzll(members)));
  *all_same = (__ballot(first == value) & members) == members;
  return *all_same ? members : 0;
}

/* These take whatever the plain shuffles do, among them a program's own overloads. */
#define __ROSEHIP_SYNC_SHUFFLE(name, Selector)                                                        \
  template <class Mask, class Value>                                                                  \
  __ROSEHIP_DEVICE Value name##_sync(Mask mask, __ROSEHIP_MAYBE_UNSET Value value, Selector selector, \
                                     int width = warpSize) {                                          \
    __rosehip::lanes(mask);                                                                           \
    return name(value, selector, width);                                                              \
  }
__ROSEHIP_SYNC_SHUFFLE(__shfl, int)
__ROSEHIP_SYNC_SHUFFLE(__shfl_up, unsigned)
__ROSEHIP_SYNC_SHUFFLE(__shfl_down, unsigned)
__ROSEHIP_SYNC_SHUFFLE(__shfl_xor, int)
#undef __ROSEHIP_SYNC_SHUFFLE

#endif
