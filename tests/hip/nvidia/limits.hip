// What an AMD GPU allows by default and CUDA does not.
#include "support/check.h"

constexpr int live_values = 96;

__host__ __device__ __attribute__((always_inline)) inline unsigned churn(unsigned seed, int rounds) {
  unsigned values[live_values], sum = 0;
#pragma unroll
  for (int i = 0; i < live_values; ++i) values[i] = seed * i;
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < live_values; ++i) values[i] = values[i] * values[(i + 7) % live_values] + round + 1;
  }
#pragma unroll
  for (int i = 0; i < live_values; ++i) sum += values[i];
  return sum;
}

// It wants more registers than each of 1024 threads can have.
__global__ void hungry(unsigned* out, int rounds) { out[threadIdx.x] = churn(threadIdx.x, rounds); }

__device__ __attribute__((noinline)) unsigned* small_array() {
  __shared__ unsigned words[256];
  return words;
}

template <int count> __global__ void fill_shared(unsigned* out, int dynamic_count) {
  __shared__ unsigned fixed[count];
  extern __shared__ unsigned dynamic[];
  const int t = threadIdx.x;
  for (int i = t; i < count; i += 256) fixed[i] = 1;
  for (int i = t; i < dynamic_count; i += 256) dynamic[i] = 1 << 16;
  small_array()[t] = t;
  __syncthreads();
  unsigned sum = small_array()[255 - t] + t;
  for (int i = 0; i < count; ++i) sum += fixed[i];
  for (int i = 0; i < dynamic_count; ++i) sum += dynamic[i];
  out[t] = sum;
}

template <int count> void check_shared(unsigned* out) {
  const int dynamic_count = 16384 - 256 - count;
  fill_shared<count><<<1, 256, dynamic_count * sizeof(unsigned)>>>(out, dynamic_count);
  finish();
  for (int t = 0; t < 256; ++t) REQUIRE(out[t] == 255u + count + (unsigned(dynamic_count) << 16));
}

// Both choices become constant tables of shared addresses.
__global__ void choose_buffer(unsigned* out) {
  __shared__ unsigned a[64], b[64], c[64], d[64], e[64];
  const int t = threadIdx.x;
  unsigned *buffers[5] = {a, b, c, d, e}, *chosen = a;
  for (int i = 0; i < 5; ++i) buffers[(t + i) % 5][t] = 100 * ((t + i) % 5) + t;
  __syncthreads();
  switch (t % 5) {
    case 1: chosen = b; break;
    case 2: chosen = c; break;
    case 3: chosen = d; break;
    case 4: chosen = e; break;
  }
  out[t] = chosen[63 - t];
}

struct Table {
  unsigned words[1020];
};
__constant__ unsigned beyond_the_bank[20000], within_the_bank[4] = {1, 2, 3, 4};

__global__ void look_up(unsigned* out, Table table) {
  const int t = threadIdx.x;
  out[t] = table.words[1019 - t] + beyond_the_bank[19999] + within_the_bank[t % 4];
  atomicAdd_system(&out[1023], 2u);
}

int main() {
  unsigned* out = pinned<unsigned>(1024);
  for (int threads : {64, 1024}) {
    hungry<<<1, threads>>>(out, 3);
    finish();
    for (int t = 0; t < threads; ++t) REQUIRE(out[t] == churn(t, 3));
  }

  check_shared<4>(out);
  check_shared<11776>(out);
  check_shared<15000>(out);

  choose_buffer<<<1, 64>>>(out);
  finish();
  for (unsigned t = 0; t < 64; ++t) REQUIRE(out[t] == 100 * (t % 5) + 63 - t);

  Table table;
  for (int i = 0; i < 1020; ++i) table.words[i] = i;
  const unsigned last = 5000;
  SUCCEEDS(hipMemcpyToSymbol(HIP_SYMBOL(beyond_the_bank), &last, sizeof last, 19999 * sizeof last));
  out[1023] = 0;
  look_up<<<1, 64>>>(out, table);
  finish();
  for (unsigned t = 0; t < 64; ++t) REQUIRE(out[t] == 1019 - t + last + 1 + t % 4);
  REQUIRE(out[1023] == 128);
  puts("ok");
}
