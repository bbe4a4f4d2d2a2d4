// A `_sync` function traps unless its mask is exactly the lanes that pass that mask, or NDEBUG is defined.
// arch: gfx1030 gfx90a
// variant: -DNDEBUG
// env: CASE=right
// env: CASE=whole_wave_in_a_branch
// env: CASE=whole_wave_in_a_partial_one
// env: CASE=lower_32_lanes
// env: CASE=lacks_its_own_lane
// env: CASE=overlapping_pairs
// env: CASE=half_claims_all
// env: CASE=empty
// env: CASE=syncwarp_with_64_lanes
#include <string>

#include "support/check.h"

using Mask = unsigned long long;

__device__ Mask wave() { return ~0ull >> (64 - warpSize); }

__global__ void right(int* out) {
  const unsigned lane = __lane_id();
  int sum = __shfl_sync(~0ull, 1, 0);
  sum += __all_sync(0xffull << lane / 8 * 8, 1);
  sum += __any_sync(0x5555555555555555ull << lane % 2, lane < 2);
  sum += __ballot_sync(1ull << lane, 1) == 1ull << lane;
  if (lane % 3 == 1) sum += __shfl_xor_sync(__activemask(), 0, 0);
  __syncwarp(wave());
  out[threadIdx.x] = sum;
}

__global__ void in_a_branch(int* out) {
  if (threadIdx.x < 16) out[threadIdx.x] = __shfl_sync(~0ull, 1, 0);
}

__global__ void with_masks(int* out, const Mask* masks) { out[threadIdx.x] = __any_sync(masks[__lane_id()], 1); }

__global__ void syncwarp_with_64_lanes() { __syncwarp(~0ull); }

template <class Rule> void launch_with_masks(int* out, int threads, Rule mask_of_lane) {
  Mask* masks = managed<Mask>(64);
  for (int lane = 0; lane < 64; ++lane) masks[lane] = mask_of_lane(lane);
  with_masks<<<1, threads>>>(out, masks);
}

// Returns true if ROCm 7.2 takes the case's mask for wrong.
bool launch(const std::string& name, int* out) {
  if (name == "right") {
    right<<<1, 64>>>(out);
    return false;
  }
  if (name == "lower_32_lanes") {
    launch_with_masks(out, 64, [](int) { return 0xffffffffull; });
    return wave_size() == 64;
  }
  if (name == "syncwarp_with_64_lanes") {
    syncwarp_with_64_lanes<<<1, 64>>>();
    return wave_size() == 32;
  }
  if (name == "whole_wave_in_a_branch") in_a_branch<<<1, 64>>>(out);
  if (name == "whole_wave_in_a_partial_one") launch_with_masks(out, 48, [](int) { return ~0ull; });
  if (name == "lacks_its_own_lane") launch_with_masks(out, 64, [](int) { return ~1ull; });
  if (name == "overlapping_pairs") launch_with_masks(out, 64, [](int lane) { return lane ? 1ull << lane : 3; });
  if (name == "half_claims_all") launch_with_masks(out, 64, [](int lane) { return lane < 16 ? 0xffff : ~0ull; });
  if (name == "empty") launch_with_masks(out, 64, [](int) { return 0; });
  return true;
}

int main() {
  const std::string name = std::getenv("CASE");
  int* out = managed<int>(64);
  bool traps = launch(name, out);
#ifdef NDEBUG
  traps = false;
#endif
  EXPECT(hipDeviceSynchronize() == (traps ? hipErrorLaunchFailure : hipSuccess));
  if (name == "right") {
    for (int thread = 0; thread < 64; ++thread) EXPECT(out[thread] == 4, "in thread %d", thread);
  }
  return verdict();
}
