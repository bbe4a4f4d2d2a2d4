// Halves, bfloat16s and 8-bit floats round as a search through all their values says, on the host and on the device.
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp8.h>

#include <algorithm>
#include <vector>

#include "support/check.h"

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
  __half nearest, from_double, up, sum, quotient;
  __half2 fused;
  __hip_bfloat16 bfloat, bfloat_down, bfloat_product;
  __hip_bfloat162 bfloat_fused;
  hip_bfloat16 older;
  __hip_fp8_e4m3 saturated;
  __hip_fp8_storage_t unsaturated;
  float widened, widened_byte;
};

__host__ __device__ Results compute(double x, int a, int b) {
  const float single = x;
  const __half p = __ushort_as_half(a), q = __ushort_as_half(b);
  const __hip_bfloat16 r = __ushort_as_bfloat16(a), s = __ushort_as_bfloat16(b);
  const __hip_fp8_e4m3 byte = single;
  return {single,
          x,
          __float2half_ru(single),
          p + q,
          p / q,
          __hfma2({p, q}, {q, p}, {p, -p}),
          single,
          __float2bfloat16_rd(single),
          r * s,
          __hfma2({r, s}, {s, r}, {r, -r}),
          hip_bfloat16(single),
          byte,
          __hip_cvt_double_to_fp8(x, __HIP_NOSAT, __HIP_E5M2_FNUZ),
          p,
          byte};
}

void check(const Results& got, double x, int a, int b) {
  const float single = x;
  const auto rounded = [](const Ladder& ladder, long double exact) {
    return ladder.nearest(exact) | std::signbit(exact) << 15;
  };
  const int sign = std::signbit(x);
#define BITS(value, expected) \
  EXPECT(as<unsigned short>(value) == (expected), "from %a, %x, %x is %x", x, a, b, as<unsigned short>(value))
  BITS(got.nearest, rounded(halves, single));
  BITS(got.from_double, rounded(halves, x));
  BITS(got.up, sign ? 0x8000 | halves.below(single) : halves.above(single));
  BITS(got.bfloat, rounded(bfloats, single));
  BITS(got.older, rounded(bfloats, single));
  BITS(got.bfloat_down, sign ? 0x8000 | bfloats.above(single) : bfloats.below(single));

  const long double p = halves.value(a), q = halves.value(b), r = bfloats.value(a), s = bfloats.value(b);
  EXPECT(got.widened == p);
  BITS(got.sum, rounded(halves, p + q));
  BITS(got.quotient, rounded(halves, p / q));
  BITS(got.fused.x, rounded(halves, p * q + p));
  BITS(got.fused.y, rounded(halves, p * q - p));
  BITS(got.bfloat_product, rounded(bfloats, r * s));
  if (fabsl(s) > 0x1p-30 && fabsl(s) < 0x1p30) BITS(got.bfloat_fused.y, rounded(bfloats, r * s - r));

  const int byte = std::isinf(single) ? 0x7f : std::min(e4m3.nearest(single), 0x7e), fnuz = e5m2_fnuz.nearest(x);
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
    check(results[i], xs[i], operands[i].x, operands[i].y);
    check(compute(xs[i], operands[i].x, operands[i].y), xs[i], operands[i].x, operands[i].y);
  }
}

void check_device_functions() {
  __half2* pairs = managed<__half2>(2);
  __hip_bfloat16* total = managed<__hip_bfloat16>(1);
  int* whole = managed<int>(1);
  for_each(200, [=] __device__(int i) {
    unsafeAtomicAdd(&pairs[0], __half2(1, -2));
    atomicAdd(total, __hip_bfloat16(0.5f));
    const __half2 neighbour = __shfl_xor(__half2(i, 9), 1);
    if (i == 5) pairs[1] = h2sqrt(neighbour), *whole = __half2short_ru(65504) + __half2int_rd(-0.5f);
  });
  EXPECT(pairs[0] == __half2(200, -400) && pairs[1] == __half2(2, 3) && float(*total) == 100 && *whole == 32766);
  // Fused, this would leave the product's lowest bit.
  pairs[0] = __half2(1 + 0x1p-10, 1 + 0x1p-9);
  for_each(1, [=] __device__(int) {
    const __half2 operands = pairs[0];
    pairs[0] = {__hsub_rn(__hmul_rn(operands.x, operands.x), operands.y), __ockl_fdot2(pairs[1], pairs[1], 0, false)};
  });
  EXPECT(pairs[0] == __half2(0, 13));
  EXPECT(++pairs[1] == __half2(3, 4) && pairs[1].data.y == 4);
  EXPECT(__half(hip_bfloat16(3)) == __half(__hip_fp8_e5m2(3)) && __hip_bfloat16(__half(3)) == __hip_bfloat16(3));
  EXPECT(float(*total = hip_bfloat16(3)) == 3 && float(*total = __half(5)) == 5);
  const __half nan = NAN;
  EXPECT(nan >= nan && nan <= nan && __half2(5, 8) >= __half2(2, 10) && !(__half2(5, 8) <= __half2(2, 7)));
  EXPECT(!(__hip_bfloat162(5, 8) >= __hip_bfloat162(2, 10)) && __hip_bfloat162(2, 8) <= __hip_bfloat162(2, 10));
  EXPECT(__hisnan(nan) && !__hne(nan, 1) && __hneu(nan, 1) && __hmax(nan, 1) == __half(1) &&
         __hisnan(__hmax_nan(1, nan)));
}

// Our operators and helpers stay out of the way of a program's own types and functions.
struct Wrapper {
  operator float() const;
  operator __half() const;
};
__device__ int __float2bfloat162_rn(float);
template <class To, class From> To bit_cast(const From&);
static_assert(std::is_same_v<decltype(-Wrapper()), float> && sizeof(__half2) == 4 && std::is_trivial_v<__half2>);
static_assert(sizeof(bit_cast<long>(float2())) + sizeof(bit_cast<int>(__half2())) == 12);

int main() {
  check_rounding();
  check_device_functions();
  return verdict();
}
