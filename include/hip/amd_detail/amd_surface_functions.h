/* Reading and writing surfaces. `x` counts bytes, and chooses a whole texel. Its channels are converted from and to the
 * array's format, not copied as bytes. Beyond the edge a read gives zero and a write is dropped. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_SURFACE_FUNCTIONS_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_SURFACE_FUNCTIONS_H

#ifdef __HIP__

#include <hip/amd_detail/texture_fetch_functions.h>
#include <hip/surface_types.h>

__ROSEHIP_LIBRARY void __rosehip_surface_read(unsigned* result, hipSurfaceObject_t, int offset, int y, int slice,
                                              int level);
__ROSEHIP_LIBRARY void __rosehip_surface_write(const unsigned* words, hipSurfaceObject_t, int offset, int y, int slice,
                                               int level);
__ROSEHIP_LIBRARY bool __rosehip_surface_holds(hipSurfaceObject_t, unsigned channels, unsigned channel_bytes,
                                               bool is_signed);
__ROSEHIP_LIBRARY void* __rosehip_surface_address(hipSurfaceObject_t, int bytes, int offset, int y, int slice,
                                                  int boundary);

namespace __rosehip_image {

/* A texel of the array's own type needs no conversion, and is many times faster to copy whole. */
template <class Texel> __ROSEHIP_DEVICE bool is_stored_as_is(hipSurfaceObject_t image, int level) {
  using Channel = typename texel<Texel>::channel;
  return level == 0 && __rosehip_surface_holds(image, texel<Texel>::channels, sizeof(Channel), __is_signed(Channel));
}

/* Null beyond the edge. */
template <class Texel> __ROSEHIP_DEVICE Texel* address_of(hipSurfaceObject_t image, int offset, int y, int slice) {
  const int start = offset & -static_cast<int>(sizeof(Texel));
  return static_cast<Texel*>(__rosehip_surface_address(image, sizeof(Texel), start, y, slice, hipBoundaryModeZero));
}

template <class Texel> __ROSEHIP_DEVICE Texel load(hipSurfaceObject_t image, int offset, int y, int slice, int level) {
  if (is_stored_as_is<Texel>(image, level)) {
    const Texel* address = address_of<Texel>(image, offset, y, slice);
    return address != nullptr ? *address : Texel{};
  }
  unsigned words[4];
  __rosehip_surface_read(words, image, offset, y, slice, level);
  return from_words<Texel>(words);
}

template <class Texel>
__ROSEHIP_DEVICE void store(const Texel& value, hipSurfaceObject_t image, int offset, int y, int slice, int level) {
  if (is_stored_as_is<Texel>(image, level)) {
    Texel* address = address_of<Texel>(image, offset, y, slice);
    if (address != nullptr) *address = value;
    return;
  }
  unsigned words[4] = {};
  texel<Texel>::write(value, words);
  __rosehip_surface_write(words, image, offset, y, slice, level);
}

}  // namespace __rosehip_image

#define __ROSEHIP_LIST(...) __VA_ARGS__
#define __ROSEHIP_FOR_TEXELS \
  template <class Texel, __rosehip_image::require_texel<Texel> = 0> __ROSEHIP_DEVICE __hip_img_chk__
#define __ROSEHIP_READER(name, parameters, y, slice, level)                                            \
  __ROSEHIP_FOR_TEXELS void name(Texel* result, hipSurfaceObject_t image, __ROSEHIP_LIST parameters) { \
    *result = __rosehip_image::load<Texel>(image, x, y, slice, level);                                 \
  }
#define __ROSEHIP_WRITER(name, parameters, y, slice, level)                                          \
  __ROSEHIP_FOR_TEXELS void name(Texel value, hipSurfaceObject_t image, __ROSEHIP_LIST parameters) { \
    __rosehip_image::store(value, image, x, y, slice, level);                                        \
  }

/* Only this function takes a boundary mode, and it ignores it. */
__ROSEHIP_READER(surf1Dread, (int x, int = hipBoundaryModeZero), 0, 0, 0)
__ROSEHIP_WRITER(surf1Dwrite, (int x), 0, 0, 0)
__ROSEHIP_READER(surf2Dread, (int x, int y), y, 0, 0)
__ROSEHIP_WRITER(surf2Dwrite, (int x, int y), y, 0, 0)
__ROSEHIP_READER(surf3Dread, (int x, int y, int z), y, z, 0)
__ROSEHIP_WRITER(surf3Dwrite, (int x, int y, int z), y, z, 0)
__ROSEHIP_READER(surfCubemapread, (int x, int y, int face), y, face, 0)
__ROSEHIP_WRITER(surfCubemapwrite, (int x, int y, int face), y, face, 0)

/* AMD's header passes the layer on as a mipmap level. A surface has one level, so only layer 0 can be reached. */
__ROSEHIP_READER(surf1DLayeredread, (int x, int layer), 0, 0, layer)
__ROSEHIP_WRITER(surf1DLayeredwrite, (int x, int layer), 0, 0, layer)
__ROSEHIP_READER(surf2DLayeredread, (int x, int y, int layer), y, 0, layer)
__ROSEHIP_WRITER(surf2DLayeredwrite, (int x, int y, int layer), y, 0, layer)
__ROSEHIP_READER(surfCubemapLayeredread, (int x, int y, int face, int layer), y, face, layer)

__ROSEHIP_FOR_TEXELS void surfCubemapLayeredwrite(Texel*, hipSurfaceObject_t, int, int, int, int) {
  static_assert(__rosehip_image::never<Texel>::value, "ROCm 7.2 refuses this function too. Use surfCubemapwrite.");
}

#undef __ROSEHIP_WRITER
#undef __ROSEHIP_READER
#undef __ROSEHIP_FOR_TEXELS
#undef __ROSEHIP_LIST

#endif

#endif
