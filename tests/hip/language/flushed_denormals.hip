// On request, denormal floats count as zero. Doubles and halves keep theirs, and a copy keeps its bits.
// flags: -fgpu-flush-denormals-to-zero
// variant: -O0
#include "support/check.h"

#include <hip/hip_fp16.h>

struct Numbers {
  float small, tiny, denormal, large, floats[6];
  double least_double, doubled;
  unsigned short least_half, half_sum;
};

template <bool has_doubles> __global__ void compute(Numbers* n) {
  n->floats[0] = n->small * -n->tiny;
  n->floats[1] = n->denormal * n->large;
  n->floats[2] = n->denormal > 0;
  n->floats[3] = sqrtf(n->denormal);
  n->floats[4] = fmaf(n->small, n->tiny, n->denormal);
  n->floats[5] = n->denormal;
  const __half half = __ushort_as_half(n->least_half);
  n->half_sum = __half_as_ushort(__hadd(half, half));
  if constexpr (has_doubles) n->doubled = n->least_double + n->least_double;
}

template <bool has_doubles> void check() {
  Numbers* n = managed<Numbers>(1);
  n->small = 1e-30f, n->tiny = 1e-10f, n->denormal = 1e-40f, n->large = 1e30f;
  n->least_double = 0x1p-1074, n->least_half = 1;
  compute<has_doubles><<<1, 1>>>(n);
  must(hipDeviceSynchronize());
  const float expected[] = {-0.0f, 0, 0, 0, 0, 1e-40f};
  for (int i = 0; i < 6; ++i) EXPECT(as<int>(n->floats[i]) == as<int>(expected[i]), "%d is %g", i, n->floats[i]);
  EXPECT(n->half_sum == 2);
  EXPECT(as<long long>(n->doubled) == 2 * has_doubles);
  EXPECT(as<int>(n->small * n->tiny) != 0, "the host keeps its denormals");
}

int main() {
  check<false>();
  check<true>();
  return verdict();
}
