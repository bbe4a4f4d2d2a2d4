// A double that goes through a float to a half is rounded twice, whether one thread does it or a wave.
// variant: -O0
#include <hip/hip_fp16.h>

#include "../language/support/check.h"

__global__ void narrow(__half* twice, _Float16* once, const double* in) {
  twice[threadIdx.x] = __float2half(static_cast<float>(in[threadIdx.x]));
  once[threadIdx.x] = static_cast<_Float16>(in[threadIdx.x]);
}

int main() {
  constexpr int most = 64;
  double* in = managed<double>(most);
  __half* twice = managed<__half>(most);
  _Float16* once = managed<_Float16>(most);
  // Just past a tie, by less than a float can hold.
  for (int i = 0; i < most; ++i) in[i] = 0x1.002000001p0;
  for (int threads : {1, most}) {
    narrow<<<1, threads>>>(twice, once, in);
    must(hipDeviceSynchronize());
    EXPECT(__half2float(twice[threads - 1]) == 1, "with %d threads", threads);
    EXPECT(static_cast<float>(once[threads - 1]) == 0x1.004p0f, "with %d threads", threads);
  }
  return verdict();
}
