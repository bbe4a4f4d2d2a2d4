/* Integer and bit intrinsics. */
#pragma once

#include <hip/hip_vector_types.h>

__ROSEHIP_DEVICE unsigned __popc(unsigned x) { return static_cast<unsigned>(__builtin_popcount(x)); }
__ROSEHIP_DEVICE unsigned __popcll(unsigned long long x) { return static_cast<unsigned>(__builtin_popcountll(x)); }
__ROSEHIP_DEVICE int __clz(int x) { return __builtin_clzg(static_cast<unsigned>(x), 32); }
__ROSEHIP_DEVICE int __clzll(long long x) { return __builtin_clzg(static_cast<unsigned long long>(x), 64); }
__ROSEHIP_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__ROSEHIP_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

__ROSEHIP_DEVICE unsigned __ffs(int x) { return static_cast<unsigned>(__builtin_ffs(x)); }
__ROSEHIP_DEVICE unsigned __ffs(unsigned x) { return __ffs(static_cast<int>(x)); }
__ROSEHIP_DEVICE unsigned __ffsll(long long x) { return static_cast<unsigned>(__builtin_ffsll(x)); }
__ROSEHIP_DEVICE unsigned __ffsll(unsigned long long x) { return __ffsll(static_cast<long long>(x)); }
__ROSEHIP_DEVICE unsigned __ffsll(long x) { return __ffsll(static_cast<long long>(x)); }
__ROSEHIP_DEVICE unsigned __ffsll(unsigned long x) { return __ffsll(static_cast<long long>(x)); }
__ROSEHIP_DEVICE unsigned __lastbit_u32_u64(unsigned long long x) { return __ffsll(x) - 1; }

/* The position of the `offset`th set bit counting from `base`: upwards if positive, downwards if negative; else -1. */
__ROSEHIP_DEVICE int __fns64(unsigned long long mask, unsigned base, int offset) {
  if (offset == 0) return (mask >> base & 1) != 0 ? static_cast<int>(base) : -1;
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
__ROSEHIP_BIT_FIELDS(__UINT64_TYPE__, 64)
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

__ROSEHIP_LIBRARY __attribute__((const)) long long __ockl_mul_hi_i64(long long, long long);
__ROSEHIP_LIBRARY __attribute__((const)) unsigned long long __ockl_mul_hi_u64(unsigned long long, unsigned long long);
__ROSEHIP_DEVICE long long __mul64hi(long long x, long long y) { return __ockl_mul_hi_i64(x, y); }
__ROSEHIP_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __ockl_mul_hi_u64(x, y);
}

/* Dot products of packed integers, added to `sum`. A word alone holds eight nibbles. */
#define __ROSEHIP_DOT(Vector, Sum, function)                                                  \
  __ROSEHIP_DEVICE Sum amd_mixed_dot(Vector a, Vector b, Sum sum, bool saturate) {            \
    return function(__rosehip::bit_cast<Sum>(a), __rosehip::bit_cast<Sum>(b), sum, saturate); \
  }
#define __ROSEHIP_LIBRARY_DOT(Vector, Sum, function)                          \
  __ROSEHIP_LIBRARY __attribute__((const)) Sum function(Sum, Sum, Sum, bool); \
  __ROSEHIP_DOT(Vector, Sum, function)
__ROSEHIP_LIBRARY_DOT(short2, int, __rosehip_dot_i16)
__ROSEHIP_LIBRARY_DOT(ushort2, unsigned, __rosehip_dot_u16)
__ROSEHIP_LIBRARY_DOT(char4, int, __rosehip_dot_i8)
__ROSEHIP_LIBRARY_DOT(uchar4, unsigned, __rosehip_dot_u8)
__ROSEHIP_LIBRARY_DOT(int, int, __rosehip_dot_i4)
__ROSEHIP_LIBRARY_DOT(unsigned, unsigned, __rosehip_dot_u4)
#undef __ROSEHIP_LIBRARY_DOT
#undef __ROSEHIP_DOT

/* Byte by byte, wrapping. */
__ROSEHIP_DEVICE char4 __hip_hc_add8pk(char4 a, char4 b) { return a + b; }
__ROSEHIP_DEVICE char4 __hip_hc_sub8pk(char4 a, char4 b) { return a - b; }
__ROSEHIP_DEVICE char4 __hip_hc_mul8pk(char4 a, char4 b) { return a * b; }
