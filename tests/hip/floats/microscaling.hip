// hip_ext_ocp.h gives what AMD's does, with its software and with gfx950's instructions.
// LLVM 22 misreads the bit-fields in which AMD's software keeps six-bit floats, so the recording made them volatile.
// arch: gfx1030 gfx950
// flags: -Wno-psabi
#include <hip/hip_runtime.h>

#include <hip/hip_ext_ocp.h>

#include "support/digest.h"

// Each index has its own scale, seed and kind. Most scales are small, so that most results are in range.
struct Inputs {
  int index;
  __amd_scale_t scale;
  unsigned seed;
  bool second_kind;

  __host__ __device__ explicit Inputs(int index)
      : index(index), scale(scrambled(index, 1) % 4 ? scrambled(index, 2) % 9 - 4 : scrambled(index, 2)),
        seed(scrambled(index, 3)), second_kind(scrambled(index, 4) % 2) {}

  __host__ __device__ __amd_fp8_interpretation_t fp8() const { return second_kind ? __AMD_OCP_E5M2 : __AMD_OCP_E4M3; }
  __host__ __device__ __amd_fp6_interpretation_t fp6() const { return second_kind ? __AMD_OCP_E3M2 : __AMD_OCP_E2M3; }

  // The first element goes through every pattern. The others are mostly of a moderate size.
  template <class Real> __host__ __device__ Real number(unsigned element = 0) const {
    const unsigned bits = scrambled(index, 5 + element);
    const unsigned short moderate = __is_same(Real, _Float16) ? 0x2800 + bits % 0x2800 : 0x3d00 + bits % 0x500;
    const unsigned short pattern = element == 0 ? index : element % 4 == 3 ? bits >> 16 : moderate | (bits & 0x8000);
    if constexpr (__is_same(Real, float)) {
      return float_sample(pattern, element);
    } else {
      return as<Real>(pattern);
    }
  }
  template <class Real, unsigned Count> __host__ __device__ auto numbers(unsigned first = 0) const {
    Real __attribute__((ext_vector_type(Count))) values = {};
#pragma unroll
    for (unsigned i = 0; i < Count; ++i) values[i] = number<Real>(first + i);
    return values;
  }
  __host__ __device__ __amd_fp8x8_storage_t bytes() const {
    return __amd_create_fp8x8(index, seed, seed >> 16, scrambled(index, 5));
  }
  __host__ __device__ __amd_fp6x32_storage_t sextets() const {
    return {seed, scrambled(index, 5), scrambled(index, 6), scrambled(index, 7), scrambled(index, 8), ~seed};
  }
};

#define FOUR_BITS(real, Real)                                                                                 \
  [](int index, Results& out) {                                                                               \
    const Inputs in(index);                                                                                   \
    const auto two = in.numbers<Real, 2>();                                                                   \
    const auto eight = in.numbers<Real, 8>();                                                                 \
    out << __amd_cvt_##real##x2_to_fp4x2_scale(two, __AMD_OCP_E2M1, in.scale);                                \
    out << __amd_cvt_##real##x2_to_fp4x2_sr_scale(two, __AMD_OCP_E2M1, in.seed, in.scale);                    \
    out << __amd_cvt_##real##x8_to_fp4x8_scale(eight, __AMD_OCP_E2M1, in.scale);                              \
    out << __amd_cvt_##real##x8_to_fp4x8_sr_scale(eight, __AMD_OCP_E2M1, in.seed, in.scale);                  \
    out.each(__amd_cvt_fp4x2_to_##real##x2_scale(index, __AMD_OCP_E2M1, in.scale));                           \
    out.each(__amd_cvt_fp4x8_to_##real##x8_scale(in.seed, __AMD_OCP_E2M1, in.scale));                         \
    out << __hipext_ocp_fp4x2_e2m1(two, in.scale).__x << __hipext_ocp_fp4x2_e2m1(two, in.seed, in.scale).__x; \
    out.each(__hipext_ocp_fp4x2_e2m1(1.0f * index, -0.7f, 0).get_scaled_##real##x2(in.scale));                \
  }

#define SIX_BITS(real, Real)                                                                 \
  [](int index, Results& out) {                                                              \
    const Inputs in(index);                                                                  \
    const auto values = in.numbers<Real, 32>();                                              \
    out.each(__amd_cvt_##real##x32_to_fp6x32_scale(values, in.fp6(), in.scale));             \
    out.each(__amd_cvt_##real##x32_to_fp6x32_sr_scale(values, in.fp6(), in.seed, in.scale)); \
    out.each(__amd_cvt_fp6x32_to_##real##x32_scale(in.sextets(), in.fp6(), in.scale));       \
    const __hipext_ocp_fp6x32_e3m2 object(values, in.seed, in.scale);                        \
    out.each(object.__x).each(object.get_scaled_##real##x32(1));                             \
  }

#define EIGHT_BITS_IN(name, real, Real)                                                                        \
  out << __hipext_ocp_fp8_##name(in.number<Real>(), in.seed, in.scale).__x;                                    \
  out << as<__hipext_ocp_fp8_##name>(static_cast<unsigned char>(index)).get_scaled_##real(in.scale);           \
  out << __hipext_ocp_fp8x2_##name(two, in.scale).__x;                                                         \
  out.each(as<__hipext_ocp_fp8x2_##name>(static_cast<unsigned short>(index)).get_scaled_##real##x2(in.scale));
#define EIGHT_BITS(real, Real)                                                                 \
  [](int index, Results& out) {                                                                \
    const Inputs in(index);                                                                    \
    const auto two = in.numbers<Real, 2>();                                                    \
    const auto eight = in.numbers<Real, 8>();                                                  \
    out << __amd_cvt_##real##_to_fp8_sr_scale(in.number<Real>(), in.fp8(), in.seed, in.scale); \
    out << __amd_cvt_##real##x2_to_fp8x2_scale(two, in.fp8(), in.scale);                       \
    out.each(__amd_cvt_##real##x8_to_fp8x8_scale(eight, in.fp8(), in.scale));                  \
    out.each(__amd_cvt_##real##x8_to_fp8x8_sr_scale(eight, in.fp8(), in.seed, in.scale));      \
    out << __amd_cvt_fp8_to_##real##_scale(index, in.fp8(), in.scale);                         \
    out.each(__amd_cvt_fp8x2_to_##real##x2_scale(index, in.fp8(), in.scale));                  \
    out.each(__amd_cvt_fp8x8_to_##real##x8_scale(in.bytes(), in.fp8(), in.scale));             \
    EIGHT_BITS_IN(e4m3, real, Real)                                                            \
    EIGHT_BITS_IN(e5m2, real, Real)                                                            \
  }

template <class One, class Two> __host__ __device__ void unscaled_classes(const Inputs& in, Results& out) {
  const __amd_floatx2_storage_t two = in.numbers<float, 2>();
  out << One(two.x).__x << One(two.x, in.seed).__x << static_cast<float>(One(two.x));
  out << Two(two).__x << Two(two.x, two.y).__x << Two(two.x, two.y, in.scale).__x;
  out.each(static_cast<__amd_floatx2_storage_t>(Two(two)));
}

__host__ __device__ void unscaled(int index, Results& out) {
  const Inputs in(index);
  out << __amd_cvt_fp8_to_float(index, in.fp8()) << __amd_cvt_fp8_to_fp16(index, in.fp8());
  out.each(__amd_cvt_fp8x2_to_floatx2(index, in.fp8())).each(__amd_cvt_fp8x2_to_fp16x2(index, in.fp8()));
  out << __amd_cvt_float_to_fp8_sr(in.number<float>(), in.fp8(), in.seed);
  out << __amd_cvt_fp16_to_fp8_sr(in.number<_Float16>(), in.fp8(), in.seed);
  out << __amd_cvt_floatx2_to_fp8x2(in.numbers<float, 2>(), in.fp8());
  out << __amd_cvt_fp16x2_to_fp8x2(in.numbers<_Float16, 2>(), in.fp8());
  unscaled_classes<__hipext_ocp_fp8_e4m3, __hipext_ocp_fp8x2_e4m3>(in, out);
  unscaled_classes<__hipext_ocp_fp8_e5m2, __hipext_ocp_fp8x2_e5m2>(in, out);
#ifdef __gfx950__
  out << __amd_cvt_float_to_fp16_sr(in.number<float>(), in.seed);
  out << __amd_cvt_float_to_bf16_sr(in.number<float>(), in.seed);
  out.each(__amd_cvt_float_float_to_fp16x2_sr(in.number<float>(1), in.number<float>(2), in.seed));
#endif
}

__host__ __device__ void other_sextets(int index, Results& out) {
  const Inputs in(index);
  const auto first = in.numbers<float, 16>(), second = in.numbers<float, 16>(16);
  out.each(__amd_cvt_floatx16_floatx16_to_fp6x32_scale(first, second, in.fp6(), in.scale));
  out.each(__hipext_ocp_fp6x32_e2m3(first, second, in.scale).__x);
  out.each(__hipext_ocp_fp6x32_e2m3(in.numbers<_Float16, 32>(), in.scale).__x);
  out.each(__hipext_ocp_fp6x32_e2m3(in.numbers<__bf16, 32>(), in.scale).__x);
}

__host__ __device__ void packing(int index, Results& out) {
  const Inputs in(index);
  out << __amd_scale_to_float(index) << __amd_create_fp4x2(index, index >> 8) << __amd_create_fp8x2(index, index >> 8);
  out << __amd_create_fp4x8(index, 1, index >> 8, in.seed) << __amd_extract_fp4x2(in.seed, index % 4);
  out << __amd_extract_fp4(index, index % 3) << __amd_extract_fp8(index, index % 3);
  out.each(in.bytes()) << __amd_extract_fp8x2(in.bytes(), index % 4);
  const __half2 halves = __amd_cvt_fp16x2_to_half2(in.numbers<_Float16, 2>());
  const __hip_bfloat162 bfloats = __amd_cvt_bf16x2_to_hipbf162(in.numbers<__bf16, 2>());
  out << halves << bfloats << __amd_cvt_floatx2_to_float2(in.numbers<float, 2>());
  out.each(__amd_cvt_half2_to_fp16x2(halves)).each(__amd_cvt_hipbf162_to_bf16x2(bfloats));
  out << __amd_cvt_fp16_to_half(__amd_cvt_half_to_fp16(halves.x));
  out << __amd_cvt_bf16_to_hipbf16(__amd_cvt_hipbf16_to_bf16(bfloats.x));
}

int main() {
  on_both("fp4 and float", 0xf1af094d, 0x64dcf522, every_pattern, FOUR_BITS(float, float));
  on_both("fp4 and fp16", 0x69e09664, 0x0a70c716, every_pattern, FOUR_BITS(fp16, _Float16));
  on_both("fp4 and bf16", 0xb45319d3, 0x2fd2d5f3, every_pattern, FOUR_BITS(bf16, __bf16));
  on_both("fp6 and float", 0x1a8d0abe, 0x891b62dd, 4096, SIX_BITS(float, float));
  on_both("fp6 and fp16", 0xa73b7d78, 0xd47db8fb, 4096, SIX_BITS(fp16, _Float16));
  on_both("fp6 and bf16", 0x5766ba12, 0xeb977b99, 4096, SIX_BITS(bf16, __bf16));
  on_both("fp6 otherwise", 0x4a0e2897, 0x53687d5b, 4096, [](int index, Results& out) { other_sextets(index, out); });
  on_both("fp8 and float", 0x8055c450, 0xb82cb27a, every_pattern, EIGHT_BITS(float, float));
  on_both("fp8 and fp16", 0xe24d5b20, 0x8096f6f9, every_pattern, EIGHT_BITS(fp16, _Float16));
  on_both("fp8 and bf16", 0x91915267, 0xb96bcb1b, every_pattern, EIGHT_BITS(bf16, __bf16));
  on_both("unscaled", 0x0d8b864d, 0xfc9aa304, every_pattern, [](int index, Results& out) { unscaled(index, out); });
  on_both("packing", 0x9f61d879, 4096, [](int index, Results& out) { packing(index, out); });
  return verdict();
}
