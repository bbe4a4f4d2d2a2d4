// A product with a wild pointer fails the device, and the process goes on.
// env:
// env: ROSEHIP_LIBRARIES=portable
// flags: -std=c++20 -fcx-limited-range -lrocblas -lhipblas
#include "support/matrices.h"

int main() {
  const int n = 200;
  const float one = 1;
  float* valid = managed<float>(n * n);
  const float* wild = reinterpret_cast<float*>(0x10000);
  hipblasHandle_t handle;
  SUCCEEDS(hipblasCreate(&handle));
  SUCCEEDS(hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, &one, wild, n, wild, n, &one, valid, n));
  EXPECT(hipDeviceSynchronize() == hipErrorIllegalAddress);
  return verdict();
}
