/* Cooperative groups: the block, the grid, all grids of a launch, and sets of lanes within a wave.
 *
 * Every group converts to a thread_group, which remembers its kind. Once a kernel is inlined the kind is a constant, so
 * that costs nothing. */
#pragma once

#include <hip/hip_runtime.h>

#ifdef __HIP__

__ROSEHIP_LIBRARY int __ockl_grid_is_valid();
__ROSEHIP_LIBRARY void __ockl_grid_sync();
__ROSEHIP_LIBRARY int __ockl_multi_grid_is_valid();
__ROSEHIP_LIBRARY void __ockl_multi_grid_sync();
__ROSEHIP_LIBRARY unsigned __ockl_multi_grid_num_grids();
__ROSEHIP_LIBRARY unsigned __ockl_multi_grid_grid_rank();
__ROSEHIP_LIBRARY unsigned __ockl_multi_grid_size();
__ROSEHIP_LIBRARY unsigned __ockl_multi_grid_thread_rank();

namespace __rosehip {

enum class group_kind { tile, coalesced, block, grid, multi_grid };

__ROSEHIP_DEVICE unsigned volume(dim3 size) { return size.x * size.y * size.z; }
__ROSEHIP_DEVICE unsigned position(dim3 index, dim3 size) { return (index.z * size.y + index.y) * size.x + index.x; }
__ROSEHIP_DEVICE unsigned rank_in_block() { return position(threadIdx, blockDim); }

/* The lane of the member of that rank, by binary search. */
__ROSEHIP_DEVICE unsigned lane_of(unsigned long long members, unsigned rank) {
  unsigned lane = 0;
#pragma unroll
  for (unsigned step = warpSize / 2; step > 0; step /= 2) {
    lane += __popcll(members & ((1ull << (lane + step)) - 1)) <= rank ? step : 0;
  }
  return lane;
}

/* Turns a bit for each lane into a bit for each member. */
__ROSEHIP_DEVICE unsigned long long by_rank(unsigned long long members, unsigned long long lanes) {
  unsigned long long ranks = 0;
  for (unsigned long long bit = 1; members != 0; members &= members - 1, bit *= 2) {
    ranks |= (lanes & members & -members) != 0 ? bit : 0;
  }
  return ranks;
}

/* What a group knows of itself. Only tiles and coalesced groups have lanes. */
struct membership {
  group_kind kind;
  unsigned size, rank;
  unsigned long long lanes;
  unsigned siblings, rank_among_siblings;
};

__ROSEHIP_DEVICE membership whole(group_kind kind, unsigned size, unsigned rank) { return {kind, size, rank, 0, 1, 0}; }

__ROSEHIP_DEVICE membership coalesced(unsigned long long lanes, unsigned siblings, unsigned rank_among_siblings) {
  return {group_kind::coalesced, __popcll(lanes), __popcll(lanes & __lanemask_lt()), lanes, siblings,
          rank_among_siblings};
}

__ROSEHIP_DEVICE void insist(bool condition, const char* rule, const char* function) {
  if (!condition) __assert_fail(rule, __FILE__, __LINE__, function);
}

/* The last tile of a coalesced group may be short. */
__ROSEHIP_DEVICE membership tile(const membership& parent, unsigned size) {
  insist(__popc(size) == 1 && size <= 64, "a tile's size is a power of two, and at most 64", "tiled_partition");
  const unsigned siblings = (parent.size + size - 1) >> __builtin_ctz(size), index = parent.rank >> __builtin_ctz(size);
  if (parent.kind == group_kind::coalesced) {
    const unsigned first = lane_of(parent.lanes, index * size), last = lane_of(parent.lanes, (index + 1) * size - 1);
    return coalesced(parent.lanes & (~0ull << first) & (~0ull >> (63 - last)), siblings, index);
  }
  const unsigned long long lanes = ~0ull >> (64 - size) << (__lane_id() & ~(size - 1));
  return {group_kind::tile, size, rank_in_block() & (size - 1), lanes, siblings, index};
}

}  // namespace __rosehip

namespace cooperative_groups {

class thread_group {
 public:
  __ROSEHIP_DEVICE explicit thread_group(const __rosehip::membership& membership) : __self(membership) {}

  __ROSEHIP_DEVICE unsigned size() const { return __self.size; }
  __ROSEHIP_DEVICE unsigned num_threads() const { return __self.size; }
  __ROSEHIP_DEVICE unsigned thread_rank() const { return __self.rank; }

  /* A grid is valid, and so may be synchronised, only in a cooperative launch. */
  __ROSEHIP_DEVICE bool is_valid() const {
    if (__self.kind == __rosehip::group_kind::grid) return __ockl_grid_is_valid() != 0;
    return __self.kind != __rosehip::group_kind::multi_grid || __ockl_multi_grid_is_valid() != 0;
  }

  __ROSEHIP_DEVICE void sync() const {
    switch (__self.kind) {
      case __rosehip::group_kind::tile:
      case __rosehip::group_kind::coalesced:
        __rosehip::insist(__self.size <= static_cast<unsigned>(warpSize), "the tile fits in one wave", "sync");
        return __builtin_amdgcn_wave_barrier();
      case __rosehip::group_kind::block: return __syncthreads();
      case __rosehip::group_kind::grid: return __ockl_grid_sync();
      case __rosehip::group_kind::multi_grid: return __ockl_multi_grid_sync();
    }
  }

  __rosehip::membership __self;
};

class thread_block : public thread_group {
 public:
  using thread_group::thread_group;

  __ROSEHIP_DEVICE static unsigned size() { return __rosehip::volume(blockDim); }
  __ROSEHIP_DEVICE static unsigned num_threads() { return size(); }
  __ROSEHIP_DEVICE static unsigned thread_rank() { return __rosehip::rank_in_block(); }
  __ROSEHIP_DEVICE static dim3 group_index() { return blockIdx; }
  __ROSEHIP_DEVICE static dim3 thread_index() { return threadIdx; }
  __ROSEHIP_DEVICE static dim3 group_dim() { return blockDim; }
  __ROSEHIP_DEVICE static dim3 dim_threads() { return blockDim; }
  __ROSEHIP_DEVICE static bool is_valid() { return true; }
  __ROSEHIP_DEVICE static void sync() { __syncthreads(); }
};

class grid_group : public thread_group {
 public:
  using thread_group::thread_group;

  __ROSEHIP_DEVICE unsigned num_blocks() const { return __rosehip::volume(gridDim); }
  __ROSEHIP_DEVICE unsigned block_rank() const { return __rosehip::position(blockIdx, gridDim); }
  __ROSEHIP_DEVICE dim3 block_index() const { return blockIdx; }
  __ROSEHIP_DEVICE dim3 group_dim() const { return gridDim; }
  __ROSEHIP_DEVICE dim3 dim_blocks() const { return gridDim; }
  __ROSEHIP_DEVICE void sync() const { __ockl_grid_sync(); }
};

class multi_grid_group : public thread_group {
 public:
  using thread_group::thread_group;

  __ROSEHIP_DEVICE unsigned num_grids() const { return __ockl_multi_grid_num_grids(); }
  __ROSEHIP_DEVICE unsigned grid_rank() const { return __ockl_multi_grid_grid_rank(); }
  __ROSEHIP_DEVICE void sync() const { __ockl_multi_grid_sync(); }
};

/* Lanes of one wave. Masks have a bit for each rank. */
template <class Group> class __lane_group : public thread_group {
 public:
  using thread_group::thread_group;

  __ROSEHIP_DEVICE void sync() const { __builtin_amdgcn_wave_barrier(); }
  __ROSEHIP_DEVICE unsigned meta_group_size() const { return __self.siblings; }
  __ROSEHIP_DEVICE unsigned meta_group_rank() const { return __self.rank_among_siblings; }

  __ROSEHIP_DEVICE int any(int predicate) const { return (__ballot(predicate) & __self.lanes) != 0; }
  __ROSEHIP_DEVICE int all(int predicate) const { return !any(!predicate); }
  __ROSEHIP_DEVICE unsigned long long ballot(int predicate) const { return ranks(__ballot(predicate)); }
  template <class Value> __ROSEHIP_DEVICE unsigned long long match_any(Value value) const {
    return ranks(__match_any(value));
  }
  template <class Value> __ROSEHIP_DEVICE unsigned long long match_all(Value value, int& all_same) const {
    const unsigned long long peers = match_any(value);
    all_same = peers == ballot(1);
    return all_same ? peers : 0;
  }

 private:
  __ROSEHIP_DEVICE unsigned long long ranks(unsigned long long lanes) const {
    return static_cast<const Group*>(this)->__by_rank(lanes);
  }
};

class coalesced_group : public __lane_group<coalesced_group> {
 public:
  using __lane_group::__lane_group;

  template <class Value> __ROSEHIP_DEVICE Value shfl(__ROSEHIP_MAYBE_UNSET Value value, int rank) const {
    return from_rank(value, static_cast<unsigned>(rank) % size());
  }
  template <class Value> __ROSEHIP_DEVICE Value shfl_up(__ROSEHIP_MAYBE_UNSET Value value, unsigned distance) const {
    return from_rank(value, thread_rank() - (distance <= thread_rank() ? distance : 0));
  }
  template <class Value> __ROSEHIP_DEVICE Value shfl_down(__ROSEHIP_MAYBE_UNSET Value value, unsigned distance) const {
    return from_rank(value, thread_rank() + (distance < size() - thread_rank() ? distance : 0));
  }

  __ROSEHIP_DEVICE unsigned long long __by_rank(unsigned long long lanes) const {
    return __rosehip::by_rank(__self.lanes, lanes);
  }

 private:
  template <class Value> __ROSEHIP_DEVICE Value from_rank(Value value, unsigned rank) const {
    return __rosehip::from_lane(value, __rosehip::lane_of(__self.lanes, rank));
  }
};

/* A tile whose size is not known until the kernel runs. The last of its siblings may be short. */
class tiled_group : public thread_group {
 public:
  using thread_group::thread_group;
};

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public __lane_group<thread_block_tile<Size>> {
  static_assert(Size > 0 && Size <= 64 && (Size & (Size - 1)) == 0,
                "a tile's size is a power of two, and at most warpSize");

 public:
  using __lane_group<thread_block_tile>::__lane_group;

  __ROSEHIP_ANYWHERE static constexpr unsigned size() { return Size; }
  __ROSEHIP_ANYWHERE static constexpr unsigned num_threads() { return Size; }
  __ROSEHIP_DEVICE static unsigned thread_rank() { return __rosehip::rank_in_block() & (Size - 1); }
  __ROSEHIP_DEVICE static void sync() { __builtin_amdgcn_wave_barrier(); }

#define __ROSEHIP_TILE_SHUFFLE(name, Selector, lane)                                                               \
  template <class Value> __ROSEHIP_DEVICE Value name(__ROSEHIP_MAYBE_UNSET Value value, Selector selector) const { \
    return __rosehip::from_lane(value, __rosehip::lane(selector, Size));                                           \
  }
  __ROSEHIP_TILE_SHUFFLE(shfl, int, lane_at)
  __ROSEHIP_TILE_SHUFFLE(shfl_up, unsigned, lane_below)
  __ROSEHIP_TILE_SHUFFLE(shfl_down, unsigned, lane_above)
  __ROSEHIP_TILE_SHUFFLE(shfl_xor, int, lane_across)
#undef __ROSEHIP_TILE_SHUFFLE

  __ROSEHIP_DEVICE unsigned long long __by_rank(unsigned long long lanes) const {
    return (lanes & this->__self.lanes) >> (__lane_id() & ~(Size - 1));
  }
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
 public:
  __ROSEHIP_DEVICE explicit thread_block_tile(const __rosehip::membership& membership)
      : thread_block_tile<Size>(membership) {}
};

__ROSEHIP_DEVICE thread_block this_thread_block() {
  return thread_block(
      __rosehip::whole(__rosehip::group_kind::block, thread_block::size(), thread_block::thread_rank()));
}
__ROSEHIP_DEVICE grid_group this_grid() {
  const unsigned threads = thread_block::size();
  const unsigned rank = __rosehip::position(blockIdx, gridDim) * threads + thread_block::thread_rank();
  return grid_group(__rosehip::whole(__rosehip::group_kind::grid, __rosehip::volume(gridDim) * threads, rank));
}
__ROSEHIP_DEVICE multi_grid_group this_multi_grid() {
  return multi_grid_group(
      __rosehip::whole(__rosehip::group_kind::multi_grid, __ockl_multi_grid_size(), __ockl_multi_grid_thread_rank()));
}
__ROSEHIP_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__rosehip::coalesced(__activemask(), 1, 0));
}

template <unsigned Size, class Parent>
__ROSEHIP_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  static_assert(!__is_same(Parent, coalesced_group), "a coalesced group's tiles take their size as an argument");
#ifdef __HIP_DEVICE_COMPILE__
  static_assert(Size <= 64, "this tile is wider than a wave");
#endif
  return thread_block_tile<Size, Parent>(__rosehip::tile(parent.__self, Size));
}
__ROSEHIP_DEVICE tiled_group tiled_partition(const thread_group& parent, unsigned size) {
  __rosehip::membership tile = __rosehip::tile(parent.__self, size);
  const unsigned remaining = parent.size() - tile.rank_among_siblings * size;
  tile.size = remaining < size ? remaining : size;
  return tiled_group(tile);
}
__ROSEHIP_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return coalesced_group(__rosehip::tile(parent.__self, size));
}
__ROSEHIP_DEVICE thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

template <class Group> __ROSEHIP_DEVICE coalesced_group binary_partition(const __lane_group<Group>& parent, bool side) {
  const unsigned long long chosen = __ballot(side), others = __ballot(!side);
  return coalesced_group(__rosehip::coalesced(parent.__self.lanes & (side ? chosen : others), 2, side));
}

template <class Group> __ROSEHIP_DEVICE unsigned group_size(const Group& group) { return group.size(); }
template <class Group> __ROSEHIP_DEVICE unsigned thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> __ROSEHIP_DEVICE bool is_valid(const Group& group) { return group.is_valid(); }
template <class Group> __ROSEHIP_DEVICE void sync(const Group& group) { group.sync(); }

}  // namespace cooperative_groups

#endif
