// AMD's integer instructions.
#pragma once

#include "prelude.h"

// `width` bits from `offset` on, extended by the top one if `is_signed`.
static i32 field(u32 word, u32 offset, u32 width, bool is_signed) {
  const u32 on_top = word << (32 - offset - width);
  return choose<i32>(is_signed, i32(on_top) >> (32 - width), on_top >> (32 - width));
}

template <u32 Width> static u32 dot(u32 a, bool a_signed, u32 b, bool b_signed, u32 sum, bool saturate) {
  const bool is_signed = a_signed | b_signed;
  u32 wrapped = sum;
  i64 exact = choose<i64>(is_signed, i32(sum), sum);
#pragma unroll
  for (u32 offset = 0; offset < 32; offset += Width) {
    const i32 x = field(a, offset, Width, a_signed), y = field(b, offset, Width, b_signed);
    wrapped += u32(x) * u32(y);
    exact += i64(x) * y;
  }
  if constexpr (Width == 8) wrapped = hardware::dot_bytes(a, a_signed, b, b_signed, sum, wrapped);
  const i64 lowest = choose<i64>(is_signed, ~__INT_MAX__, 0), highest = choose<i64>(is_signed, __INT_MAX__, ~0u);
  return choose<u32>(saturate, clamp(exact, lowest, highest), wrapped);
}

// Objects of image format 1 call the `__rosehip_` names.
#define DOT(instruction, Operand, Vector, name, width, is_signed)                    \
  EXPORT u32 __rosehip_dot_##name(u32 a, u32 b, u32 sum, bool saturate) {            \
    return dot<width>(a, is_signed, b, is_signed, sum, saturate);                    \
  }                                                                                  \
  EXPORT u32 __ockl_##instruction(Vector a, Vector b, u32 sum, bool saturate) {      \
    return __rosehip_dot_##name(bit_cast<u32>(a), bit_cast<u32>(b), sum, saturate);  \
  }                                                                                  \
  LOWER("amdgcn." #instruction, u32, Operand a, Operand b, u32 sum, bool saturate) { \
    return __rosehip_dot_##name(bit_cast<u32>(a), bit_cast<u32>(b), sum, saturate);  \
  }
DOT(sdot2, i16x2, i16x2, i16, 16, true)
DOT(udot2, i16x2, i16x2, u16, 16, false)
DOT(sdot4, u32, u8x4, i8, 8, true)
DOT(udot4, u32, u8x4, u8, 8, false)
DOT(sdot8, u32, u32, i4, 4, true)
DOT(udot8, u32, u32, u4, 4, false)
LOWER("amdgcn.sudot4", u32, bool a_signed, u32 a, bool b_signed, u32 b, u32 sum, bool saturate) {
  return dot<8>(a, a_signed, b, b_signed, sum, saturate);
}
LOWER("amdgcn.sudot8", u32, bool a_signed, u32 a, bool b_signed, u32 b, u32 sum, bool saturate) {
  return dot<4>(a, a_signed, b, b_signed, sum, saturate);
}

static u32 extract(u32 word, u32 offset, u32 width, bool is_signed) {
  offset &= 31, width &= 31;
  return choose(width == 0, 0, field(word, offset, clamp(width, 1u, 32 - offset), is_signed));
}
LOWER("amdgcn.ubfe.i32", u32, u32 word, u32 offset, u32 width) { return extract(word, offset, width, false); }
LOWER("amdgcn.sbfe.i32", u32, u32 word, u32 offset, u32 width) { return extract(word, offset, width, true); }
LOWER("amdgcn.alignbyte", u32, u32 high, u32 low, u32 bytes) {
  return __builtin_elementwise_fshr(high, low, 8 * (bytes & 3));
}

// Selectors 0 to 7 pick a byte of high:low, 8 to 11 spread the sign of one of its halfwords, 12 is 0 and the rest 255.
LOWER("amdgcn.perm", u32, u32 high, u32 low, u32 selectors) {
  u32 result = 0;
#pragma unroll
  for (u32 offset = 0; offset < 32; offset += 8) {
    const u32 selector = selectors >> offset & 255;
    const u32 byte = choose((selector & 4) != 0, high, low) >> 8 * (selector & 3);
    const u32 sign = -(choose((selector & 2) != 0, high, low) >> (15 + 16 * (selector & 1)) & 1);
    result |= (choose(selector < 8, byte, choose(selector < 12, sign, choose(selector == 12, 0u, ~0u))) & 255)
              << offset;
  }
  return result;
}

template <u32 Width> static u32 sum_of_distances(u32 a, u32 b, bool skip_zeros_of_b) {
  u32 sum = 0;
#pragma unroll
  for (u32 offset = 0; offset < 32; offset += Width) {
    const i32 x = field(a, offset, Width, false), y = field(b, offset, Width, false);
    sum += choose(skip_zeros_of_b & (y == 0), 0, abs(x - y));
  }
  return sum;
}
LOWER("amdgcn.sad.u8", u32, u32 a, u32 b, u32 sum) { return sum + sum_of_distances<8>(a, b, false); }
LOWER("amdgcn.msad.u8", u32, u32 a, u32 b, u32 sum) { return sum + sum_of_distances<8>(a, b, true); }
LOWER("amdgcn.sad.hi.u8", u32, u32 a, u32 b, u32 sum) { return sum + (sum_of_distances<8>(a, b, false) << 16); }
LOWER("amdgcn.sad.u16", u32, u32 a, u32 b, u32 sum) { return sum + sum_of_distances<16>(a, b, false); }

// The mean of each pair of bytes, rounded up where the same byte of `round_up` is odd.
LOWER("amdgcn.lerp", u32, u32 a, u32 b, u32 round_up) {
  return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & round_up & 0x01010101);
}

EXPORT u64 __ockl_mul_hi_u64(u64 a, u64 b) { return hardware::multiply_high(a, b); }
EXPORT u64 __ockl_mul_hi_i64(i64 a, i64 b) { return hardware::multiply_high(a, b) - (a >> 63 & b) - (b >> 63 & a); }
EXPORT u32 __ockl_mul_hi_u32(u32 a, u32 b) { return u64(a) * b >> 32; }
EXPORT u32 __ockl_mul_hi_i32(i32 a, i32 b) { return i64(a) * b >> 32; }
EXPORT u32 __ockl_mul24_u32(u32 a, u32 b) { return u32(field(a, 0, 24, false)) * u32(field(b, 0, 24, false)); }
EXPORT u32 __ockl_mul24_i32(u32 a, u32 b) { return u32(field(a, 0, 24, true)) * u32(field(b, 0, 24, true)); }
EXPORT u32 __ockl_sadd_u32(u32 a, u32 b, u32 sum) { return sum + choose(a > b, a - b, b - a); }
EXPORT u8 __ockl_clz_u8(u8 x) { return __builtin_clzg(x, 8); }
EXPORT u16 __ockl_clz_u16(u16 x) { return __builtin_clzg(x, 16); }
EXPORT u32 __ockl_clz_u32(u32 x) { return __builtin_clzg(x, 32); }
EXPORT u64 __ockl_clz_u64(u64 x) { return __builtin_clzg(x, 64); }
EXPORT u32 __ockl_ctz_u32(u32 x) { return __builtin_ctzg(x, 32); }
EXPORT u64 __ockl_ctz_u64(u64 x) { return __builtin_ctzg(x, 64); }
EXPORT u32 __ockl_popcount_u32(u32 x) { return __builtin_popcountg(x); }
EXPORT u64 __ockl_popcount_u64(u64 x) { return __builtin_popcountg(x); }
