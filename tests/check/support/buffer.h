// Device memory for the cases about kernels.
#pragma once

#include <vector>

#include "cases.h"

// Its lines are left out, so that a report names the case's own.
template <class T> struct Buffer {
  T* data;
  size_t count;

  // With nothing written to it.
  [[gnu::nodebug]] explicit Buffer(size_t count) : count(count) { OK(hipMalloc(&data, count * sizeof(T))); }
  [[gnu::nodebug]] Buffer(size_t count, T value) : Buffer(count) { set(std::vector<T>(count, value)); }
  Buffer(const Buffer&) = delete;
  [[gnu::nodebug]] ~Buffer() { OK(hipFree(data)); }
  operator T*() const { return data; }

  [[gnu::nodebug]] void set(const std::vector<T>& values) {
    OK(hipMemcpy(data, values.data(), values.size() * sizeof(T), hipMemcpyHostToDevice));
  }
  [[gnu::nodebug]] T at(size_t index) const {
    T value;
    OK(hipMemcpy(&value, data + index, sizeof value, hipMemcpyDeviceToHost));
    return value;
  }
};
