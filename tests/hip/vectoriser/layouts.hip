// The ways in which the compiler rearranges accesses for speed change no result.
// arch: gfx1030 gfx90a
#include "support/compare.h"

#include <sys/mman.h>
#include <unistd.h>

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

template <class T> __host__ __device__ u32 hash_of(const u32* in, int first, int count) {
  u64 hash = 0;
  for (int i = 0; i < count; ++i) hash = hash * 31 + reinterpret_cast<const T*>(in)[first + i];
  return hash ^ hash >> 32;
}

// Its struct lies on the stack, which has no margins.
__host__ __device__ u32 descend(int depth, uint3* above, u32 seed) {
  uint3 own = make_uint3(seed, seed + 1, seed + 2);
  if (depth == 0) return above->x + above->y + above->z;
  if (seed & 1) own.y = above->y * 3;
  own.z += descend(depth - 1, &own, seed);
  return descend(depth - 1, &own, seed) + own.x;
}

__global__ void recurse_in_lockstep(u32* out, int depth) {
  uint3 top = make_uint3(1, 2, 3);
  out[threadIdx.x] = __shfl(descend(depth, &top, threadIdx.x), threadIdx.x);
}

void structs_in_recursion() {
  u32* out = managed<u32>(32);
  recurse_in_lockstep<<<1, 32>>>(out, 2);
  must(hipDeviceSynchronize());
  uint3 top = make_uint3(1, 2, 3);
  for (u32 lane = 0; lane < 32; ++lane) EXPECT(out[lane] == descend(2, &top, lane), "lane %u", lane);
}

__global__ void widen_bytes(const u8* bytes, int first, int count, u32* out) {
  const int i = threadIdx.x - first;
  if (i >= 0 && i < count) out[i] = bytes[i];
}

// The pages on both sides cannot be read.
void bytes_beside_a_hole() {
  const size_t page = sysconf(_SC_PAGESIZE);
  u8* own = static_cast<u8*>(mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) + page;
  mprotect(own, page, PROT_READ | PROT_WRITE);
  for (size_t i = 0; i < page; ++i) own[i] = i % 251;
  must(hipHostRegister(own, page, hipHostRegisterMapped));
  u8* mapped;
  must(hipHostGetDevicePointer(reinterpret_cast<void**>(&mapped), own, 0));
  u32* out = managed<u32>(64);
  for (size_t start : {size_t(0), size_t(100), page - 9}) {
    widen_bytes<<<1, 64>>>(mapped + start, 5, 9, out);
    must(hipDeviceSynchronize());
    for (int i = 0; i < 9; ++i) EXPECT(out[i] == own[start + i], "byte %zu", start + i);
  }
  must(hipHostUnregister(own));
}

__global__ void fill_large(uint2* pairs, u32* words, u32* strided, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  pairs[i] = make_uint2(i, ~i), words[i] = 3 * i;
  for (int j = i; j < 4 * count; j += gridDim.x * blockDim.x) strided[j] = 5 * j;
}

void results_larger_than_the_caches() {
  const int count = 4'000'001;
  auto* pairs = managed<uint2>(count);
  // One array starts within a cache line.
  u32 *words = managed<u32>(count + 1) + 1, *strided = managed<u32>(4 * count + 1024);
  fill_large<<<(count + 255) / 256, 256>>>(pairs, words, strided, count);
  must(hipDeviceSynchronize());
  const u32 threads = (count + 255) / 256 * 256;
  int wrong = 0;
  for (u32 i = 0; i < count; ++i) wrong += pairs[i].x != i || pairs[i].y != ~i || words[i] != 3 * i;
  for (u32 j = 0; j < 4 * count; ++j) wrong += j % threads < count && strided[j] != 5 * j;
  EXPECT(wrong == 0, "%d results", wrong);
}

// The array's indices start at `first`, as those of one part of a larger problem do.
template <class T> __global__ void look_up(const T* part, const u32* places, u32 first, u32* out) {
  const u32 value = *reinterpret_cast<const u32*>(&part[first + places[threadIdx.x] % 1000]);
  out[threadIdx.x] = value;
}

template <class T> void indices_far_from_zero(u32 first) {
  u32 *values = managed<u32>(1000 * sizeof(T)), *places = managed<u32>(64), *out = managed<u32>(64);
  for (int i = 0; i < 1000 * sizeof(T); ++i) values[i] = i;
  for (int i = 0; i < 64; ++i) places[i] = random_bits();
  look_up<<<1, 64>>>(reinterpret_cast<T*>(uintptr_t(values) - first * sizeof(T)), places, first, out);
  must(hipDeviceSynchronize());
  for (int i = 0; i < 64; ++i) EXPECT(out[i] == places[i] % 1000 * sizeof(T) / 4, "from %u, lane %d", first, i);
}

__global__ void count_keys(const long* keys, long bias, u32* out) {
  __shared__ u32 bins[64];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[bias + keys[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}

void shared_index_cancels_a_large_bias() {
  const long first = 1'700'000'000'000;
  long* keys = managed<long>(64);
  u32* out = managed<u32>(64);
  for (int i = 0; i < 64; ++i) keys[i] = first + i * 7 % 32;
  count_keys<<<1, 64>>>(keys, -first, out);
  must(hipDeviceSynchronize());
  for (int bin = 0; bin < 64; ++bin) EXPECT(out[bin] == (bin < 32 ? 2 : 0), "bin %d", bin);
}

template <class T> __global__ void divide(const T* dividends, T divisor, T* out) {
  out[threadIdx.x] = dividends[threadIdx.x] / divisor, out[64 + threadIdx.x] = dividends[threadIdx.x] % divisor;
}

// Multiples and their neighbours are where a reciprocal that is rounded the wrong way shows.
template <class T> void one_divisor_for_all() {
  T *dividends = managed<T>(64), *out = managed<T>(128);
  for (int round = 0; round < 300; ++round) {
    const T divisor = round < 100 ? round + 1 : T(random_bits()) >> round % (8 * sizeof(T));
    if (divisor == 0 || divisor == T(-1)) continue;
    for (int i = 0; i < 64; ++i) dividends[i] = u32(T(random_bits()) / divisor * divisor) + i % 3 - 1;
    divide<<<1, 64>>>(dividends, divisor, out);
    must(hipDeviceSynchronize());
    for (int i = 0; i < 64; ++i)
      EXPECT(out[i] == T(dividends[i] / divisor) && out[64 + i] == T(dividends[i] % divisor), "%lld by %lld",
             (long long)dividends[i], (long long)divisor);
  }
}

int main() {
  compare("each thread walks a row", dim3(32, 2), BODY {
    const int length = width % 23 + 3, first = (y * width + x) * length;
    out[y * width + x] = hash_of<u8>(in, first, length) + hash_of<u16>(in, first, length) * 3 +
                         hash_of<u32>(in, first, length) * 5 + hash_of<u64>(in, first, length) * 7;
  });
  compare("neighbours at scattered places", dim3(16, 4), BODY {
    const u32 place = in[y * width + x] % 5000;
    out[y * width + x] = hash_of<u32>(in, place, 3) + hash_of<u32>(in, 9 * x, 6) * 3 + hash_of<u64>(in, place, 3) * 5 +
                         hash_of<u8>(in, place, 7) * 7 + hash_of<u16>(in, place, 5) * 9;
  });
  compare("neighbours that inactive lanes must not read", 128, BODY {
    const u32 place = x % 3 ? in[x] % 5000 : 1u << 30;
    if (place < 5000) out[y * width + x] = hash_of<u32>(in, place, 4);
  });
  compare("arrays that run along y", dim3(8, 16), BODY {
    u32 sum = 0;
    for (int k = 0; k < width % 7; ++k) sum += in[x * width + k] * in[k * width + y];
    out[x * width + y] = sum + in[x * width + y];
  });
  structs_in_recursion();
  bytes_beside_a_hole();
  shared_index_cancels_a_large_bias();
  results_larger_than_the_caches();
  for (u32 first : {0u, (1u << 31) - 500, 3u << 30}) indices_far_from_zero<u32>(first), indices_far_from_zero<uint3>(first);
  one_divisor_for_all<int>(), one_divisor_for_all<u32>(), one_divisor_for_all<u16>(), one_divisor_for_all<u8>();
  return verdict();
}
