// Signed sums, products and shift counts wrap, whatever the compiler knows of a thread's index.
// variant: -O0
#include "support/check.h"

#include <climits>

constexpr int SIDE = 128, RESULTS = 8;

__host__ __device__ int scramble(int x, int factor) { return x * factor; }

__global__ void wrap(int* out, int trips) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  out += (y * SIDE + x) * RESULTS;
  const int hash = ((x * 73856093) ^ (y * 19349663)) % 1009;
  out[0] = hash < 0 ? hash + 1009 : hash;
  out[1] = scramble(x, 73856093) / 16;
  out[2] = INT_MAX - 50 + x > 0;
  out[3] = (long long)(x * 0x4000001) >> 32;
  int sum = x;
  for (int trip = 0; trip < trips; ++trip) sum += 0x30000000;
  out[4] = sum % 7;
  out[5] = __builtin_abs(x << 31) < 0;
  // With a block that is 16 wide, these counts are the constants 32 and 33.
  out[6] = (x << blockDim.x * 2) + (unsigned(y) >> (blockDim.x * 2 + 1));
  out[7] = (1u << x) ^ unsigned(0x123456789abcdefull >> y);
}

int main() {
  int* out = managed<int>(SIDE * SIDE * RESULTS);
  wrap<<<dim3(SIDE / 16, SIDE / 16), dim3(16, 16)>>>(out, 3);
  must(hipDeviceSynchronize());
  for (unsigned y = 0; y < SIDE; ++y) {
    for (unsigned x = 0; x < SIDE; ++x) {
      const int hash = int(x * 73856093 ^ y * 19349663) % 1009;
      const int expected[RESULTS] = {hash < 0 ? hash + 1009 : hash,
                                     int(x * 73856093) / 16,
                                     x <= 50,
                                     int(x * 0x4000001) < 0 ? -1 : 0,
                                     int(x + 0x90000000) % 7,
                                     int(x % 2),
                                     int(x + y / 2),
                                     int((1u << x % 32) ^ unsigned(0x123456789abcdefull >> y % 64))};
      for (int i = 0; i < RESULTS; ++i)
        EXPECT(out[(y * SIDE + x) * RESULTS + i] == expected[i], "result %d at %u, %u", i, x, y);
    }
  }
  return verdict();
}
