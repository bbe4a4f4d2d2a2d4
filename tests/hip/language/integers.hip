// Integer intrinsics, vector types, complex numbers and atomics give known answers.
// variant: -O0 -g
#include <hip/hip_complex.h>
#include <hip/hip_math_constants.h>

#include <climits>

#include "support/check.h"

static_assert(sizeof(char3) == 3 && alignof(char3) == 1 && alignof(short2) == 4 && alignof(float4) == 16);
static_assert(sizeof(double3) == 24 && alignof(double3) == 8 && alignof(double4) == 32 && alignof(long1) == 8);
static_assert(std::is_trivially_copyable_v<float4> && std::is_standard_layout_v<float4>);
static_assert(int2(7, 9).y == 9 && float3(2).x == 2 && float3(2).z == 0);
static_assert(HIP_PI == M_PI && HIP_LN2_F == float(M_LN2));

// A program's own operator is preferred to ours.
__host__ __device__ int2 operator*(int2 a, int b) { return {a.x * b, 0}; }

// Assembly as AMD's header libraries write it.
__device__ long long from_assembly(int z) {
  short stored = 0, loaded;
  unsigned long long product, carries;
  float sum = 0.5f;
  asm volatile("flat_store_short %0, %1 glc\n\ts_waitcnt vmcnt(%2)" : : "v"(&stored), "v"(z + 0x1ff), "I"(0));
  asm volatile("" : "+v"(z) : : "memory");
  asm volatile("flat_load_sbyte %0, %1 glc slc\n\ts_waitcnt(0)" : "=v"(loaded) : "v"(&stored));
  asm("v_mad_u64_u32 %0, %1, %2, %3, %4" : "=v"(product), "=s"(carries) : "v"(z + 3), "v"(1 << 30), "v"(5ull));
  asm("v_dot2_f32_f16 %0, %1, %2, %0" : "+v"(sum) : "v"(0x40003c00 + z), "v"(0x42003800));
  return product + carries + loaded * 1000 + int(sum) * 10;
}

__device__ long long from_plain_instructions(int z) {
  float moved, fused;
  unsigned high, halves, carries;
  unsigned long long product;
  asm volatile("v_mov_b32_e32 %0, %1" : "=v"(moved) : "v"(z + 1.5f));
  asm("v_fma_f32 %0, %1, %1, %2" : "=v"(fused) : "v"(moved), "v"(0.75f));
  asm("v_mul_hi_u32 %0, %1, %2" : "=v"(high) : "v"(z + (5 << 16)), "s"(4 << 16));
  asm("v_pk_fma_f16 %0, %1, %1, %1" : "=v"(halves) : "v"(0x40003c00 + z));
  asm("v_mad_u64_u32 %0, %1, %2, %3, %4" : "=v"(product), "=s"(carries) : "r"(high), "r"(10), "r"(0ull));
  return int(fused) + product + (halves == 0x46004000) * 1000;
}

// `z` is zero, but the compiler cannot know it.
#define CASES(F)                                                                        \
  F(__popcll(0xf00000001ull + z), 5)                                                    \
  F(__clz(z) * 100 + __clzll(z + 1), 3263)                                              \
  F(__ffs(z) * 100 + __ffsll(z + (1ll << 40)), 41)                                      \
  F(__brev(z + 6), 0x60000000)                                                          \
  F(__fns(0b10110100 + z, 3, 2) * 10 + __fns(0b10110100 + z, 6, -3), 52)                \
  F(__fns(0b100 + z, 3, 1), -1)                                                         \
  F(__bitextract_u32(0xabcd + z, 4, 8), 0xbc)                                           \
  F(__bitinsert_u32(0xabcd + z, 0x712, 4, 8), 0xa12d)                                   \
  F(__funnelshift_l(0x80000000 + z, 1, 33), 3)                                          \
  F(__funnelshift_rc(5 + z, 9, 40), 9)                                                  \
  F(__byte_perm(0x33221100 + z, 0x77665544, 0x5f02 + z), 0x55770022)                    \
  F(__builtin_amdgcn_perm(0x80000000 + z, 0x11, 0x0d0c0b00 + z), 0xff00ff11)            \
  F(__hadd(INT_MAX + z, INT_MAX - 1), INT_MAX - 1)                                      \
  F(__rhadd(z - 3, 0), -1)                                                              \
  F(__sad(INT_MIN + z, INT_MAX, 3), 2)                                                  \
  F(__mul24(0x7fffffe + z, 5), -10)                                                     \
  F(__umulhi(~0u + z, ~0u), 0xfffffffe)                                                 \
  F(__mul64hi(LLONG_MIN + z, 6), -3)                                                    \
  F(__umul64hi(~0ull + z, ~0ull), -2)                                                   \
  F(__builtin_amdgcn_sbfe(0xf80 + z, 7, 5), 0xffffffff)                                 \
  F(__builtin_amdgcn_sad_u8(0x01ff0010 + z, 0x02000020, 1), 273)                        \
  F(__builtin_amdgcn_sdot4(0x80ff0102 + z, 0x80020304, 10, false), 16403)               \
  F(amd_mixed_dot(uchar4(255, 1, 2, z), uchar4(255, 3, 4, 5), 1u, false), 65037)        \
  F(amd_mixed_dot(short2(-32768, z - 32768), short2(-32768, -32768), 5, true), INT_MAX) \
  F(amd_mixed_dot(0xf7 + z, 0x27, 0, false), 47)                                        \
  F(__builtin_amdgcn_workgroup_size_x() + __builtin_amdgcn_grid_size_y(), 129)          \
  F((int4(1, 2, 3, z) << 2 | int4(1, 1, 1, 1))[2], 13)                                  \
  F(int(z + NAN) + unsigned(z - 7.0f), 0)                                               \
  F(from_plain_instructions(z), 1203)                                                   \
  F(from_assembly(z), (3ll << 30) + 5 - 1000 + 70)                                      \
  F((int2(3, 4 + z) * 2).y, 0)                                                          \
  F(hipCdivf(make_hipComplex(-5, 10 + z), make_hipComplex(3, 4)) == float2(1, 2), 1)    \
  F(hipCabs(hipCfma(double2(1, 2), double2(3, 4 + z), double2(8, -6))), 5)

void check_cases() {
#define ONE(...) +1
  long long* results = managed<long long>(0 CASES(ONE));
  for_each(1, [=] __device__(int z) {
    long long* result = results;
#define COMPUTE(on_device, expected) *result++ = (long long)(on_device);
    CASES(COMPUTE)
  });
#define COMPARE(on_device, expected)                                  \
  EXPECT(*results == (expected), "%s is %lld", #on_device, *results); \
  ++results;
  CASES(COMPARE)
}

void check_atomics() {
  struct Totals {
    int difference, tickets;
    unsigned up, down;
    unsigned short swapped[2];
    unsigned long long bits;
    long long least;
    float real_sum, real_most;
    double real_difference;
  };
  Totals* totals = managed<Totals>(1);
  for_each(1000, [=] __device__(int i) {
    atomicSub(&totals->difference, i);
    atomicAdd_system(&totals->tickets, atomicExch(&totals->tickets, 0) + 1);
    atomicInc(&totals->up, 6);
    atomicDec(&totals->down, 6);
    atomicXor(&totals->bits, 1ull << i % 64);
    atomicMin(&totals->least, -(1ll << 32) * i);
    atomicAdd(&totals->real_sum, 0.5f);
    atomicMax(&totals->real_most, i * 0.25f);
    atomicSub(&totals->real_difference, 0.25);
    for (unsigned short seen = 0, was; (was = atomicCAS(&totals->swapped[1], seen, seen + 1)) != seen;) seen = was;
  });
  EXPECT(totals->difference == -499500 && totals->tickets == 1000);
  EXPECT(totals->up == 1000 % 7 && totals->down == 7 - 1000 % 7);
  EXPECT(totals->swapped[0] == 0 && totals->swapped[1] == 1000);
  EXPECT(totals->bits == ~0ull << 40 && totals->least == -999 * (1ll << 32));
  EXPECT(totals->real_sum == 500 && totals->real_most == 249.75f && totals->real_difference == -250);
}

int main() {
  check_cases();
  check_atomics();
  return verdict();
}
