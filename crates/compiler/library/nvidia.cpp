// The device library for NVIDIA GPUs.
#include "prelude.h"

constexpr bool branches_are_cheap = true;

namespace hardware {

PURE f32 exp2(f32) __asm__("llvm.nvvm.ex2.approx.ftz.f32");
PURE f32 log2(f32) __asm__("llvm.nvvm.lg2.approx.ftz.f");
PURE f32 reciprocal(f32) __asm__("llvm.nvvm.rcp.approx.ftz.f");
PURE f32 rsqrt(f32) __asm__("llvm.nvvm.rsqrt.approx.f");
PURE f32 sin(f32) __asm__("llvm.nvvm.sin.approx.f");
PURE f32 cos(f32) __asm__("llvm.nvvm.cos.approx.f");

PURE f64 rsqrt(f64) __asm__("llvm.nvvm.rsqrt.approx.d");

// The instruction gives 20 bits and flushes denormals. AMD's gives more, and ocml counts on them.
PURE f64 rough_reciprocal(f64) __asm__("llvm.nvvm.rcp.approx.ftz.d");
static f64 reciprocal(f64 x) {
  const f64 rough = rough_reciprocal(x), error = fma(-x, rough, 1.0);
  if (abs(error) < 0x1p-10) [[likely]]
    return fma(error, rough, rough);
  return 1 / x;
}

PURE u32 dot_signed_bytes(u32, u32, u32) __asm__("llvm.nvvm.idp4a.s.s");
PURE u32 dot_unsigned_bytes(u32, u32, u32) __asm__("llvm.nvvm.idp4a.u.u");
static u32 dot_bytes(u32 a, bool a_signed, u32 b, bool b_signed, u32 sum, u32 computed) {
  if (a_signed != b_signed) return computed;
  return a_signed ? dot_signed_bytes(a, b, sum) : dot_unsigned_bytes(a, b, sum);
}

static u64 multiply_high(u64 a, u64 b) { return u128(a) * b >> 64; }

// One vector access is one transaction.
using u64x2 = u64 __attribute__((ext_vector_type(2)));
static u128 load_whole(const volatile u128* address) {
  const u64x2 words = *reinterpret_cast<const volatile u64x2*>(address);
  return bit_cast<u128>(words);
}
static void store_whole(volatile u128* address, u128 value) {
  *reinterpret_cast<volatile u64x2*>(address) = bit_cast<u64x2>(value);
}

u32 multiprocessor() __asm__("llvm.nvvm.read.ptx.sreg.smid");

// A call of the driver's printf would cost a stack frame and registers in kernels that never fail.
static void trap_with_message(const char*, const void*, u32) { __builtin_trap(); }

}  // namespace hardware

#include "common.h"

// The instructions saturate as AMD's do, but LLVM takes a plain conversion that is out of range for poison.
PURE i32 to_signed(f32) __asm__("llvm.nvvm.f2i.rz");
PURE i32 to_signed(f64) __asm__("llvm.nvvm.d2i.rz");
PURE u32 to_unsigned(f32) __asm__("llvm.nvvm.f2ui.rz");
PURE u32 to_unsigned(f64) __asm__("llvm.nvvm.d2ui.rz");
template <class Integer, class Real> static Integer saturate(Real x) {
  const Integer result = Integer(-1) < 0 ? to_signed(x) : to_unsigned(x);
  // Those for doubles do not take NaN to zero.
  return choose<Integer>((sizeof(Real) == 8) & (x != x), 0, result);
}
#define LOWER_SATURATING(Real)                                         \
  LOWER("fptosi.i32." #Real, i32, Real x) { return saturate<i32>(x); } \
  LOWER("fptoui.i32." #Real, u32, Real x) { return saturate<u32>(x); }
LOWER_SATURATING(f32)
LOWER_SATURATING(f64)

// clang's header gives these fast intrinsics the precise code, since on AMD's GPUs that costs little more.
PURE f32 divide_roughly(f32, f32) __asm__("llvm.nvvm.div.full");
PURE f32 log2_of_any(f32) __asm__("llvm.nvvm.lg2.approx.f");
LOWER("_ZL10__fdividefff", f32, f32 x, f32 y) { return divide_roughly(x, y); }
LOWER("_ZL6__logff", f32, f32 x) { return log2_of_any(x) * ln_2.high; }
LOWER("_ZL8__log10ff", f32, f32 x) { return log2_of_any(x) * log10_2.high; }
