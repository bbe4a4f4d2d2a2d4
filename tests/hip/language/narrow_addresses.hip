// Shared and private addresses have 32 bits: offsets from them wrap, and they fit in a word of memory or in an integer.
// arch: gfx1030 gfx90a
// variant: -O0
#include "support/check.h"

#include <cstdint>

constexpr int THREADS = 64;

using SharedInt = __attribute__((address_space(3))) int;
using PrivateInt = __attribute__((address_space(5))) int;

template <class Element> struct View {
  Element* start;
  int stride;
};

template <class Element> __device__ __noinline__ View<Element> advanced(View<Element> view, int by) {
  return {view.start + by, view.stride};
}

__device__ int left_of(const int* row, unsigned x) { return row[x - 1]; }

// Each body gets two arrays, in which every element is its own index.
template <class Body> __global__ void with_arrays(int* out, unsigned zero, Body body) {
  __shared__ int tile[4 * THREADS];
  int own[4 * THREADS];
  for (unsigned i = 0; i < 4 * THREADS; ++i) own[i] = i + zero;
  for (unsigned i = threadIdx.x; i < 4 * THREADS; i += THREADS) tile[i] = i;
  __syncthreads();
  out[threadIdx.x] = body(tile, own, threadIdx.x, zero);
}

// Thread x should find `first + step * x`.
template <class Body> void check(const char* name, int first, int step, Body body) {
  static int* out = managed<int>(THREADS);
  with_arrays<<<1, THREADS>>>(out, 0, body);
  must(hipDeviceSynchronize());
  for (int x = 0; x < THREADS; ++x) EXPECT(out[x] == first + step * x, "%s: %d in thread %d", name, out[x], x);
}

#define BODY [] __device__(int* tile, int* own, unsigned x, unsigned zero) __attribute__((always_inline))

int main() {
  check("a halo", 4, 2, BODY { return (tile + 2)[x - 1] + (tile + 2)[x + 1]; });
  check("a private halo", 4, 1, BODY { return (own + 5)[x - 1]; });
#ifdef __OPTIMIZE__
  // Unless the function is inlined, its pointer has 64 bits on a GPU.
  check("a halo in a function", 9, 2, BODY { return left_of(tile + 1, x) + left_of(own + 10, x); });
#endif
  check("a scaled index that wraps", 0, 2, BODY { return tile[x + 0x40000000u] + own[x + 0xc0000000u + zero]; });
  check("steps that cancel", 3, 1, BODY { return (tile + (zero + 0x20000000) + (zero ^ 0x10000003))[x + 0x10000000]; });
  check("two names for one cell", 7, 1, BODY {
    tile[x + 0x40000000u] += 7;
    return tile[x];
  });
  check("a store before a private pointer", 9, 0, BODY {
    int few[8] = {};
    (few + 1)[(zero & 7) - 1] = 9;
    return few[0];
  });
  check("a shared pointer in a struct", 5, 2, BODY {
    const View<SharedInt> view = advanced(View<SharedInt>{(SharedInt*)tile, int(zero + 2)}, 5), copy = view;
    return copy.start[x * copy.stride];
  });
  check("a private pointer in a struct", 1, 3, BODY {
    const View<PrivateInt> view = advanced(View<PrivateInt>{(PrivateInt*)own, int(zero + 3)}, 1);
    return view.start[x * view.stride];
  });
  check("shared pointers in shared memory", 63, -1, BODY {
    __shared__ SharedInt* pointers[THREADS + 1];
    pointers[x] = (SharedInt*)tile + x;
    if (x == 0) pointers[THREADS] = nullptr;
    __syncthreads();
    return *pointers[THREADS - 1 - x] + (pointers[THREADS + zero] != nullptr);
  });
  check("a constant struct", 2, 2, BODY {
    __shared__ int table[THREADS];
    table[x] = x;
    const View<SharedInt> views[2] = {{nullptr, 1}, {(SharedInt*)table, 2}};
    const View<SharedInt> view = views[zero + 1];
    return (view.start[x] + !views[zero].start) * view.stride;
  });
  check("offsets in integers", 3, 2, BODY {
    const uint32_t shared = (uintptr_t)(SharedInt*)tile + 4 * x, own_offset = (uintptr_t)(PrivateInt*)own + 4 * x;
    return ((SharedInt*)(uintptr_t)(shared + zero))[1] + ((PrivateInt*)(uintptr_t)(own_offset + zero))[2];
  });
  return verdict();
}
