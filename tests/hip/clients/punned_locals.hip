// Kokkos shuffles a struct of floats by reading and writing it as integers, between loops that index it.
// cpu-only: C++ leaves this undefined, and only the CPU compiler makes it work
#include <hip/hip_runtime.h>

__global__ void neighbour(float* out, int index) {
  float mine[2] = {}, theirs[2] = {};
  mine[index] = threadIdx.x + 1;
  theirs[index] = -1;
  reinterpret_cast<int&>(theirs) = __shfl_xor(reinterpret_cast<int&>(mine), 1);
  out[threadIdx.x] = theirs[index];
}

int main() {
  float* out;
  if (hipMallocManaged(&out, 2 * sizeof *out) != hipSuccess) return 1;
  neighbour<<<1, 2>>>(out, 0);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  if (out[0] != 2 || out[1] != 1) return printf("%g %g\n", out[0], out[1]), 1;
  puts("ok");
}
