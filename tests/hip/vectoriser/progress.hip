// Waves and blocks that wait for later ones, in loops that do not look like waiting.
// arch: gfx1030 gfx90a
// variant: -O0 -DUNOPTIMISED
// env:
// env: ROSEHIP_THREADS=1
// cpu-only: plain loads may stay in a GPU's cache, and the largest grid fits only on some
// timeout: 120
#include "../language/support/check.h"

__device__ int peek(int* flag) { return __hip_atomic_load(flag, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); }

__global__ void give_up_on_last_block(int* flag, int* served) {
  if (blockIdx.x == gridDim.x - 1) return void(atomicExch(flag, 1));
  int seen = 0;
  for (int i = 0; i < 3000000; ++i)
    if (!seen) seen = peek(flag);
  atomicAdd(served, seen);
}

// The waves stay in step at the barriers, and each leaves its loop after another number of yields.
__global__ void give_up_on_last_wave(int* sums) {
  __shared__ int flags[2], tile[256];
  int sum = 0;
  for (int round = 1; round <= 3; ++round) {
    if (threadIdx.x < 2) flags[threadIdx.x] = 0;
    __syncthreads();
    int seen = 0, trips = 0;
    for (int i = 0; i < 3000 + 1500 * (threadIdx.x / 64) && threadIdx.x < 192; ++i, ++trips) seen |= peek(&flags[i % 2]);
    if (threadIdx.x == 255) atomicExch(&flags[1], round);
    tile[threadIdx.x] = seen * trips;
    __syncthreads();
    sum += tile[255 - threadIdx.x];
  }
  sums[blockIdx.x * 256 + threadIdx.x] = sum;
}

__global__ void beat_behind_fence(int* done) {
  __shared__ int flag, beats;
  if (threadIdx.x == 0) flag = beats = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    while (!flag) {
      ++beats;
      __threadfence_block();
    }
    *done = 1;
  }
  if (threadIdx.x == 64) {
    while (beats < 10) __threadfence_block();
    flag = 1;
  }
}

// The store may alias the flag, so no compiler hoists the load.
__global__ void beat_with_no_fence(int* flag, int* beats, int stride) {
  if (threadIdx.x == 64) *flag = 1;
  if (threadIdx.x != 0) return;
  for (unsigned i = 0; !*flag; ++i) beats[i % 2 * stride] = 1;
  beats[0] = 2;
}

__global__ void plain_spin(int* flag, int* done) {
  if (blockIdx.x == 1) *flag = 1;
  while (!*flag) {}
  atomicAdd(done, 1);
}

// It retries a compare-and-swap, as lock-free code does, but only the last block lets it succeed.
__global__ void wait_in_retry_loop(unsigned* word, unsigned waiter) {
  constexpr unsigned OPEN = 1u << 31;
  if (threadIdx.x != 0) return;
  if (blockIdx.x == gridDim.x - 1) atomicOr(word, OPEN);
  if (blockIdx.x != waiter) return;
  for (unsigned seen = 0, expected = 1; seen != expected;) {
    expected = seen | OPEN;
    seen = atomicCAS(word, expected, expected + 1);
  }
}

// Neighbouring blocks take turns in the first loop. The first then waits for one that has yet to pass a barrier.
__global__ void wait_for_neighbour_at_barrier(const int* in, int count, int* sum, unsigned* word) {
  int own = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) own += in[i];
  if (blockIdx.x == 0 && threadIdx.x == 0)
    for (unsigned seen = 0, expected = 1; seen != expected;) {
      expected = seen | 1;
      seen = atomicCAS(word, expected, 7);
    }
  __syncthreads();
  if (blockIdx.x == 1 && threadIdx.x == 0) atomicOr(word, 1);
  atomicAdd(sum, own);
}

__global__ void meet(unsigned* arrived) {
  if (threadIdx.x != 0) return;
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) {}
}

static int* finished(int* results) {
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  return results;
}

int main() {
  int* p = managed<int>(2);
  give_up_on_last_block<<<4, 1>>>(p, p + 1);
  EXPECT(finished(p)[1] == 3, "%d", p[1]);

  p = managed<int>(3 * 256);
  give_up_on_last_wave<<<3, 256>>>(p);
  finished(p);
  for (int i = 0; i < 3 * 256; ++i) {
    const int other = 255 - i % 256;
    EXPECT(p[i] == (other < 192 ? 6 * (3000 + 1500 * (other / 64)) : 0), "%d at %d", p[i], i);
  }

  p = managed<int>(1);
  beat_behind_fence<<<1, 128>>>(p);
  EXPECT(*finished(p) == 1);

  p = managed<int>(3);
  beat_with_no_fence<<<1, 128>>>(p, p + 1, 1);
  EXPECT(finished(p)[1] == 2);

#ifdef UNOPTIMISED
  p = managed<int>(2);
  plain_spin<<<2, 1>>>(p, p + 1);
  EXPECT(finished(p)[1] == 2);
#endif

  p = managed<int>(1);
  wait_in_retry_loop<<<1000, 64>>>(as<unsigned*>(p), 900);
  EXPECT(unsigned(*finished(p)) == (1u << 31) + 1, "%x", *p);

  constexpr int COUNT = 4096;
  p = managed<int>(COUNT + 2);
  for (int i = 0; i < COUNT; ++i) p[i] = 1;
  wait_for_neighbour_at_barrier<<<8, 128>>>(p, COUNT, p + COUNT, as<unsigned*>(p + COUNT + 1));
  EXPECT(finished(p)[COUNT] == COUNT && p[COUNT + 1] == 7, "%d %d", p[COUNT], p[COUNT + 1]);

  p = managed<int>(1);
  meet<<<2000, 64>>>(as<unsigned*>(p));
  EXPECT(*finished(p) == 2000);
  return verdict();
}
