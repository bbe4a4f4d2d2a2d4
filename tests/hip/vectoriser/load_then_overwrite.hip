// In divergent code, a load keeps the value that a later store replaces.
// arch: gfx1030 gfx90a
// env: ROSEHIP_TIER=optimised
// env: ROSEHIP_TIER=optimised ROSEHIP_ISA=baseline
#include <hip/hip_runtime.h>

#include <cstdio>

constexpr int THREADS = 64;

struct Arrays {
  int chosen[THREADS], cells[THREADS], old[THREADS];
};

__global__ void in_global_memory(Arrays* arrays) {
  const int t = threadIdx.x;
  int old = arrays->old[t];
  if (arrays->chosen[t] > 0) {
    old = arrays->cells[t];
    arrays->cells[t] = 7;
  }
  arrays->old[t] = old;
}

__global__ void in_shared_memory(Arrays* arrays) {
  __shared__ int cells[THREADS];
  const int t = threadIdx.x;
  int old = arrays->old[t];
  cells[t] = arrays->cells[t];
  __syncthreads();
  if (arrays->chosen[t] > 0) {
    old = cells[t];
    cells[t] = 7;
  }
  __syncthreads();
  arrays->old[t] = old;
  arrays->cells[t ^ 1] = cells[t ^ 1];
}

int main() {
  Arrays* arrays;
  if (hipMallocManaged(&arrays, sizeof(Arrays)) != hipSuccess) return 1;
  for (auto kernel : {in_global_memory, in_shared_memory}) {
    for (int t = 0; t < THREADS; ++t) {
      arrays->chosen[t] = t % 3;
      arrays->cells[t] = 100 + t;
      arrays->old[t] = -1;
    }
    kernel<<<1, THREADS>>>(arrays);
    if (hipDeviceSynchronize() != hipSuccess) return 1;
    for (int t = 0; t < THREADS; ++t) {
      if (arrays->old[t] == (t % 3 ? 100 + t : -1) && arrays->cells[t] == (t % 3 ? 7 : 100 + t)) continue;
      std::printf("thread %d read %d and left %d\n", t, arrays->old[t], arrays->cells[t]);
      return 1;
    }
  }
  std::puts("ok");
}
