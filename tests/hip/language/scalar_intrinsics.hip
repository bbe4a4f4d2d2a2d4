// Integer intrinsics, casts and atomics give on edge values what they give through the headers of HIP 7.2.4.
#include "support/checksums.h"

template <class Real> __device__ Real within(Real x, Real low, Real high) { return x >= low && x <= high ? x : 0; }

#define ROUNDED(name, x) combined(name##_rn(x), name##_rz(x), name##_ru(x), name##_rd(x))

// What an atomic returns, and what it leaves. The cell lies in the thread's own results.
#define UPDATED(name, Value, before, operand)         \
  [&] {                                               \
    Value* cell = reinterpret_cast<Value*>(result);   \
    *cell = before;                                   \
    const Value returned = name(cell, operand);       \
    return combined(returned, *cell);                 \
  }()

#define CASES(F)                                                            \
  F(__popc(a), 0xec0686ad)                                                  \
  F(__popcll(wide), 0xd43bd72c)                                             \
  F(__clz(a), 0x274d1011)                                                   \
  F(__clzll(wide), 0x0665ee8b)                                              \
  F(__ffs(a), 0xc4f92fd0)                                                   \
  F(__ffs(int(a)) - 1, 0x26b2eef0)                                          \
  F(__ffsll(wide), 0x0ea52661)                                              \
  F(__ffsll((long long)wide) - 1, 0x686bd5bb)                               \
  F(__brev(a), 0x9b5940eb)                                                  \
  F(__brevll(wide), 0x00d9d350)                                             \
  F(__lastbit_u32_u64(wide), 0xa805f67b)                                    \
  F(__fns(a, b % 32, small), 0xc186654c)                                    \
  F(__fns32(wide, b % 32, small), 0xc186654c)                               \
  F(__fns64(wide, b % 64, small), 0x3007efb1)                               \
  F(__bitextract_u32(a, b, c), 0xbba125d3)                                  \
  F(__bitextract_u64(wide, b, c), 0xd33dbebb)                               \
  F(__bitinsert_u32(a, ~b, b, c), 0x3f5dc1b7)                               \
  F(__bitinsert_u64(wide, other, b, c), 0x302faf7f)                         \
  F(__funnelshift_l(a, b, c), 0x6a02b7f3)                                   \
  F(__funnelshift_lc(a, b, c), 0xe5319277)                                  \
  F(__funnelshift_r(a, b, c), 0x718f7146)                                   \
  F(__funnelshift_rc(a, b, c), 0x6d5dfee6)                                  \
  F(__byte_perm(a, b, c), 0xa2332337)                                       \
  F(__hadd(int(a), int(b)), 0xbe0b8150)                                     \
  F(__rhadd(a, b), 0xa8d08091)                                              \
  F(__uhadd(a, b), 0x817bbb37)                                              \
  F(__urhadd(a, b), 0x85651e57)                                             \
  F(__sad(int(a) / 2, int(b) / 2, c), 0x124412e4)                           \
  F(__usad(a, b, c), 0x955c435c)                                            \
  F(__mul24(a, b), 0xe0c71937)                                              \
  F(__umul24(a, b), 0x255f5fb2)                                             \
  F(__mulhi(a, b), 0x45eadf48)                                              \
  F(__umulhi(a, b), 0x1c2ecc37)                                             \
  F(__mul64hi(wide, other), 0x481cd1d3)                                     \
  F(__umul64hi(wide, other), 0x17d9b1f7)                                    \
  F(__hip_hc_add8pk(as<char4>(a), as<char4>(b)).w, 0x2838af72)              \
  F(__hip_hc_sub8pk(as<char4>(a), as<char4>(b)).w, 0x82595415)              \
  F(__hip_hc_mul8pk(as<char4>(a), as<char4>(b)).w, 0x0db2edb4)              \
  F(amd_mixed_dot(as<short2>(a), as<short2>(b), c, saturate), 0xe7635501)   \
  F(amd_mixed_dot(as<ushort2>(a), as<ushort2>(b), c, saturate), 0x81db912e) \
  F(amd_mixed_dot(as<char4>(a), as<char4>(b), c, saturate), 0x49b6a324)     \
  F(amd_mixed_dot(as<uchar4>(a), as<uchar4>(b), c, saturate), 0x4aa5f9f3)   \
  F(amd_mixed_dot(int(a), int(b), int(c), saturate), 0x82a65418)            \
  F(amd_mixed_dot(a, b, c, saturate), 0x2ecee1dd)                           \
  F(__ockl_clz_u8(a), 0xc71f741a)                                           \
  F(__ockl_clz_u16(a), 0xea6bc62b)                                          \
  F(__ockl_sadd_u32(a, b, c), 0x955c435c)                                   \
  F(__double2hiint(y), 0x7be01633)                                          \
  F(__double2loint(y), 0x1546c7c1)                                          \
  F(__double_as_longlong(__hiloint2double(a, b)), 0x73cb827f)               \
  F(__float_as_uint(__int_as_float(a)), 0x60aaaf14)                         \
  F(__int2double_rn(a), 0x56e3b4c8)                                         \
  F(__uint2double_rn(a), 0xc722f319)                                        \
  F(ROUNDED(__float2int, x), 0x4842b64a)                                    \
  F(ROUNDED(__float2uint, x), 0xe4767634)                                   \
  F(ROUNDED(__double2int, y), 0x44ee2460)                                   \
  F(ROUNDED(__double2uint, y), 0x6a7ff985)                                  \
  F(ROUNDED(__float2ll, within(x, -0x1p62f, 0x1p62f)), 0xeb062e47)          \
  F(ROUNDED(__float2ull, within(x, 0.0f, 0x1p63f)), 0x4ffd71ea)             \
  F(ROUNDED(__double2ll, within(y, -0x1p62, 0x1p62)), 0x4451ff12)           \
  F(ROUNDED(__double2ull, within(y, 0.0, 0x1p63)), 0x1ca57aa9)              \
  F(ROUNDED(__double2float, y), 0xf48b2be1)                                 \
  F(ROUNDED(__int2float, a + b), 0x5eb52020)                                \
  F(ROUNDED(__uint2float, a + b), 0xd9dae3da)                               \
  F(ROUNDED(__ll2float, wide), 0x5eb04945)                                  \
  F(ROUNDED(__ull2float, wide), 0x8653f4d3)                                 \
  F(ROUNDED(__ll2double, wide), 0x0b0b1e18)                                 \
  F(ROUNDED(__ull2double, wide), 0x2b2d1b80)                                \
  F(UPDATED(safeAtomicAdd, float, x, float(y)), 0x7b6e965e)                 \
  F(UPDATED(safeAtomicAdd, double, x, y), 0xdadd9afa)                       \
  F(UPDATED(safeAtomicMin, float, x, float(y)), 0xa9ce0ab9)                 \
  F(UPDATED(safeAtomicMin, double, x, y), 0x6da10274)                       \
  F(UPDATED(safeAtomicMax, float, x, float(y)), 0xd92cdedb)                 \
  F(UPDATED(safeAtomicMax, double, x, y), 0x1435d234)                       \
  F(UPDATED(unsafeAtomicAdd, float, x, float(y)), 0x7b6e965e)               \
  F(UPDATED(unsafeAtomicAdd, double, x, y), 0xdadd9afa)                     \
  F(UPDATED(unsafeAtomicMin, float, x, float(y)), 0xa9ce0ab9)               \
  F(UPDATED(unsafeAtomicMin, double, x, y), 0x6da10274)                     \
  F(UPDATED(unsafeAtomicMax, float, x, float(y)), 0xd92cdedb)               \
  F(UPDATED(unsafeAtomicMax, double, x, y), 0x1435d234)                     \
  F(UPDATED(atomicSub, double, x, y), 0x5c27562c)                           \
  F(UPDATED(atomicExch, double, x, y), 0xb583b807)                          \
  F(UPDATED(atomicInc, unsigned, a, b), 0x265e52ad)                         \
  F(UPDATED(atomicDec, unsigned, a, b), 0x1afd9828)                         \
  F(UPDATED(atomicMin, long long, wide, other), 0xcf16ea1b)                 \
  F(UPDATED(atomicMax, unsigned long, wide, other), 0x6772def4)

constexpr int cases = 0 CASES(COUNT_CASE);

constexpr int word_count = 20;
__device__ const unsigned words[word_count] = {
    0,      1,        2,        31,         32,         33,         63,         64,         0x80,       0x7654,
    0x8000, 0x7fffff, 0x800000, 0x01000001, 0x7fffffff, 0x80000000, 0x80008000, 0x9e3779b9, 0xfffffffe, 0xffffffff};

constexpr int real_count = 20;
__device__ const double reals[real_count] = {
    0,       0x1p-1074,    0x1p-140, 0.3,          0.5,    1,      1.5,    2.5,   0x1p24 + 1,      0x1p31 - 0.5,
    0x1p31,  0x1p32 - 0.5, 0x1p32,   0x1p52 - 0.5, 0x1p62, 0x1p63, 0x1p64, 1e300, __builtin_inf(), __builtin_nan("")};

constexpr int block = 64;
constexpr int threads = word_count * word_count * word_count;

__device__ double signed_real(int index) { return (index % 2 ? -1 : 1) * reals[index / 2 % real_count]; }

__global__ void probe(Bits (*results)[cases]) {
  const int index = blockIdx.x * block + threadIdx.x;
  const unsigned a = words[index % word_count];
  const unsigned b = words[index / word_count % word_count];
  const unsigned c = words[index / word_count / word_count];
  const unsigned long long wide = Bits(c) << 32 | a;
  const unsigned long long other = Bits(b) << 32 | (a ^ c);
  const int small = index % 7 - 3;
  const bool saturate = index % 3 == 0;
  const float x = signed_real(index);
  const double y = signed_real(index / (2 * real_count));
  Bits* result = results[index];
  CASES(COMPUTE_CASE)
}

int main() {
  auto* results = managed<Bits[cases]>(threads);
  probe<<<threads / block, block>>>(results);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  int column = 0;
#define COMPARE(expression, recorded) expect_checksum(#expression, results, threads, column++, recorded);
  CASES(COMPARE)
  return verdict();
}
