// Prints each device's name, or why there is none.
#include <hip/hip_runtime_api.h>

#include <cstdio>

int main() {
  int count = 0;
  if (const hipError_t status = hipGetDeviceCount(&count)) puts(hipGetErrorName(status));
  for (int device = 0; device < count; ++device) {
    hipDeviceProp_t properties;
    if (hipGetDeviceProperties(&properties, device) != hipSuccess) return 1;
    puts(properties.name);
  }
}
