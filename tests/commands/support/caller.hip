#include "fetch.h"

__device__ int scale(int value);
__global__ void call(int* out) { *out = scale(7); }

extern "C" int one() { return fetch(call); }
