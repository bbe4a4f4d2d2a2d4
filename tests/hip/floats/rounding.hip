// Halves, bfloat16s and 8-bit floats round as a search through all their values says, on the host and on the device.
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp8.h>

#include <algorithm>
#include <vector>

#include "../language/support/check.h"

// The non-negative values of a format, in the order of their bits, and then the first that is too large.
struct Ladder {
  std::vector<long double> steps;

  Ladder(int fraction_bits, int bias, int largest) {
    for (int code = 0; code <= largest + 1; ++code) {
      const int exponent = code >> fraction_bits, fraction = code - (exponent << fraction_bits);
      steps.push_back(
          ldexpl(fraction + (exponent ? 1 << fraction_bits : 0), std::max(exponent, 1) - bias - fraction_bits));
    }
  }
  int top() const { return steps.size() - 1; }
  int above(long double x) const {
    return std::min<int>(std::lower_bound(steps.begin(), steps.end(), fabsl(x)) - steps.begin(), top());
  }
  int below(long double x) const {
    return std::isinf(x) ? top() : above(x) - (steps[above(x)] != fabsl(x) || above(x) == top());
  }
  int nearest(long double x) const {
    const int low = below(x), high = above(x);
    const long double middle = (steps[low] + steps[high]) / 2;
    return fabsl(x) < middle || (fabsl(x) == middle && low % 2 == 0) ? low : high;
  }
  long double value(int bits) const { return (bits & 0x8000 ? -1 : 1) * steps[bits & 0x7fff]; }
};
const Ladder halves(10, 15, 0x7bff), bfloats(7, 127, 0x7f7f), e4m3(3, 7, 0x7e), e5m2_fnuz(2, 16, 0x7f);

struct Results {
  __half nearest, from_double, sum, quotient;
  __hip_bfloat16 bfloat, bfloat_product;
  hip_bfloat16 older;
  __hip_fp8_e4m3 saturated;
  __hip_fp8_storage_t unsaturated;
  float widened, widened_byte;
  // Only kernels have these.
  __half up;
  __half2 fused;
  __hip_bfloat162 bfloat_fused;
};

__host__ __device__ Results compute(double x, int a, int b) {
  const float single = x;
  const __half p = __ushort_as_half(a), q = __ushort_as_half(b);
  const __hip_bfloat16 r = __ushort_as_bfloat16(a), s = __ushort_as_bfloat16(b);
  const __hip_fp8_e4m3 byte = single;
  Results results;
  results.nearest = single;
  results.from_double = x;
  results.sum = p + q;
  results.quotient = p / q;
  results.bfloat = single;
  results.bfloat_product = r * s;
  results.older = single;
  results.saturated = byte;
  results.unsaturated = __hip_cvt_double_to_fp8(x, __HIP_NOSAT, __HIP_E5M2_FNUZ);
  results.widened = p;
  results.widened_byte = byte;
#ifdef __HIP_DEVICE_COMPILE__
  results.up = __float2half_ru(single);
  results.fused = __hfma2(__half2(p, q), __half2(q, p), __half2(p, -p));
  results.bfloat_fused = __hfma2(__hip_bfloat162(r, s), __hip_bfloat162(s, r), __hip_bfloat162(r, -r));
#endif
  return results;
}

void check(const Results& got, double x, int a, int b, bool from_kernel) {
  const float single = x;
  const auto rounded = [](const Ladder& ladder, long double exact) {
    return ladder.nearest(exact) | std::signbit(exact) << 15;
  };
  const int sign = std::signbit(x);
#define BITS(value, expected) \
  EXPECT(as<unsigned short>(value) == (expected), "from %a, %x, %x is %x", x, a, b, as<unsigned short>(value))
  BITS(got.nearest, rounded(halves, single));
  BITS(got.from_double, rounded(halves, x));
  if (from_kernel) BITS(got.up, sign ? 0x8000 | halves.below(single) : halves.above(single));
  BITS(got.bfloat, rounded(bfloats, single));
  BITS(got.older, rounded(bfloats, single));

  const long double p = halves.value(a), q = halves.value(b), r = bfloats.value(a), s = bfloats.value(b);
  EXPECT(got.widened == p);
  BITS(got.sum, rounded(halves, p + q));
  BITS(got.quotient, rounded(halves, p / q));
  if (from_kernel) BITS(got.fused.x, rounded(halves, p * q + p));
  if (from_kernel) BITS(got.fused.y, rounded(halves, p * q - p));
  BITS(got.bfloat_product, rounded(bfloats, r * s));
  // AMD's GPUs fuse bfloats as floats, and so round twice.
  if (from_kernel) BITS(got.bfloat_fused.y, rounded(bfloats, fmaf(r, s, -r)));

  const int byte = std::isinf(single) ? 0x7f : std::min(e4m3.nearest(single), 0x7e);
  // As in AMD's header, a number above the largest overflows even if it would round to that.
  const int fnuz = std::abs(x) > 57344 ? 0x80 : e5m2_fnuz.nearest(x);
  EXPECT(got.saturated.__x == (byte | sign << 7), "from %a", x);
  EXPECT(byte == 0x7f ? std::isnan(got.widened_byte) : got.widened_byte == e4m3.value(byte | sign << 15), "from %a", x);
  EXPECT(got.unsaturated == (fnuz == 0 ? 0 : fnuz | sign << 7), "from %a", x);
}

void check_rounding() {
  constexpr int count = 30000;
  double* xs = samples<double>(count, 1);
  int2* operands = managed<int2>(count);
  for (int i = 0; i < count; ++i) {
    // Ties, and numbers that would become ties if they were rounded twice.
    const Ladder& ladder = *(const Ladder*[]){&halves, &bfloats, &e4m3, &e5m2_fnuz}[random_bits() % 4];
    const int step = random_bits() % ladder.top();
    if (std::isnan(xs[i]) || (i > 400 && i % 4 == 3))
      xs[i] = (ladder.steps[step] + ladder.steps[step + 1]) / 2 * (1 + (i % 3 - 1) * 0x1p-40);
    operands[i] = int2(random_bits() % 0x7c00 | i % 2 << 15, 1 + random_bits() % 0x7bff);
  }
  Results* results = managed<Results>(count);
  for_each(count, [=] __device__(int i) { results[i] = compute(xs[i], operands[i].x, operands[i].y); });
  for (int i = 0; i < count; ++i) {
    check(results[i], xs[i], operands[i].x, operands[i].y, true);
    check(compute(xs[i], operands[i].x, operands[i].y), xs[i], operands[i].x, operands[i].y, false);
  }
}

int main() {
  check_rounding();
  return verdict();
}
