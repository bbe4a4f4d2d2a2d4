// __hip_bfloat16, __hip_bfloat162 and hip_bfloat16 give what AMD's do.
// arch: gfx1030 gfx942
#include <hip/hip_bfloat16.h>

#include <sstream>

#include "support/sixteen_bits.h"

using Bfloats = Operands<__hip_bfloat16, __hip_bfloat162>;

__host__ __device__ Results& operator<<(Results& out, hip_bfloat16 x) { return out << as<__bf16>(x); }

void check_arithmetic() {
  on_both("operators", 0x31653763, 8192, [](int index, Results& out) {
    const Bfloats in(index);
    operators(in.a, in.b, out);
    operators(in.u, in.v, out);
    operators(as<hip_bfloat16>(in.a), as<hip_bfloat16>(in.b), out);
  });
  on_both("arithmetic", 0x57a6d1a1, 8192, [](int index, Results& out) {
    const Bfloats in(index);
    arithmetic(in, out);
    out << __hmin2(in.u, in.v) << __hmax2(in.u, in.v);
  });
  on_both("comparisons", 0x043f4465, 8192, [](int index, Results& out) { comparisons(Bfloats(index), out); });
  on_device("arithmetic of kernels", 0xa4198aff, every_pattern, [] __device__(int index, Results& out) {
    const Bfloats in(index);
    out << __hfma(in.a, in.b, in.c) << __hfma2(in.u, in.v, in.w);
    const __hip_bfloat16 x = __ushort_as_bfloat16(index);
    exact_math(x, __hip_bfloat162(in.a, x), out);
  });
}

void check_conversions() {
  on_both("from bfloats", 0x09ff2e0c, every_pattern, [](int index, Results& out) {
    const __hip_bfloat16 x = __ushort_as_bfloat16(index), y = __short_as_bfloat16(~index);
    const __hip_bfloat162 u(x, y), v = __halves2bfloat162(-x, __habs(y));
    out << __bfloat16_as_short(x) << __bfloat16_as_ushort(y) << __bfloat162float(x) << __bfloat1622float2(u);
    out << __low2bfloat16(u) << __high2bfloat16(u) << __low2bfloat162(u) << __high2bfloat162(u);
    out << __lows2bfloat162(u, v) << __highs2bfloat162(u, v) << __bfloat162bfloat162(x);
    out << __hip_bfloat162(__hip_bfloat162_raw(u)) << __hip_bfloat162(__bf16_2(v));
    casts_to_integers(x, out);
    const hip_bfloat16 older = as<hip_bfloat16>(x);
    out << static_cast<float>(older) << std::isinf(older) << std::isnan(older) << std::iszero(older);
  });
  on_both("to bfloats", 0x8a9e05c7, every_pattern, [](int index, Results& out) {
    const float x = float_sample(index, 1), y = float_sample(index, 2);
    out << __hip_bfloat16(x) << __float2bfloat16(y) << __float22bfloat162_rn(float2(x, y));
    out << __double2bfloat16(double_sample(index, 3));
    out << __hip_bfloat16(static_cast<short>(index)) << __hip_bfloat16(static_cast<unsigned short>(index));
    // The host rounds a longer integer twice.
    const int n = static_cast<int>(scrambled(index, 4)) >> (8 + index % 24);
    out << __hip_bfloat16(n) << __hip_bfloat16(static_cast<unsigned>(n) >> 8) << __int2bfloat16_rn(n);
    out << hip_bfloat16(x).data << hip_bfloat16(x, hip_bfloat16::truncate).data;
    out << hip_bfloat16::round_to_bfloat16(y).data << hip_bfloat16::round_to_bfloat16(y, hip_bfloat16::truncate).data;
    out << HIPRT_ZERO_BF16 << HIPRT_NEG_ZERO_BF16 << HIPRT_ONE_BF16 << HIPRT_MIN_DENORM_BF16 << HIPRT_MAX_NORMAL_BF16;
    out << HIPRT_INF_BF16 << __bfloat16_as_ushort(HIPRT_NAN_BF16);
  });
  EXPECT((std::ostringstream() << hip_bfloat16(1.5f)).str() == "1.5");
}

template <class Type> __device__ void masked_shuffles(int index, Type x, Results& out) {
  const unsigned long long mask = __activemask();
  out << __shfl_sync(mask, x, index % 5, 8) << __shfl_up_sync(mask, x, 3, 16);
  out << __shfl_down_sync(mask, x, 5, 32) << __shfl_xor_sync(mask, x, 7);
}

// Programs define for themselves what CUDA has and HIP lacks.
__device__ int __float2bfloat162_rn(float);
__device__ int __floats2bfloat162_rn(float, float);
__device__ int atomicAdd(__hip_bfloat16*, __hip_bfloat16);
static_assert(!std::is_trivially_copyable_v<__hip_bfloat162> && !std::is_constructible_v<__hip_bfloat16, long>);

int main() {
  check_arithmetic();
  check_conversions();
  on_device("shuffles", 0x3db2fc60, 2048, [] __device__(int index, Results& out) {
    const Bfloats in(index);
    shuffles(index, in.a, out);
    masked_shuffles(index, in.a, out);
    masked_shuffles(index, in.u, out);
  });
  check_atomics<__hip_bfloat16, __hip_bfloat162>();
  check_math<__hip_bfloat16, __hip_bfloat162>();
  return verdict();
}
