// Cooperative groups answer as those of HIP 7.2.4 do: in whole waves, in a block's short last wave, and in branches.
// The digests were recorded by building this file with AMD's headers.
// Loops are not unrolled, so that the kernels compile quickly.
// arch: gfx1030 gfx90a
#include <hip/hip_cooperative_groups.h>

#include "support/check.h"

namespace cg = cooperative_groups;

// One thread's answers, folded by FNV-1a.
struct Digest {
  unsigned long long state = 0xcbf29ce484222325;

  template <class... Answers> __host__ __device__ void add(Answers... answers) {
    ((state = (state ^ static_cast<unsigned long long>(answers)) * 0x100000001b3, state ^= state >> 32), ...);
  }
  __device__ void add(dim3 size) { add(size.x, size.y, size.z); }
};

__device__ unsigned rank_in_block() { return cg::this_thread_block().thread_rank(); }
__device__ int own_value() { return rank_in_block() * 7 + 1; }

__device__ void add_base(Digest& digest, const cg::thread_group& group) {
  digest.add(group.cg_type(), group.size(), group.num_threads(), group.thread_rank());
  digest.add(cg::group_size(group), cg::thread_rank(group));
}

template <class Group> __device__ void add_place(Digest& digest, const Group& group) {
  digest.add(group.size(), group.num_threads(), group.thread_rank(), group.meta_group_rank(), group.meta_group_size());
  add_base(digest, group);
}

template <class Group> __device__ void add_exchanges(Digest& digest, const Group& group) {
  const int value = own_value();
  digest.add(group.shfl(value, 0), group.shfl(value + 0.5, 67) * 2, group.shfl(value, value));
#pragma nounroll
  for (const unsigned distance : {0, 1, 5}) {
    digest.add(group.shfl_up(value, distance), group.shfl_down(value, distance));
  }
  digest.add(group.any(value % 11 == 0), group.all(value % 11), group.ballot(value % 3), group.match_any(value % 5));
  int all_same;
  const auto matching = group.match_all(value / 100, all_same);
  digest.add(matching, all_same);
  group.sync();
}

__device__ void launch_groups(Digest& digest) {
  cg::thread_block block = cg::this_thread_block();
  digest.add(block.group_index());
  digest.add(block.thread_index());
  digest.add(block.group_dim());
  add_base(digest, block);
  const cg::grid_group grid = cg::this_grid();
  digest.add(grid.group_dim());
  digest.add(block.is_valid(), grid.is_valid(), cg::this_thread().size());
  add_base(digest, grid);
}

__device__ void run_time_tiles(Digest& digest) {
  for (unsigned size = 1; size <= warpSize; size *= 4) {
    const cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), size);
    add_base(digest, tile);
    add_base(digest, cg::tiled_partition(tile, 8));
    add_base(digest, cg::tiled_partition(cg::this_grid(), size));
    add_base(digest, cg::tiled_partition(cg::tiled_partition<8>(cg::this_thread_block()), size));
  }
}

template <unsigned Size> __device__ void fixed_tile(Digest& digest) {
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<Size>(block);
  const cg::thread_block_tile<Size> without_parent = tile;
  add_place(digest, tile);
  add_place(digest, without_parent);
  add_place(digest, cg::tiled_partition<(Size + 1) / 2>(tile));

  // A vote needs a whole tile. Every third tile stays out, so that its neighbours vote in a branch.
  const bool is_whole = (tile.meta_group_rank() + 1) * Size <= block.size();
  if (is_whole && tile.meta_group_rank() % 3 != 1) {
    add_exchanges(digest, tile);
    digest.add(tile.shfl_xor(own_value(), Size / 2));
    const cg::coalesced_group half = cg::binary_partition(tile, own_value() % 3 == 0);
    add_place(digest, half);
    digest.add(half.shfl(own_value(), 1));
  }
}

__device__ void fixed_tiles(Digest& digest) {
  fixed_tile<1>(digest);
  fixed_tile<8>(digest);
  fixed_tile<32>(digest);
  if (warpSize == 64) fixed_tile<64>(digest);
}

// Every thread, most of them, and few.
__device__ bool takes_part(int round) { return round == 0 || (own_value() % 5 == 0) == (round == 2); }

__device__ void coalesced(Digest& digest) {
#pragma nounroll
  for (int round = 0; round < 3; ++round) {
    if (!takes_part(round)) continue;
    const cg::coalesced_group group = cg::coalesced_threads();
    add_place(digest, group);
    add_exchanges(digest, group);
  }
}

__device__ void coalesced_parts(Digest& digest) {
#pragma nounroll
  for (int round = 0; round < 3; ++round) {
    if (!takes_part(round)) continue;
    const cg::coalesced_group group = cg::coalesced_threads();
#pragma nounroll
    for (const unsigned size : {0, 1, 4, 6, 64}) add_place(digest, cg::tiled_partition(group, size));
    const cg::coalesced_group tile = cg::tiled_partition(group, 8);
    add_exchanges(digest, tile);
    add_place(digest, cg::tiled_partition(tile, 2));
    add_base(digest, cg::tiled_partition(static_cast<const cg::thread_group&>(group), 4));
    add_exchanges(digest, cg::binary_partition(group, own_value() % 3 == 0));
  }
}

template <void (*Ask)(Digest&)> __global__ void ask(unsigned long long* answers) {
  Digest digest;
  Ask(digest);
  answers[cg::this_grid().thread_rank()] = digest.state;
}

struct Case {
  const char* name;
  void (*kernel)(unsigned long long*);
  unsigned long long wave32;
  unsigned long long wave64;
};

const Case cases[] = {
    {"launch groups", ask<launch_groups>, 0xcb1510f94f1c2f90, 0xcb1510f94f1c2f90},
    {"run-time tiles", ask<run_time_tiles>, 0x9ea64e69d466ee62, 0xf6a8e0616e522e59},
    {"fixed tiles", ask<fixed_tiles>, 0x726992c87fe96a3c, 0xc9d847d06008031b},
    {"coalesced", ask<coalesced>, 0xe3d432d7a368771e, 0x55977621f118e893},
    {"coalesced parts", ask<coalesced_parts>, 0x5d8b191d2a4dc062, 0x7350abb3724045a3},
};

int main() {
  int wave_size;
  must(hipDeviceGetAttribute(&wave_size, hipDeviceAttributeWarpSize, 0));
  const dim3 grid(2, 1, 2);
  auto* answers = managed<unsigned long long>(4 * 256);
  for (const Case& each : cases) {
    Digest digest;
    for (const dim3 block : {dim3(256), dim3(5, 3, 5), dim3(3)}) {
      each.kernel<<<grid, block>>>(answers);
      must(hipDeviceSynchronize());
      for (unsigned thread = 0; thread < 4 * block.x * block.y * block.z; ++thread) digest.add(answers[thread]);
    }
    EXPECT(digest.state == (wave_size == 32 ? each.wave32 : each.wave64), "%s: %#llx", each.name, digest.state);
  }
  return verdict();
}
