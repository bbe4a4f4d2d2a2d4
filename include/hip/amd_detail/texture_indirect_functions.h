/* Reading textures through objects. Each function has a form that returns the texel, and one that stores it. */
#pragma once

#ifdef __HIP__

#include <hip/amd_detail/texture_fetch_functions.h>

#define __ROSEHIP_LIST(...) __VA_ARGS__
#define __ROSEHIP_FOR_TEXELS \
  template <class Texel, __rosehip_image::require_texel<Texel> = 0> __ROSEHIP_DEVICE __hip_img_chk__
#define __ROSEHIP_RETURNING(name, parameters, ...)                                                               \
  __ROSEHIP_FOR_TEXELS Texel name(__attribute__((unused)) hipTextureObject_t image, __ROSEHIP_LIST parameters) { \
    return __rosehip_image::__VA_ARGS__;                                                                         \
  }
#define __ROSEHIP_READER(name, parameters, ...)                                                   \
  __ROSEHIP_RETURNING(name, parameters, __VA_ARGS__)                                              \
  __ROSEHIP_FOR_TEXELS void name(Texel* result, __attribute__((unused)) hipTextureObject_t image, \
                                 __ROSEHIP_LIST parameters) {                                     \
    *result = __rosehip_image::__VA_ARGS__;                                                       \
  }

__ROSEHIP_READER(tex1Dfetch, (int index), fetch<Texel>(image, index))

__ROSEHIP_READER(tex1D, (float x), sample<Texel>(image, __rosehip_image::line, {x, 0, 0, 0}))
__ROSEHIP_READER(tex1DLayered, (float x, int layer), sample<Texel>(image, __rosehip_image::line, {x, 0, 0, layer}))
__ROSEHIP_READER(tex2D, (float x, float y), sample<Texel>(image, __rosehip_image::plane, {x, y, 0, 0}))
__ROSEHIP_READER(tex3D, (float x, float y, float z), sample<Texel>(image, __rosehip_image::volume, {x, y, z, 0}))
__ROSEHIP_READER(texCubemap, (float x, float y, float z), sample<Texel>(image, __rosehip_image::cube, {x, y, z, 0}))
__ROSEHIP_READER(texCubemapLayered, (float x, float y, float z, int layer),
                 sample<Texel>(image, __rosehip_image::cube, {x, y, z, layer}))

__ROSEHIP_READER(tex1DLod, (float x, float level), sample<Texel>(image, __rosehip_image::line, {x, 0, 0, 0}, level))
__ROSEHIP_READER(tex2DLod, (float x, float y, float level),
                 sample<Texel>(image, __rosehip_image::plane, {x, y, 0, 0}, level))
__ROSEHIP_READER(tex3DLod, (float x, float y, float z, float level),
                 sample<Texel>(image, __rosehip_image::volume, {x, y, z, 0}, level))
__ROSEHIP_READER(texCubemapLod, (float x, float y, float z, float level),
                 sample<Texel>(image, __rosehip_image::cube, {x, y, z, 0}, level))
__ROSEHIP_READER(texCubemapLayeredLod, (float x, float y, float z, int layer, float level),
                 sample<Texel>(image, __rosehip_image::cube, {x, y, z, layer}, level))

__ROSEHIP_READER(tex1DGrad, (float x, float across, float down),
                 sample_by_steps<Texel>(image, __rosehip_image::line, {x, 0, 0, 0}, across, down))
__ROSEHIP_READER(tex1DLayeredGrad, (float x, int layer, float across, float down),
                 sample_by_steps<Texel>(image, __rosehip_image::line, {x, 0, 0, layer}, across, down))
__ROSEHIP_READER(tex2DGrad, (float x, float y, float2 across, float2 down),
                 sample_by_steps<Texel>(image, __rosehip_image::plane, {x, y, 0, 0}, across, down))
__ROSEHIP_READER(tex2DLayeredGrad, (float x, float y, int layer, float2 across, float2 down),
                 sample_by_steps<Texel>(image, __rosehip_image::plane, {x, y, 0, layer}, across, down))

/* The rest depart from CUDA just as AMD's header does, so that a program gets here what it would get on an AMD GPU. */

/* The level is ignored. */
__ROSEHIP_READER(tex1DLayeredLod, (float x, int layer, float),
                 sample<Texel>(image, __rosehip_image::line, {x, 0, 0, layer}))
__ROSEHIP_READER(tex2DLayeredLod, (float x, float y, int layer, float),
                 sample<Texel>(image, __rosehip_image::plane, {x, y, 0, layer}))

/* The first gradient is ignored. */
__ROSEHIP_READER(tex3DGrad, (float x, float y, float z, float4, float4 down),
                 sample_by_steps<Texel>(image, __rosehip_image::volume, {x, y, z, 0}, down, down))

/* Nothing is read. */
__ROSEHIP_READER(texCubemapGrad, (float, float, float, float4, float4), zeros<Texel>())
__ROSEHIP_READER(texCubemapLayeredGrad, (float, float, float, int, float4, float4), zeros<Texel>())

/* Channels 1, 2 and 3 are x, y and z, and any other is w. */
__ROSEHIP_RETURNING(tex2Dgather, (float x, float y, int channel = 0),
                    gather<Texel>(image, x, y, channel >= 1 && channel <= 3 ? channel - 1 : 3))
__ROSEHIP_FOR_TEXELS void tex2Dgather(Texel*, hipTextureObject_t, float, float, int = 0) {
  static_assert(__rosehip_image::never<Texel>::value,
                "ROCm 7.2 refuses this form too. Use the one that returns the texel.");
}

__ROSEHIP_RETURNING(tex2DLayered, (float x, float y, int layer),
                    sample<Texel>(image, __rosehip_image::plane, {x, y, 0, layer}))
__ROSEHIP_FOR_TEXELS void tex2DLayered(Texel*, hipTextureObject_t, float, float, int) {
  static_assert(__rosehip_image::never<Texel>::value,
                "ROCm 7.2 refuses this form too. Use the one that returns the texel.");
}

#undef __ROSEHIP_READER
#undef __ROSEHIP_RETURNING
#undef __ROSEHIP_FOR_TEXELS
#undef __ROSEHIP_LIST

#endif
