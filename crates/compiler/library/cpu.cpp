// The device library for the CPU. All that it leaves has a vector instruction on x86-64-v3 and on AArch64, so a kernel
// never calls the C library.

// A branch that lanes may take differently needs masks.
constexpr bool branches_are_cheap = false;

#include "exponential.h"

namespace hardware {

static f32 exp2(f32 x) { return ::exp2(x); }
static f32 log2(f32 x) { return ::log2(x); }
template <class Real> static Real reciprocal(Real x) { return 1 / x; }

// The series of 1 / sqrt(1 - miss), less its first term and over `miss`.
static f32 root_series(f32) { return 0.5f; }
static f64 root_series(f64 miss) { return polynomial(miss, 1 / 2.0, 3 / 8.0, 5 / 16.0, 35 / 128.0); }
template <class Real> static Real rsqrt(Real x) {
  if (!cpu_has_avx512()) return 1 / sqrt(x);
  const Real estimate = estimate_rsqrt(x), miss = fma(-x * estimate, estimate, Real(1));
  // For zero and infinity the estimate is exact, and its miss is NaN.
  return choose(miss == miss, fma(estimate * root_series(miss), miss, estimate), estimate);
}

// From -1/2 to 1/2.
static f32 turns(f32 radians) {
  constexpr f32 per_radian = 0x1.45f306p-3f;
  return clamp(fma(radians, per_radian, -rint(radians * per_radian)), -0.5f, 0.5f);
}
// For at most a quarter turn either way.
static f32 sine_of_turns(f32 t) {
  return t * polynomial(t * t, 0x1.921fb6p+2f, -0x1.4abbeep+5f, 0x1.466ee4p+6f, -0x1.32e03cp+6f, 0x1.466de4p+5f);
}
static f32 sin(f32 x) {
  const f32 t = turns(x);
  return sine_of_turns(copysign(at_most(abs(t), 0.5f - abs(t)), t));
}
static f32 cos(f32 x) { return sine_of_turns(0.25f - abs(turns(x))); }

static u32 dot_bytes(u32, bool, u32, bool, u32, u32 computed) { return computed; }

static u64 multiply_high(u64 a, u64 b) {
  const auto product = [](u32 x, u32 y) { return u64(x) * y; };
  const u64 middle = product(a >> 32, b) + (product(a, b) >> 32), other = product(a, b >> 32) + u32(middle);
  return product(a >> 32, b >> 32) + (middle >> 32) + (other >> 32);
}

// AMD's instructions also take an address that is not a multiple of 16, and then are not atomic either.
using unaligned_u128 = u128 __attribute__((aligned(4)));
static bool is_aligned(const volatile u128* address) { return reinterpret_cast<u64>(address) % 16 == 0; }
static u128 load_whole(const volatile u128* address) {
  if (is_aligned(address)) return __atomic_load_n(address, __ATOMIC_RELAXED);
  return *static_cast<const volatile unaligned_u128*>(address);
}
static void store_whole(volatile u128* address, u128 value) {
  if (is_aligned(address)) return __atomic_store_n(address, value, __ATOMIC_RELAXED);
  *static_cast<volatile unaligned_u128*>(address) = value;
}

// Blocks are not bound to workers. They count as dealt out in turn, as a GPU deals out the first ones.
static u32 multiprocessor() {
  const u32 row = __rosehip_block_id(2) * __rosehip_grid_size(1) + __rosehip_block_id(1);
  return (row * __rosehip_grid_size(0) + __rosehip_block_id(0)) % __rosehip_multiprocessors();
}

static void trap_with_message(const char* format, const void* values, u32 bytes) {
  __rosehip_assert_fail(format, values, bytes);
}

}  // namespace hardware

#include "common.h"

// ocml works in pairs of floats, since doubles are slow on most GPUs. Here they take a third of the instructions.
EXPORT f32 __ocml_pow_f32(f32 x, f32 y) {
  const Split<f32> split = split_around_one(abs(x));
  const f64 mantissa = split.mantissa, ratio = (mantissa - 1) / (mantissa + 1);
  constexpr f64 ln_2 = 0x1.62e42fefa39efp-1, c = 2 / ln_2;
  const f64 series = polynomial(ratio * ratio, c, c / 3, c / 5, c / 7, c / 9, c / 11, c / 13);
  const f32 whole_log = choose(x == 0, -infinity<f32>, choose(is_finite(x), f32(split.exponent), abs(x)));
  const f64 power = clamp(y * fma(ratio, series, f64(whole_log)), -200.0, 200.0);

  const f64 shifted = power + 0x1.8p52, rest = (power - (shifted - 0x1.8p52)) * ln_2;
  const f64 near_one = polynomial(rest, 1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040);
  return signed_power<f32>(x, y, near_one * bit_cast<f64>((bits_of(shifted) + 1023) << 52));
}

// GPUs saturate every conversion to 32 bits and turn NaN into 0, and programs rely on it. x86 does neither, and would
// take LLVM's saturating intrinsics one lane at a time.
template <class Integer, class Real> static Integer saturate(Real x) {
  constexpr bool is_signed = Integer(-1) < 0;
  const Real too_large = two_to<Real>(8 * sizeof(Integer) - is_signed), lowest = is_signed ? -too_large : 0;
  const Integer highest = ~0ull >> (64 - 8 * sizeof(Integer) + is_signed);
  const Integer result = choose<Integer>(x >= too_large, highest, choose(x > lowest, x, lowest));
  return choose<Integer>(is_signed & (x != x), 0, result);
}
#define LOWER_SATURATING(Real)                                             \
  LOWER("fptosi.i32." #Real, i32, Real x) { return saturate<i32>(x); }     \
  LOWER("fptoui.i32." #Real, u32, Real x) { return saturate<u32>(x); }     \
  LOWER("fptosi.sat.i32." #Real, i32, Real x) { return saturate<i32>(x); } \
  LOWER("fptoui.sat.i32." #Real, u32, Real x) { return saturate<u32>(x); } \
  LOWER("fptosi.sat.i64." #Real, i64, Real x) { return saturate<i64>(x); } \
  LOWER("fptoui.sat.i64." #Real, u64, Real x) { return saturate<u64>(x); }
LOWER_SATURATING(f32)
LOWER_SATURATING(f64)

// And for these it would call the compiler's support library.
LOWER_AS(to_bfloat, "fptrunc.bf16.f32", __bf16, f32 x) {
  const u32 bits = bits_of(x);
  return bit_cast<__bf16>(u16(choose(x != x, bits | 0x400000, bits + 0x7fff + (bits >> 16 & 1)) >> 16));
}
static f32 narrow_to_odd(f64 x) { return round_to_odd(f32(x), x - f64(f32(x))); }
LOWER("fptrunc.bf16.f64", __bf16, f64 x) { return to_bfloat(narrow_to_odd(x)); }
LOWER("fptrunc.f16.f64", f16, f64 x) { return narrow_to_odd(x); }

#define LOWER_TO_BFLOAT(name, Integer) \
  LOWER(name, __bf16, Integer x) { return to_bfloat(round_to_odd(f32(x), conversion_error<f32>(x))); }
#define LOWER_INTEGERS_TO_BFLOAT(type, Signed, Unsigned) \
  LOWER_TO_BFLOAT("sitofp.bf16." type, Signed)           \
  LOWER_TO_BFLOAT("uitofp.bf16." type, Unsigned)
LOWER_INTEGERS_TO_BFLOAT("i8", signed char, u8)
LOWER_INTEGERS_TO_BFLOAT("i16", i16, u16)
LOWER_INTEGERS_TO_BFLOAT("i32", i32, u32)
LOWER_INTEGERS_TO_BFLOAT("i64", i64, u64)

static f32 widen(__bf16 x) { return bit_cast<f32>(u32(bit_cast<u16>(x)) << 16); }
LOWER("fpext.f32.bf16", f32, __bf16 x) { return widen(x); }
LOWER("fpext.f64.bf16", f64, __bf16 x) { return widen(x); }
LOWER("fadd.bf16", __bf16, __bf16 x, __bf16 y) { return to_bfloat(widen(x) + widen(y)); }
LOWER("fsub.bf16", __bf16, __bf16 x, __bf16 y) { return to_bfloat(widen(x) - widen(y)); }
LOWER("fmul.bf16", __bf16, __bf16 x, __bf16 y) { return to_bfloat(widen(x) * widen(y)); }
LOWER("fdiv.bf16", __bf16, __bf16 x, __bf16 y) { return to_bfloat(widen(x) / widen(y)); }

LOWER("atomic.fadd.bf16", __bf16, u16* address, __bf16 x) {
  u16 seen = __atomic_load_n(address, __ATOMIC_RELAXED);
  const auto sum = [&] { return bit_cast<u16>(to_bfloat(widen(bit_cast<__bf16>(seen)) + widen(x))); };
  while (!__atomic_compare_exchange_n(address, &seen, sum(), false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) {
  }
  return bit_cast<__bf16>(seen);
}
using bf16x2 = __bf16 __attribute__((ext_vector_type(2)));
LOWER("atomic.fadd.bf16x2", bf16x2, u32* address, bf16x2 x) {
  u32 seen = __atomic_load_n(address, __ATOMIC_RELAXED);
  const auto sum = [&] {
    const bf16x2 before = bit_cast<bf16x2>(seen);
    return bit_cast<u32>(bf16x2{to_bfloat(widen(before.x) + widen(x.x)), to_bfloat(widen(before.y) + widen(x.y))});
  };
  while (!__atomic_compare_exchange_n(address, &seen, sum(), false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) {
  }
  return bit_cast<bf16x2>(seen);
}

LOWER_AS(fused_halves, "fma.f16", f16, f16 x, f16 y, f16 z) {
  const ExactSum<f32> sum(f32(x) * f32(y), z);
  return round_to_odd(sum.rounded, sum.error);
}
LOWER("fmuladd.f16", f16, f16 x, f16 y, f16 z) { return fused_halves(x, y, z); }
EXPORT f16x2 __ocml_fma_2f16(f16x2 x, f16x2 y, f16x2 z) {
  return {fused_halves(x.x, y.x, z.x), fused_halves(x.y, y.y, z.y)};
}
