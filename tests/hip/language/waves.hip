// Shuffles, votes, matches, reductions, groups of lanes and AMD's lane moves, in a full wave and in one with gaps.
// arch: gfx1030 gfx90a
#include <hip/hip_cooperative_groups.h>

#include <vector>

#include "support/check.h"

namespace cg = cooperative_groups;
using Mask = unsigned long long;
constexpr Mask everyone = ~0ull;

__host__ __device__ int value_of(int lane) { return 1000 + lane * 7 % 23; }

// What the host needs to say what a lane should get.
struct Wave {
  Mask active;
  int lane;
  int width;
  bool has(int other) const { return other >= 0 && other < width && (active >> other & 1); }
  int at(int other, int otherwise = 0) const { return has(other) ? value_of(other) : otherwise; }
  template <class Test> Mask where(Test test) const {
    Mask found = 0;
    for (int other = 0; other < width; ++other) found |= Mask(has(other) && test(other)) << other;
    return found;
  }
  std::vector<int> members(Mask among = ~0ull) const {
    std::vector<int> lanes;
    for (int other = 0; other < width; ++other) {
      if (has(other) && (among >> other & 1)) lanes.push_back(other);
    }
    return lanes;
  }
  long long sum(Mask among) const {
    long long total = 0;
    for (int other : members(among)) total += value_of(other);
    return total;
  }
  Mask like_me() const {
    return where([&](int other) { return other % 3 == lane % 3; });
  }
  int rank() const { return __builtin_popcountll(active & ((1ull << lane) - 1)); }
  int size() const { return __builtin_popcountll(active); }
  int last_sender() const {
    const auto senders = members(where([&](int other) { return other * 3 / 2 % width == lane; }));
    return senders.empty() ? -1 : senders.back();
  }
  Mask odd_by_rank() const {
    Mask ranks = 0, bit = 1;
    for (int other : members()) ranks |= value_of(other) % 2 * bit, bit *= 2;
    return ranks;
  }
};

// The device's expression, and what it should give. `v` is the lane's value and `w` the host's view of the wave.
#define CASES(F)                                                                                                   \
  F(__lane_id(), lane)                                                                                             \
  F(__activemask(), w.active)                                                                                      \
  F(__lanemask_lt(), w.where([&](int other) { return other < lane; }))                                             \
  F(__lanemask_gt(), w.where([&](int other) { return other > lane && other < 63; }))                               \
  F(__shfl(v, -1), w.at(width - 1))                                                                                \
  F(__shfl(v, lane + width + 1), w.at((lane + 1) % width))                                                         \
  F(__shfl(v, 11, 8), w.at(lane / 8 * 8 + 3))                                                                      \
  F(__shfl_up(v, 3, 16), w.at(lane % 16 < 3 ? lane : lane - 3))                                                    \
  F(__shfl_down(v, ~0u), w.at((lane + width - 1) % width))                                                         \
  F(__shfl_xor(v, 12, 8), w.at(lane & 8 ? lane ^ 12 : lane))                                                       \
  F(__shfl_down_sync(active, v * 0x100000001ll, 1), w.at(lane == width - 1 ? lane : lane + 1) * 0x100000001ll)     \
  F(__ballot_sync(active & 0x5555555555555555ull << lane % 2, v > 1010),                                           \
    w.where([&](int o) { return o % 2 == lane % 2 && value_of(o) > 1010; }))                                       \
  F(__all(lane != 6), !w.has(6))                                                                                   \
  F(__match_any(lane % 3 * 0.5), w.like_me())                                                                      \
  F(match_all_plus_verdict(lane == 6), w.has(6) ? 0 : w.active + 1)                                                \
  F(__reduce_add_sync(active, v), w.sum(everyone))                                                                 \
  F(__reduce_add_sync(__match_any(lane % 3), v), w.sum(w.like_me()))                                               \
  F(__reduce_max_sync(active, lane), w.members().back())                                                           \
  F(__builtin_amdgcn_readfirstlane(v), w.at(w.members()[0]))                                                       \
  F(__builtin_amdgcn_readlane(v, 5), w.at(5))                                                                      \
  F(__builtin_amdgcn_mbcnt_hi(active >> 32, __builtin_amdgcn_mbcnt_lo(active, 2)), w.rank() + 2)                   \
  F(__builtin_amdgcn_sicmp(v - 1005, 0, 40), w.where([](int o) { return value_of(o) < 1005; }))                    \
  F(__builtin_amdgcn_ds_permute(lane * 3 / 2 * 4, v), w.at(w.last_sender()))                                       \
  F(__builtin_amdgcn_ds_swizzle(v, 0x1e0), w.at(lane / 32 * 32 + 15))                                              \
  F(__builtin_amdgcn_ds_swizzle(v, 0x401f), w.at(lane ^ 16))                                                       \
  F(__builtin_amdgcn_ds_swizzle(v, 0x801b), w.at(lane ^ 3))                                                        \
  F(__builtin_amdgcn_update_dpp(-1, v, 0xb1, 15, 15, false), w.at(lane ^ 1, -1))                                   \
  F(__builtin_amdgcn_update_dpp(-1, v, 0x112, 15, 15, true), lane % 16 < 2 ? 0 : w.at(lane - 2))                   \
  F(__builtin_amdgcn_update_dpp(-1, v, 0x103, 15, 5, false), lane & 4 || lane % 16 > 12 ? -1 : w.at(lane + 3, -1)) \
  F(__builtin_amdgcn_update_dpp(-1, v, 0x121, 15, 15, false), w.at(lane % 16 ? lane - 1 : lane + 15, -1))          \
  F(__builtin_amdgcn_update_dpp(-1, v, 0x142, 10, 15, false), lane & 16 ? w.at(lane / 16 * 16 - 1, -1) : -1)       \
  F(__builtin_amdgcn_update_dpp(-1, v, 0x143, 12, 15, false), lane >= 32 ? w.at(31, -1) : -1)                      \
  F(__builtin_amdgcn_wave_reduce_add_u32(v, 0), w.sum(everyone))                                                   \
  F(together.thread_rank() * 100 + together.size(), w.rank() * 100 + w.size())                                     \
  F(together.shfl(v, 4), w.at(w.members()[4]))                                                                     \
  F(together.shfl_down(v, 2), w.at(w.rank() + 2 < w.size() ? w.members()[w.rank() + 2] : lane))                    \
  F(together.ballot(v % 2), w.odd_by_rank())                                                                       \
  F(cg::tiled_partition(together, 8).size(), std::min(8, w.size() - w.rank() / 8 * 8))                             \
  F(cg::tiled_partition(together, 64).thread_rank(), w.rank())                                                     \
  F(cg::binary_partition(together, lane < 9).size(), __builtin_popcountll(w.active & (lane < 9 ? 0x1ff : ~0x1ffull))) \
  F(tile.meta_group_rank() * 100 + tile.thread_rank(), (thread / 8) * 100 + lane % 8)                              \
  F(tile.shfl_xor(v, 5), w.at(lane ^ 5))

#define ONE(...) +1
constexpr int cases = 0 CASES(ONE);

__device__ Mask match_all_plus_verdict(int value) {
  int verdict;
  const Mask lanes = __match_all(value, &verdict);
  return lanes + verdict;
}

__global__ void probe(Mask active, long long (*results)[cases]) {
  const int width = warpSize;
  const int lane = threadIdx.x % width, v = value_of(lane);
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  if (!(active >> lane & 1)) return;
  const auto together = cg::coalesced_threads();
  long long* result = results[threadIdx.x];
#define COMPUTE(on_device, expected) *result++ = (long long)(on_device);
  CASES(COMPUTE)
}

int main() {
  const int width = wave_size();
  const Mask whole_wave = everyone >> (64 - width);
  auto* results = managed<long long[cases]>(2 * width);
  for (const Mask active : {whole_wave, 0x9b3d'7f01'ae6b'f7bcull & whole_wave}) {
    probe<<<1, 2 * width>>>(active, results);
    must(hipGetLastError());
    must(hipDeviceSynchronize());
    for (int thread = 0; thread < 2 * width; ++thread) {
      const int lane = thread % width;
      const Wave w = {active, lane, width};
      const long long* result = results[thread];
#define COMPARE(on_device, expected)                                                                            \
  EXPECT(*result == (long long)(expected), "%s in lane %d of %llx is %lld", #on_device, lane, active, *result); \
  ++result;
      if (w.has(lane)) {
        CASES(COMPARE)
      }
    }
  }
  return verdict();
}
