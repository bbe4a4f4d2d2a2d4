// The source of format-1.o, which stands for the objects that users keep. Never build that again: a new format gets a
// new file. The command was
//   hipcc -c format-1.hip -O2 -g0 --offload-arch=gfx1030,gfx90a,sm_75 -ffile-prefix-map=$PWD=. -ffile-prefix-map=PREFIX=/rosehip
#include <hip/hip_runtime.h>

#include <cstdio>

struct Step {
  char sign;
  double size;
};

__constant__ int weights[2] = {2, 3};
__device__ int total;
__device__ int* where = &total;
__managed__ float result;

__global__ void sum(const int* in, Step step) {
  __shared__ int fixed[64];
  extern __shared__ int dynamic[];
  fixed[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
  dynamic[threadIdx.x] = weights[threadIdx.x % 2];
  __syncthreads();
  const int term = fixed[63 - threadIdx.x] * dynamic[threadIdx.x ^ 1];
  atomicAdd(where, __shfl_xor(term, 1));
  const int lanes = __popcll(__ballot(1));
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0) {
    result = step.sign * sqrtf(step.size) + exp2f(in[3]);
    printf("%s of %d\n", "waves", lanes);
  }
}

int main() {
  int numbers[128], *in, got = 0;
  for (int i = 0; i < 128; i++) numbers[i] = i;
  hipDeviceProp_t device;
  if (hipGetDeviceProperties(&device, 0) || hipMalloc(&in, sizeof numbers)) return 1;
  if (hipMemcpy(in, numbers, sizeof numbers, hipMemcpyHostToDevice)) return 1;
  sum<<<2, 64, 64 * sizeof(int)>>>(in, Step{-1, 6.25});
  if (hipError_t error = hipGetLastError()) return puts(hipGetErrorName(error)), 1;
  if (hipMemcpyFromSymbol(&got, HIP_SYMBOL(total), sizeof got) || hipFree(in)) return 1;
  printf("%s %d %d %g\n", device.gcnArchName, device.warpSize, got, result);
}
