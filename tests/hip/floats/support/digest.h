// Compares many results at once with those of AMD's headers, by a digest.
//
// The digests were recorded by building these same programs with the headers of HIP 7.2.4 first on the include path.
// To find what differs, run two builds with DUMP_RESULTS set: they then print every result.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <type_traits>

#include "../../language/support/check.h"

// What one input gave. Processors differ in the NaNs that they make, so all count as one.
class Results {
 public:
  static constexpr int most = 160;

  __host__ __device__ Results(unsigned* first, int stride) : next(first), stride(stride) {}

  template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
  __host__ __device__ Results& operator<<(Integer x) {
    const unsigned long long bits = x;
    *next = bits ^ (bits >> 32) * 0x9e3779b1;
    next += stride;
    return *this;
  }
  __host__ __device__ Results& operator<<(float x) { return *this << (x != x ? ~0u : as<unsigned>(x)); }
  __host__ __device__ Results& operator<<(double x) { return *this << (x != x ? ~0ull : as<unsigned long long>(x)); }
  __host__ __device__ Results& operator<<(_Float16 x) { return sixteen_bits(as<unsigned short>(x), 0x7c00); }
  __host__ __device__ Results& operator<<(__bf16 x) { return sixteen_bits(as<unsigned short>(x), 0x7f80); }
  __host__ __device__ Results& operator<<(__half x) { return *this << as<_Float16>(x); }
  __host__ __device__ Results& operator<<(__hip_bfloat16 x) { return *this << as<__bf16>(x); }
  __host__ __device__ Results& operator<<(__half2 v) { return *this << v.x << v.y; }
  __host__ __device__ Results& operator<<(__hip_bfloat162 v) { return *this << v.x << v.y; }
  template <class Real> __host__ __device__ Results& operator<<(HIP_vector_type<Real, 2> v) {
    return *this << v.x << v.y;
  }
  template <class Real> __host__ __device__ Results& operator<<(HIP_vector_type<Real, 4> v) {
    return *this << v.x << v.y << v.z << v.w;
  }

  // For the compiler's own vectors.
  template <class Vector> __host__ __device__ Results& each(Vector v) {
#pragma unroll
    for (unsigned i = 0; i < __builtin_vectorelements(Vector); ++i) *this << v[i];
    return *this;
  }

  __host__ __device__ int count_since(const unsigned* first) const { return (next - first) / stride; }

 private:
  __host__ __device__ Results& sixteen_bits(unsigned short bits, unsigned short infinity) {
    return *this << ((bits & 0x7fff) > infinity ? 0xffff : bits);
  }

  unsigned* next;
  int stride;
};

// The same for each `index` and `salt`, and otherwise like random bits.
__host__ __device__ inline unsigned scrambled(unsigned index, unsigned salt) {
  unsigned bits = (index + 1) * 0x9e3779b1 + salt * 0x632be5ab;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
  bits = (bits ^ bits >> 12) * 0x297a2d39;
  return bits ^ bits >> 15;
}

// Enough inputs to give every pattern of 16 bits.
constexpr int every_pattern = 1 << 16;

// The floats whose upper half is `index`, by turns exact, a tie for a half or a bfloat16, just beside one, or any.
__host__ __device__ inline float float_sample(int index, unsigned salt) {
  const unsigned bits = scrambled(index, salt);
  const unsigned tie = bits & 8 ? 0x8000 : (bits >> 16 & 0xe000) | 0x1000;
  const unsigned choice = bits & 7;
  const unsigned lower = choice < 3 ? 0 : choice == 3 ? 1 : choice < 7 ? tie + choice - 5 : bits >> 16;
  return as<float>(static_cast<unsigned>(index) << 16 | lower);
}

// By turns a float, and a number that would become that float if it were rounded twice.
__host__ __device__ inline double double_sample(int index, unsigned salt) {
  const double exact = float_sample(index, salt);
  const bool is_ordinary = exact != 0 && exact - exact == 0;
  return as<double>(as<long long>(exact) + (is_ordinary ? static_cast<int>(scrambled(index, salt + 1) % 3) - 1 : 0));
}

// Integers of every length.
__host__ __device__ inline long long integer_sample(int index) {
  const unsigned long long bits = static_cast<unsigned long long>(scrambled(index, 1)) << 32 | scrambled(index, 2);
  return static_cast<long long>(bits) >> index % 64;
}

inline unsigned* const result_buffer = managed<unsigned>(Results::most * every_pattern + 1);

inline void expect_digest(const char* name, const char* side, unsigned expected, int inputs, int results) {
  const bool dumps = std::getenv("DUMP_RESULTS") != nullptr;
  unsigned long long digest = 0;
  for (int result = 0; result < results; ++result) {
    for (int input = 0; input < inputs; ++input) {
      const unsigned value = result_buffer[result * inputs + input];
      digest = (digest + value + 1) * 0x9e3779b97f4a7c15;
      digest ^= digest >> 29;
      if (dumps) std::printf("%s, %s, result %d, input %x: %x\n", name, side, result, input, value);
    }
  }
  const unsigned found = digest >> 32;
  EXPECT(found == expected, "%s, on the %s: 0x%08x, not 0x%08x", name, side, found, expected);
}

// `compute(index, results)` must give as many results for each index.
template <class Compute> void on_device(const char* name, unsigned expected, int inputs, Compute compute) {
  unsigned* const buffer = result_buffer;
  unsigned* const count = buffer + Results::most * every_pattern;
  for_each(inputs, [=] __device__(int index) {
    Results results(buffer + index, inputs);
    compute(index, results);
    if (index == 0) *count = results.count_since(buffer);
  });
  expect_digest(name, "device", expected, inputs, *count);
}

template <class Compute> void on_host(const char* name, unsigned expected, int inputs, Compute compute) {
  int count = 0;
  for (int index = 0; index < inputs; ++index) {
    Results results(result_buffer + index, inputs);
    compute(index, results);
    count = results.count_since(result_buffer + index);
  }
  expect_digest(name, "host", expected, inputs, count);
}

template <class Compute> void on_both(const char* name, unsigned expected, int inputs, Compute compute) {
  on_host(name, expected, inputs, compute);
  on_device(name, expected, inputs, compute);
}

// Whether the kernels were built for gfx950, which has instructions for scaled conversions.
inline bool has_scaling_instructions() {
  bool* answer = managed<bool>(1);
  for_each(1, [=] __device__(int) {
#ifdef __gfx950__
    *answer = true;
#else
    *answer = false;
#endif
  });
  return *answer;
}

// For what gfx950's kernels compute otherwise than the host and all other kernels.
template <class Compute>
void on_both(const char* name, unsigned by_software, unsigned by_instructions, int inputs, Compute compute) {
  on_host(name, by_software, inputs, compute);
  on_device(name, has_scaling_instructions() ? by_instructions : by_software, inputs, compute);
}
