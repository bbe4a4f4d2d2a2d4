// Built several times into one program, each time with its own NAME and VALUE but the same internal names.
#include "fetch.h"

namespace {
__device__ int value = 0;
__global__ void report(int* out) { *out = value + VALUE; }
}  // namespace

extern "C" __attribute__((visibility("default"))) int NAME() {
  int hundred = 100;
  return hipMemcpyToSymbol(HIP_SYMBOL(value), &hundred, sizeof hundred) == hipSuccess ? fetch(report) : -1;
}
