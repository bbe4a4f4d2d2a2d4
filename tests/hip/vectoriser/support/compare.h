// Runs one body in a kernel and in a plain loop over the threads, and compares what they write.
#pragma once

#include "../../language/support/check.h"

#include <vector>

constexpr int WORDS = 1 << 17, WIDTH = 100, HEIGHT = 37;

template <class Body> __global__ void over_grid(const unsigned* in, unsigned* out, int width, int height, Body body) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) body(in, out, x, y, width);
}

template <class Body> void compare(const char* name, dim3 block, Body body) {
  static unsigned *in = managed<unsigned>(WORDS), *out = managed<unsigned>(WORDS);
  std::vector<unsigned> want(WORDS);
  for (int i = 0; i < WORDS; ++i) in[i] = random_bits(), out[i] = 0;
  const int width = block.y == 1 ? WIDTH * HEIGHT : WIDTH, height = block.y == 1 ? 1 : HEIGHT;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) body(in, want.data(), x, y, width);
  over_grid<<<dim3((width + block.x - 1) / block.x, (height + block.y - 1) / block.y), block>>>(in, out, width, height, body);
  must(hipDeviceSynchronize());
  EXPECT(std::equal(want.begin(), want.end(), out), "%s", name);
}

#define BODY [] __host__ __device__(const unsigned* in, unsigned* out, int x, int y, int width)
