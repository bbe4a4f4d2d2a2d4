// `__smid` is the same throughout a block, and a grid that fills the device is seen on several multiprocessors.
// env: ROSEHIP_THREADS=4
#include "support/check.h"

#include <set>

__global__ void locate(unsigned* ids) { ids[(blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x] = __smid(); }

int main() {
  constexpr int THREADS = 256, ROWS = 64;
  int units;
  must(hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, 0));
  unsigned* ids = managed<unsigned>(units * ROWS * THREADS);
  locate<<<dim3(units, ROWS), THREADS>>>(ids);
  must(hipDeviceSynchronize());
  for (int i = 0; i < units * ROWS * THREADS; ++i) EXPECT(ids[i] == ids[i - i % THREADS], "in thread %d", i);
  const std::set<unsigned> seen(ids, ids + units * ROWS * THREADS);
  EXPECT(seen.size() > 1 && int(seen.size()) <= units, "%zu of %d", seen.size(), units);
  return verdict();
}
