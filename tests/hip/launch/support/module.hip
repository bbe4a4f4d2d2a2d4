#include <hip/hip_runtime.h>

__device__ int offset = 100;
__managed__ int calls[2] = {0, 40};

extern "C" __global__ void add(char small, int* sum, double large) {
  *sum = offset + small + int(large);
  ++calls[1];
}
