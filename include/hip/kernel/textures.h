/* Reading textures, through objects or references, and reading and writing surfaces. */
#pragma once

#include <hip/hip_texture_types.h>
#include <hip/hip_vector_types.h>
#include <hip/surface_types.h>

/* A shape is the number of dimensions, or 4 for a cube. A result is four words. */
__ROSEHIP_LIBRARY void __rosehip_texture_sample(unsigned* result, unsigned channels, hipTextureObject_t, unsigned shape,
                                                float x, float y, float z, int layer, float detail);
__ROSEHIP_LIBRARY float __rosehip_texture_detail(hipTextureObject_t, unsigned shape, float, float, float, float, float,
                                                 float);
__ROSEHIP_LIBRARY void __rosehip_texture_gather(unsigned* result, hipTextureObject_t, float x, float y, int channel);
__ROSEHIP_LIBRARY void __rosehip_texture_fetch(unsigned* result, unsigned channels, hipTextureObject_t, int index);
__ROSEHIP_LIBRARY void* __rosehip_surface_address(hipSurfaceObject_t, int bytes, int offset, int y, int slice,
                                                  int boundary);

namespace __rosehip {

template <class Channel> __ROSEHIP_DEVICE Channel from_word(unsigned word) {
  static_assert(is_integer<Channel>::value && sizeof(Channel) <= 4,
                "a texel holds floats, or integers of up to 32 bits");
  return static_cast<Channel>(word);
}
template <> __ROSEHIP_DEVICE float from_word<float>(unsigned word) { return bit_cast<float>(word); }

template <class Channel> struct texel {
  static constexpr unsigned channels = 1;
  using normalized = float;
  using gathered = HIP_vector_type<Channel, 4>;
  __ROSEHIP_DEVICE static Channel from(const unsigned* words) { return from_word<Channel>(words[0]); }
};

template <class Channel, unsigned Channels> struct texel<HIP_vector_type<Channel, Channels>> {
  static constexpr unsigned channels = Channels;
  using normalized = HIP_vector_type<float, Channels>;
  using gathered = HIP_vector_type<Channel, 4>;
  __ROSEHIP_DEVICE static HIP_vector_type<Channel, Channels> from(const unsigned* words) {
    return from(words, first_indices<Channels>());
  }
  template <unsigned... Index>
  __ROSEHIP_DEVICE static HIP_vector_type<Channel, Channels> from(const unsigned* words, indices<Index...>) {
    return HIP_vector_type<Channel, Channels>(from_word<Channel>(words[Index])...);
  }
};

/* What reading a reference gives. */
template <class Texel, bool Normalized> struct read_as {
  using type = Texel;
};
template <class Texel> struct read_as<Texel, true> {
  using type = typename texel<Texel>::normalized;
};

template <class Texel> __ROSEHIP_DEVICE Texel sample(hipTextureObject_t image, unsigned shape, float x, float y,
                                                     float z, int layer, float detail) {
  unsigned words[4];
  __rosehip_texture_sample(words, texel<Texel>::channels, image, shape, x, y, z, layer, detail);
  return texel<Texel>::from(words);
}
template <class Texel> __ROSEHIP_DEVICE Texel fetch(hipTextureObject_t image, int index) {
  unsigned words[4];
  __rosehip_texture_fetch(words, texel<Texel>::channels, image, index);
  return texel<Texel>::from(words);
}
template <class Texel> __ROSEHIP_DEVICE Texel gather(hipTextureObject_t image, float x, float y, int channel) {
  unsigned words[4];
  __rosehip_texture_gather(words, image, x, y, channel);
  return texel<Texel>::from(words);
}

}  // namespace __rosehip

#define __ROSEHIP_LIST(...) __VA_ARGS__
#define __ROSEHIP_READ_AS typename __rosehip::read_as<Stored, Mode != 0>::type

/* Each function has a form that returns the texel, one that stores it, and one for a reference. */
#define __ROSEHIP_OBJECT_FORMS(name, parameters, reader, ...)                                               \
  template <class Texel> __ROSEHIP_DEVICE Texel name(hipTextureObject_t image, __ROSEHIP_LIST parameters) { \
    return __rosehip::reader<Texel>(image, __VA_ARGS__);                                                    \
  }                                                                                                         \
  template <class Texel>                                                                                    \
  __ROSEHIP_DEVICE void name(Texel* result, hipTextureObject_t image, __ROSEHIP_LIST parameters) {          \
    *result = __rosehip::reader<Texel>(image, __VA_ARGS__);                                                 \
  }
#ifdef __HIPCC_RTC__
#define __ROSEHIP_REFERENCE_FORM(...)
#else
#define __ROSEHIP_REFERENCE_FORM(Result, name, kind, parameters, reader, ...)                    \
  template <class Stored, hipTextureReadMode Mode> __ROSEHIP_DEVICE Result name(                 \
      const texture<Stored, hipTextureType##kind, Mode>& reference, __ROSEHIP_LIST parameters) { \
    const hipTextureObject_t image = reference.textureObject;                                    \
    return __rosehip::reader<Result>(image, __VA_ARGS__);                                        \
  }
#endif
#define __ROSEHIP_FORMS(name, kind, ...)    \
  __ROSEHIP_OBJECT_FORMS(name, __VA_ARGS__) \
  __ROSEHIP_REFERENCE_FORM(__ROSEHIP_READ_AS, name, kind, __VA_ARGS__)

#define __ROSEHIP_SAMPLERS(kind, shape, parameters, point, Gradient, gradients)                              \
  __ROSEHIP_FORMS(tex##kind, kind, parameters, sample, shape, __ROSEHIP_LIST point, 0)                       \
  __ROSEHIP_FORMS(tex##kind##Lod, kind, (__ROSEHIP_LIST parameters, float detail), sample, shape,            \
                  __ROSEHIP_LIST point, detail)                                                              \
  __ROSEHIP_FORMS(tex##kind##Grad, kind, (__ROSEHIP_LIST parameters, Gradient a, Gradient b), sample, shape, \
                  __ROSEHIP_LIST point, __rosehip_texture_detail(image, shape, __ROSEHIP_LIST gradients))

__ROSEHIP_SAMPLERS(1D, 1, (float x), (x, 0, 0, 0), float, (a, 0, 0, b, 0, 0))
__ROSEHIP_SAMPLERS(1DLayered, 1, (float x, int layer), (x, 0, 0, layer), float, (a, 0, 0, b, 0, 0))
__ROSEHIP_SAMPLERS(2D, 2, (float x, float y), (x, y, 0, 0), float2, (a.x, a.y, 0, b.x, b.y, 0))
__ROSEHIP_SAMPLERS(2DLayered, 2, (float x, float y, int layer), (x, y, 0, layer), float2, (a.x, a.y, 0, b.x, b.y, 0))
__ROSEHIP_SAMPLERS(3D, 3, (float x, float y, float z), (x, y, z, 0), float4, (a.x, a.y, a.z, b.x, b.y, b.z))
__ROSEHIP_SAMPLERS(Cubemap, 4, (float x, float y, float z), (x, y, z, 0), float4, (a.x, a.y, a.z, b.x, b.y, b.z))
__ROSEHIP_SAMPLERS(CubemapLayered, 4, (float x, float y, float z, int layer), (x, y, z, layer), float4,
                   (a.x, a.y, a.z, b.x, b.y, b.z))
__ROSEHIP_FORMS(tex1Dfetch, 1D, (int index), fetch, index)
__ROSEHIP_OBJECT_FORMS(tex2Dgather, (float x, float y, int channel = 0), gather, x, y, channel)
__ROSEHIP_REFERENCE_FORM(typename __rosehip::texel<__ROSEHIP_READ_AS>::gathered, tex2Dgather, 2D,
                         (float x, float y, int channel = 0), gather, x, y, channel)

/* `x` counts bytes. Beyond the edge a read gives zero and a write is dropped, unless `boundary` says otherwise. */
#define __ROSEHIP_SURFACE(kind, parameters, y, slice)                                                           \
  template <class Texel> __ROSEHIP_DEVICE void surf##kind##read(Texel* result, hipSurfaceObject_t image,        \
                                                                __ROSEHIP_LIST parameters, int boundary = 0) {  \
    const void* address = __rosehip_surface_address(image, sizeof(Texel), x, y, slice, boundary);               \
    *result = address != nullptr ? *static_cast<const Texel*>(address) : Texel();                               \
  }                                                                                                             \
  template <class Texel> __ROSEHIP_DEVICE void surf##kind##write(Texel value, hipSurfaceObject_t image,         \
                                                                 __ROSEHIP_LIST parameters, int boundary = 0) { \
    void* address = __rosehip_surface_address(image, sizeof(Texel), x, y, slice, boundary);                     \
    if (address != nullptr) *static_cast<Texel*>(address) = value;                                              \
  }
__ROSEHIP_SURFACE(1D, (int x), 0, 0)
__ROSEHIP_SURFACE(1DLayered, (int x, int layer), 0, layer)
__ROSEHIP_SURFACE(2D, (int x, int y), y, 0)
__ROSEHIP_SURFACE(2DLayered, (int x, int y, int layer), y, layer)
__ROSEHIP_SURFACE(3D, (int x, int y, int z), y, z)
__ROSEHIP_SURFACE(Cubemap, (int x, int y, int face), y, face)
__ROSEHIP_SURFACE(CubemapLayered, (int x, int y, int face, int layer = 0), y, 6 * layer + face)

#undef __ROSEHIP_SURFACE
#undef __ROSEHIP_SAMPLERS
#undef __ROSEHIP_FORMS
#undef __ROSEHIP_REFERENCE_FORM
#undef __ROSEHIP_OBJECT_FORMS
#undef __ROSEHIP_READ_AS
#undef __ROSEHIP_LIST
