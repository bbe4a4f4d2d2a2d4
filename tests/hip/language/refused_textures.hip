// Uses of textures and surfaces that ROCm 7.2 refuses.
// flags: -ferror-limit=0
// build-error: no matching function for call to 'tex1D'
// build-error: no matching function for call to 'tex2D'
// build-error: no matching function for call to 'tex3D'
// build-error: no matching function for call to 'surf2Dread'
// build-error: no matching function for call to 'surf1Dwrite'
// build-error: ROCm 7.2 refuses this form too
#include <hip/hip_runtime.h>

texture<int, hipTextureType3D, hipReadModeNormalizedFloat> too_wide_for_fractions;

__global__ void misuse(hipTextureObject_t image, hipSurfaceObject_t surface, float* result) {
  tex1D<float3>(image, 0);
  tex2D<signed char>(image, 0, 0);
  tex3D(too_wide_for_fractions, 0, 0, 0);
  surf2Dread(result, surface, 0, 0, hipBoundaryModeClamp);
  surf1Dwrite(1.0, surface, 0);
  tex2DLayered(result, image, 0, 0, 0);
}
