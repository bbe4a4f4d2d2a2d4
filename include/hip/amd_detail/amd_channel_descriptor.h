/* Describes a C++ type as the element of an array or a texture. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_CHANNEL_DESCRIPTOR_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_CHANNEL_DESCRIPTOR_H

#include <hip/amd_detail/amd_hip_vector_types.h>
#include <hip/driver_types.h>

#ifdef __cplusplus

extern "C" HIP_PUBLIC_API hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind f);

namespace __rosehip {

constexpr hipChannelFormatDesc channels(int count, int bits, hipChannelFormatKind kind) {
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

}  // namespace __rosehip

/* A type that no texture can hold, such as double or float3, has no channels. */
template <class T> inline hipChannelFormatDesc hipCreateChannelDesc() { return {0, 0, 0, 0, hipChannelFormatKindNone}; }

#define __ROSEHIP_ELEMENT(Element, count, kind)                                                 \
  template <> inline hipChannelFormatDesc hipCreateChannelDesc<Element>() {                     \
    return __rosehip::channels(count, 8 * sizeof(Element) / count, hipChannelFormatKind##kind); \
  }
#define __ROSEHIP_ELEMENTS(Channel, vector, kind) \
  __ROSEHIP_ELEMENT(Channel, 1, kind)             \
  __ROSEHIP_ELEMENT(vector##1, 1, kind)           \
  __ROSEHIP_ELEMENT(vector##2, 2, kind)           \
  __ROSEHIP_ELEMENT(vector##4, 4, kind)
__ROSEHIP_ELEMENT(signed char, 1, Signed)
__ROSEHIP_ELEMENTS(char, char, Signed)
__ROSEHIP_ELEMENTS(short, short, Signed)
__ROSEHIP_ELEMENTS(int, int, Signed)
__ROSEHIP_ELEMENTS(unsigned char, uchar, Unsigned)
__ROSEHIP_ELEMENTS(unsigned short, ushort, Unsigned)
__ROSEHIP_ELEMENTS(unsigned int, uint, Unsigned)
__ROSEHIP_ELEMENTS(float, float, Float)
#undef __ROSEHIP_ELEMENTS
#undef __ROSEHIP_ELEMENT

#define __ROSEHIP_HALVES(name, count) \
  inline hipChannelFormatDesc name() { return __rosehip::channels(count, 16, hipChannelFormatKindFloat); }
__ROSEHIP_HALVES(hipCreateChannelDescHalf, 1)
__ROSEHIP_HALVES(hipCreateChannelDescHalf1, 1)
__ROSEHIP_HALVES(hipCreateChannelDescHalf2, 2)
__ROSEHIP_HALVES(hipCreateChannelDescHalf4, 4)
#undef __ROSEHIP_HALVES

#endif

#endif
