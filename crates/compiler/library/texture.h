// Textures, in software. A texel is up to four words: floats, or integers extended to 32 bits.
//
// `channels` and `shape` are constants once these are inlined, and the descriptor is nearly always the same in every
// lane, so branching on them is cheap.
#pragma once

#include "exponential.h"
#include "integer.h"

// These two mirror crates/abi/src/texture.rs.
struct Level {
  u8* address;
  u64 row_bytes, slice_bytes;
  i32 extent[3];
};
struct Descriptor {
  u32 channels, channel_bytes;
  enum { signed_integer, unsigned_integer, real } kind;
  u32 normalized_values, normalized_coordinates, linear_within_level, linear_between_levels, srgb;
  enum Addressing { wrap, clamped, mirror, bordered } address_modes[3];
  f32 level_bias, level_range[2];
  i32 level_count;
  Level levels[17];
};
static_assert(sizeof(Descriptor) == 744);

// Otherwise a shape is its number of dimensions.
constexpr u32 cube = 4;

using Texel = u32 __attribute__((ext_vector_type(4)));
using Colour = f32 __attribute__((ext_vector_type(4)));

#define FOR_CHANNELS(channel, count) \
  _Pragma("unroll") for (u32 channel = 0; channel < 4; ++channel) if (channel < count)

static u32 read_channel(const Descriptor& texture, const u8* texel, u32 channel) {
  if (texture.channel_bytes == 4) return reinterpret_cast<const u32*>(texel)[channel];
  const u32 bits = 8 * texture.channel_bytes;
  const u32 raw = bits == 8 ? texel[channel] : reinterpret_cast<const u16*>(texel)[channel];
  if (texture.kind == Descriptor::real) return bits_of(f32(bit_cast<f16>(u16(raw))));
  const bool is_signed = texture.kind == Descriptor::signed_integer;
  const i32 value = field(raw, 0, bits, is_signed);
  if (!texture.normalized_values) return value;
  return bits_of(at_least(value / f32((1 << (bits - is_signed)) - 1), -1.0f));
}

static f32 from_srgb(f32 x) { return choose(x <= 0.04045f, x / 12.92f, exp2(2.4f * log2((x + 0.055f) / 1.055f))); }

// What a read beyond the edge gives, and a read of the channels that a format lacks: zeros, but 1 for a missing fourth.
static Texel blank(const Descriptor& texture) {
  const bool gives_floats = (texture.kind == Descriptor::real) | texture.normalized_values;
  const u32 one = choose(gives_floats, bits_of(1.0f), 1u);
  return Texel{0, 0, 0, choose(texture.channels < 4, one, 0u)};
}

static u8* texel_address(const Descriptor& texture, const Level& level, u32 x, u32 y, u32 slice) {
  return level.address + slice * level.slice_bytes + y * level.row_bytes +
         u64(x) * (texture.channels * texture.channel_bytes);
}

static Texel read_texel(const Descriptor& texture, const Level& level, u32 channels, u32 x, u32 y, u32 slice) {
  const u8* address = texel_address(texture, level, x, y, slice);
  Texel texel = blank(texture);
  FOR_CHANNELS (channel, channels) {
    if (channel < texture.channels) texel[channel] = read_channel(texture, address, channel);
  }
  if (texture.srgb && texture.normalized_values) {
    FOR_CHANNELS (channel, at_most(channels, 3u))
      texel[channel] = bits_of(from_srgb(bit_cast<f32>(u32(texel[channel]))));
  }
  return texel;
}

// Negative on the border.
static i32 apply_addressing(i32 index, i32 extent, Descriptor::Addressing mode) {
  if (mode == Descriptor::clamped) return clamp(index, 0, extent - 1);
  if (mode == Descriptor::bordered) return choose(index < extent, index, -1);
  const i32 period = mode == Descriptor::wrap ? extent : 2 * extent, rest = index % period;
  const i32 phase = rest + choose(rest < 0, period, 0);
  return choose(phase < extent, phase, period - 1 - phase);
}

// A point in one level: the texel at or before it on each axis, and the weight of the next one.
struct Footprint {
  const Descriptor& texture;
  const Level& level;
  u32 shape;
  i32 first[3] = {};
  f32 weight[3] = {};

  Footprint(const Descriptor& texture, i32 level_index, u32 shape, const f32 (&point)[3], i32 slice, bool linear)
      : texture(texture), level(texture.levels[level_index]), shape(shape) {
    first[2] = clamp(slice, 0, level.extent[2] - 1);
#pragma unroll
    for (u32 axis = 0; axis < 3; ++axis) {
      if (axis >= dimensions()) continue;
      f32 position = point[axis] * choose<f32>(texture.normalized_coordinates | (shape == cube), level.extent[axis], 1);
      // Texture hardware keeps eight bits of the fraction.
      if (linear) position = round((position - 0.5f) * 256) / 256;
      position = clamp(choose(position == position, position, 0.0f), -0x1p30f, 0x1p30f);
      first[axis] = floor(position);
      weight[axis] = position - floor(position);
    }
  }

  u32 dimensions() const { return choose(shape == cube, 2u, shape); }

  // `corner` has a bit for each axis on which to take the next texel.
  Texel texel(u32 channels, u32 corner) const {
    i32 index[3] = {first[0], first[1], first[2]};
#pragma unroll
    for (u32 axis = 0; axis < 3; ++axis) {
      if (axis >= dimensions()) continue;
      const auto mode = choose(shape == cube, Descriptor::clamped, texture.address_modes[axis]);
      index[axis] = apply_addressing(first[axis] + (corner >> axis & 1), level.extent[axis], mode);
    }
    // AMD's GPUs have no way to set the border's colour.
    if ((index[0] | index[1] | index[2]) < 0) return blank(texture);
    return read_texel(texture, level, channels, index[0], index[1], index[2]);
  }

  f32 share(u32 corner) const {
    f32 product = 1;
#pragma unroll
    for (u32 axis = 0; axis < 3; ++axis) product *= choose((corner >> axis & 1) != 0, weight[axis], 1 - weight[axis]);
    return product;
  }
};

// Turns a direction into a point on the face that it meets, and returns that face: +x, -x, +y, -y, +z or -z.
static i32 project_onto_cube(f32 (&point)[3]) {
  const f32 x = point[0], y = point[1], z = point[2];
  const bool on_z = (abs(z) >= abs(x)) & (abs(z) >= abs(y)), on_y = !on_z & (abs(y) >= abs(x));
  const f32 major = choose(on_z, z, choose(on_y, y, x));
  point[0] = (choose(on_z, x / major, choose(on_y, x / abs(major), -z / major)) + 1) / 2;
  point[1] = (choose(on_y, z / major, -y / abs(major)) + 1) / 2;
  return choose(on_z, 4, choose(on_y, 2, 0)) + (major < 0);
}

static void store(u32* result, Texel texel) {
  FOR_CHANNELS (channel, 4) result[channel] = texel[channel];
}

EXPORT void __rosehip_texture_sample(u32* result, u32 channels, const Descriptor& texture, u32 shape, f32 x, f32 y,
                                     f32 z, i32 layer, f32 detail) {
  f32 point[3] = {x, y, z};
  if (shape == cube) layer = 6 * clamp(layer, 0, texture.levels[0].extent[2] / 6 - 1) + project_onto_cube(point);

  detail = clamp(detail + texture.level_bias, texture.level_range[0], texture.level_range[1]);
  detail = choose(detail > 0, at_most<f32>(detail, texture.level_count - 1), 0.0f);
  const bool linear = texture.linear_within_level,
             two_levels = texture.linear_between_levels & (texture.level_count > 1);
  const i32 base = choose(two_levels, detail, detail + 0.5f);

  Texel texel = 0;
  Colour sum = 0;
#pragma nounroll
  for (i32 step = 0; step <= two_levels; ++step) {
    const Footprint footprint(texture, at_most(base + step, texture.level_count - 1), shape, point, layer, linear);
    const f32 level_share = choose(two_levels, choose(step == 0, 1 - fract(detail), fract(detail)), 1.0f);
#pragma nounroll
    for (u32 corner = 0; corner < choose(linear, 1u << footprint.dimensions(), 1u); ++corner) {
      texel = footprint.texel(channels, corner);
      const f32 share = level_share * choose(linear, footprint.share(corner), 1.0f);
      // A neighbour with no share may be infinite or NaN.
      FOR_CHANNELS (channel, channels)
        sum[channel] += choose(share != 0, share * bit_cast<f32>(u32(texel[channel])), 0.0f);
    }
  }
  store(result, choose(linear | two_levels, bit_cast<Texel>(sum), texel));
}

// The level at which a step along either gradient spans one texel.
EXPORT f32 __rosehip_texture_detail(const Descriptor& texture, u32 shape, f32 ax, f32 ay, f32 az, f32 bx, f32 by,
                                    f32 bz) {
  const auto span = [&](f32 x, f32 y, f32 z) {
    const i32* extent = texture.levels[0].extent;
    if (shape == cube) return (x * x + y * y + z * z) * extent[0] * extent[0] / 4;
    if (texture.normalized_coordinates) x *= extent[0], y *= extent[1], z *= extent[2];
    return x * x + y * y + z * z;
  };
  return log2(at_least(span(ax, ay, az), span(bx, by, bz))) / 2;
}

// One channel of the four texels that linear filtering would blend, anticlockwise from the lower left.
EXPORT void __rosehip_texture_gather(u32* result, const Descriptor& texture, f32 x, f32 y, u32 channel) {
  const Footprint footprint(texture, 0, 2, {x, y, 0}, 0, true);
  Texel gathered = 0;
#pragma nounroll
  for (u32 corner = 0; corner < 4; ++corner) {
    const Texel texel = footprint.texel(4, corner);
    const u32 word =
        choose(channel < 2, choose<u32>(channel == 0, texel.x, texel.y), choose<u32>(channel == 2, texel.z, texel.w));
    gathered = Texel{gathered.y, gathered.z, gathered.w, word};
  }
  store(result, gathered.zwyx);
}

EXPORT void __rosehip_texture_fetch(u32* result, u32 channels, const Descriptor& texture, u32 index) {
  const Level& level = texture.levels[0];
  store(result, index < u32(level.extent[0]) ? read_texel(texture, level, channels, index, 0, 0) : blank(texture));
}
