/* The conversions of microscaling.h, for vectors whose codes are packed with no gaps, from the lowest bit up. */
#pragma once

#include <hip/kernel/floats/microscaling.h>

namespace __rosehip {
namespace ocp {

/* A vector of six words has room for eight, so the last code never reaches past the end. */
template <class Packed> struct packed_codes {
  unsigned words[sizeof(Packed) / 4 + 1] = {};

  __ROSEHIP_PORTABLE packed_codes() {}
  __ROSEHIP_PORTABLE explicit packed_codes(Packed packed) { __builtin_memcpy(words, &packed, sizeof packed); }
  __ROSEHIP_PORTABLE Packed whole() const {
    Packed packed;
    __builtin_memcpy(&packed, words, sizeof packed);
    return packed;
  }

  __ROSEHIP_PORTABLE unsigned get(int width, int index) const {
    const int word = width * index / 32, offset = width * index % 32;
    const unsigned rest = offset + width > 32 ? words[word + 1] << (32 - offset) : 0;
    return (words[word] >> offset | rest) & ((1u << width) - 1);
  }
  __ROSEHIP_PORTABLE void put(int width, int index, unsigned code) {
    const int word = width * index / 32, offset = width * index % 32;
    words[word] |= code << offset;
    if (offset + width > 32) words[word + 1] |= code >> (32 - offset);
  }
};

/* How many numbers one instruction rounds stochastically. The next instruction starts from the seed again. */
__ROSEHIP_PORTABLE int numbers_per_seed(format to) { return to.is_byte() ? 1 : to.width == 4 ? 2 : 32; }

template <class Packed, class Vector, class Rounding>
__ROSEHIP_PORTABLE Packed encode_all(format to, Vector values, int scale, Rounding first) {
  packed_codes<Packed> codes;
  Rounding mode = first;
#pragma unroll
  for (int i = 0; i < static_cast<int>(__builtin_vectorelements(Vector)); ++i) {
    mode = i % numbers_per_seed(to) == 0 ? first : mode.next();
    codes.put(to.width, i, native::encode(to, values[i], scale, mode));
  }
  return codes.whole();
}

template <class Vector, class Packed> __ROSEHIP_PORTABLE Vector decode_all(format from, Packed packed, int scale) {
  const packed_codes<Packed> codes(packed);
  Vector values = {};
#pragma unroll
  for (int i = 0; i < static_cast<int>(__builtin_vectorelements(Vector)); ++i) {
    values[i] = native::decode<__remove_reference_t(decltype(values[i]))>(from, codes.get(from.width, i), scale);
  }
  return values;
}

/* The instruction that takes two vectors of 16 interleaves them. AMD's software puts one after the other. */
__ROSEHIP_PORTABLE __amd_floatx32_storage_t joined(__amd_floatx16_storage_t first, __amd_floatx16_storage_t second) {
  __amd_floatx32_storage_t values = {};
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    values[__ROSEHIP_HAS_SCALING_INSTRUCTIONS ? 2 * i : i] = first[i];
    values[__ROSEHIP_HAS_SCALING_INSTRUCTIONS ? 2 * i + 1 : 16 + i] = second[i];
  }
  return values;
}

/* Only an instruction rounds stochastically to 16 bits. Without it, AMD's functions trap. */
template <class Real> __ROSEHIP_PORTABLE Real round_stochastically(float x, unsigned seed) {
  if (!__ROSEHIP_HAS_SCALING_INSTRUCTIONS) __builtin_trap();
  using result = source_format<Real>;
  const dissected<float> parts(x);
  const unsigned code = stochastic{seed}.code<float>({16, result::fraction_bits}, parts);
  const unsigned magnitude = parts.is_nan() ? 0x7fff : code < result::infinity ? code : result::infinity;
  return bit_cast<Real>(static_cast<unsigned short>(magnitude | parts.negative << 15));
}

}  // namespace ocp
}  // namespace __rosehip
