/* The type of a texture reference, which is a global variable that the host binds and kernels read. */
#pragma once

#include <hip/channel_descriptor.h>

#ifdef __cplusplus

#ifdef __HIP__
#define __ROSEHIP_TEXTURE_TYPE __attribute__((device_builtin_texture_type))
#else
#define __ROSEHIP_TEXTURE_TYPE
#endif

template <class T, int Shape = hipTextureType1D, hipTextureReadMode Mode = hipReadModeElementType>
struct __ROSEHIP_TEXTURE_TYPE texture : textureReference {
  texture(int coordinates_normalized = 0, hipTextureFilterMode filter = hipFilterModePoint,
          hipTextureAddressMode addressing = hipAddressModeClamp, hipChannelFormatDesc format_of_texels = hipCreateChannelDesc<T>())
      : textureReference() {
    normalized = coordinates_normalized;
    readMode = Mode;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = addressing;
    channelDesc = format_of_texels;
  }
};

#undef __ROSEHIP_TEXTURE_TYPE

#endif
