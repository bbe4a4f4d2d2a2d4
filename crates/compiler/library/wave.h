// AMD's operations across the lanes of a wave, for 32 lanes and for 64.
#pragma once

#include "prelude.h"

static u32 self() { return __rosehip_lane_id(); }
static bool has_bit(u64 mask, u32 lane) { return (mask >> (lane & 63) & 1) != 0; }
static bool is_active(u32 lane) { return has_bit(__rosehip_ballot(true), lane); }

LOWER("amdgcn.wavefrontsize", u32) { return __rosehip_wave_size(); }
LOWER("amdgcn.wave.barrier", void) { __rosehip_wave_barrier(); }
LOWER("amdgcn.ballot.i32", u32, bool vote) { return __rosehip_ballot(vote); }
LOWER("amdgcn.ballot.i64", u64, bool vote) { return __rosehip_ballot(vote); }
LOWER("amdgcn.inverse.ballot.i32", bool, u32 mask) { return has_bit(mask, self()); }
LOWER("amdgcn.inverse.ballot.i64", bool, u64 mask) { return has_bit(mask, self()); }

// A mask of all ones is the usual way to ask for the lane's number, and should leave nothing but that.
static u32 count_below(u32 mask, u32 lane) {
  const u32 below = choose(lane < 32, (1u << (lane & 31)) - 1, ~0u);
  return choose<u32>(mask == ~0u, at_most(lane, 32u), __builtin_popcount(mask & below));
}
LOWER_AS(count_low, "amdgcn.mbcnt.lo", u32, u32 mask, u32 base) {
  return base + choose(__rosehip_wave_size() == 32 && mask == ~0u, self(), count_below(mask, self()));
}
LOWER_AS(count_high, "amdgcn.mbcnt.hi", u32, u32 mask, u32 base) {
  return base + choose(__rosehip_wave_size() == 32, 0u, count_below(mask, at_least(self(), 32u) - 32));
}

EXPORT u32 __ockl_lane_u32() { return self(); }
EXPORT u32 __ockl_activelane_u32() {
  const u64 active = __rosehip_ballot(true);
  return count_high(active >> 32, count_low(active, 0));
}
EXPORT bool __ockl_wfany_i32(i32 vote) { return __rosehip_ballot(vote != 0) != 0; }
EXPORT bool __ockl_wfall_i32(i32 vote) { return __rosehip_ballot(vote == 0) == 0; }
EXPORT bool __ockl_wfsame_i32(i32 vote) { return __ockl_wfall_i32(vote) | !__ockl_wfany_i32(vote); }

// Objects of image format 1 may declare these with an `int` for the result.
LOWER("__ockl_wfany_i32", i32, i32 vote) { return __ockl_wfany_i32(vote); }
LOWER("__ockl_wfall_i32", i32, i32 vote) { return __ockl_wfall_i32(vote); }
LOWER("__ockl_wfsame_i32", i32, i32 vote) { return __ockl_wfsame_i32(vote); }

// LLVM's integer predicates count from 32: eq, ne, then gt, ge, lt, le unsigned, then those four signed.
template <class Unsigned, class Signed> static bool compare_integers(Unsigned a, Unsigned b, u32 predicate) {
  const bool less = choose(predicate >= 38, Signed(a) < Signed(b), a < b);
  const u32 order = (predicate - 34) & 3;
  const bool ordered = choose(a == b, (order & 1) != 0, less == (order >= 2));
  return choose(predicate < 34, (a == b) == (predicate == 32), ordered);
}
// Its real predicates have a bit for each outcome: equal, greater, less, unordered.
template <class Real> static bool compare_reals(Real a, Real b, u32 predicate) {
  return (predicate & choose(a == b, 1, choose(a > b, 2, choose(a < b, 4, 8)))) != 0;
}
#define LOWER_COMPARISON(kind, type, Operand, ...)                               \
  LOWER("amdgcn." kind ".i32." type, u32, Operand a, Operand b, u32 predicate) { \
    return __rosehip_ballot(__VA_ARGS__(a, b, predicate));                       \
  }                                                                              \
  LOWER("amdgcn." kind ".i64." type, u64, Operand a, Operand b, u32 predicate) { \
    return __rosehip_ballot(__VA_ARGS__(a, b, predicate));                       \
  }
LOWER_COMPARISON("icmp", "i32", u32, compare_integers<u32, i32>)
LOWER_COMPARISON("icmp", "i64", u64, compare_integers<u64, i64>)
LOWER_COMPARISON("fcmp", "f32", f32, compare_reals)
LOWER_COMPARISON("fcmp", "f64", f64, compare_reals)

LOWER("amdgcn.readfirstlane.i32", u32, u32 value) { return __rosehip_read_first_lane(value); }
LOWER("amdgcn.readlane.i32", u32, u32 value, u32 lane) {
  return __rosehip_read_lane(value, lane & (__rosehip_wave_size() - 1));
}
LOWER("amdgcn.writelane.i32", u32, u32 value, u32 lane, u32 old) {
  return choose(self() == (lane & (__rosehip_wave_size() - 1)), value, old);
}

LOWER("amdgcn.ds.bpermute", u32, u32 address, u32 value) { return __rosehip_shuffle(value, address >> 2); }

// Each lane sends its value. The highest sender wins, and a lane that nobody sends to gets 0.
LOWER("amdgcn.ds.permute", u32, u32 address, u32 value) {
  const u32 receiver = address >> 2 & (__rosehip_wave_size() - 1);
  u64 senders = __rosehip_ballot(true);
#pragma unroll
  for (u32 bit = 1; bit < 64; bit *= 2) {
    const u64 with_bit = __rosehip_ballot((receiver & bit) != 0);
    senders &= choose((self() & bit) != 0, with_bit, ~with_bit);
  }
  return choose(senders != 0, __rosehip_shuffle(value, 63 - __builtin_clzll(senders | 1)), 0u);
}

static u32 permuted_quad(u32 selectors) { return (self() & ~3u) | (selectors >> 2 * (self() & 3) & 3); }

static u32 swizzled_lane(u32 pattern) {
  const u32 half = self() & 32, lane = self() & 31;
  const u32 kept = pattern & 31, middle = pattern >> 5 & 31, top = pattern >> 10 & 31;
  if (pattern >= 0xe000) return half | __builtin_bitreverse32(lane) >> 27 >> __builtin_popcount(kept) | (lane & kept);
  if (pattern >= 0xc000) return half | (lane & kept) | ((top & 1 ? lane - middle : lane + middle) & ~kept & 31);
  if (pattern >= 0x8000) return permuted_quad(pattern);
  return half | (((lane & kept) | middle) ^ top);
}
LOWER("amdgcn.ds.swizzle", u32, u32 value, u32 pattern) {
  return __rosehip_shuffle(value, swizzled_lane(pattern & 0xffff));
}

// The lane that a DPP control reads, or one past the wave's end where it reads none. A row is 16 lanes.
static u32 dpp_lane(u32 control) {
  const u32 lane = self(), row = lane & ~15u, column = lane & 15, amount = control & 15, none = 64;
  if (control < 0x100) return permuted_quad(control);
  switch (control & ~15u) {
    case 0x100: return choose(column + amount < 16, lane + amount, none);
    case 0x110: return choose(column >= amount, lane - amount, none);
    case 0x120: return row | ((column - amount) & 15);
    case 0x150: return row | amount;
    case 0x160: return lane ^ amount;
  }
  switch (control) {
    case 0x130: return lane + 1;
    case 0x134: return (lane + 1) & (__rosehip_wave_size() - 1);
    case 0x138: return choose(lane > 0, lane - 1, none);
    case 0x13c: return (lane - 1) & (__rosehip_wave_size() - 1);
    case 0x140: return lane ^ 15;
    case 0x141: return lane ^ 7;
    case 0x142: return choose(row > 0, row - 1, none);
    case 0x143: return choose(lane >= 32, 31u, none);
  }
  __rosehip_assert_fail("0x%x is not a DPP control.\n", &control, sizeof control);
  return none;
}

static u32 fetch_or(u32 value, u32 lane, u32 otherwise) {
  return choose<u32>((lane < 64) & is_active(lane), __rosehip_shuffle(value, lane), otherwise);
}

LOWER_AS(update_dpp, "amdgcn.update.dpp.i32", u32, u32 old, u32 value, u32 control, u32 rows, u32 banks,
         bool zero_where_invalid) {
  const bool enabled = has_bit(rows, self() >> 4) & has_bit(banks, self() >> 2 & 3);
  return choose(enabled, fetch_or(value, dpp_lane(control), choose(zero_where_invalid, 0u, old)), old);
}
LOWER("amdgcn.update.dpp.i64", u64, u64 old, u64 value, u32 control, u32 rows, u32 banks, bool zero) {
  return u64(update_dpp(old >> 32, value >> 32, control, rows, banks, zero)) << 32 |
         update_dpp(old, value, control, rows, banks, zero);
}
LOWER("amdgcn.mov.dpp8.i32", u32, u32 value, u32 selectors) {
  return __rosehip_shuffle(value, (self() & ~7u) | (selectors >> 3 * (self() & 7) & 7));
}

static u32 permute_row(u32 row, u32 old, u32 value, u32 low, u32 high, bool fetch_inactive, bool zero_where_inactive) {
  const u32 column = choose((self() & 8) != 0, high, low) >> 4 * (self() & 7) & 15;
  if (fetch_inactive) return __rosehip_fetch(value, row | column);
  return fetch_or(value, row | column, choose(zero_where_inactive, 0u, old));
}
LOWER("amdgcn.permlane16.i32", u32, u32 old, u32 value, u32 low, u32 high, bool fetch_inactive, bool zero) {
  return permute_row(self() & ~15u, old, value, low, high, fetch_inactive, zero);
}
LOWER("amdgcn.permlanex16.i32", u32, u32 old, u32 value, u32 low, u32 high, bool fetch_inactive, bool zero) {
  return permute_row((self() & ~15u) ^ 16, old, value, low, high, fetch_inactive, zero);
}
LOWER("amdgcn.permlane64.i32", u32, u32 value) { return __rosehip_shuffle(value, self() ^ 32); }
