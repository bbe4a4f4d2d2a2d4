// Libraries from before HIP 7, such as rocRAND, index a vector's `data` member.
// flags: -std=c++17
#include <hip/hip_runtime.h>

__host__ __device__ unsigned sum_after_doubling(uint4 v, int index) {
  const uint4 before = v;
  v.data[index] += before.data[index];
  auto [x, y, z, w] = v;
  return x + y + z + w;
}

__global__ void sums(unsigned* out) { out[threadIdx.x] = sum_after_doubling({1, 10, 100, 1000}, threadIdx.x); }

int main() {
  static_assert(sizeof(uint4) == 16);
  unsigned* out;
  if (hipMallocManaged(&out, 4 * sizeof *out) != hipSuccess) return 1;
  sums<<<1, 4>>>(out);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  if (out[0] != 1112 || out[1] != 1121 || out[2] != 1211 || out[3] != 2111) return 1;
  if (sum_after_doubling({1, 2, 3, 4}, 2) != 13) return 1;
  puts("ok");
}
