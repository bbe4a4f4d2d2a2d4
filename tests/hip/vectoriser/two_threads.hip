// A block of two threads synchronises its grid. With vectors of two lanes, compiling that for AVX-512 never ended.
// cpu-only: it is about the CPU's compiler
// env: ROSEHIP_PRECOMPILE=x86-64-v4
// timeout: 120
#include <hip/hip_cooperative_groups.h>

#include "../language/support/check.h"

__global__ void exchange(int* values) {
  const auto grid = cooperative_groups::this_grid();
  const unsigned rank = grid.thread_rank();
  values[rank] = 10 + rank;
  grid.sync();
  values[4 + rank] = values[3 - rank];
}

int main() {
  int* values = managed<int>(8);
  void* arguments[] = {&values};
  must(hipLaunchCooperativeKernel(reinterpret_cast<void*>(exchange), 2, 2, arguments, 0, 0));
  must(hipDeviceSynchronize());
  for (int rank = 0; rank < 4; ++rank) EXPECT(values[4 + rank] == 13 - rank, "thread %d", rank);
  return verdict();
}
