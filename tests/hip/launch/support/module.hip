#include <hip/hip_runtime.h>

__device__ int offset = 100;

extern "C" __global__ void add(char small, int* sum, double large) { *sum = offset + small + int(large); }
