// Waves that stop and go on: grid-stride loops that take turns, barriers in recursion, and locks within a wave.
// arch: gfx1030 gfx90a
// variant: -O0 -g
// timeout: 60
#include "../language/support/check.h"

#include <cassert>

__global__ void sum_in_turns(const unsigned* in, unsigned* sums, size_t count) {
  extern __shared__ unsigned partial[];
  unsigned own[4] = {};
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) own[in[i] % 4] += in[i];
  partial[threadIdx.x] = own[0] + own[1] + own[2] + own[3];
  const int odd = __syncthreads_count(partial[threadIdx.x] % 2);
  for (unsigned span = blockDim.x / 2; span > 0; span /= 2) {
    assert(span < blockDim.x);
    if (threadIdx.x < span) partial[threadIdx.x] += partial[threadIdx.x + span];
    __syncthreads();
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0] + odd;
}

__device__ unsigned rotate(unsigned* ring, unsigned value, int depth) {
  if (depth == 0) return value;
  ring[threadIdx.x] = rotate(ring, value, depth - 1);
  __syncthreads();
  const unsigned next = ring[(threadIdx.x + 1) % blockDim.x];
  __syncthreads();
  return next;
}

__global__ void recurse(unsigned* out, int depth) {
  __shared__ unsigned ring[200];
  out[threadIdx.x] = rotate(ring, threadIdx.x, depth);
}

// Each lane must see what the others wrote, and not its own store.
__global__ void elect(unsigned* winners, unsigned* seen) {
  __shared__ unsigned tag;
  __shared__ volatile unsigned note;
  tag = threadIdx.x, note = 0;
  __syncwarp();
  if (tag == threadIdx.x) atomicAdd(winners, 1);
  const bool first = threadIdx.x == 0;
  if (first) note = 7;
  seen[threadIdx.x] = note;
  if (first) atomicAdd(winners, 100);
}

__device__ void try_lock(unsigned* lock, unsigned* holder) { *holder = atomicCAS(lock, 0, 1); }

// The form of lock that works in lockstep: the critical section is inside the loop.
__global__ void count_under_lock(unsigned* lock, volatile unsigned* total) {
  bool done = false;
  while (!done) {
    unsigned holder;
    try_lock(lock, &holder);
    if (holder == 0) {
      __threadfence();
      *total = *total + 1;
      __threadfence();
      atomicExch(lock, 0);
      done = true;
    }
  }
}

// The condition steps from lane to lane, as a thread's number does.
__global__ void parity_across_barrier(unsigned* out) {
  __shared__ unsigned cells[64];
  const int t = threadIdx.x;
  const bool odd = t & 1;
  if (odd) cells[t] = t;
  __syncthreads();
  if (odd) out[t] = 1;
  else out[t + 64] = cells[t + 1];
}

__global__ void parity_after_barriers(unsigned* out) {
  const bool odd = threadIdx.x & 1;
  out[threadIdx.x] = 0;
  __syncthreads();
  if (odd) out[threadIdx.x] += 1;
  __syncthreads();
  if (odd) out[threadIdx.x] += 2;
}

// Unrolling the row's loop must leave the barrier and the lock where they are.
__global__ void wait_after_row(const unsigned* rows, int length, int half, unsigned* out, unsigned* lock) {
  __shared__ unsigned cells[64];
  const int t = threadIdx.x;
  unsigned sum = 0;
  for (int i = 0; i < length; ++i) sum += rows[t * length + i];
  const bool writes = t % 32 >= half;
  if (writes) cells[t] = sum;
  __syncthreads();
  if (!writes) out[t] = cells[t ^ 16];
  bool has_lock;
  do {
    has_lock = atomicCAS(lock, 0, 1) == 0;
    if (has_lock) {
      __threadfence();
      *static_cast<volatile unsigned*>(lock + 1) += sum;
      __threadfence();
      atomicExch(lock, 0);
    }
  } while (!has_lock);
}

int main() {
  constexpr unsigned BLOCKS = 70, THREADS = 128, COUNT = 100003;
  unsigned *in = managed<unsigned>(COUNT), *out = managed<unsigned>(200);
  for (unsigned i = 0; i < COUNT; ++i) in[i] = random_bits();
  sum_in_turns<<<BLOCKS, THREADS, THREADS * sizeof(unsigned)>>>(in, out, COUNT);
  must(hipDeviceSynchronize());
  for (unsigned block = 0; block < BLOCKS; ++block) {
    unsigned want = 0;
    for (unsigned thread = 0; thread < THREADS; ++thread) {
      unsigned own = 0;
      for (unsigned i = block * THREADS + thread; i < COUNT; i += BLOCKS * THREADS) own += in[i];
      want += own + own % 2;
    }
    EXPECT(out[block] == want, "block %u", block);
  }

  recurse<<<1, 200>>>(out, 7);
  must(hipDeviceSynchronize());
  for (unsigned thread = 0; thread < 200; ++thread) EXPECT(out[thread] == (thread + 7) % 200, "thread %u", thread);

  out[0] = 0;
  elect<<<1, 32>>>(out, out + 1);
  must(hipDeviceSynchronize());
  EXPECT(out[0] == 101 && out[32] == 7, "%u %u", out[0], out[32]);

  out[0] = out[1] = 0;
  count_under_lock<<<5, 70>>>(out, out + 1);
  must(hipDeviceSynchronize());
  EXPECT(out[1] == 350, "%u", out[1]);

  parity_across_barrier<<<1, 64>>>(out);
  must(hipDeviceSynchronize());
  for (unsigned t = 0; t < 64; t += 2) EXPECT(out[t + 1] == 1 && out[t + 64] == t + 1, "thread %u", t);

  parity_after_barriers<<<1, 64>>>(out);
  must(hipDeviceSynchronize());
  for (unsigned t = 0; t < 64; ++t) EXPECT(out[t] == t % 2 * 3, "thread %u", t);

  for (unsigned i = 0; i < 64 * 9; ++i) in[i] = i / 9;
  out[64] = out[65] = 0;
  wait_after_row<<<1, 64>>>(in, 9, 16, out, out + 64);
  must(hipDeviceSynchronize());
  EXPECT(out[3] == 9 * 19 && out[47] == 9 * 63 && out[65] == 9 * 63 * 32, "%u %u %u", out[3], out[47], out[65]);
  return verdict();
}
