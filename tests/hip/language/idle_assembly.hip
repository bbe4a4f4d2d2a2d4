// Assembly that computes nothing runs, and a wave can end early from any depth of calls.
// arch: gfx1030 gfx90a
#include "support/check.h"

__device__ __noinline__ void leave_if(bool wanted) {
  if (wanted) __builtin_amdgcn_endpgm();
}

__global__ void count_steps(int* steps, int never) {
  int& mine = steps[blockIdx.x * blockDim.x + threadIdx.x];
  asm volatile("; v_unknown $$0\n// s_trap 2\n/* s_trap 2\n s_endpgm */\n# marker" ::: "memory");
  asm volatile("s_setprio 3\n\ts_sleep 1 ; briefly\n\ts_sleep %0\n\tv_nop" : : "n"(2));
  asm volatile("s_waitcnt vmcnt(0)\n\ts_barrier");
  if (never) asm volatile("s_trap 2");
  int value = mine + 1;
  asm volatile("v_mov_b32 %0, %0 // a copy" : "+v"(value));
  mine = value;
  leave_if(blockIdx.x == 0);
  ++mine;
  if (blockIdx.x == 1 && threadIdx.x >= 64) asm volatile("s_endpgm" ::: "memory");
  ++mine;
}

int main() {
  constexpr int threads = 80;
  int* steps = managed<int>(3 * threads);
  count_steps<<<3, threads>>>(steps, 0);
  must(hipDeviceSynchronize());
  for (int i = 0; i < 3 * threads; ++i) {
    const int expected = i < threads ? 1 : i >= threads + 64 && i < 2 * threads ? 2 : 3;
    EXPECT(steps[i] == expected, "thread %d took %d steps", i, steps[i]);
  }
  return verdict();
}
