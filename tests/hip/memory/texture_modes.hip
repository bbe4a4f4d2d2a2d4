// Every address mode and filter, over volumes of small integers and over mipmaps, against the rule written out here.
#include <algorithm>

#include "../streams/support/gate.h"

constexpr int SIDES[3] = {4, 2, 8}, POINTS = 512;

// A level's texels depend on the level, so that a wrong level shows.
static unsigned char texel_at(int x, int y, int z, int level) { return 3 + x + 5 * y + 11 * z + 40 * level; }
static int side(int axis, int level) { return std::max(SIDES[axis] >> level, 1); }

// Negative on the border.
static int addressed(int index, int length, hipTextureAddressMode mode) {
  if (mode == hipAddressModeClamp) return std::clamp(index, 0, length - 1);
  if (mode == hipAddressModeBorder) return index < length ? index : -1;
  const int phase = (index % (2 * length) + 2 * length) % (2 * length);
  return phase < length ? phase : mode == hipAddressModeWrap ? phase - length : 2 * length - 1 - phase;
}

static double expected(const hipTextureDesc& rule, const float* point, int level) {
  const bool is_linear = rule.filterMode == hipFilterModeLinear;
  double sum = 0;
  for (int corner = 0; corner < (is_linear ? 8 : 1); ++corner) {
    double weight = 1;
    int index[3];
    for (int axis = 0; axis < 3; ++axis) {
      const double position = point[axis] * side(axis, level) - (is_linear ? 0.5 : 0), past = position - floor(position);
      const int step = corner >> axis & 1;
      index[axis] = addressed(int(floor(position)) + step, side(axis, level), rule.addressMode[axis]);
      if (is_linear) weight *= step ? past : 1 - past;
    }
    if (*std::min_element(index, index + 3) >= 0) sum += weight * texel_at(index[0], index[1], index[2], level) / 255;
  }
  return sum;
}

static hipMipmappedArray_t filled_mipmap() {
  const hipChannelFormatDesc format = hipCreateChannelDesc<unsigned char>();
  hipMipmappedArray_t mipmap;
  must(hipMallocMipmappedArray(&mipmap, &format, make_hipExtent(SIDES[0], SIDES[1], SIDES[2]), 4));
  for (int level = 0; level < 4; ++level) {
    const int width = side(0, level), height = side(1, level), depth = side(2, level);
    std::vector<unsigned char> texels;
    for (int i = 0; i < width * height * depth; ++i)
      texels.push_back(texel_at(i % width, i / width % height, i / width / height, level));
    hipMemcpy3DParms copy = {};
    must(hipGetMipmappedArrayLevel(&copy.dstArray, mipmap, level));
    copy.srcPtr = make_hipPitchedPtr(texels.data(), width, width, height);
    copy.extent = make_hipExtent(width, height, depth);
    copy.kind = hipMemcpyHostToDevice;
    must(hipMemcpy3D(&copy));
  }
  return mipmap;
}

int main() {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = filled_mipmap();
  // Three coordinates from -2 to 2, which the eight bits of a weight hold exactly, and a level from 0.125 to 2.875.
  float *points = managed<float>(4 * POINTS), *results = managed<float>(POINTS);
  for (int i = 0; i < 4 * POINTS; ++i)
    points[i] = i % 4 == 3 ? random_bits() % 12 / 4.0f + 0.125f : random_bits() % 257 / 64.0f - 2;

  for (int choice = 0; choice < 256; ++choice) {
    hipTextureDesc rule = {};
    for (int axis = 0; axis < 3; ++axis) rule.addressMode[axis] = hipTextureAddressMode(choice >> 2 * axis & 3);
    rule.filterMode = hipTextureFilterMode(choice >> 6 & 1);
    rule.mipmapFilterMode = hipTextureFilterMode(choice >> 7);
    rule.readMode = hipReadModeNormalizedFloat;
    rule.normalizedCoords = 1;
    rule.maxMipmapLevelClamp = 3;
    hipTextureObject_t image;
    must(hipCreateTextureObject(&image, &resource, &rule, nullptr));
    for_each(POINTS, [=] __device__(int i) {
      const float* point = points + 4 * i;
      results[i] = tex3DLod<float>(image, point[0], point[1], point[2], point[3]);
    });
    for (int i = 0; i < POINTS; ++i) {
      const float* point = points + 4 * i;
      const int level = point[3];
      const double past = rule.mipmapFilterMode == hipFilterModeLinear ? point[3] - level : round(point[3] - level);
      const double wanted = (1 - past) * expected(rule, point, level) + past * expected(rule, point, level + 1);
      EXPECT(std::abs(results[i] - wanted) < 1e-6, "choice %d: %g for %g", choice, results[i], wanted);
    }
    OK(hipDestroyTextureObject(image));
  }
  OK(hipFreeMipmappedArray(resource.res.mipmap.mipmap));
  return verdict();
}
