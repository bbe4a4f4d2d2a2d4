#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>

// What a kernel of one thread writes, or -1.
inline int fetch(void (*kernel)(int*)) {
  int *out, value = -1;
  if (hipMallocManaged(&out, sizeof value) != hipSuccess) return -1;
  *out = -1;
  kernel<<<1, 1>>>(out);
  if (hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess) value = *out;
  return hipFree(out) == hipSuccess ? value : -1;
}
