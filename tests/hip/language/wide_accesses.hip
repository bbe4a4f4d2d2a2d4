// Assembly that moves 16 bytes moves them together, in every kind of memory.
// arch: gfx1030 gfx90a
#include "support/check.h"

using Wide = unsigned __int128;
#define IN_SPACE(space, address) (__attribute__((address_space(space))) Wide*)(address)

__device__ Wide load(Wide* address) {
  Wide value;
  if (__builtin_amdgcn_is_shared(IN_SPACE(0, address)))
    asm volatile("ds_read_b128 %0, %1\n\ts_waitcnt lgkmcnt(0)" : "=v"(value) : "v"(IN_SPACE(3, address)) : "memory");
  else if (__builtin_amdgcn_is_private(IN_SPACE(0, address)))
    asm volatile("flat_load_b128 %0, %1 scope:SCOPE_DEV\n\ts_wait_loadcnt 0x0" : "=v"(value) : "v"(address) : "memory");
  else
    asm volatile("global_load_dwordx4 %0, %1 off glc dlc" : "=v"(value) : "v"(IN_SPACE(1, address)) : "memory");
  return value;
}

__device__ void store(Wide* address, Wide value) {
  if (__builtin_amdgcn_is_shared(IN_SPACE(0, address)))
    asm volatile("ds_write_b128 %0, %1" : : "v"(IN_SPACE(3, address)), "v"(value) : "memory");
  else
    asm volatile("flat_store_dwordx4 %0, %1 sc1\n\ts_waitcnt vmcnt(0)" : : "v"(address), "v"(value) : "memory");
}

__host__ __device__ Wide sealed(unsigned long long number) { return Wide(~number) << 64 | number; }

__global__ void through_each_memory(Wide* results) {
  __shared__ Wide tile[64];
  Wide own;
  store(&own, sealed(threadIdx.x));
  store(&tile[threadIdx.x], load(&own));
  __syncthreads();
  store(&results[threadIdx.x], load(&tile[63 - threadIdx.x]));
}

// Each block waits for the one before it, as a single-pass scan does.
__global__ void relay(Wide* slots) {
  Wide before = sealed(0);
  if (blockIdx.x > 0) {
    while ((before = load(&slots[blockIdx.x - 1])) == 0) {
    }
  }
  if (threadIdx.x == 0) store(&slots[blockIdx.x], sealed(static_cast<unsigned long long>(before) + blockIdx.x));
}

__global__ void contend(Wide* slot, int* torn) {
  for (unsigned round = 0; round < 2000; ++round) {
    store(slot, sealed((round * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x));
    const Wide seen = load(slot);
    if (seen != sealed(seen)) atomicAdd(torn, 1);
  }
}

int main() {
  Wide *results = managed<Wide>(64), *slots = managed<Wide>(100), *slot = managed<Wide>(1);
  int* torn = managed<int>(1);
  through_each_memory<<<1, 64>>>(results);
  relay<<<100, 64>>>(slots);
  contend<<<16, 64>>>(slot, torn);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  for (int i = 0; i < 64; ++i) EXPECT(results[i] == sealed(63 - i), "at %d", i);
  EXPECT(slots[99] == sealed(4950));
  EXPECT(*torn == 0, "%d times", *torn);
  return verdict();
}
