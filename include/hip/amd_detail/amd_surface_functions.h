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

#define __ROSEHIP_LIST(...) __VA_ARGS__
#define __ROSEHIP_FOR_TEXELS \
  template <class Texel, __rosehip_image::require_texel<Texel> = 0> __ROSEHIP_DEVICE __hip_img_chk__
#define __ROSEHIP_READER(name, parameters, y, slice, level)                                            \
  __ROSEHIP_FOR_TEXELS void name(Texel* result, hipSurfaceObject_t image, __ROSEHIP_LIST parameters) { \
    unsigned words[4];                                                                                 \
    __rosehip_surface_read(words, image, x, y, slice, level);                                          \
    *result = __rosehip_image::from_words<Texel>(words);                                               \
  }
#define __ROSEHIP_WRITER(name, parameters, y, slice, level)                                          \
  __ROSEHIP_FOR_TEXELS void name(Texel value, hipSurfaceObject_t image, __ROSEHIP_LIST parameters) { \
    unsigned words[4] = {};                                                                          \
    __rosehip_image::texel<Texel>::write(value, words);                                              \
    __rosehip_surface_write(words, image, x, y, slice, level);                                       \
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
