// A constructor that runs before this file's kernels are registered sees the architecture that they were built for.
// arch: gfx90a gfx1100
// flags: -std=c++20
#include <string>

#include "../language/support/check.h"

static const hipDeviceProp_t device = [] {
  hipDeviceProp_t device;
  must(hipGetDeviceProperties(&device, 0));
  return device;
}();

int main() {
  int* lanes = managed<int>(1);
  for_each(1, [=](int) { *lanes = warpSize; });
  EXPECT(device.warpSize == *lanes, "%d", device.warpSize);
  EXPECT(std::string(device.gcnArchName).starts_with(*lanes == 64 ? "gfx90a" : "gfx1100"), "%s", device.gcnArchName);
  return verdict();
}
