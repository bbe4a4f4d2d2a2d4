/* Reading textures through references. */
#pragma once

#ifdef __HIP__

#include <hip/amd_detail/ockl_image.h>
#include <hip/kernel/images/sampling.h>
#ifndef __HIPCC_RTC__
#include <type_traits>
#endif

namespace __rosehip_image {

/* What reading a reference gives. Only integers of 8 and 16 bits can be read as fractions. */
template <class Stored, hipTextureReadMode Mode, class = int> struct read {};
template <class Stored> struct read<Stored, hipReadModeElementType, require_texel<Stored>> {
  using type = Stored;
};
template <class Stored>
struct read<Stored, hipReadModeNormalizedFloat,
            require<texel<Stored>::is_valid && is_narrow_channel<typename texel<Stored>::channel>::value>> {
  using type = typename texel<Stored>::normalized;
};

/* What gathering from it gives. */
template <class Stored, hipTextureReadMode Mode, class Read = typename read<Stored, Mode>::type> struct gathered {
  using type = HIP_vector_type<typename texel<Read>::channel, 4>;
};

}  // namespace __rosehip_image

#define __ROSEHIP_LIST(...) __VA_ARGS__
#define __ROSEHIP_READER_OF(result, name, kind, parameters, ...)                              \
  template <class Stored, hipTextureReadMode Mode>                                            \
  __ROSEHIP_DEVICE __hip_img_chk__ typename __rosehip_image::result<Stored, Mode>::type name( \
      texture<Stored, hipTextureType##kind, Mode> bound, __ROSEHIP_LIST parameters) {         \
    using Texel = typename __rosehip_image::result<Stored, Mode>::type;                       \
    __attribute__((unused)) const hipTextureObject_t image = bound.textureObject;             \
    return __rosehip_image::__VA_ARGS__;                                                      \
  }
#define __ROSEHIP_READER(...) __ROSEHIP_READER_OF(read, __VA_ARGS__)

__ROSEHIP_READER(tex1Dfetch, 1D, (int index), fetch<Texel>(image, index))
__ROSEHIP_READER_OF(gathered, tex2Dgather, 2D, (float x, float y, int channel = 0),
                    gather<Texel>(image, x, y, channel >= 1 && channel <= 3 ? channel : 0))

__ROSEHIP_READER(tex1D, 1D, (float x), sample<Texel>(image, __rosehip_image::line, {x, 0, 0, 0}))
__ROSEHIP_READER(tex1DLayered, 1DLayered, (float x, int layer),
                 sample<Texel>(image, __rosehip_image::line, {x, 0, 0, layer}))
__ROSEHIP_READER(tex2D, 2D, (float x, float y), sample<Texel>(image, __rosehip_image::plane, {x, y, 0, 0}))
__ROSEHIP_READER(tex2DLayered, 2DLayered, (float x, float y, int layer),
                 sample<Texel>(image, __rosehip_image::plane, {x, y, 0, layer}))
__ROSEHIP_READER(tex3D, 3D, (float x, float y, float z), sample<Texel>(image, __rosehip_image::volume, {x, y, z, 0}))
__ROSEHIP_READER(texCubemap, Cubemap, (float x, float y, float z),
                 sample<Texel>(image, __rosehip_image::cube, {x, y, z, 0}))
__ROSEHIP_READER(texCubemapLayered, CubemapLayered, (float x, float y, float z, int layer),
                 sample<Texel>(image, __rosehip_image::cube, {x, y, z, layer}))

__ROSEHIP_READER(tex1DLod, 1D, (float x, float level), sample<Texel>(image, __rosehip_image::line, {x, 0, 0, 0}, level))
__ROSEHIP_READER(tex1DLayeredLod, 1DLayered, (float x, int layer, float level),
                 sample<Texel>(image, __rosehip_image::line, {x, 0, 0, layer}, level))
__ROSEHIP_READER(tex2DLod, 2D, (float x, float y, float level),
                 sample<Texel>(image, __rosehip_image::plane, {x, y, 0, 0}, level))
__ROSEHIP_READER(tex2DLayeredLod, 2DLayered, (float x, float y, int layer, float level),
                 sample<Texel>(image, __rosehip_image::plane, {x, y, 0, layer}, level))
__ROSEHIP_READER(tex3DLod, 3D, (float x, float y, float z, float level),
                 sample<Texel>(image, __rosehip_image::volume, {x, y, z, 0}, level))
__ROSEHIP_READER(texCubemapLod, Cubemap, (float x, float y, float z, float level),
                 sample<Texel>(image, __rosehip_image::cube, {x, y, z, 0}, level))
__ROSEHIP_READER(texCubemapLayeredLod, CubemapLayered, (float x, float y, float z, int layer, float level),
                 sample<Texel>(image, __rosehip_image::cube, {x, y, z, layer}, level))

__ROSEHIP_READER(tex1DGrad, 1D, (float x, float across, float down),
                 sample_by_steps<Texel>(image, __rosehip_image::line, {x, 0, 0, 0}, across, down))
__ROSEHIP_READER(tex1DLayeredGrad, 1DLayered, (float x, int layer, float across, float down),
                 sample_by_steps<Texel>(image, __rosehip_image::line, {x, 0, 0, layer}, across, down))
__ROSEHIP_READER(tex2DGrad, 2D, (float x, float y, float2 across, float2 down),
                 sample_by_steps<Texel>(image, __rosehip_image::plane, {x, y, 0, 0}, across, down))
__ROSEHIP_READER(tex2DLayeredGrad, 2DLayered, (float x, float y, int layer, float2 across, float2 down),
                 sample_by_steps<Texel>(image, __rosehip_image::plane, {x, y, 0, layer}, across, down))
__ROSEHIP_READER(tex3DGrad, 3D, (float x, float y, float z, float4 across, float4 down),
                 sample_by_steps<Texel>(image, __rosehip_image::volume, {x, y, z, 0}, across, down))

/* AMD's header does not sample a cube by gradients, and gives zeros. */
__ROSEHIP_READER(texCubemapGrad, Cubemap, (float, float, float, float4, float4), zeros<Texel>())
__ROSEHIP_READER(texCubemapLayeredGrad, CubemapLayered, (float, float, float, int, float4, float4), zeros<Texel>())

#undef __ROSEHIP_READER
#undef __ROSEHIP_READER_OF
#undef __ROSEHIP_LIST

#endif
