#include <cstring>

#include "fetch.h"

__global__ void wave_size(int* out) { *out = warpSize; }

int main() {
  hipDeviceProp_t device;
  if (hipGetDeviceProperties(&device, 0) != hipSuccess) return 1;
  if (char* features = strchr(device.gcnArchName, ':')) *features = 0;
  printf("%s %d %d\n", device.gcnArchName, device.warpSize, fetch(wave_size));
}
