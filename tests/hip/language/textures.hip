// Textures are addressed, converted and filtered as their descriptions say, and surfaces keep within their bounds.
// flags: -Wno-deprecated-declarations
#include "support/images.h"

texture<float, hipTextureType2D> reference;

template <class Texel> __device__ Texel surface_at(hipSurfaceObject_t surface, int offset, int y) {
  Texel texel;
  surf2Dread(&texel, surface, offset, y);
  return texel;
}

__device__ float layer_at(hipSurfaceObject_t surface, int layer) {
  float texel;
  surf2DLayeredread(&texel, surface, 4, 1, layer);
  return texel;
}

int main() {
  // Texel (x, y, z) holds x + 4y + 16z.
  float ramp[96];
  for (int i = 0; i < 96; ++i) ramp[i] = i;
  const hipArray_t plane = array_of(ramp, {4, 4, 0}, hipArraySurfaceLoadStore);
  const auto clamped = texture_of(resource_of(plane), hipAddressModeClamp, hipFilterModePoint);
  const auto bordered = texture_of(resource_of(plane), hipAddressModeBorder, hipFilterModeLinear);
  const auto wrapped = texture_of(resource_of(plane), hipAddressModeWrap, hipFilterModePoint, true);
  const auto mirrored = texture_of(resource_of(plane), hipAddressModeMirror, hipFilterModePoint, true);
  const auto volume = texture_of(resource_of(array_of(ramp, {4, 4, 6})), hipAddressModeClamp, hipFilterModeLinear);
  const auto layers =
      texture_of(resource_of(array_of(ramp, {4, 4, 6}, hipArrayLayered)), hipAddressModeClamp, hipFilterModePoint);
  const auto cube = texture_of(resource_of(array_of(ramp, {4, 4, 6}, hipArrayCubemap)), hipAddressModeClamp,
                               hipFilterModePoint, true);
  must(hipBindTextureToArray(reference, plane));

  char2* bytes = managed<char2>(2);
  bytes[1] = char2(-128, 127);
  hipResourceDesc linear = {};
  linear.resType = hipResourceTypeLinear;
  linear.res.linear = {bytes, hipCreateChannelDesc<char2>(), 2 * sizeof(char2)};
  const auto integers = texture_of(linear, hipAddressModeClamp, hipFilterModePoint);
  const auto fractions = texture_of(linear, hipAddressModeClamp, hipFilterModePoint, false, hipReadModeNormalizedFloat);

  const auto surface = surface_of(array_of(ramp, {4, 4, 0}, hipArraySurfaceLoadStore));
  const char4 zeros[2] = {};
  const auto narrow = surface_of(array_of(zeros, {2, 1, 0}, hipArraySurfaceLoadStore));
  const auto stack = surface_of(array_of(ramp, {4, 4, 6}, hipArrayLayered | hipArraySurfaceLoadStore));

#define CASES(F)                                                     \
  F(tex2D<float>(clamped, 9, 1.9f), 7)                               \
  F(tex2D<float>(bordered, 1.75f, 2), 7.25)                          \
  F(tex2D<float>(bordered, 4, 3.5f), 7.5)                            \
  F(tex2D<float>(wrapped, -0.1f, 2.3f), 7)                           \
  F(tex2D<float>(mirrored, -0.1f, 1.3f), 8)                          \
  F(tex2D(reference, 2, 3), 14)                                      \
  F(tex3D<float>(volume, 1, 1, 1), 10.5)                             \
  F(tex2DLayered<float>(layers, 1, 0, 9), 81)                        \
  F(texCubemap<float>(cube, 0.9f, -1, 0.1f), 55)                     \
  F(tex2Dgather(reference, 2, 2) == float4(9, 10, 6, 5), 1)          \
  F(tex2Dgather<float4>(clamped, 2, 2, 1) == float4(9, 10, 6, 5), 1) \
  F(tex2Dgather<float4>(clamped, 2, 2) == float4(1, 1, 1, 1), 1)     \
  F(tex2D<float4>(clamped, 2, 0) == float4(2, 0, 0, 1), 1)           \
  F(tex1Dfetch<int4>(integers, 1) == int4(-128, 127, 0, 1), 1)       \
  F(tex1Dfetch<char2>(integers, 1).x, char(-128))                    \
  F(tex1Dfetch<char2>(integers, 2).y, 0)                             \
  F(tex1Dfetch<float2>(fractions, 1) == float2(-1, 1), 1)            \
  F(surface_at<float>(surface, 12, 1), 70)                           \
  F(surface_at<float>(surface, 3, 2), 8)                             \
  F(surface_at<float>(surface, 16, 1), 0)                            \
  F(surface_at<float>(surface, -1, 1), 0)                            \
  F(surface_at<int4>(narrow, 0, 0) == int4(127, -128, -5, 6), 1)     \
  F(surface_at<int4>(narrow, 4, 0) == int4(9, 0, 0, 0), 1)           \
  F(surface_at<int>(narrow, 0, 0), 127)                              \
  F(surface_at<char4>(narrow, 3, 0) == char4(127, -128, -5, 6), 1)   \
  F(surface_at<char4>(narrow, 8, 0) == char4(0, 0, 0, 0), 1)         \
  F(layer_at(stack, 0), 5)                                           \
  F(layer_at(stack, 1), 0)
#define ONE(...) +1
  float* results = managed<float>(0 CASES(ONE));
  for_each(2, [=] __device__(int i) { surf2Dwrite(70.0f, surface, 4 * (3 + i), 1); });
  for_each(1, [=] __device__(int) {
    surf2Dwrite(int4(300, -300, -5, 6), narrow, 0, 0);
    surf2Dwrite(char(9), narrow, 5, 0);
  });
  for_each(1, [=] __device__(int i) {
#define COMPUTE(on_device, expected) results[i++] = on_device;
    CASES(COMPUTE)
  });
#define COMPARE(on_device, expected)                                \
  EXPECT(*results == (expected), "%s is %g", #on_device, *results); \
  ++results;
  CASES(COMPARE)
  return verdict();
}
