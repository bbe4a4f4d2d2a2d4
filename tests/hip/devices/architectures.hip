// A device has what the program's architecture has on AMD's GPUs, and its launches keep to the limits that it states.
// cpu-only: an NVIDIA GPU has limits of its own
// arch: gfx1030 gfx11-generic gfx90a gfx942 gfx950
// env: ROSEHIP_THREADS=1
// env: ROSEHIP_THREADS=3
#include <hip/hip_cooperative_groups.h>

#include "../streams/support/gate.h"

struct Card {
  char name[32];
  int major, minor, wave, shared_kib, multiprocessors;
  bool has_textures;
};

__global__ void describe(Card* card) {
#if defined(__gfx1030__)
  *card = {"gfx1030", 10, 3, 32, 64, 40, true};
#elif defined(__gfx11_generic__)
  *card = {"gfx1100", 11, 0, 32, 64, 48, true};
#elif defined(__gfx90a__)
  *card = {"gfx90a:sramecc+:xnack-", 9, 0, 64, 64, 110, true};
#elif defined(__gfx942__)
  *card = {"gfx942:sramecc+:xnack-", 9, 4, 64, 64, 304, false};
#elif defined(__gfx950__)
  *card = {"gfx950:sramecc+:xnack-", 9, 5, 64, 160, 256, false};
#endif
}

// The loop strides over the grid, so the CPU lets several blocks take turns, each with its own shared memory.
__global__ void sum_through_shared(const int* values, int count, int words, int* sum) {
  extern __shared__ int slots[];
  int& slot = slots[words - 1 - threadIdx.x];
  slot = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) slot += values[i];
  __syncthreads();
  atomicAdd(sum, slots[words - blockDim.x + threadIdx.x]);
}

__global__ void meet_in_group(int* arrivals, int* last_view) {
  if (threadIdx.x == 0) atomicAdd(arrivals, 1);
  cooperative_groups::this_grid().sync();
  if (blockIdx.x == 0 && threadIdx.x == 0) *last_view = *arrivals;
}

__global__ void meet_by_polling(unsigned* arrivals) {
  if (threadIdx.x != 0) return;
  atomicAdd(arrivals, 1);
  while (*static_cast<volatile unsigned*>(arrivals) < gridDim.x) continue;
}

template <class Kernel> int occupancy(Kernel kernel, int threads, size_t shared_bytes = 0) {
  int blocks = 0;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes));
  return blocks;
}

static void properties_are_the_cards(const hipDeviceProp_t& all, const Card& card) {
  EXPECT(std::strcmp(all.gcnArchName, card.name) == 0, "%s", all.gcnArchName);
  EXPECT(all.major == card.major && all.minor == card.minor && all.warpSize == card.wave);
  EXPECT(all.sharedMemPerBlock == card.shared_kib * size_t{1024});
  const int workers = std::atoi(std::getenv("ROSEHIP_THREADS"));
  EXPECT(all.multiProcessorCount == (card.multiprocessors + workers - 1) / workers * workers);
  EXPECT(all.maxBlocksPerMultiProcessor == 2 && all.maxThreadsPerMultiProcessor == 2048);
  EXPECT(occupancy(describe, 1) == 2048 / card.wave && occupancy(describe, 1024) == 2);
}

static void textures_need_the_hardware(const Card& card) {
  int has_images = -1;
  OK(hipDeviceGetAttribute(&has_images, hipDeviceAttributeImageSupport, 0));
  EXPECT(has_images == card.has_textures);

  const hipError_t wanted = card.has_textures ? hipSuccess : hipErrorNotSupported;
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipArray_t array;
  RETURNS(hipMallocArray(&array, &format, 4, 4), wanted);

  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {on_device<float>(4), format, 4 * sizeof(float)};
  const hipTextureDesc sampling = {};
  hipTextureObject_t texture;
  RETURNS(hipCreateTextureObject(&texture, &resource, &sampling, nullptr), wanted);
}

static void a_block_can_have_all_the_shared_memory(size_t bytes) {
  const int count = 10000;
  int *values = pinned(count), *sum = pinned();
  for (int i = 0; i < count; ++i) values[i] = i;
  sum_through_shared<<<7, 64, bytes>>>(values, count, bytes / sizeof(int), sum);
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
  EXPECT(*sum == count * (count - 1) / 2);
  EXPECT(occupancy(sum_through_shared, 64, bytes) == 1 && occupancy(sum_through_shared, 64, bytes + 1) == 0);
  sum_through_shared<<<7, 64, bytes + 1>>>(values, count, bytes / sizeof(int), sum);
  INVALID(hipGetLastError());
}

static void all_resident_blocks_run_together(int multiprocessors) {
  const int most = occupancy(meet_in_group, 256) * multiprocessors;
  int *arrivals = pinned(), *last_view = pinned();
  void* arguments[] = {&arrivals, &last_view};
  OK(hipLaunchCooperativeKernel(meet_in_group, most, 256, arguments, 0, nullptr));
  OK(hipDeviceSynchronize());
  EXPECT(*last_view == most);
  RETURNS(hipLaunchCooperativeKernel(meet_in_group, most + 1, 256, arguments, 0, nullptr),
          hipErrorCooperativeLaunchTooLarge);

  meet_by_polling<<<occupancy(meet_by_polling, 512) * multiprocessors, 512>>>(pinned<unsigned>());
  OK(hipDeviceSynchronize());
}

int main() {
  Card* card = pinned<Card>();
  describe<<<1, 1>>>(card);
  OK(hipDeviceSynchronize());
  hipDeviceProp_t all;
  OK(hipGetDeviceProperties(&all, 0));
  properties_are_the_cards(all, *card);
  textures_need_the_hardware(*card);
  a_block_can_have_all_the_shared_memory(all.sharedMemPerBlock);
  all_resident_blocks_run_together(all.multiProcessorCount);
  return verdict();
}
