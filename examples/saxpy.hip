// y = a * x + y over a million numbers.    rosehip run saxpy.hip
#include <hip/hip_runtime.h>

#include <vector>

#include "check.h"

__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

int main() {
  const int n = 1'000'000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> x(n), y(n, 1);
  for (int i = 0; i < n; ++i) x[i] = i;

  float *device_x, *device_y;
  CHECK(hipMalloc(&device_x, bytes));
  CHECK(hipMalloc(&device_y, bytes));
  CHECK(hipMemcpy(device_x, x.data(), bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(device_y, y.data(), bytes, hipMemcpyHostToDevice));
  saxpy<<<(n + 255) / 256, 256>>>(n, 2, device_x, device_y);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(y.data(), device_y, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(device_x));
  CHECK(hipFree(device_y));

  int right = 0;
  for (int i = 0; i < n; ++i) right += y[i] == 2 * x[i] + 1;
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  printf("saxpy on %s: %d of %d results are right\n", device.name, right, n);
  return right != n;
}
