// Tables of expressions whose results, over all threads, are compared with a checksum.
//
// The checksums were recorded from the same programs, built with AMD's headers first on the include path and with its
// ockl.bc linked in. A failure prints the checksum that was found.
#pragma once

#include "check.h"

using Bits = unsigned long long;

// All NaNs count as one.
template <class Value> __device__ Bits bits_of(Value value) { return value; }
__device__ inline Bits bits_of(double value) { return value != value ? ~0ull : as<Bits>(value); }
__device__ inline Bits bits_of(float value) { return bits_of(double(value)); }

__host__ __device__ inline Bits mixed(Bits state, Bits value) {
  const Bits product = (state ^ value) * 0xff51afd7ed558ccd + 1;
  return product ^ product >> 32;
}

template <class... Values> __device__ Bits combined(Values... values) {
  Bits state = 0;
  ((state = mixed(state, bits_of(values))), ...);
  return state;
}

#define COUNT_CASE(...) +1
#define COMPUTE_CASE(expression, ...) \
  *result = bits_of(expression);      \
  ++result;

template <int Cases>
void expect_checksum(const char* expression, Bits (*results)[Cases], int threads, int column, unsigned recorded) {
  Bits state = 0;
  for (int thread = 0; thread < threads; ++thread) state = mixed(state, results[thread][column]);
  if (unsigned(state) == recorded) return;
  std::printf("case %d, %s: 0x%08x\n", column, expression, unsigned(state));
  ++failures;
}
