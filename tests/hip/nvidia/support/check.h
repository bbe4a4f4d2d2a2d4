#pragma once
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define REQUIRE(condition) ((condition) ? void() : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))
#define SUCCEEDS(call) REQUIRE((call) == hipSuccess)

// Zeroed memory that the host and kernels share.
template <class T> T* pinned(size_t count) {
  T* memory;
  SUCCEEDS(hipHostMalloc(&memory, count * sizeof(T), hipHostMallocDefault));
  for (size_t i = 0; i < count; ++i) memory[i] = T();
  return memory;
}

inline void finish() {
  SUCCEEDS(hipGetLastError());
  SUCCEEDS(hipDeviceSynchronize());
}
