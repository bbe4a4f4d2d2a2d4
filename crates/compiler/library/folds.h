// Reductions and scans over the active lanes of a wave.
#pragma once

#include "wave.h"

// Applies a move between lanes to each 32-bit word of a value.
template <u32 (*move)(u32, u32), class Value> static Value from_lane(Value value, u32 lane) {
  if constexpr (sizeof(Value) == 2) {
    return bit_cast<Value>(u16(move(bit_cast<u16>(value), lane)));
  } else if constexpr (sizeof(Value) == 4) {
    return bit_cast<Value>(move(bit_cast<u32>(value), lane));
  } else {
    const u64 bits = bit_cast<u64>(value);
    return bit_cast<Value>(u64(move(bits >> 32, lane)) << 32 | move(bits, lane));
  }
}

// A butterfly: after each round, every lane of a section twice as wide holds that section's result. The tree is AMD's,
// so that sums of reals round alike.
template <class Value, class Operation> static Value reduce(Value value, Value identity, Operation operation) {
  const u64 active = __rosehip_ballot(true);
  if (active == ~0ull >> (64 - __rosehip_wave_size())) {
#pragma unroll
    for (u32 width = 1; width < 64; width *= 2) {
      if (width < __rosehip_wave_size()) value = operation(value, from_lane<__rosehip_shuffle>(value, self() ^ width));
    }
    return value;
  }
  for (u32 width = 1; width < __rosehip_wave_size(); width *= 2) {
    const u32 other_start = (self() ^ width) & -width;
    const u32 others = u32(active >> other_start) & (~0u >> (32 - width));
    const Value other = from_lane<__rosehip_shuffle>(value, other_start + __builtin_ctzg(others, 0));
    value = operation(value, choose(others != 0, other, identity));
  }
  return value;
}

// Folds the values of the active lanes that are also in `wanted`, onto `total`.
template <class Value, class Operation> static Value fold(Value value, u64 wanted, Value total, Operation operation) {
  for (u64 rest = __rosehip_ballot(true); rest != 0; rest &= rest - 1) {
    const u32 lane = __builtin_ctzll(rest);
    total = choose<Value>(has_bit(wanted, lane), operation(total, from_lane<__rosehip_read_lane>(value, lane)), total);
  }
  return total;
}

#define WAVE_FOLDS(name, Value, identity, result)                                            \
  static Value name##_##Value(Value a, Value b) { return result; }                           \
  EXPORT Value __ockl_wfred_##name##_##Value(Value value) {                                  \
    return reduce<Value>(value, identity, name##_##Value);                                   \
  }                                                                                          \
  EXPORT Value __ockl_wfscan_##name##_##Value(Value value, bool inclusive) {                 \
    return fold<Value>(value, ((1ull + inclusive) << self()) - 1, identity, name##_##Value); \
  }
#define INTEGER_FOLDS(Value, Unsigned, lowest, highest) \
  WAVE_FOLDS(add, Value, 0, Unsigned(a) + Unsigned(b))  \
  WAVE_FOLDS(min, Value, highest, at_most(a, b))        \
  WAVE_FOLDS(max, Value, lowest, at_least(a, b))        \
  WAVE_FOLDS(and, Value, ~Value(0), a& b)               \
  WAVE_FOLDS(or, Value, 0, a | b)                       \
  WAVE_FOLDS(xor, Value, 0, a ^ b)
#define REAL_FOLDS(Value)                                                  \
  WAVE_FOLDS(add, Value, 0, a + b)                                         \
  WAVE_FOLDS(min, Value, __builtin_inf(), __builtin_elementwise_min(a, b)) \
  WAVE_FOLDS(max, Value, -__builtin_inf(), __builtin_elementwise_max(a, b))
INTEGER_FOLDS(i32, u32, ~__INT_MAX__, __INT_MAX__)
INTEGER_FOLDS(u32, u32, 0, ~0u)
INTEGER_FOLDS(i64, u64, ~__LONG_LONG_MAX__, __LONG_LONG_MAX__)
INTEGER_FOLDS(u64, u64, 0, ~0ull)
REAL_FOLDS(f16)
REAL_FOLDS(f32)
REAL_FOLDS(f64)

// hip_fp16.h declares these with __half, which clang passes as an integer.
#define LOWER_HALF_BITS(function) \
  LOWER(#function, u16, u16 bits) { return bit_cast<u16>(function(bit_cast<f16>(bits))); }
LOWER_HALF_BITS(__ockl_wfred_add_f16)
LOWER_HALF_BITS(__ockl_wfred_min_f16)
LOWER_HALF_BITS(__ockl_wfred_max_f16)

#define LOWER_REDUCTION(name, type, Value, function) \
  LOWER("amdgcn.wave.reduce." name "." #type, Value, Value value, u32) { return function##_##Value(value); }
#define LOWER_REDUCTIONS(Signed, Unsigned)                    \
  LOWER_REDUCTION("add", Signed, Signed, __ockl_wfred_add)    \
  LOWER_REDUCTION("sub", Signed, Unsigned, -__ockl_wfred_add) \
  LOWER_REDUCTION("min", Signed, Signed, __ockl_wfred_min)    \
  LOWER_REDUCTION("max", Signed, Signed, __ockl_wfred_max)    \
  LOWER_REDUCTION("umin", Signed, Unsigned, __ockl_wfred_min) \
  LOWER_REDUCTION("umax", Signed, Unsigned, __ockl_wfred_max) \
  LOWER_REDUCTION("and", Signed, Signed, __ockl_wfred_and)    \
  LOWER_REDUCTION("or", Signed, Signed, __ockl_wfred_or)      \
  LOWER_REDUCTION("xor", Signed, Signed, __ockl_wfred_xor)
LOWER_REDUCTIONS(i32, u32)
LOWER_REDUCTIONS(i64, u64)
