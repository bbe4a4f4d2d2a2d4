#include <hip/hip_runtime.h>

__managed__ int samples[3] = {0, 40};
texture<float, hipTextureType2D> image;

extern "C" __global__ void sample(float* out) {
  *out = tex2D(image, 1.24f, 1.2f);
  samples[2] = samples[1] + 1;
}
