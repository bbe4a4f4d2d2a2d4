// Reduces each member of a batch to one number, always in the same order.
//
// Each wave takes one stretch of the vectors, so that a GPU's loads coalesce and a CPU reads straight through memory. Its
// lanes' totals are merged by shuffles, and the waves' through shared memory. If a member has one block, that stores the
// result. Otherwise each block stores a part, and a second launch of the same kernel, with one block, merges the parts.
// For example, 3 blocks of 2 waves cut 1,000 elements into stretches of 192, and the last wave gets the 40 that are left.
//
// A Total starts empty, and has these members:
//   start(elements...)        sees the first elements of the vectors, before any are taken
//   take(index, elements...)  takes one element of each vector, in rising order
//   merge(other)              takes another total
//   from_lane(distance)       returns the total of the lane whose number differs by these bits
//   store(job, member)        writes the result
#pragma once
#include "vectors.h"

// As src/level1/reduction.rs has them.
constexpr int LANES = 32;
constexpr int MAX_WAVES = 8;
constexpr int MAX_TOTAL_BYTES = 16;

struct Job {
    i64 n, count;
    // The elements that one wave takes.
    i64 stretch;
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

template <class Total, class... T> __device__ Total of_stretch(const Job& job, i64 member, Vectors<T>... vectors) {
    const i64 first = (i64(blockIdx.x) * blockDim.y + threadIdx.y) * job.stretch;
    const i64 end = min(first + job.stretch, job.n);
    const auto walk = [&](auto... vector) {
        Total total;
        total.start(vector[0]...);
#pragma unroll 4
        for (i64 i = first + threadIdx.x; i < end; i += LANES) total.take(i, vector[i]...);
        return total;
    };
    return with_vectors(member, walk, vectors...);
}

template <class Total> __device__ Total of_parts(const Job& job, i64 member) {
    const Total* parts = static_cast<const Total*>(job.parts) + member * job.parts_to_merge;
    Total total;
    for (int i = threadIdx.y * LANES + threadIdx.x; i < job.parts_to_merge; i += blockDim.y * LANES) total.merge(parts[i]);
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

template <class Total, class... T> __device__ void reduce(const Job& job, Vectors<T>... vectors) {
    static_assert(sizeof(Total) <= MAX_TOTAL_BYTES);
    for_each_member(job.count, [&](i64 member) {
        const Total own = job.parts_to_merge ? of_parts<Total>(job, member) : of_stretch<Total>(job, member, vectors...);
        const Total total = across_block(own);
        if (threadIdx.x != 0 || threadIdx.y != 0) return;
        if (gridDim.x == 1) total.store(job, member);
        else static_cast<Total*>(job.parts)[member * gridDim.x + blockIdx.x] = total;
    });
}
