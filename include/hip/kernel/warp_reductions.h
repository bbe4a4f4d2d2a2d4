/* __reduce_add_sync and its kin. HIP_ENABLE_EXTRA_WARP_SYNC_TYPES adds the types that CUDA lacks. */
#pragma once

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS

#include <hip/kernel/warp_sync.h>

namespace __rosehip {

/* Folds `value` over the active lanes of `group`, which is the same in all of them. */
template <class Value, class Operation>
__ROSEHIP_DEVICE Value fold_lanes(unsigned long long group, Value value, Operation operation) {
  const unsigned long long members = group & __ballot(1);
  // Pointer jumping: after each round a lane has folded twice as many members, and knows the next one after those.
  const unsigned none = 64;
  const unsigned long long later = members & ~1ull << __lane_id();
  unsigned next = later != 0 ? static_cast<unsigned>(__builtin_ctzll(later)) : none;
  while (__any(next != none)) {
    const Value other = from_lane(value, next);
    const unsigned beyond = from_lane(next, next);
    if (next != none) {
      value = operation(value, other);
      next = beyond;
    }
  }
  return from_lane(value, static_cast<unsigned>(__builtin_ctzll(members | 1ull << 63)));
}

}  // namespace __rosehip

/* Optimised code reduces a mask that starts at lane 0 and has no gaps with `over_wave`, and any other with `combine`.
 * A program can tell, because in ROCm 7.2 the two do not always agree. */
template <class Mask, class Value, class Combine, class OverWave>
__ROSEHIP_DEVICE Value __reduce_op_sync(Mask mask, Value value, Combine combine, OverWave over_wave) {
  const unsigned long long lanes = __rosehip::lanes(mask);
#ifdef __OPTIMIZE__
  if ((lanes & (lanes + 1)) == 0) return over_wave(value);
#else
  static_cast<void>(over_wave);
#endif
  return __rosehip::fold_lanes(lanes, value, combine);
}

/* ROCm 7.2 combines with the logical `and`, `or` and `xor`, although over a whole wave they are bitwise. */
#define __ROSEHIP_COMBINE_add a + b
#define __ROSEHIP_COMBINE_min b < a ? b : a
#define __ROSEHIP_COMBINE_max a < b ? b : a
#define __ROSEHIP_COMBINE_and a != 0 && b != 0
#define __ROSEHIP_COMBINE_or a != 0 || b != 0
#define __ROSEHIP_COMBINE_xor (a != 0) != (b != 0)

#define __ROSEHIP_REDUCTION(Value, combination, name, library_function)                                 \
  __ROSEHIP_LIBRARY Value library_function(Value);                                                      \
  template <class Mask> __ROSEHIP_DEVICE Value name(Mask mask, Value value) {                           \
    return __reduce_op_sync(                                                                            \
        mask, value, [](Value a, Value b) __attribute__((nodebug)) -> Value { return combination; },    \
        [](Value mine) __attribute__((nodebug)) { return library_function(mine); });                    \
  }
#define __ROSEHIP_ARITHMETIC_REDUCTIONS(Value, type)                                            \
  __ROSEHIP_REDUCTION(Value, __ROSEHIP_COMBINE_add, __reduce_add_sync, __ockl_wfred_add_##type) \
  __ROSEHIP_REDUCTION(Value, __ROSEHIP_COMBINE_min, __reduce_min_sync, __ockl_wfred_min_##type) \
  __ROSEHIP_REDUCTION(Value, __ROSEHIP_COMBINE_max, __reduce_max_sync, __ockl_wfred_max_##type)
#define __ROSEHIP_LOGICAL_REDUCTIONS(Value, type)                                               \
  __ROSEHIP_REDUCTION(Value, __ROSEHIP_COMBINE_and, __reduce_and_sync, __ockl_wfred_and_##type) \
  __ROSEHIP_REDUCTION(Value, __ROSEHIP_COMBINE_or, __reduce_or_sync, __ockl_wfred_or_##type)    \
  __ROSEHIP_REDUCTION(Value, __ROSEHIP_COMBINE_xor, __reduce_xor_sync, __ockl_wfred_xor_##type)

__ROSEHIP_ARITHMETIC_REDUCTIONS(int, i32)
__ROSEHIP_ARITHMETIC_REDUCTIONS(unsigned, u32)
__ROSEHIP_LOGICAL_REDUCTIONS(unsigned, u32)

#ifdef HIP_ENABLE_EXTRA_WARP_SYNC_TYPES
__ROSEHIP_ARITHMETIC_REDUCTIONS(long long, i64)
__ROSEHIP_ARITHMETIC_REDUCTIONS(unsigned long long, u64)
__ROSEHIP_ARITHMETIC_REDUCTIONS(float, f32)
__ROSEHIP_ARITHMETIC_REDUCTIONS(double, f64)
__ROSEHIP_LOGICAL_REDUCTIONS(int, i32)
__ROSEHIP_LOGICAL_REDUCTIONS(long long, i64)
__ROSEHIP_LOGICAL_REDUCTIONS(unsigned long long, u64)
#endif

#undef __ROSEHIP_LOGICAL_REDUCTIONS
#undef __ROSEHIP_ARITHMETIC_REDUCTIONS
#undef __ROSEHIP_REDUCTION

#endif
