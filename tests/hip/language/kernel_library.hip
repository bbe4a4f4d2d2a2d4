// The functions of AMD's kernel library that hip_runtime.h declares have device code.
// arch: gfx1030 gfx90a
// flags: -D_GLIBCXX_ASSERTIONS
// output: [  7|1099511627776|piece|2.5|100%]
#include <array>

#include "support/check.h"

constexpr int block = 96;

__global__ void reduce_block(int (*results)[4]) {
  if (threadIdx.x == 0) return;
  int* result = results[threadIdx.x];
  result[0] = __ockl_wgred_add_i32(threadIdx.x);
  result[1] = __ockl_wgred_and_i32(threadIdx.x == 70 ? 0x35 : 0xf3);
  result[2] = __ockl_wgred_or_i32(threadIdx.x == 70 ? 0x100 : threadIdx.x % 2);
  result[3] = __ockl_wgred_add_i32(-1);
}

void check_block_reductions() {
  auto* results = managed<int[4]>(block);
  reduce_block<<<1, block>>>(results);
  must(hipDeviceSynchronize());
  for (int thread = 1; thread < block; ++thread) {
    const int* result = results[thread];
    EXPECT(result[0] == block * (block - 1) / 2 && result[3] == 1 - block, "in thread %d", thread);
    EXPECT(result[1] == 0x31 && result[2] == 0x101, "in thread %d", thread);
  }
}

__global__ void meet_as_waves(float* arrived, float* seen) {
  __ockl_atomic_add_noret_f32(arrived, 1);
  __threadfence();
  __ockl_gws_barrier(gridDim.x * blockDim.x / warpSize - 1, 0);
  seen[blockIdx.x * blockDim.x + threadIdx.x] = atomicAdd(arrived, 0.0f);
}

void check_global_wave_sync() {
  float* arrived = managed<float>(1);
  float* seen = managed<float>(256);
  void* arguments[] = {&arrived, &seen};
  must(hipLaunchCooperativeKernel(meet_as_waves, 2, 128, arguments, 0, nullptr));
  must(hipDeviceSynchronize());
  for (int thread = 0; thread < 256; ++thread) EXPECT(seen[thread] == 256, "in thread %d", thread);
}

__global__ void print_in_pieces() {
  const char format[] = "[%*d|%lld|%s|%.1f|%u%%]\n";
  char text[] = "piece";
  unsigned long long message = __ockl_fprintf_stderr_begin();
  message = __ockl_fprintf_append_string_n(message, format, sizeof format, 0);
  message = __ockl_fprintf_append_args(message, 3, 3, 7, 1ull << 40, 0, 0, 0, 0, 0);
  message = __ockl_fprintf_append_string_n(message, text, sizeof text, 0);
  text[0] = 'n';
  __ockl_fprintf_append_args(message, 2, as<unsigned long long>(2.5), 100, 0, 0, 0, 0, 0, 1);
}

// libstdc++'s check of the index ends in `__builtin_abort`.
__global__ void pick(std::array<int, 3> from, int index, int* out) { *out = from[index]; }

void check_abort() {
  int* out = managed<int>(1);
  pick<<<1, 1>>>({4, 5, 6}, 1, out);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  EXPECT(*out == 5);
  pick<<<1, 1>>>({4, 5, 6}, 3, out);
  EXPECT(hipDeviceSynchronize() == hipErrorLaunchFailure);
}

int main() {
  check_block_reductions();
  check_global_wave_sync();
  print_in_pieces<<<1, 1>>>();
  must(hipDeviceSynchronize());
  check_abort();
  return verdict();
}
