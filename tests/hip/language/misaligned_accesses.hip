// A wide access at any address works, as on an AMD GPU. rocPRIM copies arrays of int as 128-bit integers.
// arch: gfx1030 gfx90a
#include <numeric>

#include "support/check.h"

constexpr int threads = 100;

template <class Wide> void copy_as() {
  constexpr int count = threads * sizeof(Wide) / sizeof(int);
  int* from = managed<int>(count + 1) + 1;
  int* to = managed<int>(count + 1) + 1;
  std::iota(from, from + count, 1);
  for_each(threads, [=] __device__(int index) {
    reinterpret_cast<Wide*>(to)[index] = reinterpret_cast<const Wide*>(from)[index];
  });
  EXPECT(std::equal(from, from + count, to), "%s", __PRETTY_FUNCTION__);
}

// The copy of a kernel that a GPU runs for misaligned arguments must have the same variables as the others.
__device__ int launches = 0;
__constant__ int weights[8];

__device__ __attribute__((noinline)) int weight(const int* table, int index) { return table[index]; }

template <class Number> __global__ void scale(Number* to, const Number* from, int shift) {
  const int t = threadIdx.x;
  const int4 four = *reinterpret_cast<const int4*>(weights + shift);
  to[t] = from[t] * weights[t % 8] + four.x + four.w + weight(weights, t % 4);
  if (t == 0) ++launches;
}

template <class Number> void scale_at_odd_bytes(int shift) {
  char *from = managed<char>(threads * sizeof(Number) + 1) + 1, *to = managed<char>(threads * sizeof(Number) + 3) + 3;
  for (int i = 0; i < threads; ++i) {
    const Number number = -7 * i;
    std::memcpy(from + i * sizeof(Number), &number, sizeof(Number));
  }
  scale<<<1, threads>>>(reinterpret_cast<Number*>(to), reinterpret_cast<Number*>(from), shift);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  for (int i = 0; i < threads; ++i) {
    Number number;
    std::memcpy(&number, to + i * sizeof(Number), sizeof(Number));
    EXPECT(number == -7 * i * (i % 8 + 1) + 2 * shift + 5 + i % 4 + 1, "%s at %d", __PRETTY_FUNCTION__, i);
  }
}

// The pointers are aligned, but the pitch, a loaded offset, the thread's own offset or a loaded pointer is not.
__global__ void sum_fours(int* sums, const int* rows, int pitch, const int* offsets, const int* const* pointers) {
  __shared__ int tile[threads + 4];
  const int t = threadIdx.x;
  const auto sum = [](const int* four) {
    const int4 loaded = *reinterpret_cast<const int4*>(four);
    return loaded.x + loaded.y + loaded.z + loaded.w;
  };
  if (t % 4 == 1) *reinterpret_cast<int4*>(tile + offsets[t]) = int4{t, t + 1, 0, t + 3};
  __syncthreads();
  sums[4 * t] = sum(rows + t * pitch);
  sums[4 * t + 1] = sum(rows + offsets[t]);
  sums[4 * t + 2] = sum(pointers[t]);
  sums[4 * t + 3] = t > 0 && t < threads - 4 ? sum(tile + t) : 0;
}

void sum_fours_with(int pitch, bool in_a_graph) {
  int *sums = managed<int>(4 * threads), *rows = managed<int>(pitch * threads + 4), *offsets = managed<int>(threads);
  const int** pointers = managed<const int*>(threads);
  std::iota(rows, rows + pitch * threads + 4, 0);
  for (int t = 0; t < threads; ++t) offsets[t] = t, pointers[t] = rows + t;
  hipStream_t stream;
  must(hipStreamCreate(&stream));
  if (in_a_graph) must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  sum_fours<<<1, threads, 0, stream>>>(sums, rows, pitch, offsets, pointers);
  if (in_a_graph) {
    hipGraph_t graph;
    hipGraphExec_t executable;
    must(hipStreamEndCapture(stream, &graph));
    must(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    must(hipGraphLaunch(executable, stream));
  }
  must(hipDeviceSynchronize());
  for (int t = 0; t < threads; ++t) {
    EXPECT(sums[4 * t] == 4 * t * pitch + 6 && sums[4 * t + 1] == 4 * t + 6 && sums[4 * t + 2] == 4 * t + 6, "at %d", t);
    if (t > 0 && t < threads - 4) EXPECT(sums[4 * t + 3] == 4 * t + 6 - (t | 3), "at %d", t);
  }
}

int main() {
  const int numbers[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  must(hipMemcpyToSymbol(HIP_SYMBOL(weights), numbers, sizeof numbers));
  scale_at_odd_bytes<short>(0);
  scale_at_odd_bytes<float>(1);
  scale_at_odd_bytes<long>(3);
  int counted = 0;
  must(hipMemcpyFromSymbol(&counted, HIP_SYMBOL(launches), sizeof counted));
  EXPECT(counted == 3, "%d launches", counted);
  sum_fours_with(7, true);
  sum_fours_with(8, false);
  sum_fours_with(5, false);
  copy_as<__int128>();
  copy_as<float4>();
  copy_as<double4>();
  copy_as<double4::Native_vec_>();
  return verdict();
}
