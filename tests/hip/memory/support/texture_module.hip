#include <hip/hip_runtime.h>

texture<float, hipTextureType2D> image;

extern "C" __global__ void sample(float* out) { *out = tex2D(image, 1.24f, 1.2f); }
