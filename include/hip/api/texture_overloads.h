/* C++ overloads that bind a texture reference, and take its format from it or from the array. */
#pragma once

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define __ROSEHIP_BINDING                                \
  template <class T, int Shape, hipTextureReadMode Mode> \
  HIP_DEPRECATED(HIP_DEPRECATED_MSG)                     \
  inline hipError_t

__ROSEHIP_BINDING hipBindTexture(size_t* offset, const texture<T, Shape, Mode>& reference, const void* memory,
                                 const hipChannelFormatDesc& format, size_t bytes = UINT_MAX) {
  return hipBindTexture(offset, &reference, memory, &format, bytes);
}

__ROSEHIP_BINDING hipBindTexture(size_t* offset, const texture<T, Shape, Mode>& reference, const void* memory,
                                 size_t bytes = UINT_MAX) {
  return hipBindTexture(offset, &reference, memory, &reference.channelDesc, bytes);
}

__ROSEHIP_BINDING hipBindTexture2D(size_t* offset, const texture<T, Shape, Mode>& reference, const void* memory,
                                   const hipChannelFormatDesc& format, size_t width, size_t height, size_t pitch) {
  return hipBindTexture2D(offset, &reference, memory, &format, width, height, pitch);
}

__ROSEHIP_BINDING hipBindTexture2D(size_t* offset, const texture<T, Shape, Mode>& reference, const void* memory,
                                   size_t width, size_t height, size_t pitch) {
  return hipBindTexture2D(offset, &reference, memory, &reference.channelDesc, width, height, pitch);
}

__ROSEHIP_BINDING hipBindTextureToArray(const texture<T, Shape, Mode>& reference, hipArray_const_t array,
                                        const hipChannelFormatDesc& format) {
  return hipBindTextureToArray(&reference, array, &format);
}

__ROSEHIP_BINDING hipBindTextureToArray(const texture<T, Shape, Mode>& reference, hipArray_const_t array) {
  hipChannelFormatDesc format;
  const hipError_t status = hipGetChannelDesc(&format, array);
  return status ? status : hipBindTextureToArray(&reference, array, &format);
}

__ROSEHIP_BINDING hipBindTextureToMipmappedArray(const texture<T, Shape, Mode>& reference,
                                                 hipMipmappedArray_const_t array, const hipChannelFormatDesc& format) {
  return hipBindTextureToMipmappedArray(&reference, array, &format);
}

__ROSEHIP_BINDING hipBindTextureToMipmappedArray(const texture<T, Shape, Mode>& reference,
                                                 hipMipmappedArray_const_t array) {
  hipArray_t level;
  hipChannelFormatDesc format;
  hipError_t status = hipGetMipmappedArrayLevel(&level, array, 0);
  if (!status) status = hipGetChannelDesc(&format, level);
  return status ? status : hipBindTextureToMipmappedArray(&reference, array, &format);
}

__ROSEHIP_BINDING hipUnbindTexture(const texture<T, Shape, Mode>& reference) { return hipUnbindTexture(&reference); }

#undef __ROSEHIP_BINDING

#pragma GCC diagnostic pop
