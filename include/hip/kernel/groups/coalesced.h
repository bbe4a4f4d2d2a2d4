/* Groups of any lanes of one wave. The masks that they return have a bit for each rank, not for each lane. */
#pragma once

#include <hip/kernel/groups/thread_group.h>

namespace cooperative_groups {

class coalesced_group : public thread_group {
 public:
  __ROSEHIP_DEVICE unsigned num_threads() const { return coalesced_info.num_threads; }
  __ROSEHIP_DEVICE unsigned size() const { return num_threads(); }
  __ROSEHIP_DEVICE unsigned thread_rank() const {
    return internal::coalesced_group::masked_bit_count(__rosehip_lanes());
  }
  __ROSEHIP_DEVICE unsigned meta_group_rank() const { return coalesced_info.tiled_info.meta_group_rank; }
  __ROSEHIP_DEVICE unsigned meta_group_size() const { return coalesced_info.tiled_info.meta_group_size; }
  __ROSEHIP_DEVICE void sync() const { internal::coalesced_group::sync(); }

  /* A negative rank wraps round only in a whole wave, as on AMD. */
  template <class Value> __ROSEHIP_DEVICE Value shfl(__ROSEHIP_MAYBE_UNSET Value value, int rank) const {
    const int wrapped = rank % static_cast<int>(size());
    return __shfl(value, __rosehip_is_whole_wave() ? wrapped : __rosehip_nth_member(0, wrapped + 1), warpSize);
  }
  template <class Value> __ROSEHIP_DEVICE Value shfl_up(__ROSEHIP_MAYBE_UNSET Value value, unsigned distance) const {
    if (__rosehip_is_whole_wave()) return __shfl_up(value, distance, warpSize);
    return __shfl(value, __rosehip_neighbour(static_cast<int>(-(distance + 1))), warpSize);
  }
  template <class Value> __ROSEHIP_DEVICE Value shfl_down(__ROSEHIP_MAYBE_UNSET Value value, unsigned distance) const {
    if (__rosehip_is_whole_wave()) return __shfl_down(value, distance, warpSize);
    return __shfl(value, __rosehip_neighbour(static_cast<int>(distance + 1)), warpSize);
  }

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS
  __ROSEHIP_DEVICE int any(int predicate) const { return __any_sync(__rosehip_lanes(), predicate); }
  __ROSEHIP_DEVICE int all(int predicate) const { return __all_sync(__rosehip_lanes(), predicate); }
  __ROSEHIP_DEVICE unsigned long long ballot(int predicate) const {
    return internal::helper::adjust_mask(__rosehip_lanes(), __ballot_sync(__rosehip_lanes(), predicate));
  }
  template <class Value> __ROSEHIP_DEVICE unsigned long long match_any(Value value) const {
    return internal::helper::adjust_mask(__rosehip_lanes(), __match_any_sync(__rosehip_lanes(), value));
  }
  template <class Value> __ROSEHIP_DEVICE unsigned long long match_all(Value value, int& all_same) const {
    return internal::helper::adjust_mask(__rosehip_lanes(), __match_all_sync(__rosehip_lanes(), value, &all_same));
  }
#endif

 protected:
  friend struct __rosehip::group_access;

  /* The base is told no size: seen as a thread_group, a coalesced group has a size of 0 on AMD. */
  __ROSEHIP_DEVICE explicit coalesced_group(lane_mask lanes) : thread_group(internal::cg_coalesced_group) {
    __rosehip::group_access::set_lanes(*this, lanes);
  }

 private:
  __ROSEHIP_DEVICE bool __rosehip_is_whole_wave() const { return static_cast<int>(size()) == warpSize; }

  /* The lane of the nth member, counting up from `start` or, if `nth` is negative, down. It is -1 if there is none. */
  __ROSEHIP_DEVICE int __rosehip_nth_member(unsigned start, int nth) const {
    return warpSize == 64 ? __fns64(__rosehip_lanes(), start, nth) : __fns32(__rosehip_lanes(), start, nth);
  }

  /* The same, from this lane, which also stands in for a member that does not exist. */
  __ROSEHIP_DEVICE int __rosehip_neighbour(int nth) const {
    const int lane = __rosehip_nth_member(__lane_id(), nth);
    return lane < 0 ? static_cast<int>(__lane_id()) : lane;
  }
};

}  // namespace cooperative_groups

namespace __rosehip {

/* What is left of `lanes` without the lowest `count` of them, by binary search. */
__ROSEHIP_DEVICE lane_mask without_lowest(lane_mask lanes, unsigned count) {
  unsigned first = 0;
#pragma unroll
  for (unsigned step = 32; step > 0; step /= 2) {
    first += static_cast<unsigned>(__builtin_popcountll(lanes & ((1ull << (first + step)) - 1))) <= count ? step : 0;
  }
  return count < static_cast<unsigned>(__builtin_popcountll(lanes)) ? lanes & ~0ull << first : 0;
}

/* This lane's tile of `lanes`. The last tile may be short, and a size that is no power of two gives an empty group. */
__ROSEHIP_DEVICE cooperative_groups::coalesced_group coalesced_tile(lane_mask lanes, unsigned size) {
  using cooperative_groups::coalesced_group;
  if (__builtin_popcount(size) != 1) return group_access::make<coalesced_group>(0ull);
  const int size_bits = __builtin_ctz(size);
  const unsigned index = cooperative_groups::internal::coalesced_group::masked_bit_count(lanes) >> size_bits;
  const unsigned tiles = (static_cast<unsigned>(__builtin_popcountll(lanes)) + size - 1) >> size_bits;
  const lane_mask from_this_tile_on = without_lowest(lanes, index * size);
  auto tile = group_access::make<coalesced_group>(from_this_tile_on ^ without_lowest(from_this_tile_on, size));
  group_access::set_place(tile, index, tiles);
  return tile;
}

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS
/* Those of `lanes` that are on the same side. AMD numbers neither half, so each is the first of one. */
__ROSEHIP_DEVICE cooperative_groups::coalesced_group same_side(lane_mask lanes, bool side) {
  const lane_mask chosen = __ballot_sync(lanes, side);
  return group_access::make<cooperative_groups::coalesced_group>(side ? chosen : lanes ^ chosen);
}
#endif

}  // namespace __rosehip

namespace cooperative_groups {

__ROSEHIP_DEVICE coalesced_group coalesced_threads() {
  return __rosehip::group_access::make<coalesced_group>(__ballot(1));
}

__ROSEHIP_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return __rosehip::coalesced_tile(__rosehip::group_access::lanes(parent), size);
}

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS
__ROSEHIP_DEVICE coalesced_group binary_partition(const coalesced_group& parent, bool side) {
  return __rosehip::same_side(__rosehip::group_access::lanes(parent), side);
}
#endif

}  // namespace cooperative_groups
