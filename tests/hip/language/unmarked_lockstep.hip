// The lanes of a wave may pass values through shared memory with no barrier, `volatile` or `__syncwarp`.
// arch: gfx1030 gfx90a
// variant: -O0
#include "support/check.h"

#ifdef __GFX9__
constexpr int width = 64;
#else
constexpr int width = 32;
#endif

// Its scattered accesses would otherwise make it run a thread at a time.
__device__ void transpose_through(long* tile, long* out, const long* in, int stride) {
  const int lane = threadIdx.x % width, column = lane * stride % width;
  for (int row = 0; row < width; ++row) tile[row * width + column] = in[row * width + column];
  for (int row = 0; row < width; ++row) out[threadIdx.x * width + row] = tile[lane * width + row * stride % width];
}

__global__ void transpose(long* out, const long* in, int stride) {
  extern __shared__ long tiles[];
  transpose_through(tiles + threadIdx.x / width * width * width, out, in, stride);
}

__global__ void transpose_aligned_by_hand(long* out, const long* in, int stride) {
  extern __shared__ char bytes[];
  long* tiles = reinterpret_cast<long*>((reinterpret_cast<uintptr_t>(bytes) + 7) & ~7ul);
  transpose_through(tiles + threadIdx.x / width * width * width, out, in, stride);
}

__global__ void transpose_from_a_table(long* out, const long* in, int stride) {
  __shared__ long first[width * width], second[width * width];
  long* tiles[] = {first, second};
  transpose_through(tiles[threadIdx.x / width], out, in, stride);
}

__global__ void add_up(int* out) {
  __shared__ int sums[2 * width];
  sums[threadIdx.x] = threadIdx.x;
  __syncthreads();
  for (int distance = 1; distance < width; distance *= 2) {
    if (threadIdx.x >= distance) sums[threadIdx.x] += sums[threadIdx.x - distance];
    __syncthreads();
  }
  out[threadIdx.x] = sums[threadIdx.x];
}

__global__ void broadcast_from_the_last(int* out, int last) {
  __shared__ int chosen[4];
  if (threadIdx.x % width == last) chosen[threadIdx.x / width] = 100 + threadIdx.x;
  out[threadIdx.x] = chosen[threadIdx.x / width + last - (width - 1)];
}

// Recursion keeps it from being inlined.
__device__ void rotate(long* row, int steps, int stride) {
  if (steps == 0) return;
  rotate(row, steps - 1, stride);
  const int lane = threadIdx.x % width * stride % width;
  row[lane] = row[(lane + 1) % width];
}

__global__ void rotate_in_a_callee(long* out, const long* in, int steps, int stride) {
  extern __shared__ long tiles[];
  for (int i = 0; i < 8; ++i) tiles[i * 2 * width + threadIdx.x * stride % (2 * width)] = in[threadIdx.x * stride % width];
  __syncthreads();
  rotate(tiles + threadIdx.x / width * width, steps, stride);
  __syncthreads();
  out[threadIdx.x] = tiles[threadIdx.x];
}

// Its scattered reads would otherwise make a kernel run a thread at a time.
__host__ __device__ int follow(const long* links, long at) {
#pragma unroll
  for (int i = 0; i < 40; ++i) at = links[at];
  return at;
}

// Every lane reads and updates the same cell.
__global__ void total_of_each_wave(int* out, const long* links) {
  __shared__ int totals[2];
  if (threadIdx.x < 2) totals[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&totals[threadIdx.x / width], follow(links, threadIdx.x));
  out[threadIdx.x] = totals[threadIdx.x / width];
}

template <bool counts>
__global__ void clear_and_then_mark(int* out, const long* links) {
  __shared__ int bins[2 * width];
  int& bin = bins[threadIdx.x / width * width + follow(links, threadIdx.x)];
  bins[threadIdx.x] = 0;
  counts ? atomicAdd(&bin, 1) : bin = 1;
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}

struct Record {
  int at[100];
};

__global__ void pass_records_on(Record* out, const Record* in) {
  __shared__ Record records[2 * width];
  records[threadIdx.x] = in[threadIdx.x];
  out[threadIdx.x] = records[threadIdx.x ^ (width - 1)];
}

int main() {
  // The host's pass does not know the architecture.
  const int width = wave_size();
  long *in = managed<long>(width * width), *out = managed<long>(2 * width * width);
  for (int i = 0; i < width * width; ++i) in[i] = i + 1;
  int *sums = managed<int>(width), *chosen = managed<int>(4 * width);
  for (auto kernel : {transpose, transpose_aligned_by_hand, transpose_from_a_table}) {
    kernel<<<1, 2 * width, kernel == transpose_from_a_table ? 0 : 2 * width * width * sizeof(long)>>>(out, in, 5);
    must(hipGetLastError());
    must(hipDeviceSynchronize());
    for (int i = 0; i < 2 * width * width; ++i)
      EXPECT(out[i] == in[i / width % width * width + i * 5 % width], "at %d", i);
    // What is left in shared memory must not pass for the next result.
    for (int i = 0; i < width * width; ++i) in[i] += 10000;
  }
  add_up<<<1, width>>>(sums);
  broadcast_from_the_last<<<1, 4 * width>>>(chosen, width - 1);
  long* rotated = managed<long>(2 * width);
  rotate_in_a_callee<<<1, 2 * width, 16 * width * sizeof(long)>>>(rotated, in, 3, 5);
  Record* records = managed<Record>(4 * width);
  for (int i = 0; i < 2 * width; ++i) records[i].at[99] = i + 1;
  pass_records_on<<<1, 2 * width>>>(records + 2 * width, records);
  int *totals = managed<int>(2 * width), *counts = managed<int>(2 * width), *marks = managed<int>(2 * width);
  long* links = managed<long>(2 * width);
  for (int i = 0; i < 2 * width; ++i) links[i] = i % width | 3;
  total_of_each_wave<<<1, 2 * width>>>(totals, links);
  clear_and_then_mark<true><<<1, 2 * width>>>(counts, links);
  clear_and_then_mark<false><<<1, 2 * width>>>(marks, links);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  for (int i = 0; i < width; ++i) EXPECT(sums[i] == i * (i + 1) / 2, "at %d", i);
  for (int i = 0; i < 4 * width; ++i) EXPECT(chosen[i] == 100 + (i | (width - 1)), "at %d", i);
  for (int i = 0; i < 2 * width; ++i) {
    EXPECT(rotated[i] == in[(i + 3) % width], "at %d", i);
    EXPECT(records[2 * width + i].at[99] == (i ^ (width - 1)) + 1, "at %d", i);
    int total = 0, count = 0;
    for (int lane = 0; lane < width; ++lane) {
      const int bin = follow(links, i / width * width + lane);
      total += bin, count += bin == i % width;
    }
    EXPECT(totals[i] == total, "at %d", i);
    EXPECT(counts[i] == count, "at %d", i);
    EXPECT(marks[i] == (count > 0), "at %d", i);
  }
  return verdict();
}
