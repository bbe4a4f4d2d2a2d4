// Estimates pi from a million random points.    hipcc random.hip -lhiprand && ./a.out
#include <hiprand/hiprand.h>

#include <cmath>

#include "check.h"

#define CHECK_RAND(call) CHECK((call) == HIPRAND_STATUS_SUCCESS ? hipSuccess : hipErrorUnknown)

__global__ void count_in_circle(int n, const float2* points, int* inside) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int in_block = __syncthreads_count(i < n && hypotf(points[i].x, points[i].y) <= 1);
  if (threadIdx.x == 0) atomicAdd(inside, in_block);
}

int main() {
  const int n = 1'000'000;
  float2* points;
  int* inside;
  CHECK(hipMalloc(&points, n * sizeof(float2)));
  CHECK(hipMallocManaged(&inside, sizeof(int)));
  *inside = 0;

  hiprandGenerator_t generator;
  CHECK_RAND(hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_DEFAULT));
  CHECK_RAND(hiprandSetPseudoRandomGeneratorSeed(generator, 2024));
  CHECK_RAND(hiprandGenerateUniform(generator, reinterpret_cast<float*>(points), 2 * n));
  count_in_circle<<<(n + 255) / 256, 256>>>(n, points, inside);
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());
  const double pi = 4.0 * *inside / n;
  printf("pi is about %.4f\n", pi);

  CHECK_RAND(hiprandDestroyGenerator(generator));
  CHECK(hipFree(points));
  CHECK(hipFree(inside));
  return std::abs(pi - M_PI) > 0.01;
}
