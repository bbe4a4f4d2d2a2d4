// These architectures have no texture hardware.
// arch: gfx942 gfx950
// build-error: 'tex2D<float, 0>' is unavailable: this architecture has no textures or surfaces
// build-error: 'surf1Dwrite<int, 0>' is unavailable
#include <hip/hip_runtime.h>

__global__ void copy(hipTextureObject_t image, hipSurfaceObject_t surface) {
  surf1Dwrite(int(tex2D<float>(image, 0, 0)), surface, 0);
  surf1Dwrite(1, surface, 0);
}
