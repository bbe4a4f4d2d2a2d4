// A thread may pass on a value that it never set, so long as only that of the lane which set it is used.
// arch: gfx1030 gfx90a
// variant: -O0
#include "support/check.h"

#include <hip/hip_cooperative_groups.h>

__device__ int from_leader(int value) { return cooperative_groups::coalesced_threads().shfl(value, 0); }

__device__ int reserve(int* counter, bool is_leader, int count) {
  int first;
  if (is_leader) first = atomicAdd(counter, count);
  return first;
}

int main() {
  constexpr int THREADS = 384, TAKEN = THREADS / 3;
  int *counter = managed<int>(1), *visits = managed<int>(TAKEN);
  for_each(THREADS, [=] __device__(int i) {
    if (i % 3 != 0) return;
    const auto group = cooperative_groups::coalesced_threads();
    const int first = reserve(counter, group.thread_rank() == 0, group.size());
    atomicAdd(&visits[(from_leader(first) + group.thread_rank()) % TAKEN], 1);
  });
  EXPECT(*counter == TAKEN, "%d", *counter);
  EXPECT(std::count(visits, visits + TAKEN, 1) == TAKEN, "some slot was not taken once");
  return verdict();
}
