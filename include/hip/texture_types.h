/* The type of a texture reference, which is a global variable that the host binds and kernels read. */
#ifndef HIP_INCLUDE_HIP_TEXTURE_TYPES_H
#define HIP_INCLUDE_HIP_TEXTURE_TYPES_H

#include <hip/channel_descriptor.h>

#ifdef __cplusplus

#ifdef __HIP__
#define __HIP_TEXTURE_ATTRIB __attribute__((device_builtin_texture_type))
#else
#define __HIP_TEXTURE_ATTRIB
#endif

typedef textureReference* hipTexRef;

template <class T, int Shape = hipTextureType1D, hipTextureReadMode Mode = hipReadModeElementType>
struct __HIP_TEXTURE_ATTRIB texture : textureReference {
  texture(int coordinates_normalized = 0, hipTextureFilterMode filter = hipFilterModePoint,
          hipTextureAddressMode addressing = hipAddressModeClamp)
      : texture(coordinates_normalized, filter, addressing, hipCreateChannelDesc<T>()) {}

  texture(int coordinates_normalized, hipTextureFilterMode filter, hipTextureAddressMode addressing,
          hipChannelFormatDesc format_of_texels)
      : textureReference() {
    normalized = coordinates_normalized;
    readMode = Mode;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = addressing;
    channelDesc = format_of_texels;
  }
};

#endif

#endif
