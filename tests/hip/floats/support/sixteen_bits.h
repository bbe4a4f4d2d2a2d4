// The calls that __half and __hip_bfloat16 both have.
#pragma once

#include "digest.h"

// The first 1,024 indexes give every pairing of 32 edge cases, and the others any bits.
template <class One, class Two> struct Operands {
  One a, b, c;
  Two u, v, w;

  __host__ __device__ explicit Operands(int index)
      : a(operand(index, index, 0)), b(operand(index, index / 32, 1)), c(operand(index, index / 3, 2)), u(a, c),
        v(b, operand(index, index / 5, 3)), w(c, b) {}

  __host__ __device__ static One operand(int index, int edge, unsigned salt) {
    constexpr bool is_half = std::is_same_v<One, __half>;
    constexpr unsigned short one = is_half ? 0x3c00 : 0x3f80, infinity = is_half ? 0x7c00 : 0x7f80;
    constexpr unsigned short normal = 0x8000 - infinity;
    constexpr unsigned short edges[] = {0,   1,       normal - 1,   normal,           one - normal, one - 1,
                                        one, one + 1, one + normal, one + 2 * normal, one + 9 * normal,
                                        infinity - 2, infinity - 1, infinity,         infinity + 1, 0x7fff};
    const unsigned bits = scrambled(index, salt);
    // Half of the others lie near 1, where sums cancel and results saturate.
    const unsigned other = index % 2 ? bits : (bits & 0x8000) | (one - 2 * normal + bits % (4 * normal));
    return as<One>(static_cast<unsigned short>(index < 1024 ? edges[edge % 16] | (edge & 16) << 11 : other));
  }
};

template <class Type> __host__ __device__ void operators(Type a, Type b, Results& out) {
  out << a + b << a - b << a * b << a / b << +a << -a;
  out << (a == b) << (a != b) << (a < b) << (a <= b) << (a > b) << (a >= b);
  Type changed[] = {a, a, a, a, a, a, a, a};
  out << (changed[0] += b) << (changed[1] -= b) << (changed[2] *= b) << (changed[3] /= b);
  out << ++changed[4] << --changed[5] << changed[6]++ << changed[7]--;
  out << changed[6] << changed[7];
}

template <class One, class Two> __host__ __device__ void arithmetic(const Operands<One, Two>& in, Results& out) {
  const auto& [a, b, c, u, v, w] = in;
  out << __hadd(a, b) << __hsub(a, b) << __hmul(a, b) << __hdiv(a, b) << __hneg(a) << __habs(a);
  out << __hadd_rn(a, b) << __hsub_rn(a, b) << __hmul_rn(a, b) << __hmin(a, b) << __hmax(a, b);
  out << __hadd2(u, v) << __hsub2(u, v) << __hmul2(u, v) << __h2div(u, v) << __hneg2(u) << __habs2(u);
  out << __hadd2_rn(u, v) << __hsub2_rn(u, v) << __hmul2_rn(u, v);
  // These must not fuse.
  out << __hadd_rn(__hmul_rn(a, b), c) << __hsub2_rn(__hmul2_rn(u, v), w);
  out << __low2float(u) << __high2float(u) << __lowhigh2highlow(u);
}

template <class One, class Two> __host__ __device__ void comparisons(const Operands<One, Two>& in, Results& out) {
  const auto& [a, b, c, u, v, w] = in;
  out << __heq(a, b) << __hne(a, b) << __hlt(a, b) << __hle(a, b) << __hgt(a, b) << __hge(a, b);
  out << __hequ(a, b) << __hneu(a, b) << __hltu(a, b) << __hleu(a, b) << __hgtu(a, b) << __hgeu(a, b);
  out << __heq2(u, v) << __hne2(u, v) << __hlt2(u, v) << __hle2(u, v) << __hgt2(u, v) << __hge2(u, v);
  out << __hbeq2(u, v) << __hbne2(u, v) << __hblt2(u, v) << __hble2(u, v) << __hbgt2(u, v) << __hbge2(u, v);
  out << __hbequ2(u, v) << __hbneu2(u, v) << __hbltu2(u, v) << __hbleu2(u, v) << __hbgtu2(u, v) << __hbgeu2(u, v);
  out << __hisnan(a) << __hisinf(a) << __hisnan2(u);
}

// The math functions whose results are exact or correctly rounded.
template <class One, class Two> __device__ void exact_math(One x, Two v, Results& out) {
  out << hceil(x) << hfloor(x) << hrint(x) << htrunc(x) << hrcp(x) << hsqrt(x);
  out << h2ceil(v) << h2floor(v) << h2rint(v) << h2trunc(v) << h2rcp(v) << h2sqrt(v);
}

// Odd and even lanes take different branches, and each reads only its own kind.
template <class Type> __device__ void shuffles(int index, Type x, Results& out) {
  out << __shfl(x, index % 5, 8) << __shfl_up(x, 3, 16) << __shfl_down(x, 5, 32) << __shfl_xor(x, 7);
  out << (index % 2 ? __shfl_xor(x, 2) : __shfl_down(x, 4, 16));
}

// A cast has no defined result for a number outside the integer's range.
template <class Integer, class One> __host__ __device__ One within_range_of(One x) {
  const float wide = x;
  const float limit = 2.0f * (1ull << (8 * sizeof(Integer) - 1 - std::is_signed_v<Integer>));
  return wide < limit && wide > (std::is_signed_v<Integer> ? -limit : -1) ? x : One(0.0f);
}
template <class... Integers, class One> __host__ __device__ void casts_to(One x, Results& out) {
  (out << ... << static_cast<Integers>(within_range_of<Integers>(x)));
}
template <class One> __host__ __device__ void casts_to_integers(One x, Results& out) {
  casts_to<char, signed char, unsigned char, short, unsigned short, int, unsigned>(x, out);
  casts_to<long, unsigned long, long long, unsigned long long>(x, out);
  out << static_cast<bool>(x);
}

// Every sum here is exact, so their order does not matter.
template <class One, class Two> void check_atomics() {
  Two* pairs = managed<Two>(2);
  int* seen = managed<int>(200);
  for_each(200, [=] __device__(int) {
    const Two before = unsafeAtomicAdd(&pairs[0], Two(1.0f, -2.0f));
    if (__high2float(before) == -2 * __low2float(before)) atomicAdd(&seen[static_cast<int>(__low2float(before))], 1);
    unsafeAtomicAdd(&pairs[1].y, One(0.5f));
  });
  EXPECT(pairs[0] == Two(200.0f, -400.0f) && pairs[1] == Two(0.0f, 100.0f));
  for (int i = 0; i < 200; ++i) EXPECT(seen[i] == 1, "at %d", i);
}

// The other math functions are within one unit in the last place, for every input.
template <class One, class Two> void check_math() {
  constexpr int functions = 9;
  Two* results = managed<Two>(functions * every_pattern);
  for_each(every_pattern, [=] __device__(int index) {
    const One x = as<One>(static_cast<unsigned short>(index));
    const Two v(One(1.0f), x);
    Two* const own = results + functions * index;
    own[0] = Two(hsin(x), h2sin(v).y);
    own[1] = Two(hcos(x), h2cos(v).y);
    own[2] = Two(hexp(x), h2exp(v).y);
    own[3] = Two(hexp2(x), h2exp2(v).y);
    own[4] = Two(hexp10(x), h2exp10(v).y);
    own[5] = Two(hlog(x), h2log(v).y);
    own[6] = Two(hlog2(x), h2log2(v).y);
    own[7] = Two(hlog10(x), h2log10(v).y);
    own[8] = Two(hrsqrt(x), h2rsqrt(v).y);
  });
  const auto is_close = [](One found, One expected) {
    if (__hisnan(expected)) return __hisnan(found);
    return std::abs(as<unsigned short>(found) - as<unsigned short>(expected)) <= 1;
  };
  for (int index = 0; index < every_pattern; ++index) {
    const double x = static_cast<float>(as<One>(static_cast<unsigned short>(index)));
    const double exact[functions] = {sin(x), cos(x),  exp(x),   exp2(x),    exp10(x),
                                     log(x), log2(x), log10(x), 1 / sqrt(x)};
    for (int function = 0; function < functions; ++function) {
      const Two found = results[functions * index + function];
      const One expected = exact[function];
      EXPECT(is_close(found.x, expected) && is_close(found.y, expected), "function %d of %a", function, x);
    }
  }
}
