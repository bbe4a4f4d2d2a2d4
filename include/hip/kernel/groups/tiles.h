/* Tiles: groups of consecutive threads of a block, whose size is a power of two. These take it at run time. */
#pragma once

#include <hip/kernel/groups/coalesced.h>

namespace cooperative_groups {

class tiled_group : public thread_group {
 public:
  __ROSEHIP_DEVICE unsigned num_threads() const { return __rosehip_tile_width(); }
  __ROSEHIP_DEVICE unsigned size() const { return num_threads(); }
  __ROSEHIP_DEVICE unsigned thread_rank() const { return internal::workgroup::thread_rank() & (size() - 1); }
  __ROSEHIP_DEVICE void sync() const { internal::tiled_group::sync(); }

 protected:
  friend struct __rosehip::group_access;
  __ROSEHIP_DEVICE explicit tiled_group(unsigned width) : thread_group(internal::cg_tiled_group, width) {
    __rosehip::group_access::set_tile_width(*this, width);
  }
};

}  // namespace cooperative_groups

namespace __rosehip {

/* AMD's header traps here, unless NDEBUG is defined. */
__ROSEHIP_DEVICE void check_tile_size(__attribute__((unused)) unsigned size) {
#ifndef NDEBUG
  if (__builtin_popcount(size) != 1 || size > static_cast<unsigned>(warpSize)) {
    __assert_fail("a tile's size is a power of two, and at most warpSize", __FILE__, __LINE__, "tiled_partition");
  }
#endif
}

}  // namespace __rosehip

namespace cooperative_groups {

/* The block's last tile may be short. */
__ROSEHIP_DEVICE thread_group tiled_partition(const thread_block& block, unsigned size) {
  __rosehip::check_tile_size(size);
  const unsigned remaining = block.size() - block.thread_rank() / size * size;
  const unsigned threads = remaining < size ? remaining : size;
  auto tile = __rosehip::group_access::make<thread_group>(internal::cg_tiled_group, threads);
  __rosehip::group_access::set_tile_width(tile, size);
  return tile;
}

/* A tile's own tiles are never short, even if it is. */
__ROSEHIP_DEVICE tiled_group tiled_partition(const tiled_group& parent, unsigned size) {
  __rosehip::check_tile_size(size);
  return parent.size() <= size ? parent : __rosehip::group_access::make<tiled_group>(size);
}

/* A grid's tiles are those of its blocks. */
__ROSEHIP_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  using __rosehip::group_access;
  switch (parent.cg_type()) {
    case internal::cg_coalesced_group: return __rosehip::coalesced_tile(group_access::lanes(parent), size);
    case internal::cg_tiled_group:
      __rosehip::check_tile_size(size);
      return group_access::tile_width(parent) <= size ? parent : group_access::make<tiled_group>(size);
    default: return tiled_partition(this_thread_block(), size);
  }
}

}  // namespace cooperative_groups
