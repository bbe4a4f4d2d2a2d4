/* The types that textures and surfaces can hold, and their conversion to and from the device library's four words. */
#pragma once

#include <hip/hip_vector_types.h>
#include <hip/kernel/traits.h>

namespace __rosehip_image {

using __rosehip::bit_cast;
using __rosehip::require;
using __rosehip::truth;

template <class Type> struct is_narrow_channel
    : truth<__is_same(Type, char) || __is_same(Type, unsigned char) || __is_same(Type, short) ||
            __is_same(Type, unsigned short)> {};

template <class Type> struct is_channel : truth<is_narrow_channel<Type>::value || __is_same(Type, int) ||
                                                __is_same(Type, unsigned) || __is_same(Type, float)> {};

/* A word holds a float, or an integer that was extended to 32 bits. */
template <class Channel> __ROSEHIP_DEVICE Channel from_word(unsigned word) { return static_cast<Channel>(word); }
template <> __ROSEHIP_DEVICE float from_word<float>(unsigned word) { return bit_cast<float>(word); }
template <class Channel> __ROSEHIP_DEVICE unsigned to_word(Channel value) { return static_cast<unsigned>(value); }
template <> __ROSEHIP_DEVICE unsigned to_word<float>(float value) { return bit_cast<unsigned>(value); }

template <class Type> struct texel {
  static constexpr bool is_valid = is_channel<Type>::value;
  static constexpr unsigned channels = 1;
  using channel = Type;
  using normalized = float;

  __ROSEHIP_DEVICE static void read(Type& value, const unsigned* words) { value = from_word<Type>(words[0]); }
  __ROSEHIP_DEVICE static void write(const Type& value, unsigned* words) { words[0] = to_word(value); }
};

template <class Channel, unsigned Channels> struct texel<HIP_vector_type<Channel, Channels>> {
  static constexpr bool is_valid = is_channel<Channel>::value && Channels != 3;
  static constexpr unsigned channels = Channels;
  using channel = Channel;
  using normalized = HIP_vector_type<float, Channels>;

  __ROSEHIP_DEVICE static void read(HIP_vector_type<Channel, Channels>& value, const unsigned* words) {
#pragma unroll
    for (unsigned index = 0; index < Channels; ++index) value[index] = from_word<Channel>(words[index]);
  }
  __ROSEHIP_DEVICE static void write(const HIP_vector_type<Channel, Channels>& value, unsigned* words) {
#pragma unroll
    for (unsigned index = 0; index < Channels; ++index) words[index] = to_word(value[index]);
  }
};

template <class Type> using require_texel = require<texel<Type>::is_valid>;

template <class Texel> __ROSEHIP_DEVICE Texel from_words(const unsigned* words) {
  Texel value;
  texel<Texel>::read(value, words);
  return value;
}

/* For a static_assert that fails only when its template is used. */
template <class Type> struct never : truth<false> {};

}  // namespace __rosehip_image
