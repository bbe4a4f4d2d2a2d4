/* The readers that the texture functions for objects and for references share. */
#pragma once

#include <hip/hip_texture_types.h>
#include <hip/kernel/images/texels.h>

/* A shape is the number of dimensions, or 4 for a cube. A result is four words. */
__ROSEHIP_LIBRARY void __rosehip_texture_sample(unsigned* result, unsigned channels, hipTextureObject_t, unsigned shape,
                                                float x, float y, float z, int layer, float detail);
__ROSEHIP_LIBRARY float __rosehip_texture_detail(hipTextureObject_t, unsigned shape, float, float, float, float, float,
                                                 float);
__ROSEHIP_LIBRARY void __rosehip_texture_gather(unsigned* result, hipTextureObject_t, float x, float y, int channel);
__ROSEHIP_LIBRARY void __rosehip_texture_fetch(unsigned* result, unsigned channels, hipTextureObject_t, int index);

namespace __rosehip_image {

enum Shape : unsigned { line = 1, plane, volume, cube };

struct Point {
  float x, y, z;
  int layer;
};

/* How far the coordinates move between two neighbouring samples. */
struct Step {
  float x, y, z;
  __ROSEHIP_DEVICE Step(float along) : x(along), y(0), z(0) {}
  __ROSEHIP_DEVICE Step(const float2& along) : x(along.x), y(along.y), z(0) {}
  __ROSEHIP_DEVICE Step(const float4& along) : x(along.x), y(along.y), z(along.z) {}
};

template <class Texel> __ROSEHIP_DEVICE Texel zeros() { return Texel{}; }

template <class Texel>
__ROSEHIP_DEVICE Texel sample(hipTextureObject_t image, Shape shape, Point point, float detail = 0) {
  unsigned words[4];
  __rosehip_texture_sample(words, texel<Texel>::channels, image, shape, point.x, point.y, point.z, point.layer, detail);
  return from_words<Texel>(words);
}

/* Samples the level at which the longer of two steps spans one texel. */
template <class Texel>
__ROSEHIP_DEVICE Texel sample_by_steps(hipTextureObject_t image, Shape shape, Point point, Step one, Step other) {
  const float detail = __rosehip_texture_detail(image, shape, one.x, one.y, one.z, other.x, other.y, other.z);
  return sample<Texel>(image, shape, point, detail);
}

template <class Texel> __ROSEHIP_DEVICE Texel fetch(hipTextureObject_t image, int index) {
  unsigned words[4];
  __rosehip_texture_fetch(words, texel<Texel>::channels, image, index);
  return from_words<Texel>(words);
}

template <class Texel> __ROSEHIP_DEVICE Texel gather(hipTextureObject_t image, float x, float y, int channel) {
  unsigned words[4];
  __rosehip_texture_gather(words, image, x, y, channel);
  return from_words<Texel>(words);
}

}  // namespace __rosehip_image
