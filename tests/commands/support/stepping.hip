// Kernels to step through. The tests name its lines.
#include <hip/hip_runtime.h>

struct Pair {
  int first;
  float second;
};

__device__ int offset = 1000;

__global__ void mirror(int* out, int scale);

__device__ int twice(int value) {
  int result = 2 * value;
  return result;
}

__global__ void mirror(int* out, int scale) {
  __shared__ int tile[8];
  int sum = 0;
  for (int i = 0; i < 3; ++i) sum += scale;
  Pair pair = {twice(threadIdx.x + 10 * blockIdx.x), 0.5f};
  tile[threadIdx.x] = pair.first;
  __syncthreads();
  int other = tile[7 - threadIdx.x];
  out[8 * blockIdx.x + threadIdx.x] = other + sum + offset;
}

__global__ void shuffle(int* out) {
  int mine = threadIdx.x + 40;
  int next = __shfl_down(mine, 1);
  out[threadIdx.x] = next;
}

__device__ void put(int* row, int at) {
  row[at] = 10 * at;
  row[at] += 1;
}

__global__ void pass_on(int* out) {
  __shared__ int tile[8];
  put(tile, threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = tile[7 - threadIdx.x];
}

__global__ void pass_on_in_lockstep(int* out) {
  __shared__ int tile[8];
  int* row = tile;
  row[threadIdx.x] = 100 + threadIdx.x;
  out[8 + threadIdx.x] = row[7 - threadIdx.x];
}

int main() {
  int* out;
  if (hipMallocManaged(&out, 64 * sizeof(int)) != hipSuccess) return 1;
  mirror<<<4, 8>>>(out, 7);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  printf("mirrored %d\n", out[19]);
  shuffle<<<1, 32>>>(out);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  printf("shuffled %d\n", out[3]);
  pass_on<<<1, 8>>>(out);
  pass_on_in_lockstep<<<1, 8>>>(out);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  printf("passed on %d and %d\n", out[0], out[9]);
  fflush(stdout);
}
