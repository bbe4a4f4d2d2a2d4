// What the cases about streams and the host share. Everything frees itself, so that no case leaks by accident.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "cases.h"

#define QUIET [[gnu::nodebug]]

constexpr int N = 64;
constexpr size_t BYTES = N * sizeof(int);

struct Stream {
  hipStream_t handle;
  QUIET explicit Stream(unsigned flags = hipStreamNonBlocking) { OK(hipStreamCreateWithFlags(&handle, flags)); }
  QUIET ~Stream() { OK(hipStreamDestroy(handle)); }
  QUIET operator hipStream_t() const { return handle; }
};

struct Event {
  hipEvent_t handle;
  QUIET Event() { OK(hipEventCreate(&handle)); }
  QUIET ~Event() { OK(hipEventDestroy(handle)); }
  QUIET operator hipEvent_t() const { return handle; }
};

enum Where { ON_DEVICE, PINNED, MANAGED };

// It starts as zeros.
struct Ints {
  int* data;
  QUIET explicit Ints(Where where = ON_DEVICE, size_t count = N) {
    const size_t bytes = count * sizeof(int);
    OK(where == ON_DEVICE ? hipMalloc(&data, bytes) : where == PINNED ? hipHostMalloc(&data, bytes) : hipMallocManaged(&data, bytes));
    OK(hipMemset(data, 0, bytes));
    OK(hipDeviceSynchronize());
  }
  QUIET ~Ints() { OK(hipFree(data)); }
  QUIET operator int*() const { return data; }
};

__global__ void assign(int* to, int value) { to[threadIdx.x] = value; }
__global__ void add(int* to, const int* from) { to[threadIdx.x] += from[threadIdx.x]; }
__global__ void count(int* total) { atomicAdd(total, 1); }

inline void order(hipStream_t first, hipStream_t second) {
  Event event;
  OK(hipEventRecord(event, first));
  OK(hipStreamWaitEvent(second, event, 0));
}

// Long enough for the work to finish, so that only luck could hide a race.
inline void linger() { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }

inline int fetch(const int* from) {
  int value;
  OK(hipDeviceSynchronize());
  OK(hipMemcpy(&value, from, sizeof value, hipMemcpyDefault));
  return value;
}
