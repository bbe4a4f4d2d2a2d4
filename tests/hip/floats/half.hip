// __half and __half2 give what AMD's do.
// arch: gfx1030 gfx942
#define HIP_ENABLE_EXTRA_WARP_SYNC_TYPES
#include "support/sixteen_bits.h"

using Halves = Operands<__half, __half2>;

#define IN_EVERY_MODE(function, x) function##_rn(x) << function##_rz(x) << function##_ru(x) << function##_rd(x)

void check_arithmetic() {
  on_both("operators", 0x79b4e88e, 8192, [](int index, Results& out) {
    const Halves in(index);
    operators(in.a, in.b, out);
    operators(in.u, in.v, out);
  });
  on_both("arithmetic", 0xa0b3af56, 8192, [](int index, Results& out) {
    const Halves in(index);
    arithmetic(in, out);
    out << __hmin_nan(in.a, in.b) << __hmax_nan(in.a, in.b);
  });
  on_both("comparisons", 0xbbb352be, 8192, [](int index, Results& out) {
    const Halves in(index);
    comparisons(in, out);
    out << __hequ2(in.u, in.v) << __hneu2(in.u, in.v) << __hltu2(in.u, in.v);
    out << __hleu2(in.u, in.v) << __hgtu2(in.u, in.v) << __hgeu2(in.u, in.v);
  });
  on_device("arithmetic of kernels", 0x9383f982, every_pattern, [] __device__(int index, Results& out) {
    const auto [a, b, c, u, v, w] = Halves(index);
    out << __hfma(a, b, c) << __hfma2(u, v, w) << __hfma_sat(a, b, c) << __hfma2_sat(u, v, w) << __clamp_01(a);
    out << __hadd_sat(a, b) << __hsub_sat(a, b) << __hmul_sat(a, b);
    out << __hadd2_sat(u, v) << __hsub2_sat(u, v) << __hmul2_sat(u, v) << __hisinf2(u);
    out << amd_mixed_dot(u, v, c, false) << amd_mixed_dot(u, v, c, true);
    const __half x = __ushort_as_half(index);
    exact_math(x, __half2(a, x), out);
  });
}

void check_conversions() {
  on_both("from halves", 0x85875f66, every_pattern, [](int index, Results& out) {
    const __half x = __ushort_as_half(index), y = __short_as_half(~index);
    const __half2 u = make_half2(x, y), v = __halves2half2(-x, __habs(y));
    out << __half_as_short(x) << __half_as_ushort(y) << __half2float(x) << static_cast<double>(x) << __half22float2(u);
    out << __low2half(u) << __high2half(u) << __low2half2(u) << __high2half2(u) << __half2half2(x);
    out << __lows2half2(u, v) << __highs2half2(u, v) << __ldg(&u) << __ldca(&u) << __ldcg(&u) << __ldcs(&u);
    casts_to_integers(x, out);
  });
  on_both("to halves", 0x395d20fb, every_pattern, [](int index, Results& out) {
    const float x = float_sample(index, 1), y = float_sample(index, 2);
    const long long n = integer_sample(index);
    out << __half(x) << __half(double_sample(index, 3)) << __float2half(x) << __float2half_rn(x);
    out << __float2half2_rn(x) << __floats2half2_rn(x, y) << __float22half2_rn(float2(x, y));
    out << __half(n) << __half(static_cast<unsigned>(n)) << __half(static_cast<char>(n)) << __int2half_rn(n);
    out << HIPRT_ZERO_FP16 << HIPRT_NEG_ZERO_FP16 << HIPRT_ONE_FP16 << HIPRT_MIN_DENORM_FP16 << HIPRT_MAX_NORMAL_FP16;
    out << HIPRT_INF_FP16 << __half_as_ushort(HIPRT_NAN_FP16);
  });
  on_host("modes of the host", 0x0efccdab, every_pattern,
          [](int index, Results& out) { out << IN_EVERY_MODE(__float2half, float_sample(index, 1)); });
  on_device("modes of kernels", 0x9bea503b, every_pattern, [] __device__(int index, Results& out) {
    const __half x = __ushort_as_half(index);
    const long long n = integer_sample(index);
    out << IN_EVERY_MODE(__float2half, float_sample(index, 1));
    out << IN_EVERY_MODE(__half2int, x) << IN_EVERY_MODE(__half2uint, x);
    out << IN_EVERY_MODE(__half2short, within_range_of<short>(x));
    out << IN_EVERY_MODE(__half2ushort, within_range_of<unsigned short>(x));
    out << IN_EVERY_MODE(__half2ll, within_range_of<long long>(x));
    out << IN_EVERY_MODE(__half2ull, within_range_of<unsigned long long>(x));
    out << IN_EVERY_MODE(__short2half, index) << IN_EVERY_MODE(__ushort2half, index);
    out << IN_EVERY_MODE(__int2half, n) << IN_EVERY_MODE(__uint2half, n);
    out << IN_EVERY_MODE(__ll2half, n) << IN_EVERY_MODE(__ull2half, n);
    out << __ldg(&x) << __ldca(&x) << __ldcg(&x) << __ldcs(&x);
  });
}

// Over the first eight lanes, and over the odd ones among them, which take another way.
void check_reductions() {
  __half* results = managed<__half>(6);
  for_each(8, [=] __device__(int lane) {
    const auto reduce = [&](unsigned long long mask, __half* out) {
      const __half x = lane - 2.5f;
      const __half reduced[] = {__reduce_add_sync(mask, x), __reduce_min_sync(mask, x), __reduce_max_sync(mask, x)};
      for (int i = 0; i < 3 && lane == 3; ++i) out[i] = reduced[i];
    };
    reduce(0xff, results);
    if (lane % 2) reduce(0xaa, results + 3);
  });
  const float expected[] = {8, -2.5, 4.5, 6, -1.5, 4.5};
  for (int i = 0; i < 6; ++i) EXPECT(__half2float(results[i]) == expected[i], "at %d", i);
}

// Our operators and helpers stay out of the way of a program's own types and functions.
struct Wrapper {
  operator float() const;
  operator __half() const;
};
template <class To, class From> To bit_cast(const From&);
static_assert(std::is_same_v<decltype(-Wrapper()), float> && sizeof(__half2) == 4 && std::is_trivial_v<__half2>);
static_assert(sizeof(bit_cast<long>(float2())) + sizeof(bit_cast<int>(__half2())) == 12);

int main() {
  check_arithmetic();
  check_conversions();
  on_device("shuffles", 0x45b5ac8a, 2048, [] __device__(int index, Results& out) {
    const Halves in(index);
    shuffles(index, in.a, out);
    shuffles(index, in.u, out);
    out << __shfl_xor_sync(__activemask(), in.a, 1) << __shfl_down_sync(__activemask(), in.u, 2, 8);
  });
  check_reductions();
  check_atomics<__half, __half2>();
  check_math<__half, __half2>();
  return verdict();
}
