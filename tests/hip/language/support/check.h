// What the kernel language's tests share: managed arrays, a kernel that runs a lambda, and comparisons that count.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>

inline int failures = 0;

#define EXPECT(condition, ...)                           \
  do {                                                   \
    if (!(condition) && ++failures <= 30) {              \
      std::printf("line %d: %s ", __LINE__, #condition); \
      std::printf(" " __VA_ARGS__);                      \
      std::printf("\n");                                 \
    }                                                    \
  } while (0)

inline void must(hipError_t error) {
  if (error == hipSuccess) return;
  std::printf("%s\n", hipGetErrorString(error));
  std::exit(1);
}

inline int verdict() {
  std::puts(failures == 0 ? "ok" : "failed");
  return failures != 0;
}

__device__ inline int wave_size() { return warpSize; }
__host__ inline int wave_size() {
  static const int lanes = [] {
    hipDeviceProp_t device;
    must(hipGetDeviceProperties(&device, 0));
    return device.warpSize;
  }();
  return lanes;
}

template <class Element> Element* managed(size_t count) {
  Element* elements;
  must(hipMallocManaged(&elements, count * sizeof(Element)));
  std::memset(static_cast<void*>(elements), 0, count * sizeof(Element));
  return elements;
}

template <class Body> __global__ void each_index(int count, Body body) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) body(index);
}

template <class Body> void for_each(int count, Body body) {
  each_index<<<(count + 127) / 128, 128>>>(count, body);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
}

template <class To, class From> __host__ __device__ To as(From from) { return __builtin_bit_cast(To, from); }

// Tells zeros apart, but not NaNs.
template <class Real> bool identical(Real a, Real b) {
  return a != a ? b != b : a == b && std::signbit(a) == std::signbit(b);
}

inline std::mt19937_64 random_bits(1);

// Edge cases first, in every pairing as `stride` goes through 1 and their number. Then any bits, moderate numbers and
// small integers by turns.
template <class Real> Real* samples(int count, int stride) {
  using limits = std::numeric_limits<Real>;
  const Real edges[] = {
      0, 0.5, 1, 2, 3, limits::denorm_min(), limits::min(), limits::max(), limits::infinity(), limits::quiet_NaN()};
  Real* values = managed<Real>(count);
  for (int i = 0; i < count; ++i) {
    const unsigned long long bits = random_bits();
    if (i < 400)
      values[i] = (i / stride % 2 ? -1 : 1) * edges[i / stride / 2 % 10];
    else if (i % 4 == 0)
      std::memcpy(&values[i], &bits, sizeof(Real));
    else if (i % 4 == 1)
      values[i] = std::ldexp(Real((long long)bits), -56 - int(bits % 12));
    else if (i % 4 == 2)
      values[i] = std::ldexp(Real(bits), -63);
    else
      values[i] = Real(int(bits % 81) - 40) / 2;
  }
  return values;
}
