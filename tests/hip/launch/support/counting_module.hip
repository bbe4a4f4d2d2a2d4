#include "module.hip"

extern "C" __global__ void count(int* threads) { atomicAdd(threads, 1); }
