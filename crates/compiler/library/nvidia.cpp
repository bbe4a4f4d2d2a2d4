// The device library for NVIDIA GPUs.
#include "prelude.h"

namespace hardware {

PURE f32 exp2(f32) __asm__("llvm.nvvm.ex2.approx.ftz.f32");
PURE f32 log2(f32) __asm__("llvm.nvvm.lg2.approx.ftz.f");
PURE f32 reciprocal(f32) __asm__("llvm.nvvm.rcp.approx.ftz.f");
PURE f32 rsqrt(f32) __asm__("llvm.nvvm.rsqrt.approx.f");
PURE f32 sin(f32) __asm__("llvm.nvvm.sin.approx.f");
PURE f32 cos(f32) __asm__("llvm.nvvm.cos.approx.f");

PURE u32 dot_signed_bytes(u32, u32, u32) __asm__("llvm.nvvm.idp4a.s.s");
PURE u32 dot_unsigned_bytes(u32, u32, u32) __asm__("llvm.nvvm.idp4a.u.u");
static u32 dot_bytes(u32 a, bool a_signed, u32 b, bool b_signed, u32 sum, u32 computed) {
  if (a_signed != b_signed) return computed;
  return a_signed ? dot_signed_bytes(a, b, sum) : dot_unsigned_bytes(a, b, sum);
}

static u64 multiply_high(u64 a, u64 b) { return static_cast<unsigned __int128>(a) * b >> 64; }

}  // namespace hardware

#include "common.h"
