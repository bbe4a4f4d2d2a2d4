// Makes arrays, and the textures and surfaces over them.
#pragma once

#include "check.h"

template <class Texel> hipArray_t array_of(const Texel* texels, hipExtent extent, unsigned flags = 0) {
  const hipChannelFormatDesc format = hipCreateChannelDesc<Texel>();
  hipArray_t array;
  must(hipMalloc3DArray(&array, &format, extent, flags));
  hipMemcpy3DParms copy = {};
  copy.srcPtr =
      make_hipPitchedPtr(const_cast<Texel*>(texels), extent.width * sizeof(Texel), extent.width, extent.height);
  copy.dstArray = array;
  copy.extent = make_hipExtent(extent.width, extent.height, std::max<size_t>(extent.depth, 1));
  copy.kind = hipMemcpyHostToDevice;
  must(hipMemcpy3D(&copy));
  return array;
}

inline hipResourceDesc resource_of(hipArray_t array) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

inline hipTextureObject_t texture_of(const hipResourceDesc& resource, hipTextureAddressMode addressing,
                                     hipTextureFilterMode filter, bool normalized = false,
                                     hipTextureReadMode read = hipReadModeElementType) {
  hipTextureDesc description = {};
  description.addressMode[0] = description.addressMode[1] = description.addressMode[2] = addressing;
  description.filterMode = filter;
  description.normalizedCoords = normalized;
  description.readMode = read;
  hipTextureObject_t image;
  must(hipCreateTextureObject(&image, &resource, &description, nullptr));
  return image;
}

inline hipSurfaceObject_t surface_of(hipArray_t array) {
  const hipResourceDesc resource = resource_of(array);
  hipSurfaceObject_t surface;
  must(hipCreateSurfaceObject(&surface, &resource));
  return surface;
}
