// Atomic operations work on every width and kind of number, in global and in shared memory.
// arch: gfx1030 gfx90a
// variant: -O0 -g
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include "support/check.h"

constexpr int threads = 70;

struct Cells {
  unsigned char bytes[4];
  short least;
  _Float16 half_sum;
  __half2 pair;
  __hip_bfloat16 bfloat;
  float greatest;
  double difference;
  unsigned up, down, tickets;
  long long signed_least;
  unsigned long long bits;
  void* owner;
  int winners;
};

__device__ void update(Cells* cells, int i) {
  __hip_atomic_fetch_add(&cells->bytes[i % 4], 20, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __atomic_fetch_min(&cells->least, 9 - i, __ATOMIC_SEQ_CST);
  __hip_atomic_fetch_add(&cells->half_sum, _Float16(0.5), __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  unsafeAtomicAdd(&cells->pair, {1, -2});
  unsafeAtomicAdd(&cells->bfloat, 1);
  atomicMax(&cells->greatest, i % 2 ? float(i) : NAN);
  atomicSub_system(&cells->difference, i);
  atomicInc(&cells->up, 7);
  atomicDec(&cells->down, 7);
  atomicMin(&cells->signed_least, -(1ll << 40) * i);
  atomicXor(&cells->bits, 1ull << atomicAdd(&cells->tickets, 1) % 64);
  void* nobody = nullptr;
  if (__atomic_compare_exchange_n(&cells->owner, &nobody, cells, false, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED))
    atomicAdd(&cells->winners, 1);
}

__global__ void in_each_memory(Cells* results) {
  __shared__ Cells shared;
  if (threadIdx.x == 0) shared = {};
  __syncthreads();
  update(&results[0], threadIdx.x);
  update(&shared, threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0) results[1] = shared;
}

int main() {
  Cells* results = managed<Cells>(2);
  in_each_memory<<<1, threads>>>(results);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  for (const Cells& cells : {results[0], results[1]}) {
    EXPECT(cells.bytes[0] == 18 * 20 % 256 && cells.bytes[3] == 17 * 20 % 256 && cells.least == -60);
    EXPECT(cells.half_sum == 35 && cells.pair == __half2(70, -140) && float(cells.bfloat) == 70);
    EXPECT(cells.greatest == 69 && cells.difference == -69 * 35 && cells.up == 6 && cells.down == 2);
    EXPECT(cells.signed_least == -69 * (1ll << 40) && cells.bits == ~0ull << 6 && cells.winners == 1);
  }
  return verdict();
}
