/* Conversions of one number to and from the Open Compute Project's formats of four, six and eight bits, with a scale.
 *
 * HIP has two sets of them, which disagree. gfx950 has instructions, and those follow the specification. Everywhere
 * else, the host included, AMD's headers have software with faults that programs can see. Both are followed here. */
#pragma once

#if __cplusplus < 201703L
#error "As in ROCm 7.2, hip_fp4.h, hip_fp6.h and hip_ext_ocp.h need C++17 or later."
#endif

#include <hip/amd_detail/amd_hip_ocp_types.h>
#include <hip/kernel/floats/formats.h>
#include <hip/kernel/host_bfloat.h>

/* Programs rely on getting these, as they do from AMD's header. */
#ifndef __HIPCC_RTC__
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#endif

#ifdef __gfx950__
#define __ROSEHIP_HAS_SCALING_INSTRUCTIONS 1
#else
#define __ROSEHIP_HAS_SCALING_INSTRUCTIONS 0
#endif

namespace __rosehip {
namespace ocp {

constexpr int nan_scale = -128;

/* The codes are without their sign. */
struct format {
  int width, fraction_bits;

  __ROSEHIP_PORTABLE int bias() const { return (1 << (width - fraction_bits - 2)) - 1; }
  __ROSEHIP_PORTABLE unsigned sign() const { return 1u << (width - 1); }
  __ROSEHIP_PORTABLE bool is_byte() const { return width == 8; }
  __ROSEHIP_PORTABLE bool has_infinity() const { return is_byte() && fraction_bits == 2; }
  __ROSEHIP_PORTABLE unsigned largest() const { return has_infinity() ? 0x7b : is_byte() ? 0x7e : sign() - 1; }
  /* A format that lacks an infinity takes NaN for it, and one that lacks NaN takes its largest number. */
  __ROSEHIP_PORTABLE unsigned infinity() const { return has_infinity() ? 0x7c : sign() - 1; }
  __ROSEHIP_PORTABLE unsigned nan() const { return has_infinity() ? 0x7e : sign() - 1; }
};

template <class Real> struct source_format : wide_format<Real> {};
template <> struct source_format<_Float16> : half_format {};
template <> struct source_format<__bf16> : bfloat_format {};

/* These work on the bits, because a GPU's conversion to float may lose the sign of a NaN. */
__ROSEHIP_PORTABLE float widened(float x) { return x; }
__ROSEHIP_PORTABLE float widened(__bf16 x) { return bit_cast<float>(unsigned{bit_cast<unsigned short>(x)} << 16); }
__ROSEHIP_PORTABLE float widened(_Float16 x) {
  return with_sign(bit_cast<float>(dissected<float>(static_cast<float>(x)).magnitude), bit_cast<short>(x) < 0);
}

/* A rounding gives the code of a number that was widened from a `Real`. */
struct nearest {
  template <class Real> __ROSEHIP_PORTABLE unsigned code(format to, dissected<float> parts) const {
    return parts.code(to.fraction_bits, to.bias(), rounding::rn);
  }
  __ROSEHIP_PORTABLE nearest next() const { return {}; }
};
struct stochastic {
  unsigned seed;

  /* The seed's leading bits are added to those that the source has and the result lacks, which are then cut off. */
  template <class Real> __ROSEHIP_PORTABLE unsigned code(format to, dissected<float> parts) const {
    constexpr int kept = source_format<Real>::fraction_bits;
    const int lost = kept - to.fraction_bits;
    return (parts.code(kept, to.bias(), rounding::rz) + (seed >> (32 - lost))) >> lost;
  }
  /* An instruction that rounds several numbers steps a linear-feedback shift register between them. */
  __ROSEHIP_PORTABLE stochastic next() const {
    return {__ROSEHIP_HAS_SCALING_INSTRUCTIONS ? seed << 1 ^ (seed >> 31) * 197 : seed};
  }
};

template <class Real, class Rounding>
__ROSEHIP_PORTABLE unsigned encode_within(format to, unsigned limit, float x, int scale, Rounding mode) {
  const dissected<float> parts(scale == 0 ? x : __builtin_ldexpf(x, -scale));
  const unsigned code = mode.template code<Real>(to, parts);
  return parts.is_nan() || scale == nan_scale ? to.nan() : code < limit ? code : limit;
}

namespace instructions {

template <class Real, class Rounding> __ROSEHIP_PORTABLE unsigned encode(format to, Real x, int scale, Rounding mode) {
  const float wide = widened(x);
  return encode_within<Real>(to, to.infinity(), wide, scale, mode) | (dissected<float>(wide).negative ? to.sign() : 0);
}

template <class Real> __ROSEHIP_PORTABLE Real decode(format from, unsigned bits, int scale) {
  const unsigned code = bits & (from.sign() - 1);
  const float finite = __builtin_ldexpf(__rosehip::decode(code, from.fraction_bits, from.bias()), scale);
  const bool is_infinite = from.has_infinity() && code == from.infinity();
  const bool is_nan = scale == nan_scale || (code > from.largest() && !is_infinite);
  const unsigned magnitude = is_nan ? 0x7fc00000 : is_infinite ? 0x7f800000 : bit_cast<unsigned>(finite);
  return static_cast<Real>(with_sign(bit_cast<float>(magnitude), (bits & from.sign()) != 0));
}

}  // namespace instructions

namespace software {

/* For formats of eight bits, this ignores the scale, and gives a denormal half the leading 1 of a normal one. */
template <class Real, class Rounding> __ROSEHIP_PORTABLE unsigned encode(format to, Real x, int scale, Rounding mode) {
  const float least_normal_half = 1.0f / (1 << 14);
  const dissected<float> parts(widened(x));
  const float magnitude = bit_cast<float>(parts.magnitude);
  const bool is_misread = to.is_byte() && __is_same(Real, _Float16) && magnitude != 0 && magnitude < least_normal_half;
  const float read = is_misread ? magnitude + least_normal_half : magnitude;
  const unsigned limit = to.has_infinity() ? to.largest() : to.infinity();
  return encode_within<Real>(to, limit, read, to.is_byte() ? 0 : scale, mode) | (parts.negative ? to.sign() : 0);
}

enum class kind { ordinary, zero, infinite, nan };

__ROSEHIP_PORTABLE float finish(float, kind is, float magnitude, bool negative) {
  const unsigned special = is == kind::nan ? 0x7fc00000 : is == kind::infinite ? 0x7f800000 : 0;
  return with_sign(is == kind::ordinary ? magnitude : bit_cast<float>(special), negative);
}

/* In 16 bits, a zero, an infinity or a NaN has its bits converted as if they were an integer. So -0 is 32768. */
template <class Real> __ROSEHIP_PORTABLE Real finish(Real, kind is, float magnitude, bool negative) {
  const int special = is == kind::nan ? 0x7fff : is == kind::infinite ? source_format<Real>::infinity : 0;
  const float misread = static_cast<float>(special | negative << 15);
  return static_cast<Real>(is == kind::ordinary ? with_sign(magnitude, negative) : misread);
}

/* For formats of eight bits this ignores the scale, and it takes E5M2's largest number for its infinity. It recognises
 * a zero, that infinity and E4M3's NaN only if `bits` has nothing above them. */
template <class Real> __ROSEHIP_PORTABLE Real decode(format from, unsigned bits, int scale) {
  const unsigned code = bits & (from.sign() - 1);
  const bool negative = (bits & from.sign()) != 0;
  const bool is_alone = bits >> from.width == 0;
  const float unrecognised_zero = bit_cast<float>(static_cast<unsigned>(127 - from.bias()) << 23);
  const float unscaled = code == 0 ? unrecognised_zero : __rosehip::decode(code, from.fraction_bits, from.bias());
  const float magnitude = from.is_byte() || scale == 0 ? unscaled : __builtin_ldexpf(unscaled, scale);

  const bool is_half = __is_same(Real, _Float16);
  const bool is_too_small = is_half && magnitude < 1.0f / (1 << 25);
  const bool is_too_large = !from.is_byte() && bit_cast<unsigned>(magnitude) >= (is_half ? 0x47800000 : 0x7f800000);
  kind is = kind::ordinary;
  if (is_too_large || (from.has_infinity() && is_alone && code == from.largest())) is = kind::infinite;
  if (is_too_small || (is_alone && code == 0)) is = kind::zero;
  const bool is_nan_byte = from.has_infinity() ? code > from.infinity() : is_alone && code == from.nan();
  if (from.is_byte() ? is_nan_byte : scale == nan_scale) is = kind::nan;

  /* E5M2's denormals would be denormal halves, but are given the fields of normal numbers all the same. */
  if (is_half && from.has_infinity() && is == kind::ordinary && code >> from.fraction_bits == 0) {
    const unsigned fields = (bit_cast<unsigned>(magnitude) >> 13) - ((127 - half_format::bias) << 10);
    return static_cast<Real>(static_cast<float>(bit_cast<_Float16>(static_cast<short>(fields | negative << 15))));
  }
  return finish(Real(), is, magnitude, negative);
}

}  // namespace software

#if __ROSEHIP_HAS_SCALING_INSTRUCTIONS
namespace native = instructions;
#else
namespace native = software;
#endif

}  // namespace ocp
}  // namespace __rosehip
