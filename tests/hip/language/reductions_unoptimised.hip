// Without optimisation, the `and`, `or` and `xor` reductions of ROCm 7.2 are logical even over a whole wave.
// flags: -O0
#include "support/check.h"

__global__ void reduce(unsigned* results) {
  results[0] = __reduce_and_sync(~0ull, 6u);
  results[1] = __reduce_or_sync(~0ull, 6u);
  results[2] = __reduce_xor_sync(~0ull, threadIdx.x == 3 ? 6u : 0u);
  results[3] = __reduce_add_sync(~0ull, 6u);
}

int main() {
  unsigned* results = managed<unsigned>(4);
  reduce<<<1, 32>>>(results);
  must(hipDeviceSynchronize());
  EXPECT(results[0] == 1 && results[1] == 1 && results[2] == 1 && results[3] == 6 * 32);
  return verdict();
}
