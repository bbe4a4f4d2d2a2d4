#include <hip/hip_runtime.h>

__global__ void generate(int* out) { *out = 4; }

void launch_in_library(hipStream_t stream) { generate<<<1, 1, 0, stream>>>(nullptr); }
