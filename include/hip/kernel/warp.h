/* Votes and shuffles among the lanes of a wave. The lanes that take part are those that reach the call together, as in
 * AMD's lockstep. */
#pragma once

#include <hip/amd_detail/device_library_decls.h>
#include <hip/kernel/traits.h>

/* Programs often set the value only in the lane that is read. Without this, LLVM would take that lane to be the only
 * one that gets here. */
#define __ROSEHIP_MAYBE_UNSET __attribute__((maybe_undef))
#define MAYBE_UNDEF __ROSEHIP_MAYBE_UNSET

/* As in ROCm 7.2, this is no constant expression, and the host cannot read it. For a constant, test __GFX9__, whose
 * waves have 64 lanes. On the host, read hipDeviceProp_t::warpSize. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
inline __attribute__((device)) const struct {
  __ROSEHIP_DEVICE operator int() const noexcept { return static_cast<int>(__builtin_amdgcn_wavefrontsize()); }
} warpSize{};
#pragma clang diagnostic pop

__ROSEHIP_DEVICE unsigned __lane_id() { return __ockl_lane_u32(); }
__ROSEHIP_DEVICE unsigned __mbcnt_lo(unsigned mask, unsigned base) { return __builtin_amdgcn_mbcnt_lo(mask, base); }
__ROSEHIP_DEVICE unsigned __mbcnt_hi(unsigned mask, unsigned base) { return __builtin_amdgcn_mbcnt_hi(mask, base); }

__ROSEHIP_DEVICE unsigned long long __ballot(int predicate) { return __builtin_amdgcn_ballot_w64(predicate != 0); }
__ROSEHIP_DEVICE unsigned long long __ballot64(int predicate) { return __ballot(predicate); }
__ROSEHIP_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
__ROSEHIP_DEVICE int __all(int predicate) { return __ballot(!predicate) == 0; }

/* Unlike CUDA's, the masks of the lower and the higher lanes hold only those that are active. In ROCm 7.2 the
 * latter never holds lane 63. */
__ROSEHIP_DEVICE unsigned long long __lanemask_eq() { return 1ull << __lane_id(); }
__ROSEHIP_DEVICE unsigned long long __lanemask_lt() { return __ballot(1) & (__lanemask_eq() - 1); }
__ROSEHIP_DEVICE unsigned long long __lanemask_gt() { return __ballot(1) & ~1ull << __lane_id() & ~0ull >> 1; }

namespace __rosehip {

/* Any small value, as the 32-bit words that move between lanes. */
template <class Value> struct words {
  static constexpr unsigned count = (sizeof(Value) + 3) / 4;
  int word[count];
  __ROSEHIP_DEVICE explicit words(const Value& value) : word() { __builtin_memcpy(word, &value, sizeof value); }
};

template <class Value> __ROSEHIP_DEVICE Value from_lane(Value value, unsigned lane) {
  words<Value> parts(value);
#pragma unroll
  for (unsigned i = 0; i < parts.count; ++i) {
    parts.word[i] = __builtin_amdgcn_ds_bpermute(static_cast<int>(lane << 2), parts.word[i]);
  }
  __builtin_memcpy(static_cast<void*>(&value), parts.word, sizeof value);
  return value;
}

/* The lane that each kind of shuffle reads, in a wave cut into sections of `width` lanes. A distance counts as signed,
 * so a negative one reads in the other direction, even beyond the section. */
__ROSEHIP_DEVICE unsigned section_start(int width) { return __lane_id() & ~static_cast<unsigned>(width - 1); }
__ROSEHIP_DEVICE unsigned place_in_section(unsigned lane, int width) { return lane & static_cast<unsigned>(width - 1); }

__ROSEHIP_DEVICE unsigned lane_at(int index, int width) {
  return section_start(width) | place_in_section(static_cast<unsigned>(index), width);
}
__ROSEHIP_DEVICE unsigned lane_below(unsigned distance, int width) {
  const unsigned source = __lane_id() - distance;
  return static_cast<int>(source) < static_cast<int>(section_start(width)) ? __lane_id() : source;
}
__ROSEHIP_DEVICE unsigned lane_above(unsigned distance, int width) {
  const bool is_beyond = static_cast<int>(place_in_section(__lane_id(), width) + distance) >= width;
  return is_beyond ? __lane_id() : __lane_id() + distance;
}
__ROSEHIP_DEVICE unsigned lane_across(int bits, int width) {
  const int self = static_cast<int>(__lane_id());
  const int section_end = (self + width) & ~(width - 1);
  return static_cast<unsigned>((self ^ bits) >= section_end ? self : self ^ bits);
}

}  // namespace __rosehip

#define __ROSEHIP_SHUFFLE(Value, name, Selector, lane)                                                      \
  __ROSEHIP_DEVICE Value name(__ROSEHIP_MAYBE_UNSET Value value, Selector selector, int width = warpSize) { \
    return __rosehip::from_lane(value, __rosehip::lane(selector, width));                                   \
  }
#define __ROSEHIP_SHUFFLES(Value)                             \
  __ROSEHIP_SHUFFLE(Value, __shfl, int, lane_at)              \
  __ROSEHIP_SHUFFLE(Value, __shfl_up, unsigned, lane_below)   \
  __ROSEHIP_SHUFFLE(Value, __shfl_down, unsigned, lane_above) \
  __ROSEHIP_SHUFFLE(Value, __shfl_xor, int, lane_across)

__ROSEHIP_SHUFFLES(int)
__ROSEHIP_SHUFFLES(unsigned)
__ROSEHIP_SHUFFLES(long)
__ROSEHIP_SHUFFLES(unsigned long)
__ROSEHIP_SHUFFLES(long long)
__ROSEHIP_SHUFFLES(unsigned long long)
__ROSEHIP_SHUFFLES(float)
__ROSEHIP_SHUFFLES(double)

#define __ROSEHIP_LANE_MOVES(Value, suffix)                                                                       \
  __ROSEHIP_DEVICE Value __hip_ds_bpermute##suffix(int address, __ROSEHIP_MAYBE_UNSET Value value) {              \
    return __rosehip::bit_cast<Value>(__builtin_amdgcn_ds_bpermute(address, __rosehip::bit_cast<int>(value)));    \
  }                                                                                                               \
  __ROSEHIP_DEVICE Value __hip_ds_permute##suffix(int address, __ROSEHIP_MAYBE_UNSET Value value) {               \
    return __rosehip::bit_cast<Value>(__builtin_amdgcn_ds_permute(address, __rosehip::bit_cast<int>(value)));     \
  }                                                                                                               \
  template <int Pattern> __ROSEHIP_DEVICE Value __hip_ds_swizzle##suffix##_N(__ROSEHIP_MAYBE_UNSET Value value) { \
    return __rosehip::bit_cast<Value>(__builtin_amdgcn_ds_swizzle(__rosehip::bit_cast<int>(value), Pattern));     \
  }
__ROSEHIP_LANE_MOVES(unsigned, )
__ROSEHIP_LANE_MOVES(float, f)
#undef __ROSEHIP_LANE_MOVES

template <int Control, int Rows, int Banks, bool ZeroWhereInvalid>
__ROSEHIP_DEVICE int __hip_move_dpp_N(__ROSEHIP_MAYBE_UNSET int value) {
  return __builtin_amdgcn_mov_dpp(value, Control, Rows, Banks, ZeroWhereInvalid);
}

#define __hip_ds_swizzle(value, pattern) __hip_ds_swizzle_N<(pattern)>(value)
#define __hip_ds_swizzlef(value, pattern) __hip_ds_swizzlef_N<(pattern)>(value)
#define __hip_move_dpp(value, control, rows, banks, zero) __hip_move_dpp_N<(control), (rows), (banks), (zero)>(value)
