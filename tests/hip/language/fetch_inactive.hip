// With its fetch-inactive flag, permlane16 reads a lane that has left the branch. Without it, the lane gives nothing.
#include "support/check.h"

__global__ void read_other_row(int (*results)[6]) {
  int* result = results[threadIdx.x];
  const int value = result[0] = 100 + threadIdx.x;
  if (threadIdx.x >= 16) return;
  result[1] = __builtin_amdgcn_permlanex16(-1, value, 0x76543210, 0xfedcba98, true, false);
  result[2] = __builtin_amdgcn_permlanex16(-1, value, 0x76543210, 0xfedcba98, false, false);
  result[3] = __builtin_amdgcn_permlanex16(-1, value, 0x76543210, 0xfedcba98, false, true);
  // This source is known only once the other row has left.
  result[4] = __builtin_amdgcn_permlanex16(-1, value, result[5], result[5], true, false);
}

int main() {
  auto* results = managed<int[6]>(32);
  for (int lane = 0; lane < 32; ++lane) results[lane][5] = 0x33333333;
  read_other_row<<<1, 32>>>(results);
  must(hipDeviceSynchronize());
  for (int lane = 0; lane < 16; ++lane) {
    const int* result = results[lane];
    EXPECT(result[1] == 116 + lane && result[2] == -1 && result[3] == 0 && result[4] == 119, "in lane %d", lane);
  }
  return verdict();
}
