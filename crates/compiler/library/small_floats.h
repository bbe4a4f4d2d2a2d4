// AMD's instructions that convert floats of four, six and eight bits, and that round stochastically.
//
// In their names fp8 is E4M3, bf8 is E5M2, fp6 is E2M3, bf6 is E3M2 and fp4 is E2M1. They behave as in a kernel's
// initial mode, in which an 8-bit float that overflows becomes an infinity or a NaN.
#pragma once

#include "real.h"

namespace small_floats {

using bf16 = __bf16;
template <class Element, u32 Count> using Vector = Element __attribute__((ext_vector_type(Count)));
template <class Element> using Pair = Vector<Element, 2>;
// 32 floats of six bits, with no gaps.
using Sextets = Vector<u32, 6>;

// The codes are without their sign.
struct Encoding {
  u32 width, fraction_bits;
  i32 bias;
  u32 largest, overflow, nan;

  constexpr u32 sign() const { return 1 << (width - 1); }
  // The FNUZ formats have one zero, and use the other's bits for NaN.
  constexpr bool is_fnuz() const { return nan == sign(); }
  constexpr bool has_infinity() const { return overflow != largest && overflow != nan; }
};
constexpr Encoding fp4{4, 1, 1, 0x7, 0x7, 0x7};
constexpr Encoding fp6{6, 3, 1, 0x1f, 0x1f, 0x1f};
constexpr Encoding bf6{6, 2, 3, 0x1f, 0x1f, 0x1f};
constexpr Encoding fp8{8, 3, 7, 0x7e, 0x7f, 0x7f};
constexpr Encoding bf8{8, 2, 15, 0x7b, 0x7c, 0x7e};
constexpr Encoding fp8_fnuz{8, 3, 8, 0x7f, 0x80, 0x80};
constexpr Encoding bf8_fnuz{8, 2, 16, 0x7f, 0x80, 0x80};
constexpr Encoding half{16, 10, 15, 0x7bff, 0x7c00, 0x7fff};
constexpr Encoding bfloat{16, 7, 127, 0x7f7f, 0x7f80, 0x7fff};

template <class Real> constexpr u32 fraction_bits_of = Format<Real>::fraction_bits;
template <> constexpr u32 fraction_bits_of<bf16> = bfloat.fraction_bits;

// A rounding gives what to add to a significand before its last `lost` bits are cut off.
struct Nearest {
  template <class Real> u32 carry(u32 significand, bool has_more, u32 lost) const {
    return (1 << (lost - 1)) - 1 + (has_more | (significand >> lost & 1));
  }
  Nearest next() const { return {}; }
};
struct Stochastic {
  u32 seed;

  // The seed's leading bits go under those that the source has and the result lacks.
  template <class Real> u32 carry(u32, bool, u32 lost) const {
    constexpr u32 padding = fraction_bits_of<f32> - fraction_bits_of<Real>;
    return seed >> (32 - lost + padding) << padding;
  }
  // An instruction that rounds several numbers steps a linear-feedback shift register between them.
  Stochastic next() const { return {seed << 1 ^ choose(i32(seed) < 0, 197, 0)}; }
};

// Only a scale's exponent counts. The largest stands for NaN.
static f32 scaled(f32 x, f32 scale, i32 direction) {
  const i32 exponent = bits_of(scale) >> 23 & 255;
  return choose(exponent == 255, copysign(not_a_number<f32>, x), ldexp(x, direction * (exponent - 127)));
}

// A GPU's conversion to a float may lose the sign of a NaN.
static f32 to_single(f32 x) { return x; }
static f32 to_single(f16 x) { return copysign(f32(x), choose(has_sign(x), -1.0f, 1.0f)); }
static f32 to_single(bf16 x) { return bit_cast<f32>(u32(bit_cast<u16>(x)) << 16); }

// `Source` is the type that `x` was widened from.
template <Encoding to, class Source = f32> static u32 encode(f32 x, auto rounding) {
  constexpr u32 lost = 23 - to.fraction_bits;
  const u32 magnitude = bits_of(abs(x));
  const i32 own_exponent = at_least<i32>(magnitude >> 23, 1);
  const u32 significand = magnitude - ((own_exponent - 1) << 23);
  const i32 exponent = own_exponent - 127 + to.bias;
  const u32 below_normal = clamp(1 - exponent, 0, 31);
  const u32 aligned = significand >> below_normal;
  const u32 carry = rounding.template carry<Source>(aligned, aligned << below_normal != significand, lost);
  const u32 rounded = (at_least(exponent - 1, 0) << to.fraction_bits) + ((aligned + carry) >> lost);

  const u32 code = choose(x != x, to.nan, choose(rounded > to.largest, to.overflow, rounded));
  return code | choose(has_sign(x) & !(to.is_fnuz() & (code == 0)), to.sign(), 0u);
}

template <Encoding to, class Real> static u32 encode_scaled(Real x, f32 scale, auto rounding) {
  return encode<to, Real>(scaled(to_single(x), scale, -1), rounding);
}

// This ignores any bits above the encoding's.
template <Encoding from> static f32 decode(u32 bits) {
  const u32 code = bits & (from.sign() - 1);
  const bool negative = bits & from.sign();
  const f32 denormal = f32(i32(code)) * two_to<f32>(1 - from.bias - from.fraction_bits);
  const f32 normal = bit_cast<f32>((code << (23 - from.fraction_bits)) + ((127 - from.bias) << 23));
  const bool is_infinite = from.has_infinity() & (code == from.overflow);
  const f32 magnitude = choose(is_infinite, infinity<f32>, choose(code >> from.fraction_bits == 0, denormal, normal));
  const bool is_nan = from.is_fnuz() ? negative & (code == 0) : (code > from.largest) & !is_infinite;
  return choose(is_nan, not_a_number<f32>, choose(negative, -magnitude, magnitude));
}

template <Encoding from, class Real> static Real decode_scaled(u32 bits, f32 scale) {
  const f32 value = scaled(decode<from>(bits), scale, 1);
  if constexpr (__is_same(Real, bf16)) {
    return bit_cast<bf16>(u16(encode<bfloat>(value, Nearest())));
  } else {
    return value;
  }
}

// An instruction reads or writes the `index`th field of a register, and keeps the rest.
static u32 field_at(u32 word, u32 width, u32 index) { return word >> width * index; }
static u32 with_field(u32 word, u32 width, u32 index, u32 field) {
  return (word & ~(((1 << width) - 1) << width * index)) | field << width * index;
}

template <Encoding from, class Real> static Pair<Real> decode_pair(u32 word, u32 index, f32 scale) {
  const u32 both = field_at(word, 2 * from.width, index);
  return {decode_scaled<from, Real>(both, scale), decode_scaled<from, Real>(both >> from.width, scale)};
}

template <Encoding to, class Real>
static u32 encode_pair(u32 word, u32 index, Pair<Real> pair, f32 scale, auto rounding) {
  const u32 low = encode_scaled<to>(pair.x, scale, rounding);
  const u32 high = encode_scaled<to>(pair.y, scale, rounding.next());
  return with_field(word, 2 * to.width, index, low | high << to.width);
}

template <Encoding from, class Real> static Vector<Real, 32> decode_sextets(Sextets words, f32 scale) {
  Vector<Real, 32> values = {};
#pragma unroll
  for (u32 i = 0; i < 32; ++i) {
    const u32 word = 6 * i / 32, offset = 6 * i % 32;
    const u32 bits = __builtin_elementwise_fshr(words[at_most(word + 1, 5u)], words[word], offset);
    values[i] = decode_scaled<from, Real>(bits, scale);
  }
  return values;
}

template <Encoding to, class Real> static Sextets encode_sextets(Vector<Real, 32> values, f32 scale, auto rounding) {
  Sextets words = {};
#pragma unroll
  for (u32 i = 0; i < 32; ++i) {
    const u32 word = 6 * i / 32, offset = 6 * i % 32;
    const u32 code = encode_scaled<to, Real>(values[i], scale, rounding);
    words[word] |= code << offset;
    if (offset + 6 > 32) words[word + 1] |= code >> (32 - offset);
    rounding = rounding.next();
  }
  return words;
}

static Vector<f32, 32> interleave(Vector<f32, 16> even, Vector<f32, 16> odd) {
  return __builtin_shufflevector(even, odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23, 8, 24, 9, 25, 10,
                                 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

// These take no scale, and mean the FNUZ formats on an architecture that has those.
#define LOWER_UNSCALED(prefix, name, encoding)                                                  \
  LOWER(prefix "amdgcn.cvt.f32." name, f32, u32 word, u32 index) {                              \
    return decode<encoding>(field_at(word, 8, index));                                          \
  }                                                                                             \
  LOWER(prefix "amdgcn.cvt.pk.f32." name, Pair<f32>, u32 word, bool index) {                    \
    const u32 both = field_at(word, 16, index);                                                 \
    return {decode<encoding>(both), decode<encoding>(both >> 8)};                               \
  }                                                                                             \
  LOWER(prefix "amdgcn.cvt.pk." name ".f32", u32, f32 low, f32 high, u32 word, bool index) {    \
    const u32 both = encode<encoding>(low, Nearest()) | encode<encoding>(high, Nearest()) << 8; \
    return with_field(word, 16, index, both);                                                   \
  }                                                                                             \
  LOWER(prefix "amdgcn.cvt.sr." name ".f32", u32, f32 x, u32 seed, u32 word, u32 index) {       \
    return with_field(word, 8, index, encode<encoding>(x, Stochastic{seed}));                   \
  }
LOWER_UNSCALED("", "fp8", fp8)
LOWER_UNSCALED("", "bf8", bf8)
LOWER_UNSCALED("fnuz.", "fp8", fp8_fnuz)
LOWER_UNSCALED("fnuz.", "bf8", bf8_fnuz)

#define LOWER_SCALED(name, ...) LOWER("amdgcn.cvt.scalef32." name, __VA_ARGS__)
#define FOR_EACH_REAL(lower, encoding) lower(encoding, f32) lower(encoding, f16) lower(encoding, bf16)

#define LOWER_BYTES_AND(encoding, Real)                                                            \
  LOWER_SCALED("pk." #Real "." #encoding, Pair<Real>, u32 word, f32 scale, bool index) {           \
    return decode_pair<encoding, Real>(word, index, scale);                                        \
  }                                                                                                \
  LOWER_SCALED("sr." #encoding "." #Real, u32, u32 word, Real x, u32 seed, f32 scale, u32 index) { \
    return with_field(word, 8, index, encode_scaled<encoding>(x, scale, Stochastic{seed}));        \
  }
#define LOWER_PAIR_TO_BYTES(encoding, Real, pair, ...)                                                       \
  LOWER_SCALED("pk." #encoding "." #Real, i16x2, i16x2 word, __VA_ARGS__, f32 scale, bool index) {           \
    return bit_cast<i16x2>(encode_pair<encoding, Real>(bit_cast<u32>(word), index, pair, scale, Nearest())); \
  }
#define LOWER_BYTES(encoding)                                                                       \
  FOR_EACH_REAL(LOWER_BYTES_AND, encoding)                                                          \
  LOWER_PAIR_TO_BYTES(encoding, f32, (Pair<f32>{low, high}), f32 low, f32 high)                     \
  LOWER_PAIR_TO_BYTES(encoding, f16, pair, Pair<f16> pair)                                          \
  LOWER_PAIR_TO_BYTES(encoding, bf16, pair, Pair<bf16> pair)                                        \
  LOWER_SCALED("f32." #encoding, f32, u32 word, f32 scale, u32 index) {                             \
    return decode_scaled<encoding, f32>(field_at(word, 8, index), scale);                           \
  }                                                                                                 \
  LOWER_SCALED("f16." #encoding, f16x2, f16x2 kept, u32 word, f32 scale, u32 index, bool to_high) { \
    kept[to_high] = decode_scaled<encoding, f16>(field_at(word, 8, index), scale);                  \
    return kept;                                                                                    \
  }
LOWER_BYTES(fp8)
LOWER_BYTES(bf8)

#define LOWER_NIBBLES_AND(encoding, Real)                                                                      \
  LOWER_SCALED("pk." #Real "." #encoding, Pair<Real>, u32 word, f32 scale, u32 index) {                        \
    return decode_pair<encoding, Real>(word, index, scale);                                                    \
  }                                                                                                            \
  LOWER_SCALED("sr.pk." #encoding "." #Real, u32, u32 word, Pair<Real> pair, u32 seed, f32 scale, u32 index) { \
    return encode_pair<encoding, Real>(word, index, pair, scale, Stochastic{seed});                            \
  }
#define LOWER_PAIR_TO_NIBBLES(Real, pair, ...)                                      \
  LOWER_SCALED("pk.fp4." #Real, u32, u32 word, __VA_ARGS__, f32 scale, u32 index) { \
    return encode_pair<fp4, Real>(word, index, pair, scale, Nearest());             \
  }
FOR_EACH_REAL(LOWER_NIBBLES_AND, fp4)
LOWER_PAIR_TO_NIBBLES(f32, (Pair<f32>{low, high}), f32 low, f32 high)
LOWER_PAIR_TO_NIBBLES(f16, pair, Pair<f16> pair)
LOWER_PAIR_TO_NIBBLES(bf16, pair, Pair<bf16> pair)

template <class Real> using Block = Vector<Real, 32>;
template <class Real> using HalfBlock = Vector<Real, 16>;
#define LOWER_SEXTETS_AND(encoding, Real)                                                          \
  LOWER_SCALED("pk32." #Real "." #encoding, Block<Real>, Sextets words, f32 scale) {               \
    return decode_sextets<encoding, Real>(words, scale);                                           \
  }                                                                                                \
  LOWER_SCALED("sr.pk32." #encoding "." #Real, Sextets, Block<Real> values, u32 seed, f32 scale) { \
    return encode_sextets<encoding, Real>(values, scale, Stochastic{seed});                        \
  }
#define LOWER_BLOCK_TO_SEXTETS(encoding, Real)                                        \
  LOWER_SCALED("pk32." #encoding "." #Real, Sextets, Block<Real> values, f32 scale) { \
    return encode_sextets<encoding, Real>(values, scale, Nearest());                  \
  }
#define LOWER_SEXTETS(encoding)                                                                           \
  FOR_EACH_REAL(LOWER_SEXTETS_AND, encoding)                                                              \
  LOWER_BLOCK_TO_SEXTETS(encoding, f16)                                                                   \
  LOWER_BLOCK_TO_SEXTETS(encoding, bf16)                                                                  \
  LOWER_SCALED("2xpk16." #encoding ".f32", Sextets, HalfBlock<f32> even, HalfBlock<f32> odd, f32 scale) { \
    return encode_sextets<encoding, f32>(interleave(even, odd), scale, Nearest());                        \
  }
LOWER_SEXTETS(fp6)
LOWER_SEXTETS(bf6)

#define LOWER_STOCHASTIC(Real, encoding)                                                                \
  LOWER("amdgcn.cvt.sr." #Real ".f32", Pair<Real>, Pair<Real> kept, f32 x, u32 seed, bool index) {      \
    const u32 word = with_field(bit_cast<u32>(kept), 16, index, encode<encoding>(x, Stochastic{seed})); \
    return bit_cast<Pair<Real>>(word);                                                                  \
  }
LOWER_STOCHASTIC(f16, half)
LOWER_STOCHASTIC(bf16, bfloat)

LOWER("amdgcn.prng.b32", u32, u32 seed) { return Stochastic{seed}.next().seed; }

}  // namespace small_floats
