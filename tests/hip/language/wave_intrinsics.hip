// Wave functions give what they give through the headers and the kernel library of HIP 7.2.4: in whole waves, partial
// ones and branches, and with masks that cut a wave into groups. Each case has a checksum for 32 lanes and one for 64.
// arch: gfx1030 gfx90a
// flags: -DHIP_ENABLE_EXTRA_WARP_SYNC_TYPES
#include "support/checksums.h"

#define ARITHMETIC(...) \
  combined(__reduce_add_sync(__VA_ARGS__), __reduce_min_sync(__VA_ARGS__), __reduce_max_sync(__VA_ARGS__))
#define LOGICAL(...) \
  combined(__reduce_and_sync(__VA_ARGS__), __reduce_or_sync(__VA_ARGS__), __reduce_xor_sync(__VA_ARGS__))
#define MATCHED(name, ...) (matched = name(__VA_ARGS__, &all_same), combined(matched, all_same))

#define CASES(F)                                                                            \
  F(warpSize * 100 + __lane_id(), 0x3b42d0c7, 0xbbeb6649)                                   \
  F(__lanemask_lt(), 0xd2aef223, 0x94852a79)                                                \
  F(__lanemask_gt(), 0xfe51dbe0, 0x0e1a2dff)                                                \
  F(__lanemask_eq(), 0x508082dc, 0x312a8cab)                                                \
  F(__activemask(), 0xb46258d3, 0xc1b54644)                                                 \
  F(__ballot(v % 3), 0xe13d17ad, 0x207ba636)                                                \
  F(combined(__any(v == 7), __all(v != 7)), 0xfe4ca8f9, 0x8b10de79)                         \
  F(combined(__ockl_wfany_i32(v == 7), __ockl_wfall_i32(v != 7)), 0xfe4ca8f9, 0x8b10de79)   \
  F(__ockl_activelane_u32(), 0x0c3bfa27, 0xc691befb)                                        \
  F(__mbcnt_hi(v, __mbcnt_lo(v * 77, 1)), 0x3af4ac3b, 0xd68dc42f)                           \
  F(__shfl(v, selector, width), 0xbd88a030, 0xc17ab261)                                     \
  F(__shfl_up(v, selector, width), 0xfa4c2d5d, 0x96a32624)                                  \
  F(__shfl_down(v, selector, width), 0x51d96656, 0x4c71c39f)                                \
  F(__shfl_xor(v, selector, width), 0x2480fe78, 0x1fbe67ca)                                 \
  F(__shfl(wide, selector), 0xa7658590, 0x8c48bd95)                                         \
  F(__shfl_up(x, selector), 0xe8a40cc2, 0x49ae907c)                                         \
  F(__shfl_down(y, selector), 0x802cb5df, 0x8681d8dc)                                       \
  F(__shfl_xor(long(wide), selector), 0x8003c054, 0x3be74798)                               \
  F(__shfl_sync(group, short(v), selector, width), 0xbd88a030, 0xc17ab261)                  \
  F(__shfl_up_sync(group, y, selector), 0x19ea902b, 0x2de2f0e5)                             \
  F(__shfl_down_sync(group, wide, selector), 0x86f9d68a, 0x8c312850)                        \
  F(__shfl_xor_sync(group, x, selector), 0x0a58c692, 0x5eb8fb3a)                            \
  F(__ballot_sync(group, v % 3), 0x9481e51b, 0x33bf923c)                                    \
  F(combined(__any_sync(group, v == 7), __all_sync(group, v != 7)), 0xa52c058f, 0x98f39005) \
  F(__match_any(v % 5), 0xb6704aa9, 0xad5b2f40)                                             \
  F(__match_any(wide >> 62), 0x6bf2c74d, 0x43601685)                                        \
  F(__match_any(v % 3 * (lane % 2 ? -1.0 : 1.0)), 0xbd4d5aab, 0x1438f893)                   \
  F(__match_any_sync(group, v % 3 * 1.0f), 0xfc39bf98, 0xf7dffc2e)                          \
  F(MATCHED(__match_all, lane / 48), 0x0b8b125a, 0xe3c1a20c)                                \
  F(MATCHED(__match_all, 0 * x), 0x0b8b125a, 0x7595d46e)                                    \
  F(MATCHED(__match_all_sync, group, lane / 12), 0x59f6350d, 0x0394bd84)                    \
  F(__hip_readfirstlane(y), 0x4703e194, 0x66d2600f)                                         \
  F(__hip_ds_bpermute(selector * 4, v), 0xc9d8b15c, 0xa8d5df07)                             \
  F(__hip_ds_permutef(lane * 12, x), 0x09b8b3b7, 0xd51d3f3b)                                \
  F(__hip_ds_swizzle(v, 0x041f), 0x0a5a7ede, 0x5c3a43e3)                                    \
  F(__hip_move_dpp(v, 0x111, 15, 15, true), 0x96ae3638, 0x49716472)                         \
  F(ARITHMETIC(group, v), 0x48075c95, 0xf15b807b)                                           \
  F(ARITHMETIC(group, unsigned(v)), 0x8aea1737, 0xb23fc17f)                                 \
  F(ARITHMETIC(group, wide), 0x92abae25, 0x9dd46ee8)                                        \
  F(ARITHMETIC(group, (long long)wide), 0x58d6b88b, 0xee17eb8c)                             \
  F(ARITHMETIC(group, x), 0x32686923, 0xe2a1c231)                                           \
  F(ARITHMETIC(group, y), 0x7e65c164, 0xec424cc1)                                           \
  F(LOGICAL(group, v), 0x3f98315f, 0x1e14a094)                                              \
  F(LOGICAL(group, unsigned(v)), 0x680d6fe3, 0x8491c166)                                    \
  F(LOGICAL(group, wide), 0x20cdbac5, 0xc8cbe46d)                                           \
  F(LOGICAL(group, v % 4 ? 0u : 6u), 0xa58b9823, 0xb530d662)

constexpr int cases = 0 CASES(COUNT_CASE);

// A block takes one of each.
constexpr int shape_count = 5;
__device__ const Bits shapes[shape_count] = {~0ull, 0x7ffff, 0x9b3d7f01ae6bf7bc, 0xffff0000ffff0000, 0x400};
constexpr int grouping_count = 3;
__device__ Bits group_of(int lane, int grouping) {
  return grouping == 0 ? ~0ull : grouping == 1 ? 0xffull << lane / 8 * 8 : 0x9249249249249249 << lane % 3;
}
constexpr int selector_count = 8;
__device__ const int selectors[selector_count] = {0, 1, 5, 16, 32, 67, -1, -20};

constexpr int block = 64;
constexpr int threads = shape_count * grouping_count * selector_count * block;

__global__ void probe(Bits (*results)[cases]) {
  const int lane = threadIdx.x % warpSize;
  if ((shapes[blockIdx.x % shape_count] >> lane & 1) == 0) return;
  const Bits group = group_of(lane, blockIdx.x / shape_count % grouping_count) & __ballot(1);
  const int selector = selectors[blockIdx.x / (shape_count * grouping_count)];
  const int width = warpSize >> blockIdx.x % 4;

  const int index = blockIdx.x * block + threadIdx.x;
  const unsigned long long wide = (index + 1) * 0x9e3779b97f4a7c15;
  const int v = int(wide >> 40) % 41 - 20;
  // These fill their mantissas, so a sum shows the order of its terms.
  const float x = int(wide >> 32) >> 8 | 1;
  const double y = (long long)wide >> 11 | 1;
  Bits matched;
  int all_same;
  Bits* result = results[index];
  CASES(COMPUTE_CASE)
}

int main() {
  auto* results = managed<Bits[cases]>(threads);
  probe<<<threads / block, block>>>(results);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  int column = 0;
#define COMPARE(expression, for_32, for_64) \
  expect_checksum(#expression, results, threads, column++, wave_size() == 32 ? for_32 : for_64);
  CASES(COMPARE)
  return verdict();
}
