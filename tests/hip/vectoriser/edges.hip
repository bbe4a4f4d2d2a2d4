// What C leaves undefined does what it does on a GPU, and a kernel that cannot be compiled fails alone.
// output: edges.hip:21: the inline assembly `v_mov_b32 $0, 1` is not supported
// output: A kernel called a bad function pointer.
// flags: support/shapes.hip
// cpu-only: the assembly has no PTX
#include <climits>

#include "support/shapes.h"

#define JOIN(a, b) a##b
#define TWICE(a) JOIN(a, a)
#define TIMES_8(a) TWICE(TWICE(TWICE(a)))
// 5,120 characters.
#define LONG_NAME TIMES_8(TIMES_8(TIMES_8(long_name_)))

__global__ void LONG_NAME(int* out) { out[threadIdx.x] = 5; }

__global__ void assemble(int* out) {
  int value;
  // The directive above names the next line.
  asm("v_mov_b32 %0, 1" : "=v"(value));
  *out = value;
}

__global__ void double_buffer(int* out, int which) {
  __shared__ int front[64], back[64];
  int* buffers[] = {front, back};
  front[threadIdx.x] = threadIdx.x, back[threadIdx.x] = 100 + threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = buffers[which][63 - threadIdx.x];
}

struct Long {
  unsigned words[40];
};
template <class T> __host__ __device__ T& at(unsigned char* byte) { return *reinterpret_cast<T*>(byte); }

// AMD's GPUs forgive a misaligned access, also to private memory.
__host__ __device__ unsigned misaligned(const Long* source, int seed, int steps) {
  unsigned char summed[64] = {}, copied[200] = {};
  for (int step = 0; step < steps; ++step) at<unsigned>(summed + 3 * step) += 77 * step + seed;
  at<Long>(copied + seed % 7) = *source;
  return at<unsigned>(summed + seed % 25) + at<unsigned>(copied + 4 * steps);
}

// The shuffle keeps it from running a thread at a time.
__global__ void read_misaligned(int* out, const Long* source, int steps) {
  out[threadIdx.x] = __shfl(misaligned(source, threadIdx.x, steps), threadIdx.x);
}

__global__ void spin_on_plain_flags(int* out) {
  __shared__ int asked, answered;
  if (threadIdx.x == 0) asked = answered = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    while (asked == 0) __threadfence_block();
    answered = asked + 1;
    __threadfence_block();
  } else if (threadIdx.x == 64) {
    asked = 5;
    do asm volatile("" : : : "memory");
    while (answered == 0);
    *out = answered;
  }
}

// The blocks of a grid-stride loop take turns, each with shared memory of its own.
__global__ void align_strictly(void** out, int count) {
  __shared__ __attribute__((aligned(1024))) char tile[100];
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) out[i] = tile;
}

// Another file made the objects, and met their classes in another order.
__global__ void count_corners(Shape** shapes, int first, int* out) {
  Square square;
  Triangle triangle;
  shapes[3] = &square, shapes[4] = &triangle;
  out[threadIdx.x] = shapes[first + threadIdx.x]->corners();
}

int main() {
  int* out = managed<int>(128);
  assemble<<<1, 1>>>(out);
  EXPECT(hipGetLastError() == hipErrorNoBinaryForGpu && hipDeviceSynchronize() == hipErrorNoBinaryForGpu);
  (void)hipGetLastError();
  LONG_NAME<<<1, 2>>>(out);
  must(hipDeviceSynchronize());
  EXPECT(out[1] == 5);

  double_buffer<<<1, 64>>>(out, 1);
  must(hipDeviceSynchronize());
  EXPECT(out[0] == 163, "%d", out[0]);

  Long* source = managed<Long>(1);
  for (unsigned& word : source->words) word = random_bits();
  read_misaligned<<<1, 64>>>(out, source, 9);
  must(hipDeviceSynchronize());
  for (int i = 0; i < 64; ++i) EXPECT(unsigned(out[i]) == misaligned(source, i, 9), "thread %d", i);

  int* numbers = managed<int>(128);
  for (int i = 0; i < 128; ++i) numbers[i] = i % 3 - 1;
  // Any result will do, as long as the launch succeeds.
  for_each(128, [=] __device__(int i) {
    const int least = INT_MIN + numbers[1];
    out[i] = least / numbers[i] + least % numbers[i] + i / numbers[1] + numbers[0] / numbers[1] + int(LLONG_MIN / numbers[i]);
  });

  float* reals = managed<float>(4);
  reals[0] = 1e20f, reals[1] = -1e20f, reals[2] = NAN, reals[3] = -1.5f;
  for_each(4, [=] __device__(int i) { out[i] = int(reals[i]), out[4 + i] = unsigned(reals[i]), out[8 + i] = int(reals[i] * 2.0); });
  const int want[] = {INT_MAX, INT_MIN, 0, -1, -1, 0, 0, 0, INT_MAX, INT_MIN, 0, -3};
  for (int i = 0; i < 12; ++i) EXPECT(out[i] == want[i], "%d: %d", i, out[i]);

  spin_on_plain_flags<<<1, 128>>>(out);
  must(hipDeviceSynchronize());
  EXPECT(out[0] == 6, "%d", out[0]);

  void** tiles = managed<void*>(8192);
  align_strictly<<<64, 64>>>(tiles, 8192);
  must(hipDeviceSynchronize());
  for (int i = 0; i < 8192; ++i) EXPECT(reinterpret_cast<uintptr_t>(tiles[i]) % 1024 == 0, "at %d", i);

  Shape** shapes = managed<Shape*>(5);
  make_triangle_square_and_hexagon(shapes);
  count_corners<<<1, 2>>>(shapes, 0, out);
  must(hipDeviceSynchronize());
  EXPECT(out[0] == 3 && out[1] == 4, "%d and %d", out[0], out[1]);
  count_corners<<<1, 1>>>(shapes, 2, out);
  EXPECT(hipDeviceSynchronize() == hipErrorLaunchFailure);
  return verdict();
}
