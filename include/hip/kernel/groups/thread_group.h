/* The base of every group, and the groups that a launch sets up: the block, the grid and all grids.
 *
 * A thread_group remembers its kind. Once a kernel is inlined the kind is a constant, so that costs nothing. Which
 * members are static, const or constexpr follows AMD's header, as that decides which programs build. */
#pragma once

#include <hip/kernel/groups/queries.h>

namespace __rosehip {

/* Lets the functions that make groups do what programs cannot. */
struct group_access {
  template <class Group, class... Arguments> __ROSEHIP_DEVICE static Group make(Arguments... arguments) {
    return Group(arguments...);
  }
  template <class Group> __ROSEHIP_DEVICE static lane_mask lanes(const Group& group) { return group.__rosehip_lanes(); }
  template <class Group> __ROSEHIP_DEVICE static unsigned tile_width(const Group& group) {
    return group.__rosehip_tile_width();
  }
  template <class Group> __ROSEHIP_DEVICE static void set_lanes(Group& group, lane_mask lanes) {
    group.coalesced_info.member_mask = lanes;
    group.coalesced_info.num_threads = static_cast<unsigned>(__builtin_popcountll(lanes));
  }
  template <class Group> __ROSEHIP_DEVICE static void set_tile_width(Group& group, unsigned width) {
    group.coalesced_info.tiled_info.is_tiled = true;
    group.coalesced_info.tiled_info.num_threads = width;
  }
  /* Says where a tile stands among those of its parent. */
  template <class Group> __ROSEHIP_DEVICE static void set_place(Group& group, unsigned rank, unsigned tiles) {
    group.coalesced_info.tiled_info.meta_group_rank = rank;
    group.coalesced_info.tiled_info.meta_group_size = tiles;
  }
};

}  // namespace __rosehip

namespace cooperative_groups {

class thread_group {
 public:
  __ROSEHIP_DEVICE unsigned cg_type() const { return _type; }
  __ROSEHIP_DEVICE unsigned num_threads() const { return _num_threads; }
  __ROSEHIP_DEVICE unsigned size() const { return _num_threads; }

  __ROSEHIP_DEVICE unsigned thread_rank() const {
    switch (_type) {
      case internal::cg_multi_grid: return internal::multi_grid::thread_rank();
      case internal::cg_grid: return internal::grid::thread_rank();
      case internal::cg_workgroup: return internal::workgroup::thread_rank();
      case internal::cg_tiled_group: return internal::workgroup::thread_rank() & (__rosehip_tile_width() - 1);
      default: return internal::coalesced_group::masked_bit_count(__rosehip_lanes());
    }
  }

  __ROSEHIP_DEVICE bool is_valid() const {
    switch (_type) {
      case internal::cg_multi_grid: return internal::multi_grid::is_valid();
      case internal::cg_grid: return internal::grid::is_valid();
      default: return true;
    }
  }

  __ROSEHIP_DEVICE void sync() const {
    switch (_type) {
      case internal::cg_multi_grid: return internal::multi_grid::sync();
      case internal::cg_grid: return internal::grid::sync();
      case internal::cg_workgroup: return internal::workgroup::sync();
      default: return __rosehip::synchronise_lanes();
    }
  }

 protected:
  friend struct __rosehip::group_access;

  __ROSEHIP_DEVICE thread_group(internal::group_type type, unsigned threads = 0, lane_mask mask = 0)
      : _type(type), _num_threads(threads), _mask(mask), coalesced_info{0, 0, {false, 0, 0, 1}} {}

  /* The members of a coalesced group. */
  __ROSEHIP_DEVICE lane_mask __rosehip_lanes() const { return coalesced_info.member_mask; }
  /* The size that a tile was cut to. The last tile of a block may have fewer threads. */
  __ROSEHIP_DEVICE unsigned __rosehip_tile_width() const { return coalesced_info.tiled_info.num_threads; }

  /* A program's derived class can read the state, so it has AMD's names and layout. */
  struct _tiled_info {
    bool is_tiled;
    unsigned num_threads;
    unsigned meta_group_rank;
    unsigned meta_group_size;
  };
  struct _coalesced_info {
    lane_mask member_mask;
    unsigned num_threads;
    _tiled_info tiled_info;
  };

  unsigned _type;
  unsigned _num_threads;
  lane_mask _mask;
  _coalesced_info coalesced_info;
};

class thread_block : public thread_group {
 public:
  __ROSEHIP_DEVICE static dim3 group_index() { return internal::workgroup::group_index(); }
  __ROSEHIP_DEVICE static dim3 thread_index() { return internal::workgroup::thread_index(); }
  __ROSEHIP_DEVICE static unsigned num_threads() { return internal::workgroup::num_threads(); }
  __ROSEHIP_DEVICE static unsigned size() { return num_threads(); }
  __ROSEHIP_DEVICE static unsigned thread_rank() { return internal::workgroup::thread_rank(); }
  __ROSEHIP_DEVICE static bool is_valid() { return internal::workgroup::is_valid(); }
  __ROSEHIP_DEVICE static void sync() { internal::workgroup::sync(); }
  __ROSEHIP_DEVICE dim3 group_dim() { return internal::workgroup::block_dim(); }

 protected:
  friend struct __rosehip::group_access;
  __ROSEHIP_DEVICE explicit thread_block(unsigned threads) : thread_group(internal::cg_workgroup, threads) {}
};

class grid_group : public thread_group {
 public:
  __ROSEHIP_DEVICE dim3 group_dim() const { return internal::grid::grid_dim(); }
  __ROSEHIP_DEVICE unsigned thread_rank() const { return internal::grid::thread_rank(); }
  __ROSEHIP_DEVICE bool is_valid() const { return internal::grid::is_valid(); }
  __ROSEHIP_DEVICE void sync() const { internal::grid::sync(); }

 protected:
  friend struct __rosehip::group_access;
  __ROSEHIP_DEVICE explicit grid_group(unsigned threads) : thread_group(internal::cg_grid, threads) {}
};

class multi_grid_group : public thread_group {
 public:
  __ROSEHIP_DEVICE unsigned num_grids() { return internal::multi_grid::num_grids(); }
  __ROSEHIP_DEVICE unsigned grid_rank() { return internal::multi_grid::grid_rank(); }
  __ROSEHIP_DEVICE unsigned thread_rank() const { return internal::multi_grid::thread_rank(); }
  __ROSEHIP_DEVICE bool is_valid() const { return internal::multi_grid::is_valid(); }
  __ROSEHIP_DEVICE void sync() const { internal::multi_grid::sync(); }

 protected:
  friend struct __rosehip::group_access;
  __ROSEHIP_DEVICE explicit multi_grid_group(unsigned threads) : thread_group(internal::cg_multi_grid, threads) {}
};

__ROSEHIP_DEVICE thread_group this_thread() {
  auto alone = __rosehip::group_access::make<thread_group>(internal::cg_coalesced_group, 1u);
  __rosehip::group_access::set_lanes(alone, 1ull << __lane_id());
  return alone;
}
__ROSEHIP_DEVICE thread_block this_thread_block() {
  return __rosehip::group_access::make<thread_block>(internal::workgroup::num_threads());
}
__ROSEHIP_DEVICE grid_group this_grid() {
  return __rosehip::group_access::make<grid_group>(internal::grid::num_threads());
}
__ROSEHIP_DEVICE multi_grid_group this_multi_grid() {
  return __rosehip::group_access::make<multi_grid_group>(internal::multi_grid::num_threads());
}

template <class Group> __ROSEHIP_DEVICE unsigned group_size(const Group& group) { return group.num_threads(); }
template <class Group> __ROSEHIP_DEVICE unsigned thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> __ROSEHIP_DEVICE bool is_valid(const Group& group) { return group.is_valid(); }
template <class Group> __ROSEHIP_DEVICE void sync(const Group& group) { group.sync(); }

}  // namespace cooperative_groups
