// Floats of eight bits give what AMD's do, with its software and with each kind of its instructions.
// arch: gfx1030 gfx942 gfx1201
#include <hip/hip_fp8.h>

#include "support/digest.h"

// AMD's software shifts by more than a word's width for a number this small, and so has no defined result.
template <class Real> __host__ __device__ Real not_tiny(Real x) {
  return x != 0 && x > Real(-0x1p-40) && x < Real(0x1p-40) ? x * 0 : x;
}

__host__ __device__ inline __hip_bfloat16 bfloat_sample(int index) { return not_tiny(as<float>(index << 16)); }

// A GPU's conversion to float may lose the sign of a NaN.
__host__ __device__ inline __half half_sample(int index) {
  return __ushort_as_half((index & 0x7fff) > 0x7c00 ? index & 0x7fff : index);
}

struct Sources {
  float x, y;
  double d, e;
  __half2 halves;
  __hip_bfloat162 bfloats;

  __host__ __device__ explicit Sources(int index)
      : x(not_tiny(float_sample(index, 1))), y(not_tiny(float_sample(index ^ 0x8100, 2))),
        d(x == x ? not_tiny(double_sample(index, 3)) : as<double>(0x7ff8ull << 48)), e(y == y ? y : 1),
        halves(half_sample(index), half_sample(index ^ 0x8100)),
        bfloats(x == x ? bfloat_sample(index) : HIPRT_NAN_BF16, __hip_bfloat16(index % 999)) {}
};

template <__hip_fp8_interpretation_t kind> __host__ __device__ void functions(int index, Results& out) {
  const Sources in(index);
  for (const __hip_saturation_t saturation : {__HIP_NOSAT, __HIP_SATFINITE}) {
    out << __hip_cvt_float_to_fp8(in.x, saturation, kind);
    out << __hip_cvt_double_to_fp8(in.d, saturation, kind);
    out << __hip_cvt_halfraw_to_fp8(in.halves.x, saturation, kind);
    out << __hip_cvt_bfloat16raw_to_fp8(in.bfloats.x, saturation, kind);
    out << __hip_cvt_float2_to_fp8x2(float2(in.x, in.y), saturation, kind);
    out << __hip_cvt_double2_to_fp8x2(double2(in.d, in.e), saturation, kind);
    out << __hip_cvt_halfraw2_to_fp8x2(in.halves, saturation, kind);
    out << __hip_cvt_bfloat16raw2_to_fp8x2(in.bfloats, saturation, kind);
  }
  out << __half(__hip_cvt_fp8_to_halfraw(index, kind)) << __half2(__hip_cvt_fp8x2_to_halfraw2(index, kind));
}

template <class... Integers, class One> __host__ __device__ void integers(long long n, One finite, Results& out) {
  (out << ... << static_cast<Integers>(finite));
  out << One(static_cast<short>(n)).__x << One(static_cast<unsigned short>(n)).__x << One(static_cast<int>(n)).__x;
  out << One(static_cast<unsigned>(n)).__x << One(static_cast<long>(n)).__x << One(static_cast<unsigned long>(n)).__x;
}

template <class One, class Two, class Four> __host__ __device__ void types(int index, Results& out) {
  const Sources in(index);
  out << One(in.x).__x << One(in.d).__x << One(in.halves.x).__x << One(in.bfloats.x).__x;
  out << Two(float2(in.x, in.y)).__x << Two(double2(in.d, in.e)).__x << Two(in.halves).__x << Two(in.bfloats).__x;
  out << Four(float4(in.x, 1, in.y, -2)).__x << Four(double4(in.d, 1, in.e, -2)).__x;
  out << Four(in.halves, __half2(1, 2)).__x << Four(in.bfloats, __hip_bfloat162(1, 2)).__x;

  const One one = as<One>(static_cast<unsigned char>(index));
  const Two two = as<Two>(static_cast<unsigned short>(index));
  const Four four = as<Four>(scrambled(index, 4));
  out << static_cast<float>(one) << static_cast<double>(one) << static_cast<bool>(one);
  out << one.operator __half() << one.operator __hip_bfloat16();
  out << two.operator float2() << two.operator __half2() << four.operator float4();
  // AMD's casts have no defined result for an infinity.
  const One finite = __builtin_isinf(static_cast<float>(one)) ? One(0) : one;
  integers<char, signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long, long long,
           unsigned long long>(integer_sample(index), finite, out);
}

template <class One, class Two, class Four> __host__ __device__ void everything(int index, Results& out) {
  functions<One::__default_interpret>(index, out);
  types<One, Two, Four>(index, out);
}

enum class Conversion { absent, software, instruction };

// A kernel can use only the kinds that its architecture has.
template <class One, class Two, class Four> struct Family {
  __host__ __device__ static constexpr Conversion conversion() {
    const bool is_fnuz = One::__default_interpret >= __HIP_E4M3_FNUZ;
    if (!(is_fnuz ? HIP_FP8_TYPE_FNUZ : HIP_FP8_TYPE_OCP)) return Conversion::absent;
    return HIP_FP8_CVT_FAST_PATH ? Conversion::instruction : Conversion::software;
  }

  __host__ __device__ void operator()(int index, Results& out) const {
    if constexpr (conversion() != Conversion::absent) everything<One, Two, Four>(index, out);
  }

  void check(const char* name, unsigned by_software, unsigned by_instruction) const {
    on_host(name, by_software, every_pattern, *this);
    Conversion* in_kernels = managed<Conversion>(1);
    for_each(1, [=] __device__(int) { *in_kernels = conversion(); });
    if (*in_kernels == Conversion::absent) return;
    on_device(name, *in_kernels == Conversion::software ? by_software : by_instruction, every_pattern, *this);
  }
};

#if defined(__gfx942__)
static_assert(HIP_FP8_TYPE_FNUZ && !HIP_FP8_TYPE_OCP && HIP_FP8_CVT_FAST_PATH);
#elif defined(__gfx1201__)
static_assert(!HIP_FP8_TYPE_FNUZ && HIP_FP8_TYPE_OCP && HIP_FP8_CVT_FAST_PATH);
#else
static_assert(HIP_FP8_TYPE_FNUZ && HIP_FP8_TYPE_OCP && !HIP_FP8_CVT_FAST_PATH);
#endif

#define CHECK(name, ...) Family<__hip_fp8_##name, __hip_fp8x2_##name, __hip_fp8x4_##name>().check(#name, __VA_ARGS__)

int main() {
  CHECK(e4m3, 0x39890f22, 0x5fa18e31);
  CHECK(e5m2, 0xfbb3779c, 0x3fc5b509);
  CHECK(e4m3_fnuz, 0xd037ef66, 0xdcb42599);
  CHECK(e5m2_fnuz, 0x8db4c93b, 0x250bb83f);
  return verdict();
}
