// Idioms that rely on a wave running in lockstep, which NVIDIA's GPUs do not do by themselves.
// variant: -O0 -g
#include "support/check.h"

constexpr int wave = 32, threads = 96;

// Lanes spend different times here, so that they drift apart unless something holds them.
__device__ void dawdle(int lane) {
  for (int i = 0; i < lane % 5; ++i) __builtin_amdgcn_s_sleep(20);
}

__global__ void volatile_reduction(unsigned* out) {
  __shared__ unsigned storage[threads];
  volatile unsigned* sums = storage;
  const int t = threadIdx.x, lane = t % wave;
  dawdle(lane);
  sums[t] = t;
  for (int span = wave / 2; span > 0; span /= 2)
    if (lane < span) {
      dawdle(lane + span);
      sums[t] += sums[t + span];
    }
  out[t] = sums[t - lane];
}

__global__ void fence_publishes(unsigned* out) {
  __shared__ unsigned values[threads];
  const int t = threadIdx.x;
  dawdle(t);
  values[t] = 3 * t;
  __threadfence_block();
  out[t] = values[t ^ 7];
}

__global__ void paths_merge(unsigned* out, const unsigned* zero) {
  const int lane = threadIdx.x % wave;
  if (lane >= 16) {
    dawdle(lane);
    if (lane + zero[lane] >= 28) return;
  }
  unsigned seen = 0;
  if (lane % 4 == 0 || lane + zero[lane] > 20) seen = __ballot(1);
  out[threadIdx.x] = seen ^ __popcll(__ballot(1));
}

// Each wave passes each barrier with some of its lanes, and the others wait for them further on.
__global__ void barrier_in_a_branch(unsigned* out) {
  __shared__ unsigned values[threads];
  const int t = threadIdx.x, lane = t % wave;
  unsigned value = t;
  for (int round = 0; round < 1 + lane % 3; ++round) {
    values[t] = value;
    __syncthreads();
    value += values[(t + wave) % threads];
    __syncthreads();
  }
  out[t] = __shfl_xor(value, 1);
}

__device__ __attribute__((noinline)) unsigned company(int depth) {
  return depth == 0 ? 0 : 32 * company(depth - 1) + __popcll(__ballot(1));
}
__device__ unsigned together(int) { return __ballot(1); }
__device__ unsigned (*functions[3])(int) = {company, together, together};

__global__ void calls(unsigned* out) {
  const int lane = threadIdx.x % wave;
  dawdle(lane);
  out[threadIdx.x] = functions[lane % 3](lane % 4);
}

template <class Test> unsigned lanes_where(Test test) {
  unsigned lanes = 0;
  for (int lane = 0; lane < wave; ++lane) lanes |= unsigned(test(lane)) << lane;
  return lanes;
}

int main() {
  unsigned* out = pinned<unsigned>(threads);
  volatile_reduction<<<1, threads>>>(out);
  finish();
  for (unsigned t = 0; t < threads; ++t) REQUIRE(out[t] == t / wave * wave * wave + wave * (wave - 1) / 2);

  fence_publishes<<<1, threads>>>(out);
  finish();
  for (unsigned t = 0; t < threads; ++t) REQUIRE(out[t] == 3 * (t ^ 7));

  paths_merge<<<1, wave>>>(out, pinned<unsigned>(wave));
  finish();
  const unsigned merged = lanes_where([](int lane) { return lane < 28 && (lane % 4 == 0 || lane > 20); });
  for (int lane = 0; lane < 28; ++lane) REQUIRE(out[lane] == ((merged >> lane & 1 ? merged : 0) ^ 28));

  barrier_in_a_branch<<<1, threads>>>(out);
  finish();
  for (int t = 0; t < threads; ++t) {
    const int lane = (t ^ 1) % wave;
    unsigned v[3] = {unsigned(lane), lane + 32u, lane + 64u};
    for (int round = 0; round < 1 + lane % 3; ++round) {
      const unsigned first = v[0];
      v[0] += v[1], v[1] += v[2], v[2] += first;
    }
    REQUIRE(out[t] == v[t / wave]);
  }

  calls<<<1, wave>>>(out);
  finish();
  for (int lane = 0; lane < wave; ++lane) {
    unsigned wanted = 0;
    for (int level = lane % 4; level > 0; --level)
      wanted = 32 * wanted + __builtin_popcount(lanes_where([&](int l) { return l % 3 == 0 && l % 4 >= level; }));
    REQUIRE(out[lane] == (lane % 3 == 0 ? wanted : lanes_where([](int l) { return l % 3 != 0; })));
  }
  puts("ok");
}
