// With AMD's buffered printf, a call that succeeds returns zero.
// flags: -mprintf-kind=buffered
// output: [buffered 7]
#include "support/check.h"

__global__ void speak(int* result) { *result = printf("[buffered %d]\n", 7); }

int main() {
  int* result = managed<int>(1);
  *result = -1;
  speak<<<1, 1>>>(result);
  must(hipDeviceSynchronize());
  EXPECT(*result == 0, "%d", *result);
  return verdict();
}
