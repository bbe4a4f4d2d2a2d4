// OCKL's functions for images, which AMD's own headers call. A descriptor holds its sampler too, so the second pointer
// is unused.
#pragma once

#include "surface.h"

using Image = const Descriptor __attribute__((address_space(4)))*;
using i32x2 = i32 __attribute__((ext_vector_type(2)));
using i32x4 = i32 __attribute__((ext_vector_type(4)));
using f32x2 = f32 __attribute__((ext_vector_type(2)));
using f32x4 = f32 __attribute__((ext_vector_type(4)));

static const Descriptor& descriptor(Image image) { return *(const Descriptor*)image; }

static Colour colour_of(const u32 (&words)[4]) {
  return bit_cast<Colour>(Texel{words[0], words[1], words[2], words[3]});
}

#define ACCESSES(kind, x, y, slice, ...)                                                          \
  EXPORT Colour __ockl_image_load_lod_##kind(Image image, __VA_ARGS__, u32 level) {               \
    return bit_cast<Colour>(load_texel(descriptor(image), {u32(x), u32(y), u32(slice), level}));  \
  }                                                                                               \
  EXPORT Colour __ockl_image_load_##kind(Image image, __VA_ARGS__) {                              \
    return bit_cast<Colour>(load_texel(descriptor(image), {u32(x), u32(y), u32(slice), 0}));      \
  }                                                                                               \
  EXPORT void __ockl_image_store_lod_##kind(Image image, __VA_ARGS__, u32 level, Colour colour) { \
    store_texel(descriptor(image), {u32(x), u32(y), u32(slice), level}, bit_cast<Texel>(colour)); \
  }                                                                                               \
  EXPORT void __ockl_image_store_##kind(Image image, __VA_ARGS__, Colour colour) {                \
    store_texel(descriptor(image), {u32(x), u32(y), u32(slice), 0}, bit_cast<Texel>(colour));     \
  }
ACCESSES(1D, at, 0, 0, i32 at)
ACCESSES(1Da, at.x, 0, at.y, i32x2 at)
ACCESSES(2D, at.x, at.y, 0, i32x2 at)
ACCESSES(2Da, at.x, at.y, at.z, i32x4 at)
ACCESSES(3D, at.x, at.y, at.z, i32x4 at)
ACCESSES(CM, at.x, at.y, face, i32x2 at, i32 face)
ACCESSES(CMa, at.x, at.y, 6 * at.z + face, i32x4 at, i32 face)
#undef ACCESSES

EXPORT Colour __ockl_image_load_1Db(Image image, i32 index) { return __ockl_image_load_1D(image, index); }

static Colour sample(Image image, u32 shape, f32 x, f32 y, f32 z, f32 layer, f32 detail) {
  const i32 nearest_layer = rint(clamp(choose(layer == layer, layer, 0.0f), 0.0f, 0x1p30f));
  u32 words[4];
  __rosehip_texture_sample(words, 4, descriptor(image), shape, x, y, z, nearest_layer, detail);
  return colour_of(words);
}

// The last arguments are the shape, three coordinates and the layer.
#define SAMPLERS(kind, Point, ...)                                                         \
  EXPORT Colour __ockl_image_sample_lod_##kind(Image image, Image, Point at, f32 detail) { \
    return sample(image, __VA_ARGS__, detail);                                             \
  }                                                                                        \
  EXPORT Colour __ockl_image_sample_##kind(Image image, Image, Point at) { return sample(image, __VA_ARGS__, 0); }
SAMPLERS(1D, f32, 1, at, 0, 0, 0)
SAMPLERS(1Da, f32x2, 1, at.x, 0, 0, at.y)
SAMPLERS(2D, f32x2, 2, at.x, at.y, 0, 0)
SAMPLERS(2Da, f32x4, 2, at.x, at.y, 0, at.z)
SAMPLERS(3D, f32x4, 3, at.x, at.y, at.z, 0)
SAMPLERS(CM, f32x4, cube, at.x, at.y, at.z, 0)
SAMPLERS(CMa, f32x4, cube, at.x, at.y, at.z, at.w)
#undef SAMPLERS

// The last arguments are the shape and the three parts of each step.
#define BY_STEPS(kind, Point, Step, ...)                                                                \
  EXPORT Colour __ockl_image_sample_grad_##kind(Image image, Image sampler, Point at, Step a, Step b) { \
    const f32 detail = __rosehip_texture_detail(descriptor(image), __VA_ARGS__);                        \
    return __ockl_image_sample_lod_##kind(image, sampler, at, detail);                                  \
  }
BY_STEPS(1D, f32, f32, 1, a, 0, 0, b, 0, 0)
BY_STEPS(1Da, f32x2, f32, 1, a, 0, 0, b, 0, 0)
BY_STEPS(2D, f32x2, f32x2, 2, a.x, a.y, 0, b.x, b.y, 0)
BY_STEPS(2Da, f32x4, f32x2, 2, a.x, a.y, 0, b.x, b.y, 0)
BY_STEPS(3D, f32x4, f32x4, 3, a.x, a.y, a.z, b.x, b.y, b.z)
#undef BY_STEPS

static Colour gather(Image image, f32x2 at, u32 channel) {
  u32 words[4];
  __rosehip_texture_gather(words, descriptor(image), at.x, at.y, channel);
  return colour_of(words);
}

EXPORT Colour __ockl_image_gather4r_2D(Image image, Image, f32x2 at) { return gather(image, at, 0); }
EXPORT Colour __ockl_image_gather4g_2D(Image image, Image, f32x2 at) { return gather(image, at, 1); }
EXPORT Colour __ockl_image_gather4b_2D(Image image, Image, f32x2 at) { return gather(image, at, 2); }
EXPORT Colour __ockl_image_gather4a_2D(Image image, Image, f32x2 at) { return gather(image, at, 3); }

// An hsa_ext_image_channel_type_t. Each family's members are in order of size.
static i32 channel_type(const Descriptor& image) {
  enum { signed_fraction = 0, unsigned_fraction = 2, signed_whole = 8, unsigned_whole = 11, half = 14 };
  const i32 size = image.channel_bytes / 2;
  if (image.kind == Descriptor::real) return half + size - 1;
  const bool is_signed = image.kind == Descriptor::signed_integer;
  if (image.normalized_values) return choose(is_signed, signed_fraction, unsigned_fraction) + size;
  return choose(is_signed, signed_whole, unsigned_whole) + size;
}

// An hsa_ext_image_channel_order_t.
static i32 channel_order(const Descriptor& image) {
  enum { r = 1, rg = 3, rgba = 8, srgba = 14 };
  return choose(image.channels == 4, choose(image.srgb, srgba, rgba), choose(image.channels == 2, rg, r));
}

#define FORMAT(kind)                                                                                        \
  EXPORT i32 __ockl_image_channel_data_type_##kind(Image image) { return channel_type(descriptor(image)); } \
  EXPORT i32 __ockl_image_channel_order_##kind(Image image) { return channel_order(descriptor(image)); }
FORMAT(1D)
FORMAT(1Da)
FORMAT(1Db)
FORMAT(2D)
FORMAT(2Da)
FORMAT(2Dad)
FORMAT(2Dd)
FORMAT(3D)
FORMAT(CM)
FORMAT(CMa)
#undef FORMAT
