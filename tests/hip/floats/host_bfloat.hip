// The compiler's own `__bf16` rounds on the host as it does on the device.
// variant: -O0
#include "../language/support/check.h"

__global__ void round_all(__bf16* out, const double* in) {
  out[2 * threadIdx.x] = static_cast<__bf16>(in[threadIdx.x]);
  out[2 * threadIdx.x + 1] = static_cast<__bf16>(static_cast<float>(in[threadIdx.x]));
}

int main() {
  // Exact, a tie each way, just past a tie that a float would lose, too large, and a denormal.
  const double numbers[] = {-1.5, 0x1.01p0, 0x1.03p0, 0x1.0100000001p0, 0x1.ffp127, 0x1.8p-133};
  const unsigned short from_double[] = {0xbfc0, 0x3f80, 0x3f82, 0x3f81, 0x7f80, 0x0002};
  const unsigned short from_float[] = {0xbfc0, 0x3f80, 0x3f82, 0x3f80, 0x7f80, 0x0002};
  constexpr int count = sizeof numbers / sizeof *numbers;
  double* in = managed<double>(count);
  __bf16* out = managed<__bf16>(2 * count);
  memcpy(in, numbers, sizeof numbers);
  round_all<<<1, count>>>(out, in);
  must(hipDeviceSynchronize());
  const auto bits = [](__bf16 x) { return __builtin_bit_cast(unsigned short, x); };
  for (int i = 0; i < count; ++i) {
    EXPECT(bits(static_cast<__bf16>(in[i])) == from_double[i], "host, at %d", i);
    EXPECT(bits(static_cast<__bf16>(static_cast<float>(in[i]))) == from_float[i], "host, at %d", i);
    EXPECT(bits(out[2 * i]) == from_double[i], "device, at %d", i);
    EXPECT(bits(out[2 * i + 1]) == from_float[i], "device, at %d", i);
  }
  return verdict();
}
