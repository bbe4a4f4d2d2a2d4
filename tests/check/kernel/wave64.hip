// flags: --offload-arch=gfx90a
#include "../support/buffer.h"

template <class Mask> __global__ void count_odd(int* out) {
  const Mask odd = __ballot(threadIdx.x % 2);
  if (threadIdx.x == 0) *out = __popcll(odd);
}

BUG(ballot_in_32_bits) {
  Buffer<int> out(1);
  (fixed ? count_odd<unsigned long long> : count_odd<unsigned>)<<<1, 64>>>(out);
  EXPECT(out.at(0) == 32);
}

template <class Mask> __global__ void rank(int* out) {
  out[threadIdx.x] = __popcll(__ballot(1) & ((Mask(1) << __lane_id()) - 1));
}

BUG(lane_bit_in_32_bits) {
  Buffer<int> out(64);
  (fixed ? rank<unsigned long long> : rank<unsigned>)<<<1, 64>>>(out);
  EXPECT(out.at(63) == 63);
}

__global__ void both_halves(unsigned* out) {
  const unsigned long long all = __ballot(1);
  if (threadIdx.x == 0) out[0] = unsigned(all), out[1] = all >> 32;
}

CORRECT(ballot_in_two_halves) {
  Buffer<unsigned> out(2);
  both_halves<<<1, 64>>>(out);
  MUST(out.at(1) == ~0u);
}

__global__ void neighbours(int* out) {
  __shared__ volatile int tile[128];
  tile[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

BUG(lockstep_ends_at_64_lanes) {
  Buffer<int> out(128);
  neighbours<<<1, fixed ? 64 : 128>>>(out);
  EXPECT(out.at(0) == 63);
}

__global__ void number(double* out, int n) {
  if (threadIdx.x <= n) out[threadIdx.x] = threadIdx.x;
}

BUG(overrun_in_the_upper_lanes) {
  Buffer<double> out(50);
  number<<<1, 64>>>(out, 50 - fixed);
  MUST(out.at(49) == 49);
}

__global__ void broadcast(int* out, unsigned long long mask) {
  out[threadIdx.x] = __shfl_sync(mask, int(threadIdx.x), 5);
}

BUG(sync_mask_of_32_lanes) {
  Buffer<int> out(64);
  broadcast<<<1, 64>>>(out, fixed ? ~0ull : 0xffffffff);
  MUST(out.at(63) == 5);
}
