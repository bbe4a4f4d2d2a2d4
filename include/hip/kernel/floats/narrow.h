/* What the floats of four and six bits share. They have no infinity and no NaN: both become the largest number. */
#pragma once

#include <hip/amd_detail/amd_hip_mx_common.h>
#include <hip/hip_fp8.h>
#include <hip/kernel/floats/microscaling.h>

namespace __rosehip {

/* As in AMD's header, a double is rounded to float first. */
__ROSEHIP_PORTABLE float as_float(float x) { return x; }
__ROSEHIP_PORTABLE float as_float(double x) { return static_cast<float>(x); }
__ROSEHIP_PORTABLE float as_float(__half_raw x) { return ocp::widened(x.data); }
__ROSEHIP_PORTABLE float as_float(__hip_bfloat16_raw x) { return bit_cast<float>(static_cast<unsigned>(x.x) << 16); }
__ROSEHIP_PORTABLE float2 as_float(float2 v) { return v; }
__ROSEHIP_PORTABLE float2 as_float(double2 v) { return float2(as_float(v.x), as_float(v.y)); }
__ROSEHIP_PORTABLE float2 as_float(__half2_raw v) { return float2(as_float(v.x), as_float(v.y)); }
__ROSEHIP_PORTABLE float2 as_float(__hip_bfloat162_raw v) {
  return float2(as_float(__hip_bfloat16_raw{v.x}), as_float(__hip_bfloat16_raw{v.y}));
}

/* From one element of a vector to the next, in bits. */
__ROSEHIP_PORTABLE int stride(ocp::format format) { return format.width == 4 ? 4 : 8; }

__ROSEHIP_PORTABLE unsigned narrowed(ocp::format to, float x) { return ocp::native::encode(to, x, 0, ocp::nearest()); }
__ROSEHIP_PORTABLE unsigned narrowed(ocp::format to, float2 v) {
  return narrowed(to, v.x) | narrowed(to, v.y) << stride(to);
}

__ROSEHIP_PORTABLE unsigned element(ocp::format format, unsigned packed, int index) {
  return packed >> index * stride(format) & ((1u << stride(format)) - 1);
}

}  // namespace __rosehip

/* `fp` is fp4 or fp6. Each defines these in the namespace `__rosehip::fp`:
 *
 *   format_of(kind)                          the format of an interpretation
 *   encode(format, x)                        the bits of a number or a pair
 *   to_half(format, bits)                    what the conversion functions make of one element
 *   decode<Real>(format, bits)               what the conversion operators make of one */
#define __ROSEHIP_TO_NARROW(fp, shape, word, From)                                                               \
  __ROSEHIP_PORTABLE __hip_##fp##shape##_storage_t __hip_cvt_##word##_to_##fp##shape(                            \
      From x, __hip_##fp##_interpretation_t kind, hipRoundMode) {                                                \
    return static_cast<__hip_##fp##shape##_storage_t>(__rosehip::fp::encode(__rosehip::fp::format_of(kind), x)); \
  }
#define __ROSEHIP_NARROW_CONVERSIONS(fp)                                                              \
  __ROSEHIP_TO_NARROW(fp, , float, float)                                                             \
  __ROSEHIP_TO_NARROW(fp, , double, double)                                                           \
  __ROSEHIP_TO_NARROW(fp, , halfraw, __half_raw)                                                      \
  __ROSEHIP_TO_NARROW(fp, , bfloat16raw, __hip_bfloat16_raw)                                          \
  __ROSEHIP_TO_NARROW(fp, x2, float2, float2)                                                         \
  __ROSEHIP_TO_NARROW(fp, x2, double2, double2)                                                       \
  __ROSEHIP_TO_NARROW(fp, x2, halfraw2, __half2_raw)                                                  \
  __ROSEHIP_TO_NARROW(fp, x2, bfloat16raw2, __hip_bfloat162_raw)                                      \
  __ROSEHIP_PORTABLE __half_raw __hip_cvt_##fp##_to_halfraw(__hip_##fp##_storage_t x,                 \
                                                            __hip_##fp##_interpretation_t kind) {     \
    const __rosehip::ocp::format format = __rosehip::fp::format_of(kind);                             \
    return {{__rosehip::fp::to_half(format, __rosehip::element(format, x, 0))}};                      \
  }                                                                                                   \
  __ROSEHIP_PORTABLE __half2_raw __hip_cvt_##fp##x2_to_halfraw2(__hip_##fp##x2_storage_t v,           \
                                                                __hip_##fp##_interpretation_t kind) { \
    const __rosehip::ocp::format format = __rosehip::fp::format_of(kind);                             \
    return __half2(_Float16_2{__rosehip::fp::to_half(format, __rosehip::element(format, v, 0)),       \
                              __rosehip::fp::to_half(format, __rosehip::element(format, v, 1))});     \
  }

/* The members of the types. A program can leave out the constructors, or the operators. */
#define __ROSEHIP_NARROW_FROM(Self, From, function, kind)                               \
  __ROSEHIP_PORTABLE explicit Self(From x) : __x(function(x, kind, hipRoundNearest)) {}
#define __ROSEHIP_NARROW_FROM_INTEGER(Self, Integer)                           \
  __ROSEHIP_PORTABLE explicit Self(Integer x) : Self(static_cast<float>(x)) {}
#define __ROSEHIP_NARROW_AT(Real, fp, kind, index)                                            \
  __rosehip::fp::decode<Real>(__rosehip::fp::format_of(kind),                                 \
                              __rosehip::element(__rosehip::fp::format_of(kind), __x, index))

#define __ROSEHIP_NARROW_CONSTRUCTORS(Self, fp, kind)                              \
  __ROSEHIP_NARROW_FROM(Self, float, __hip_cvt_float_to_##fp, kind)                \
  __ROSEHIP_NARROW_FROM(Self, double, __hip_cvt_double_to_##fp, kind)              \
  __ROSEHIP_NARROW_FROM(Self, __half, __hip_cvt_halfraw_to_##fp, kind)             \
  __ROSEHIP_NARROW_FROM(Self, __hip_bfloat16, __hip_cvt_bfloat16raw_to_##fp, kind) \
  __ROSEHIP_NARROW_FROM_INTEGER(Self, short)                                       \
  __ROSEHIP_NARROW_FROM_INTEGER(Self, unsigned short)                              \
  __ROSEHIP_NARROW_FROM_INTEGER(Self, int)                                         \
  __ROSEHIP_NARROW_FROM_INTEGER(Self, unsigned)                                    \
  __ROSEHIP_NARROW_FROM_INTEGER(Self, long)                                        \
  __ROSEHIP_NARROW_FROM_INTEGER(Self, unsigned long)                               \
  __ROSEHIP_NARROW_FROM_INTEGER(Self, long long)                                   \
  __ROSEHIP_NARROW_FROM_INTEGER(Self, unsigned long long)
#define __ROSEHIP_NARROW_OPERATORS(fp, kind)                                                        \
  __ROSEHIP_PORTABLE operator float() const { return __ROSEHIP_NARROW_AT(float, fp, kind, 0); }     \
  __ROSEHIP_PORTABLE operator double() const { return operator float(); }                           \
  __ROSEHIP_PORTABLE operator __half_raw() const { return __hip_cvt_##fp##_to_halfraw(__x, kind); } \
  __ROSEHIP_PORTABLE operator __hip_bfloat16_raw() const {                                          \
    return __hip_bfloat16(__ROSEHIP_NARROW_AT(__bf16, fp, kind, 0));                                \
  }

#define __ROSEHIP_NARROW_X2_CONSTRUCTORS(Self, fp, kind)                                 \
  __ROSEHIP_NARROW_FROM(Self, float2, __hip_cvt_float2_to_##fp##x2, kind)                \
  __ROSEHIP_NARROW_FROM(Self, double2, __hip_cvt_double2_to_##fp##x2, kind)              \
  __ROSEHIP_NARROW_FROM(Self, __half2, __hip_cvt_halfraw2_to_##fp##x2, kind)             \
  __ROSEHIP_NARROW_FROM(Self, __hip_bfloat162, __hip_cvt_bfloat16raw2_to_##fp##x2, kind)
#define __ROSEHIP_NARROW_X2_OPERATORS(fp, kind)                                                                 \
  __ROSEHIP_PORTABLE operator float2() const {                                                                  \
    return float2(__ROSEHIP_NARROW_AT(float, fp, kind, 0), __ROSEHIP_NARROW_AT(float, fp, kind, 1));            \
  }                                                                                                             \
  __ROSEHIP_PORTABLE operator double2() const {                                                                 \
    const float2 v = *this;                                                                                     \
    return double2(v.x, v.y);                                                                                   \
  }                                                                                                             \
  __ROSEHIP_PORTABLE operator __half2_raw() const { return __hip_cvt_##fp##x2_to_halfraw2(__x, kind); }         \
  __ROSEHIP_PORTABLE operator __hip_bfloat162_raw() const {                                                     \
    return __hip_bfloat162(__ROSEHIP_NARROW_AT(__bf16, fp, kind, 0), __ROSEHIP_NARROW_AT(__bf16, fp, kind, 1)); \
  }

#define __ROSEHIP_NARROW_JOINED(Pair, low, high)                                      \
  __x(static_cast<decltype(__x)>(Pair(low).__x | Pair(high).__x << 8 * sizeof(Pair)))
/* `first` and `second` are `low` and `high`, in the order in which the constructors take them. */
#define __ROSEHIP_NARROW_X4_CONSTRUCTORS(Self, Pair, first, second)                                                    \
  __ROSEHIP_PORTABLE explicit Self(float4 v) : __ROSEHIP_NARROW_JOINED(Pair, float2(v.x, v.y), float2(v.z, v.w)) {}    \
  __ROSEHIP_PORTABLE explicit Self(double4 v) : __ROSEHIP_NARROW_JOINED(Pair, double2(v.x, v.y), double2(v.z, v.w)) {} \
  __ROSEHIP_PORTABLE explicit Self(__half2 first, __half2 second) : __ROSEHIP_NARROW_JOINED(Pair, low, high) {}        \
  __ROSEHIP_PORTABLE explicit Self(__hip_bfloat162 first, __hip_bfloat162 second)                                      \
      : __ROSEHIP_NARROW_JOINED(Pair, low, high) {}
#define __ROSEHIP_NARROW_X4_OPERATORS(fp, kind)                                                      \
  __ROSEHIP_PORTABLE operator float4() const {                                                       \
    return float4(__ROSEHIP_NARROW_AT(float, fp, kind, 0), __ROSEHIP_NARROW_AT(float, fp, kind, 1),  \
                  __ROSEHIP_NARROW_AT(float, fp, kind, 2), __ROSEHIP_NARROW_AT(float, fp, kind, 3)); \
  }                                                                                                  \
  __ROSEHIP_PORTABLE operator double4() const {                                                      \
    const float4 v = *this;                                                                          \
    return double4(v.x, v.y, v.z, v.w);                                                              \
  }
