// The builtins that convert small floats, which AMD's own headers and its libraries call.
// arch: gfx942 gfx950 gfx1201
// flags: -Wno-psabi
#include <hip/hip_runtime.h>

#include <hip/hip_ext_ocp.h>
#include <hip/hip_fp8.h>

#include "support/digest.h"

// The line of a comparison that failed in a kernel.
__managed__ int failed_line = 0;
#define REQUIRE(...)                         \
  if (!(__VA_ARGS__)) failed_line = __LINE__

template <class Real> __device__ bool same(Real a, Real b) {
  return a != a ? b != b : as<unsigned>(static_cast<float>(a)) == as<unsigned>(static_cast<float>(b));
}
template <class Found, class Vector> __device__ bool all_same(Found a, Vector b) {
  bool verdict = true;
#pragma unroll
  for (unsigned i = 0; i < __builtin_vectorelements(Vector); ++i) verdict &= same(a[i], b[i]);
  return verdict;
}
__device__ bool same_sextets(__amd_fp6x32_storage_t a, __amd_fp6x32_storage_t b) {
  return __builtin_reduce_or(a ^ b) == 0;
}

#ifdef __HIP_DEVICE_COMPILE__

// `zero` is unknown to the optimiser.
__device__ void check_known_values(unsigned zero) {
  constexpr bool fnuz = HIP_FP8_TYPE_FNUZ;
  const float one = 1 + zero;
  REQUIRE(__builtin_amdgcn_cvt_f32_fp8(0x00400000 + zero, 2) == (fnuz ? 1 : 2));
  REQUIRE(__builtin_amdgcn_cvt_pk_f32_bf8(0xc0440000 + zero, true)[1] == (fnuz ? -1 : -2));
  REQUIRE(__builtin_amdgcn_cvt_pk_fp8_f32(one, 1000 * one, 0x12345678, true) == (fnuz ? 0x80405678 : 0x7f385678));
  REQUIRE(__builtin_amdgcn_cvt_pk_bf8_f32(-0.0f * one, 1e6f * one, 0x12345678, false) ==
          (fnuz ? 0x12348000 : 0x12347c80));
  // A quarter of a step above 1 goes up for the top quarter of the seeds.
  REQUIRE(__builtin_amdgcn_cvt_sr_fp8_f32(1.03125f * one, 0xbfffffff, 0x12345678, 1) ==
          (fnuz ? 0x12344078 : 0x12343878));
  REQUIRE(__builtin_amdgcn_cvt_sr_bf8_f32(1.0625f * one, 0xc0000000, 0x12345678, 3) ==
          (fnuz ? 0x41345678 : 0x3d345678));
#ifdef __gfx950__
  // Only the scale's exponent counts.
  REQUIRE(__builtin_amdgcn_cvt_scalef32_pk_fp4_f32(0x12345678, 12 * one, -one, 3.9f, 2) == 0x12975678);
  REQUIRE(__builtin_amdgcn_cvt_scalef32_pk_f32_fp4(0x00970000 + zero, 0.25f, 2)[0] == 1.5f);
  REQUIRE(all_same(__builtin_amdgcn_cvt_scalef32_f16_fp8({7, 9}, 0x3800 + zero, 4, 1, true), _Float16_2{7, 4}));
  REQUIRE(all_same(__builtin_amdgcn_cvt_sr_bf16_f32({7, 9}, 1.002f * one, ~0u, false), __bf16_2{1.0078125f, 9}));
  REQUIRE(__builtin_amdgcn_prng_b32(0x80000001 + zero) == (2 ^ 197));
#endif
}

// The headers compute the same in software, and other tests hold them to AMD's.
#define COMPARE_UNSCALED(name, kind)                                                                           \
  REQUIRE(__builtin_amdgcn_cvt_pk_##name##_f32(x, -x, 0, false) ==                                             \
          __hip_cvt_float2_to_fp8x2({x, -x}, __HIP_NOSAT, kind));                                              \
  REQUIRE(same<float>(__builtin_amdgcn_cvt_f32_##name(index, 0), __hip_cvt_fp8_to_halfraw(index, kind).data));

__device__ void compare_unscaled(int index) {
  const float x = float_sample(index, 1);
  COMPARE_UNSCALED(fp8, HIP_FP8_TYPE_FNUZ ? __HIP_E4M3_FNUZ : __HIP_E4M3)
  COMPARE_UNSCALED(bf8, HIP_FP8_TYPE_FNUZ ? __HIP_E5M2_FNUZ : __HIP_E5M2)
}

#else
__device__ void check_known_values(unsigned);
__device__ void compare_unscaled(int);
#endif

#ifdef __gfx950__

#define SCALED(name, ...) __builtin_amdgcn_cvt_scalef32_##name(__VA_ARGS__)
#define INPUTS(Real, count)                                                                                           \
  const unsigned seed = scrambled(index, 1);                                                                          \
  const __amd_scale_t exponent = scrambled(index, 2) % 9 - 4;                                                         \
  const float scale = __amd_scale_to_float(exponent);                                                                 \
  Real __attribute__((ext_vector_type(count))) values;                                                                \
  _Pragma("unroll") for (int i = 0; i < count; ++i) values[i] = static_cast<short>(scrambled(index, 3 + i)) / 999.0f;

#define COMPARE_BYTES(name, kind, suffix, real)                                          \
  REQUIRE(all_same(SCALED(pk_##suffix##_##name, seed, scale, true),                      \
                   __amd_cvt_fp8x2_to_##real##x2_scale(seed >> 16, kind, exponent)));    \
  REQUIRE(SCALED(sr_##name##_##suffix, 0, values.x, seed, scale, 0) ==                   \
          __amd_cvt_##real##_to_fp8_sr_scale(values.x, kind, seed, exponent));           \
  REQUIRE(as<unsigned>(SCALED(pk_##name##_##suffix, {}, PAIR_##suffix, scale, false)) == \
          __amd_cvt_##real##x2_to_fp8x2_scale(values, kind, exponent));
#define PAIR_f32 values.x, values.y
#define PAIR_f16 values
#define PAIR_bf16 values
#define COMPARE_PAIRS(suffix, real, Real)                                                         \
  {                                                                                               \
    INPUTS(Real, 2)                                                                               \
    COMPARE_BYTES(fp8, __AMD_OCP_E4M3, suffix, real)                                              \
    COMPARE_BYTES(bf8, __AMD_OCP_E5M2, suffix, real)                                              \
    REQUIRE(all_same(SCALED(pk_##suffix##_fp4, seed, scale, 3),                                   \
                     __amd_cvt_fp4x2_to_##real##x2_scale(seed >> 24, __AMD_OCP_E2M1, exponent))); \
    REQUIRE(SCALED(pk_fp4_##suffix, 0, PAIR_##suffix, scale, 0) ==                                \
            __amd_cvt_##real##x2_to_fp4x2_scale(values, __AMD_OCP_E2M1, exponent));               \
    REQUIRE(SCALED(sr_pk_fp4_##suffix, 0, values, seed, scale, 0) ==                              \
            __amd_cvt_##real##x2_to_fp4x2_sr_scale(values, __AMD_OCP_E2M1, seed, exponent));      \
  }

#define TO_SEXTETS_f32(name) SCALED(2xpk16_##name##_f32, values.lo, values.hi, scale)
#define TO_SEXTETS_f16(name) SCALED(pk32_##name##_f16, values, scale)
#define TO_SEXTETS_bf16(name) SCALED(pk32_##name##_bf16, values, scale)
#define COMPARE_SEXTETS(name, kind, suffix, real, Real)                                            \
  {                                                                                                \
    INPUTS(Real, 32)                                                                               \
    const __amd_fp6x32_storage_t sextets = TO_SEXTETS_##suffix(name);                              \
    REQUIRE(same_sextets(sextets, __amd_cvt_##real##x32_to_fp6x32_scale(values, kind, exponent))); \
    REQUIRE(same_sextets(SCALED(sr_pk32_##name##_##suffix, values, seed, scale),                   \
                     __amd_cvt_##real##x32_to_fp6x32_sr_scale(values, kind, seed, exponent)));     \
    REQUIRE(all_same(SCALED(pk32_##suffix##_##name, sextets, scale),                               \
                     __amd_cvt_fp6x32_to_##real##x32_scale(sextets, kind, exponent)));             \
  }

#else
#define COMPARE_PAIRS(...) static_cast<void>(index);
#define COMPARE_SEXTETS(...) static_cast<void>(index);
#endif

// These are one atomic operation on a vector.
void check_atomic_pairs() {
  __half2* halves = managed<__half2>(1);
  __hip_bfloat162* bfloats = managed<__hip_bfloat162>(1);
  for_each(100, [=] __device__(int) {
#ifdef __HIP_DEVICE_COMPILE__
    using shorts = __amd_shortx2_storage_t;
    __builtin_amdgcn_flat_atomic_fadd_v2f16(&halves->data, _Float16_2{1, -2});
    __builtin_amdgcn_flat_atomic_fadd_v2bf16(reinterpret_cast<shorts*>(bfloats), as<shorts>(__bf16_2{1, -2}));
#else
    static_cast<void>(halves), static_cast<void>(bfloats);
#endif
  });
  EXPECT(*halves == __half2(100, -200) && *bfloats == __hip_bfloat162(100, -200));
}

int main() {
  for_each(1, [] __device__(int index) { check_known_values(index); });
  for_each(every_pattern, [] __device__(int index) { compare_unscaled(index); });
  for_each(4096, [] __device__(int index) { COMPARE_PAIRS(f32, float, float) });
  for_each(4096, [] __device__(int index) { COMPARE_PAIRS(f16, fp16, _Float16) });
  for_each(4096, [] __device__(int index) { COMPARE_PAIRS(bf16, bf16, __bf16) });
  for_each(256, [] __device__(int index) { COMPARE_SEXTETS(fp6, __AMD_OCP_E2M3, f32, float, float) });
  for_each(256, [] __device__(int index) { COMPARE_SEXTETS(bf6, __AMD_OCP_E3M2, f16, fp16, _Float16) });
  for_each(256, [] __device__(int index) { COMPARE_SEXTETS(fp6, __AMD_OCP_E2M3, bf16, bf16, __bf16) });
  EXPECT(failed_line == 0, "at line %d", failed_line);
  check_atomic_pairs();
  return verdict();
}
