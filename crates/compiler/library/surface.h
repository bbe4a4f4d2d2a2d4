// Surfaces, and the reading and writing of single texels by their indices.
#pragma once

#include "texture.h"

struct Place {
  u32 x, y, slice, level;
};

static bool contains(const Descriptor& image, Place place) {
  const bool has_level = place.level < u32(image.level_count);
  const i32* extent = image.levels[choose(has_level, place.level, 0u)].extent;
  return has_level & (place.x < u32(extent[0])) & (place.y < u32(extent[1])) & (place.slice < u32(extent[2]));
}

static Texel load_texel(const Descriptor& image, Place place) {
  if (!contains(image, place)) return blank(image);
  return read_texel(image, image.levels[place.level], 4, place.x, place.y, place.slice);
}

// The bits of a channel of 8 or 16 bits. An integer or a fraction that it cannot hold saturates.
static u32 narrowed(const Descriptor& image, u32 word) {
  const f32 value = bit_cast<f32>(word);
  if (image.kind == Descriptor::real) return bit_cast<u16>(f16(value));
  const bool is_signed = image.kind == Descriptor::signed_integer;
  const i32 highest = (1 << (8 * image.channel_bytes - is_signed)) - 1;
  if (image.normalized_values) {
    const f32 fraction = clamp(choose(value == value, value, 0.0f), choose(is_signed, -1.0f, 0.0f), 1.0f);
    return i32(rint(fraction * highest));
  }
  return choose<u32>(is_signed, clamp<i32>(word, -highest - 1, highest), at_most<u32>(word, highest));
}

static void store_texel(const Descriptor& image, Place place, Texel texel) {
  if (!contains(image, place)) return;
  u8* address = texel_address(image, image.levels[place.level], place.x, place.y, place.slice);
  FOR_CHANNELS (channel, image.channels) {
    if (image.channel_bytes == 4)
      reinterpret_cast<u32*>(address)[channel] = texel[channel];
    else if (image.channel_bytes == 2)
      reinterpret_cast<u16*>(address)[channel] = narrowed(image, texel[channel]);
    else
      address[channel] = narrowed(image, texel[channel]);
  }
}

// The texel that holds the byte at `offset` in its row. A texel's size is a power of two.
static Place place_of(const Descriptor& surface, i32 offset, u32 y, u32 slice, u32 level) {
  return {u32(offset >> __builtin_ctz(surface.channels * surface.channel_bytes)), y, slice, level};
}

EXPORT void __rosehip_surface_read(u32* result, const Descriptor& surface, i32 offset, u32 y, u32 slice, u32 level) {
  store(result, load_texel(surface, place_of(surface, offset, y, slice, level)));
}

EXPORT void __rosehip_surface_write(const u32* words, const Descriptor& surface, i32 offset, u32 y, u32 slice,
                                    u32 level) {
  store_texel(surface, place_of(surface, offset, y, slice, level), Texel{words[0], words[1], words[2], words[3]});
}

// Whether converting such a texel to the surface's format, or back, leaves its bits as they are.
EXPORT bool __rosehip_surface_holds(const Descriptor& surface, u32 channels, u32 channel_bytes, bool is_signed) {
  const bool same_kind = surface.kind == choose(is_signed, Descriptor::signed_integer, Descriptor::unsigned_integer);
  return (surface.channels == channels) & (surface.channel_bytes == channel_bytes) & ((channel_bytes == 4) | same_kind);
}

// Null beyond the edge, where `boundary` is hipBoundaryModeZero.
EXPORT u8* __rosehip_surface_address(const Descriptor& surface, i32 bytes, i32 offset, i32 y, i32 slice, u32 boundary) {
  enum { zero, trap, clamped };
  const Level& level = surface.levels[0];
  const i64 nearest_offset =
      clamp<i64>(offset, 0, i64(level.extent[0]) * surface.channels * surface.channel_bytes - bytes);
  const i32 nearest_y = clamp(y, 0, level.extent[1] - 1), nearest_slice = clamp(slice, 0, level.extent[2] - 1);
  const bool inside = (nearest_offset == offset) & (nearest_y == y) & (nearest_slice == slice);
  if (boundary == trap && !inside) __rosehip_assert_fail("A surface was accessed out of its bounds.\n", nullptr, 0);
  u8* address = level.address + nearest_slice * level.slice_bytes + nearest_y * level.row_bytes + nearest_offset;
  return choose<u8*>((inside | (boundary == clamped)) & (nearest_offset >= 0), address, nullptr);
}
