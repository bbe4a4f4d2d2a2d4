/* Tiles whose size is a template argument. Only these have shuffles and votes. */
#pragma once

#include <hip/kernel/groups/tiles.h>

namespace cooperative_groups {

template <unsigned Size, class Parent = void> class thread_block_tile;

}  // namespace cooperative_groups

namespace __rosehip {

/* The first lane of this thread's tile, and all its lanes. */
template <unsigned Size> __ROSEHIP_DEVICE unsigned tile_start() { return __lane_id() & ~(Size - 1); }
template <unsigned Size> __ROSEHIP_DEVICE lane_mask tile_lanes() { return ~0ull >> (64 - Size) << tile_start<Size>(); }

/* Turns a bit for each lane of the wave into a bit for each rank of this thread's tile. */
template <unsigned Size> __ROSEHIP_DEVICE lane_mask by_rank(lane_mask lanes) {
  return (lanes & tile_lanes<Size>()) >> tile_start<Size>();
}

template <class Parent, unsigned Size> struct has_tiles_of : truth<false> {};
template <unsigned Size> struct has_tiles_of<cooperative_groups::thread_block, Size> : truth<true> {};
template <unsigned ParentSize, class Grandparent, unsigned Size>
struct has_tiles_of<cooperative_groups::thread_block_tile<ParentSize, Grandparent>, Size>
    : truth<Size <= ParentSize> {};

}  // namespace __rosehip

namespace cooperative_groups {

template <unsigned Size> class tile_base {
 public:
  __ROSEHIP_DEVICE static unsigned num_threads() { return Size; }
  __ROSEHIP_DEVICE static unsigned size() { return Size; }
  __attribute__((always_inline, nodebug)) static constexpr unsigned thread_rank() {
    return internal::workgroup::thread_rank() & (Size - 1);
  }

 protected:
  static constexpr unsigned numThreads = Size;
};

/* What the lanes of a tile do together. A vote needs every one of them to take part. */
template <unsigned Size> class thread_block_tile_base : public tile_base<Size> {
  static_assert(is_valid_tile_size<Size>::value, "a tile's size is a power of two, and at most 64");

 public:
  __ROSEHIP_DEVICE static void sync() { internal::tiled_group::sync(); }

  template <class Value> __ROSEHIP_DEVICE Value shfl(__ROSEHIP_MAYBE_UNSET Value value, int rank) const {
    return __shfl(value, rank, Size);
  }
  template <class Value> __ROSEHIP_DEVICE Value shfl_up(__ROSEHIP_MAYBE_UNSET Value value, unsigned distance) const {
    return __shfl_up(value, distance, Size);
  }
  template <class Value> __ROSEHIP_DEVICE Value shfl_down(__ROSEHIP_MAYBE_UNSET Value value, unsigned distance) const {
    return __shfl_down(value, distance, Size);
  }
  template <class Value> __ROSEHIP_DEVICE Value shfl_xor(__ROSEHIP_MAYBE_UNSET Value value, unsigned bits) const {
    return __shfl_xor(value, static_cast<int>(bits), Size);
  }

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS
  __ROSEHIP_DEVICE int any(int predicate) const { return __any_sync(__rosehip::tile_lanes<Size>(), predicate); }
  __ROSEHIP_DEVICE int all(int predicate) const { return __all_sync(__rosehip::tile_lanes<Size>(), predicate); }
  __ROSEHIP_DEVICE unsigned long long ballot(int predicate) const {
    return __rosehip::by_rank<Size>(__ballot_sync(__rosehip::tile_lanes<Size>(), predicate));
  }
  template <class Value> __ROSEHIP_DEVICE unsigned long long match_any(Value value) const {
    return __rosehip::by_rank<Size>(__match_any_sync(__rosehip::tile_lanes<Size>(), value));
  }
  template <class Value> __ROSEHIP_DEVICE unsigned long long match_all(Value value, int& all_same) const {
    return __rosehip::by_rank<Size>(__match_all_sync(__rosehip::tile_lanes<Size>(), value, &all_same));
  }
#endif
};

template <unsigned Size, class Parent> class parent_group_info {
 public:
  __ROSEHIP_DEVICE static unsigned meta_group_rank() { return Parent::thread_rank() / Size; }
  __ROSEHIP_DEVICE static unsigned meta_group_size() { return (Parent::num_threads() + Size - 1) / Size; }
};

}  // namespace cooperative_groups

namespace __rosehip {
namespace bases {

/* What tiles of a fixed size share, whatever their parent. Of two members with one name, the static one is meant. */
template <unsigned Size>
class fixed_tile : public cooperative_groups::thread_block_tile_base<Size>, public cooperative_groups::tiled_group {
 public:
  using cooperative_groups::thread_block_tile_base<Size>::num_threads;
  using cooperative_groups::thread_block_tile_base<Size>::size;
  using cooperative_groups::thread_block_tile_base<Size>::sync;
  using cooperative_groups::thread_block_tile_base<Size>::thread_rank;

 protected:
  __ROSEHIP_DEVICE fixed_tile() : tiled_group(Size) {}
};

}  // namespace bases
}  // namespace __rosehip

namespace cooperative_groups {

template <unsigned Size, class Parent>
class thread_block_tile_type : public __rosehip::bases::fixed_tile<Size>, public parent_group_info<Size, Parent> {
 protected:
  __ROSEHIP_DEVICE thread_block_tile_type() {}
};

/* A tile that has forgotten the type of its parent must remember its place. */
template <unsigned Size> class thread_block_tile_type<Size, void> : public __rosehip::bases::fixed_tile<Size> {
 public:
  __ROSEHIP_DEVICE unsigned meta_group_rank() const { return this->coalesced_info.tiled_info.meta_group_rank; }
  __ROSEHIP_DEVICE unsigned meta_group_size() const { return this->coalesced_info.tiled_info.meta_group_size; }

 protected:
  __ROSEHIP_DEVICE thread_block_tile_type(unsigned rank, unsigned tiles) {
    __rosehip::group_access::set_place<thread_group>(*this, rank, tiles);
  }
};

/* This converts to thread_block_tile<Size> but does not derive from it, so a template cannot deduce that type. */
template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile_type<Size, Parent> {
 public:
  __ROSEHIP_DEVICE operator thread_block_tile<Size, void>() const { return thread_block_tile<Size, void>(*this); }

 protected:
  friend struct __rosehip::group_access;
  __ROSEHIP_DEVICE thread_block_tile(const Parent&) {}
};

template <unsigned Size> class thread_block_tile<Size, void> : public thread_block_tile_type<Size, void> {
 public:
  template <class Parent>
  __ROSEHIP_DEVICE thread_block_tile(const thread_block_tile<Size, Parent>& tile)
      : thread_block_tile_type<Size, void>(tile.meta_group_rank(), tile.meta_group_size()) {}
};

template <unsigned Size, class Parent>
__ROSEHIP_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  static_assert(__rosehip::has_tiles_of<Parent, Size>::value,
                "as in ROCm 7.2, tiled_partition<Size> takes a thread_block, or a thread_block_tile of at least that "
                "size: for any other group, write tiled_partition(group, size)");
  return __rosehip::group_access::make<thread_block_tile<Size, Parent>, const Parent&>(parent);
}

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS
template <unsigned Size, class Parent>
__ROSEHIP_DEVICE coalesced_group binary_partition(const thread_block_tile<Size, Parent>&, bool side) {
  return __rosehip::same_side(__rosehip::tile_lanes<Size>(), side);
}
#endif

}  // namespace cooperative_groups
