#include <hip/hip_runtime.h>

// Long enough that work which failed to wait for a kernel would overtake it.
__device__ void dawdle() {
  for (long start = clock64(); clock64() - start < 100'000'000;) {}
}

extern "C" __global__ void f(int* out, int value) { out[blockIdx.x * blockDim.x + threadIdx.x] = value; }
__global__ void slow_store(int* out, int value) { dawdle(), *out = value; }
__global__ void slow_copy(int* out, const int* in) { dawdle(), *out = *(const volatile int*)in; }

__device__ int flag;
__global__ void slow_raise(const int*) { dawdle(), atomicExch(&flag, 1); }
__global__ void read_flag(int* out) { *out = atomicAdd(&flag, 0); }
__global__ void await_flag(int* out, const int*) {
  for (long start = clock64(); !(*out = atomicAdd(&flag, 0)) && clock64() - start < 100'000'000'000;) {}
}

struct Pair {
  short low, high;
};
__global__ __launch_bounds__(64) void mixed(char a, double b, Pair c, double* out) {
  extern __shared__ double shared[];
  shared[threadIdx.y] = a + b + c.low * c.high + threadIdx.y;
  __syncthreads();
  out[blockIdx.z * blockDim.y + threadIdx.y] = shared[blockDim.y - 1 - threadIdx.y];
}

__global__ void twin(int*) {}
__global__ void twin(float*) {}
__global__ void trap() { __builtin_trap(); }
