/* Describes a C++ type as the element of an array or a texture. */
#pragma once

#include <hip/driver_types.h>
#include <hip/amd_detail/amd_hip_vector_types.h>

#ifdef __cplusplus

extern "C" hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind f);

namespace __rosehip {

constexpr hipChannelFormatDesc channels(int count, int bits, hipChannelFormatKind kind) {
  return {count > 0 ? bits : 0, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

template <class T>
struct Channel {
  static constexpr int bits = 0;
  static constexpr hipChannelFormatKind kind = hipChannelFormatKindNone;
};

#define __ROSEHIP_CHANNEL(T, KIND)                                           \
  template <>                                                                \
  struct Channel<T> {                                                        \
    static constexpr int bits = 8 * sizeof(T);                               \
    static constexpr hipChannelFormatKind kind = hipChannelFormatKind##KIND; \
  };
__ROSEHIP_CHANNEL(char, Signed)
__ROSEHIP_CHANNEL(signed char, Signed)
__ROSEHIP_CHANNEL(short, Signed)
__ROSEHIP_CHANNEL(int, Signed)
__ROSEHIP_CHANNEL(unsigned char, Unsigned)
__ROSEHIP_CHANNEL(unsigned short, Unsigned)
__ROSEHIP_CHANNEL(unsigned int, Unsigned)
__ROSEHIP_CHANNEL(float, Float)
#undef __ROSEHIP_CHANNEL

template <class T>
struct Element : Channel<T> {
  static constexpr int count = 1;
};

template <class T, unsigned Members>
struct Element<HIP_vector_type<T, Members>> : Channel<T> {
  static constexpr int count = Members;
};

}  // namespace __rosehip

template <class T>
inline hipChannelFormatDesc hipCreateChannelDesc() {
  typedef __rosehip::Element<T> Element;
  return __rosehip::channels(Element::count, Element::bits, Element::kind);
}

inline hipChannelFormatDesc hipCreateChannelDescHalf() { return __rosehip::channels(1, 16, hipChannelFormatKindFloat); }
inline hipChannelFormatDesc hipCreateChannelDescHalf1() { return hipCreateChannelDescHalf(); }
inline hipChannelFormatDesc hipCreateChannelDescHalf2() { return __rosehip::channels(2, 16, hipChannelFormatKindFloat); }
inline hipChannelFormatDesc hipCreateChannelDescHalf4() { return __rosehip::channels(4, 16, hipChannelFormatKindFloat); }

#endif
