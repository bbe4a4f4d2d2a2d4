// Every texture and surface function gives what it gives when this program is built with AMD's headers, from which the
// digests were recorded. Those call OCKL's image functions, and so does the last part here.
// flags: -Wno-deprecated-declarations
#include <vector>

#include "support/images.h"

constexpr int SIDE = 8, POINTS = 256, MOST_CALLS = 64;

// Where one thread samples. Every number is a small multiple of a power of two, so that each device rounds alike.
struct Probe {
  float x, y, z, level;
  int layer, index;
  float4 across, down;
};

__device__ Probe probe_of(int thread) {
  const auto pick = [&](int salt, int count) { return int((thread + 1) * 2654435761u * (2 * salt + 1) >> 20) % count; };
  const auto coordinate = [&](int salt) { return (pick(salt, 64) - 16) / 32.0f + 1 / 128.0f; };
  const auto gradient = [&](int salt) { return float4((1 << pick(salt, 4)) / 8.0f, 0, 0, 9); };
  return {coordinate(1),  coordinate(2),   coordinate(3), pick(4, 16) / 4.0f,
          pick(5, 4) - 1, pick(6, 12) - 2, gradient(7),   gradient(8)};
}

// Folds one thread's results, each into a slot of its own, so that a failure names the call.
struct Results {
  unsigned* next;

  template <class Value> __device__ void operator()(const Value& value) {
    unsigned char bytes[sizeof value];
    __builtin_memcpy(bytes, &value, sizeof value);
    unsigned digest = 0;
    for (const unsigned char byte : bytes) digest = (digest ^ byte) * 16777619;
    *next = digest;
    next += POINTS;
  }
};

template <class Calls> void expect_digest(const char* what, unsigned expected, Calls calls) {
  unsigned* results = managed<unsigned>(MOST_CALLS * POINTS);
  for_each(POINTS, [=] __device__(int thread) { calls(probe_of(thread), Results{results + thread}); });
  std::vector<unsigned> digests(MOST_CALLS);
  unsigned whole = 0;
  for (int call = 0; call < MOST_CALLS; ++call) {
    for (int thread = 0; thread < POINTS; ++thread)
      digests[call] = digests[call] * 31 + results[call * POINTS + thread];
    whole = whole * 16777619 + digests[call];
  }
  EXPECT(whole == expected, "%s: 0x%08x", what, whole);
  for (int call = 0; whole != expected && call < MOST_CALLS; ++call)
    if (digests[call] != 0) std::printf("  %s, call %d: %08x\n", what, call, digests[call]);
}

template <class Channel> std::vector<Channel> noise(size_t count) {
  std::vector<Channel> channels(count);
  for (Channel& channel : channels) channel = Channel(int(random_bits() % 1000) - 500);
  return channels;
}

template <class Channel> void fill(hipArray_t array, int channels, hipExtent extent) {
  extent.height = std::max<size_t>(extent.height, 1);
  extent.depth = std::max<size_t>(extent.depth, 1);
  std::vector<Channel> data = noise<Channel>(channels * extent.width * extent.height * extent.depth);
  hipMemcpy3DParms copy = {};
  copy.srcPtr = make_hipPitchedPtr(data.data(), extent.width * channels * sizeof(Channel), extent.width, extent.height);
  copy.dstArray = array;
  copy.extent = extent;
  copy.kind = hipMemcpyHostToDevice;
  must(hipMemcpy3D(&copy));
}

struct Shape {
  hipExtent extent;
  unsigned flags;
};
enum { LINE, LINES, PLANE, PLANES, VOLUME, CUBE, CUBES, SHAPE_COUNT };
constexpr Shape SHAPES[SHAPE_COUNT] = {
    {{SIDE, 0, 0}, 0},       {{SIDE, 0, 2}, hipArrayLayered},
    {{SIDE, SIDE, 0}, 0},    {{SIDE, SIDE, 2}, hipArrayLayered},
    {{SIDE, SIDE, SIDE}, 0}, {{SIDE, SIDE, 6}, hipArrayCubemap},
    {{SIDE, SIDE, 12}, hipArrayCubemap | hipArrayLayered}};

// A mipmap of three levels, and a surface, in each shape.
template <class Channel, unsigned Channels> struct Images {
  hipMipmappedArray_t mipmaps[SHAPE_COUNT];
  hipTextureObject_t textures[SHAPE_COUNT], buffer;
  hipSurfaceObject_t surfaces[SHAPE_COUNT];
  void* elements;

  Images(hipTextureReadMode mode, hipTextureFilterMode filter, hipTextureAddressMode addressing) {
    const hipChannelFormatDesc format = hipCreateChannelDesc<HIP_vector_type<Channel, Channels>>();
    hipTextureDesc rule = {};
    rule.addressMode[0] = rule.addressMode[1] = rule.addressMode[2] = addressing;
    rule.filterMode = filter;
    rule.readMode = mode;
    rule.normalizedCoords = 1;
    rule.maxMipmapLevelClamp = 2;
    for (int shape = 0; shape < SHAPE_COUNT; ++shape) {
      must(hipMallocMipmappedArray(&mipmaps[shape], &format, SHAPES[shape].extent, 3, SHAPES[shape].flags));
      for (int level = 0; level < 3; ++level) {
        hipArray_t array;
        hipExtent extent;
        must(hipGetMipmappedArrayLevel(&array, mipmaps[shape], level));
        must(hipArrayGetInfo(nullptr, &extent, nullptr, array));
        fill<Channel>(array, Channels, extent);
      }
      hipResourceDesc resource = {};
      resource.resType = hipResourceTypeMipmappedArray;
      resource.res.mipmap.mipmap = mipmaps[shape];
      must(hipCreateTextureObject(&textures[shape], &resource, &rule, nullptr));

      hipArray_t array;
      must(hipMalloc3DArray(&array, &format, SHAPES[shape].extent, SHAPES[shape].flags | hipArraySurfaceLoadStore));
      fill<Channel>(array, Channels, SHAPES[shape].extent);
      surfaces[shape] = surface_of(array);
    }
    const std::vector<Channel> data = noise<Channel>(SIDE * Channels);
    elements = std::memcpy(managed<Channel>(data.size()), data.data(), data.size() * sizeof(Channel));
    hipResourceDesc linear = {};
    linear.resType = hipResourceTypeLinear;
    linear.res.linear = {elements, format, data.size() * sizeof(Channel)};
    buffer = texture_of(linear, hipAddressModeClamp, hipFilterModePoint, false, mode);
  }
};

#define EACH_SAMPLER(F)                                                                      \
  F(tex1D, LINE, p.x)                                                                        \
  F(tex1DLod, LINE, p.x, p.level)                                                            \
  F(tex1DGrad, LINE, p.x, p.across.x, p.down.x)                                              \
  F(tex1DLayered, LINES, p.x, p.layer)                                                       \
  F(tex1DLayeredLod, LINES, p.x, p.layer, p.level)                                           \
  F(tex1DLayeredGrad, LINES, p.x, p.layer, p.across.x, p.down.x)                             \
  F(tex2D, PLANE, p.x, p.y)                                                                  \
  F(tex2DLod, PLANE, p.x, p.y, p.level)                                                      \
  F(tex2DGrad, PLANE, p.x, p.y, float2(p.across.x, 0), float2(0, p.down.x))                  \
  F(tex2DLayeredLod, PLANES, p.x, p.y, p.layer, p.level)                                     \
  F(tex2DLayeredGrad, PLANES, p.x, p.y, p.layer, float2(p.across.x, 0), float2(0, p.down.x)) \
  F(tex3D, VOLUME, p.x, p.y, p.z)                                                            \
  F(tex3DLod, VOLUME, p.x, p.y, p.z, p.level)                                                \
  F(tex3DGrad, VOLUME, p.x, p.y, p.z, p.across, p.down)                                      \
  F(texCubemap, CUBE, p.x, p.y, p.z)                                                         \
  F(texCubemapLod, CUBE, p.x, p.y, p.z, p.level)                                             \
  F(texCubemapGrad, CUBE, p.x, p.y, p.z, p.across, p.down)                                   \
  F(texCubemapLayered, CUBES, p.x, p.y, p.z, p.layer)                                        \
  F(texCubemapLayeredLod, CUBES, p.x, p.y, p.z, p.layer, p.level)                            \
  F(texCubemapLayeredGrad, CUBES, p.x, p.y, p.z, p.layer, p.across, p.down)

template <class Texel, class Set> void check_objects(const char* what, unsigned expected, Set set) {
  expect_digest(what, expected, [=] __device__(Probe p, Results keep) {
#define RETURNED(name, shape, ...) keep(name<Texel>(set.textures[shape], __VA_ARGS__));
    EACH_SAMPLER(RETURNED)
    RETURNED(tex2DLayered, PLANES, p.x, p.y, p.layer)
    RETURNED(tex2Dgather, PLANE, p.x, p.y, p.index)
    keep(tex1Dfetch<Texel>(set.buffer, p.index));
  });
}

template <class Set> void check_storing_forms(unsigned expected, Set set) {
  expect_digest("storing forms", expected, [=] __device__(Probe p, Results keep) {
    short texel;
#define STORED(name, shape, ...) name(&texel, set.textures[shape], __VA_ARGS__), keep(texel);
    EACH_SAMPLER(STORED)
    tex1Dfetch(&texel, set.buffer, p.index), keep(texel);
  });
}

template <int Kind> using Reference = texture<uchar2, Kind, hipReadModeNormalizedFloat>;
Reference<hipTextureType1D> reference_LINE, reference_buffer;
Reference<hipTextureType1DLayered> reference_LINES;
Reference<hipTextureType2D> reference_PLANE;
Reference<hipTextureType2DLayered> reference_PLANES;
Reference<hipTextureType3D> reference_VOLUME;
Reference<hipTextureTypeCubemap> reference_CUBE;
Reference<hipTextureTypeCubemapLayered> reference_CUBES;

void check_references(unsigned expected, Images<unsigned char, 2> set) {
  const auto bind = [&](auto& reference, int shape) {
    reference.normalized = 1;
    reference.maxMipmapLevelClamp = 2;
    must(hipBindTextureToMipmappedArray(reference, set.mipmaps[shape]));
  };
  bind(reference_LINE, LINE);
  bind(reference_LINES, LINES);
  bind(reference_PLANE, PLANE);
  bind(reference_PLANES, PLANES);
  bind(reference_VOLUME, VOLUME);
  bind(reference_CUBE, CUBE);
  bind(reference_CUBES, CUBES);
  must(hipBindTexture(nullptr, reference_buffer, set.elements, SIDE * sizeof(uchar2)));
  expect_digest("references", expected, [] __device__(Probe p, Results keep) {
#define REFERRED(name, shape, ...) keep(name(reference_##shape, __VA_ARGS__));
    EACH_SAMPLER(REFERRED)
    REFERRED(tex2DLayered, PLANES, p.x, p.y, p.layer)
    REFERRED(tex2Dgather, PLANE, p.x, p.y, p.index)
    REFERRED(tex1Dfetch, buffer, p.index)
  });
}

#define EACH_SURFACE(F)                              \
  F(surf1D, LINE, offset)                            \
  F(surf1DLayered, LINES, offset, p.layer)           \
  F(surf2D, PLANE, offset, p.index)                  \
  F(surf2DLayered, PLANES, offset, p.index, p.layer) \
  F(surf3D, VOLUME, offset, p.index, p.layer)        \
  F(surfCubemap, CUBE, offset, p.index, p.layer)

// One thread writes, so that the last write to each texel is known.
template <class Texel, class Set> void check_surfaces(const char* what, unsigned expected, Texel value, Set set) {
  for_each(1, [=] __device__(int) {
    for (int thread = 0; thread < POINTS / 8; ++thread) {
      const Probe p = probe_of(thread);
      const int offset = p.x * 32;
#define WRITTEN(name, shape, ...) name##write(value, set.surfaces[shape], __VA_ARGS__);
      EACH_SURFACE(WRITTEN)
    }
  });
  expect_digest(what, expected, [=] __device__(Probe p, Results keep) {
    const int offset = p.x * 32;
    Texel texel;
#define READ(name, shape, ...) name##read(&texel, set.surfaces[shape], __VA_ARGS__), keep(texel);
    EACH_SURFACE(READ)
    READ(surfCubemapLayered, CUBES, offset, p.index, 4, p.layer)
    READ(surf1D, LINE, offset, hipBoundaryModeClamp)
  });
}

// OCKL's functions reach the layers and levels that HIP's do not.
void check_ockl(Images<short, 2> set) {
  using Index = int4::Native_vec_;
  using Colour = float4::Native_vec_;
  int* results = managed<int>(8);
  for_each(1, [=] __device__(int) {
    const auto image = [](auto object) { return (unsigned ADDRESS_SPACE_CONSTANT*)object; };
    const auto first = [](Colour texel) { return __float_as_int(texel[0]); };
    const Colour written = {__int_as_float(40000), 0, 0, 0};
    __ockl_image_store_CMa(image(set.surfaces[CUBES]), Index{3, 2, 1, 0}, 4, written);
    results[0] = first(__ockl_image_load_2Da(image(set.surfaces[CUBES]), Index{3, 2, 10, 0}));
    const auto planes = image(set.textures[PLANES]);
    const auto sampler = planes + HIP_SAMPLER_OBJECT_OFFSET_DWORD;
    results[1] = first(__ockl_image_load_lod_2Da(planes, Index{1, 0, 1, 0}, 2));
    results[2] = first(__ockl_image_sample_lod_2Da(planes, sampler, Colour{0.75f, 0.25f, 0.6f, 0}, 2));
    results[3] = first(__ockl_image_load_lod_2Da(planes, Index{2, 0, 1, 0}, 2));
    results[4] = __ockl_image_channel_data_type_2Da(planes);
    results[5] = __ockl_image_channel_order_2Da(planes);
  });
  EXPECT(results[0] == 32767 && results[1] != 0 && results[1] == results[2] && results[3] == 0);
  EXPECT(results[4] == 9 && results[5] == 3);
}

int main() {
  const Images<float, 1> floats(hipReadModeElementType, hipFilterModeLinear, hipAddressModeBorder);
  const Images<short, 2> shorts(hipReadModeElementType, hipFilterModePoint, hipAddressModeMirror);
  const Images<unsigned char, 2> fractions(hipReadModeNormalizedFloat, hipFilterModePoint, hipAddressModeWrap);
  const Images<char, 4> bytes(hipReadModeElementType, hipFilterModePoint, hipAddressModeClamp);
  check_objects<float4>("floats", 0xc8156a11, floats);
  check_objects<char4>("bytes", 0x0a032ca4, bytes);
  check_storing_forms(0x65a2627a, shorts);
  check_references(0xf5d8e759, fractions);
  check_surfaces("float surfaces", 0x05bf0923, float2(1.5f, 7), floats);
  check_surfaces("short surfaces", 0x1d5001ef, int4(-70000, 5, 6, 7), shorts);
  check_surfaces("byte surfaces", 0xb8ec64a4, (unsigned char)200, bytes);
  check_ockl(shorts);
  return verdict();
}
