// Floats of four and six bits have the values that OCP's microscaling specification lists, and round to the nearest.
#include <hip/hip_fp4.h>
#include <hip/hip_fp6.h>

#include <vector>

#include "support/check.h"

const std::vector<float> e2m1 = {0, 0.5, 1, 1.5, 2, 3, 4, 6};
const std::vector<float> e2m3 = {0,     0.125, 0.25,  0.375, 0.5,   0.625, 0.75, 0.875, 1,    1.125, 1.25,
                                 1.375, 1.5,   1.625, 1.75,  1.875, 2,     2.25, 2.5,   2.75, 3,     3.25,
                                 3.5,   3.75,  4,     4.5,   5,     5.5,   6,    6.5,   7,    7.5};
const std::vector<float> e3m2 = {0,     0.0625, 0.125, 0.1875, 0.25, 0.3125, 0.375, 0.4375, 0.5, 0.625, 0.75,
                                 0.875, 1,      1.25,  1.5,    1.75, 2,      2.5,   3,      3.5, 4,     5,
                                 6,     7,      8,     10,     12,   14,     16,    20,     24,  28};

unsigned nearest(const std::vector<float>& values, float x) {
  unsigned code = 0;
  for (; code + 1 < values.size(); ++code) {
    const float middle = (values[code] + values[code + 1]) / 2;
    if (std::abs(x) < middle || (std::abs(x) == middle && code % 2 == 0)) break;
  }
  return code + std::signbit(x) * values.size();
}

float rounded(const std::vector<float>& values, float x) {
  return std::copysign(values[nearest(values, x) % values.size()], x);
}

struct Results {
  __hip_fp4_e2m1 four;
  __hip_fp4x4_e2m1 fours;
  __hip_fp6x2_e2m3 sixes;
  __hip_fp6_storage_t six;
  float4 widened;
  float2 from_halves;
};

__host__ __device__ Results compute(float x) {
  const __hip_fp4x4_e2m1 fours(float4(x, 1, -x, 6));
  const __hip_fp6x2_storage_t pair = __hip_cvt_double2_to_fp6x2(double2(x, -3), __HIP_E3M2, hipRoundNearest);
  return {__hip_fp4_e2m1(x),
          fours,
          __hip_fp6x2_e2m3(float2(7, x)),
          __hip_cvt_float_to_fp6(x, __HIP_E3M2, hipRoundZero),
          fours,
          __half22float2(__hip_cvt_fp6x2_to_halfraw2(pair, __HIP_E3M2))};
}

void check(const Results& got, float x) {
  EXPECT(got.four.__x == nearest(e2m1, x) && identical<float>(got.four, rounded(e2m1, x)), "from %a", x);
  EXPECT(got.fours.__x == (nearest(e2m1, x) | 0x20 | nearest(e2m1, -x) << 8 | 0x7000), "from %a", x);
  EXPECT(got.sixes.__x == (30 | nearest(e2m3, x) << 8) && float2(got.sixes).y == rounded(e2m3, x), "from %a", x);
  EXPECT(got.six == nearest(e3m2, x), "from %a", x);
  EXPECT(got.widened == float4(rounded(e2m1, x), 1, rounded(e2m1, -x), 6), "from %a", x);
  EXPECT(got.from_halves == float2(rounded(e3m2, x), -3), "from %a", x);
}

int main() {
  constexpr int count = 8192;
  float* xs = samples<float>(count, 1);
  for (int i = 0; i < 4096; ++i) xs[count - 1 - i] = (i - 2048) / 64.0f;
  Results* results = managed<Results>(count);
  for_each(count, [=] __device__(int i) { results[i] = compute(xs[i]); });
  for (int i = 0; i < count; ++i) {
    check(results[i], xs[i]);
    check(compute(xs[i]), xs[i]);
  }
  return verdict();
}
