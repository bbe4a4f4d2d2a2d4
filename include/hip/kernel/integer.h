/* Integer and bit intrinsics. */
#pragma once

#include <hip/hip_vector_types.h>
#include <hip/kernel/qualifiers.h>

__ROSEHIP_DEVICE unsigned __popc(unsigned x) { return static_cast<unsigned>(__builtin_popcount(x)); }
__ROSEHIP_DEVICE unsigned __popcll(unsigned long long x) { return static_cast<unsigned>(__builtin_popcountll(x)); }
__ROSEHIP_DEVICE int __clz(int x) { return __builtin_clzg(static_cast<unsigned>(x), 32); }
__ROSEHIP_DEVICE int __clzll(long long x) { return __builtin_clzg(static_cast<unsigned long long>(x), 64); }
__ROSEHIP_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__ROSEHIP_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

__ROSEHIP_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
__ROSEHIP_DEVICE int __ffs(unsigned x) { return __ffs(static_cast<int>(x)); }
__ROSEHIP_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
__ROSEHIP_DEVICE int __ffsll(unsigned long long x) { return __ffsll(static_cast<long long>(x)); }
__ROSEHIP_DEVICE unsigned __lastbit_u32_u64(unsigned long long x) { return static_cast<unsigned>(__ffsll(x) - 1); }

/* The position of the `offset`th set bit counting from `base`: upwards if positive, downwards if negative; else -1. */
__ROSEHIP_DEVICE int __fns64(unsigned long long mask, unsigned base, int offset) {
  if (offset == 0) {
    // ROCm 7.2 makes the bit for `base` as an `int`, so bit 31 stands for all above it, and a higher one is lost.
    const long long wanted = static_cast<int>(1u << base % 32);
    return __ffsll(mask & static_cast<unsigned long long>(wanted) & ~0ull << base) - 1;
  }
  unsigned long long ahead = offset > 0 ? mask >> base : __brevll(mask) >> (63 - base);
  for (int skip = offset > 0 ? offset - 1 : -(offset + 1); skip > 0 && ahead != 0; --skip) ahead &= ahead - 1;
  if (ahead == 0) return -1;
  return static_cast<int>(base) + (offset > 0 ? 1 : -1) * __builtin_ctzll(ahead);
}
__ROSEHIP_DEVICE int __fns32(unsigned long long mask, unsigned base, int offset) {
  return __fns64(mask & 0xffffffff, base, offset);
}
__ROSEHIP_DEVICE int __fns(unsigned mask, unsigned base, int offset) { return __fns64(mask, base, offset); }

#define __ROSEHIP_BIT_FIELDS(Word, bits)                                                              \
  __ROSEHIP_DEVICE Word __bitextract_u##bits(Word from, unsigned offset, unsigned width) {            \
    return width % bits == 0 ? 0 : from << (bits - offset - width) % bits >> (bits - width % bits);   \
  }                                                                                                   \
  __ROSEHIP_DEVICE Word __bitinsert_u##bits(Word into, Word field, unsigned offset, unsigned width) { \
    const Word mask = ((static_cast<Word>(1) << width % bits) - 1) << offset % bits;                  \
    return (into & ~mask) | (field << offset % bits & mask);                                          \
  }
__ROSEHIP_BIT_FIELDS(unsigned, 32)
__ROSEHIP_BIT_FIELDS(unsigned long long, 64)
#undef __ROSEHIP_BIT_FIELDS

__ROSEHIP_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __builtin_elementwise_fshl(high, low, shift);
}
__ROSEHIP_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __builtin_elementwise_fshr(high, low, shift);
}
__ROSEHIP_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? low : __funnelshift_l(low, high, shift);
}
__ROSEHIP_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? high : __funnelshift_r(low, high, shift);
}

/* Each of the selector's four low nibbles picks a byte of high:low. */
__ROSEHIP_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const unsigned spread = (selector & 7) | (selector & 0x70) << 4 | (selector & 0x700) << 8 | (selector & 0x7000) << 12;
  return __builtin_amdgcn_perm(high, low, spread);
}

__ROSEHIP_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__ROSEHIP_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__ROSEHIP_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__ROSEHIP_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

__ROSEHIP_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned sum) { return (x > y ? x - y : y - x) + sum; }
__ROSEHIP_DEVICE unsigned __sad(int x, int y, unsigned sum) {
  return __usad(static_cast<unsigned>(x) ^ 0x80000000u, static_cast<unsigned>(y) ^ 0x80000000u, sum);
}

__ROSEHIP_DEVICE int __umul24(unsigned x, unsigned y) { return static_cast<int>((x & 0xffffff) * (y & 0xffffff)); }
__ROSEHIP_DEVICE int __mul24(int x, int y) {
  const long long product = static_cast<long long>(static_cast<_BitInt(24)>(x)) * static_cast<_BitInt(24)>(y);
  return static_cast<int>(product);
}
__ROSEHIP_DEVICE int __mulhi(int x, int y) { return static_cast<int>(static_cast<long long>(x) * y >> 32); }
__ROSEHIP_DEVICE unsigned __umulhi(unsigned x, unsigned y) {
  return static_cast<unsigned>(static_cast<unsigned long long>(x) * y >> 32);
}

/* HIP does not declare these two under their own names. */
__ROSEHIP_PURE long long __rosehip_high_product(long long, long long) __asm__("__ockl_mul_hi_i64");
__ROSEHIP_PURE unsigned long long __rosehip_unsigned_high_product(unsigned long long, unsigned long long)
    __asm__("__ockl_mul_hi_u64");
__ROSEHIP_DEVICE long long __mul64hi(long long x, long long y) { return __rosehip_high_product(x, y); }
__ROSEHIP_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __rosehip_unsigned_high_product(x, y);
}

/* A program that uses these names for itself fails on ROCm, so it must here. */
#define MASK1 0x00ff00ff
#define MASK2 0xff00ff00

/* Byte by byte, wrapping. */
__ROSEHIP_DEVICE char4 __hip_hc_add8pk(char4 a, char4 b) { return a + b; }
__ROSEHIP_DEVICE char4 __hip_hc_sub8pk(char4 a, char4 b) { return a - b; }
__ROSEHIP_DEVICE char4 __hip_hc_mul8pk(char4 a, char4 b) { return a * b; }
