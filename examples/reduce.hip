// A sum by shuffles, shared memory and an atomic.    rosehip run reduce.hip --offload-arch=gfx90a
#include <hip/hip_runtime.h>

#include "check.h"

__global__ void sum(const int* values, int n, int* total) {
  __shared__ int block_total;
  if (threadIdx.x == 0) block_total = 0;
  __syncthreads();

  int mine = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) mine += values[i];
  for (int offset = warpSize / 2; offset > 0; offset /= 2) mine += __shfl_down(mine, offset);
  if (threadIdx.x % warpSize == 0) atomicAdd(&block_total, mine);
  __syncthreads();

  if (threadIdx.x == 0) atomicAdd(total, block_total);
}

int main() {
  const int n = 1'000'000;
  int *values, *total, expected = 0, wave_size;
  CHECK(hipMallocManaged(&values, n * sizeof(int)));
  CHECK(hipMallocManaged(&total, sizeof(int)));
  for (int i = 0; i < n; ++i) expected += values[i] = i % 7;
  *total = 0;

  sum<<<64, 256>>>(values, n, total);
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());

  CHECK(hipDeviceGetAttribute(&wave_size, hipDeviceAttributeWarpSize, 0));
  printf("waves of %d sum to %d, and the host to %d\n", wave_size, *total, expected);
  return *total != expected;
}
