// Reduces each member of a batch to one number, always in the same order.
//
// Each thread totals its own elements. The lanes' totals are merged by shuffles, and the waves' through shared memory.
// If a member has one block, that stores the result. Otherwise each block stores a part, and a second launch of the
// same kernel, with one block, merges the parts.
// For example, a GPU sums 10,000 elements with 3 blocks of 8 waves: each wave takes 448, until none are left.
//
// A Total starts empty, and has these members:
//   start(elements...)        sees the first elements of the vectors, before any are taken
//   take(index, elements...)  takes one element of each vector, in rising order
//   merge(other)              takes another total
//   from_lane(distance)       returns the total of the lane whose number differs by these bits
//   store(job, member)        writes the result
#pragma once
#include "vectors.h"

// As src/level1 has them.
constexpr int LANES = 32;
constexpr int MAX_WAVES = 8;
constexpr int MAX_TOTAL_BYTES = 16;

struct Job {
    // Each member's parts lie together. The second launch is the one that knows how many there are.
    void* parts;
    i64 parts_to_merge;
    void* results;
    i64 result_bytes;
};

template <class T> __device__ T shuffle(T value, int distance) { return __shfl_xor(value, distance, LANES); }
template <class Part> __device__ Complex<Part> shuffle(Complex<Part> value, int distance) {
    return {shuffle(value.re, distance), shuffle(value.im, distance)};
}

// The base of a Total that is a sum.
template <class Total, class T> struct Sum {
    T sum = T(0);

    template <class... Elements> __device__ void start(Elements...) {}
    __device__ void merge(Total other) { sum += other.sum; }
    __device__ Total from_lane(int distance) const { return {{shuffle(sum, distance)}}; }
};

// What BLAS takes as the size of a complex number in asum and iamax.
template <class T> __device__ T magnitude(T value) { return fabs(value); }
template <class Part> __device__ Part magnitude(Complex<Part> value) { return fabs(value.re) + fabs(value.im); }

template <class Total, class... Vector> __device__ Total of_elements(const Extent& extent, Vector... vector) {
    Total total;
    total.start(vector[0]...);
    extent.for_each_index([&](i64 i) { total.take(i, vector[i]...); });
    return total;
}

template <class Total> __device__ Total of_parts(const Job& job, i64 member) {
    const Total* parts = static_cast<const Total*>(job.parts) + member * job.parts_to_merge;
    Total total;
    for (int i = threadIdx.y * LANES + threadIdx.x; i < job.parts_to_merge; i += blockDim.y * LANES)
        total.merge(parts[i]);
    return total;
}

// Only the block's first thread gets the whole.
template <class Total> __device__ Total across_block(Total total) {
    for (int distance = LANES / 2; distance > 0; distance /= 2) total.merge(total.from_lane(distance));
    if (blockDim.y == 1) return total;

    alignas(Total) __shared__ char room[MAX_WAVES * sizeof(Total)];
    Total* of_waves = reinterpret_cast<Total*>(room);
    if (threadIdx.x == 0) of_waves[threadIdx.y] = total;
    __syncthreads();
    if (threadIdx.x == 0 && threadIdx.y == 0)
        for (int wave = 1; wave < blockDim.y; ++wave) total.merge(of_waves[wave]);
    // The next member uses the same room.
    __syncthreads();
    return total;
}

template <class Total, class... Batch> __device__ void reduce(const Extent& extent, const Job& job, Batch... batch) {
    static_assert(sizeof(Total) <= MAX_TOTAL_BYTES);
    extent.for_each_member([&](i64 member) {
        const Total own =
            job.parts_to_merge ? of_parts<Total>(job, member) : of_elements<Total>(extent, batch[member]...);
        const Total total = across_block(own);
        if (threadIdx.x != 0 || threadIdx.y != 0) return;
        if (gridDim.x == 1) total.store(job, member);
        else static_cast<Total*>(job.parts)[member * gridDim.x + blockIdx.x] = total;
    });
}

// A kernel that reduces one vector.
#define REDUCTION(V, NAME, T, TOTAL)                                                                                   \
    extern "C" __global__ void NAME##_##T##_##V(Extent extent, V<const T> x, Job job) {                                \
        reduce<TOTAL<T>>(extent, job, x);                                                                              \
    }
