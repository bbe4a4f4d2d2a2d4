// What the kernels of level 1 share. src/level1/grid.rs launches them.
//
// A block is a column of waves, and each wave takes one stretch of the vectors. So a GPU's accesses coalesce, and a CPU
// runs straight through memory. The grid's y covers the batch, and wraps round.
#pragma once
#include "arguments.h"

// The type in which the arithmetic on a T is done.
template <class T> struct Widened { using Type = T; };
template <> struct Widened<f16> { using Type = f32; };
template <> struct Widened<bf16> { using Type = f32; };
template <class T> using Wide = typename Widened<T>::Type;

template <class T> __device__ Wide<T> widen(T value) { return Wide<T>(value); }

// Vectors whose increment is one.
template <class T> struct Adjacent : Vectors<T> {
    __device__ T* operator[](i64 member) const { return this->arrays[member]; }
};
template <class T> using Spaced = Vectors<T>;

// A kernel has an instance for each, whose name ends in it. One kernel with a branch would not do: the CPU's compiler
// chooses one width for a whole kernel, and the gathers would narrow it.
#define FOR_SPACINGS(KERNEL, ...) KERNEL(Adjacent, __VA_ARGS__) KERNEL(Spaced, __VA_ARGS__)

struct Extent {
    i64 n, count;
    // The elements that one wave takes.
    i64 stretch;

    template <class Body> __device__ void for_each_member(Body body) const {
        for (i64 member = blockIdx.y; member < count; member += gridDim.y) body(member);
    }

    // Calls `body` with each of this thread's indices, in rising order.
    template <class Body> __device__ void for_each_index(Body body) const {
        const i64 first = (i64(blockIdx.x) * blockDim.y + threadIdx.y) * stretch;
        const i64 end = min(first + stretch, n);
#pragma unroll 4
        for (i64 i = first + threadIdx.x; i < end; i += blockDim.x) body(i);
    }

    // `body` gets one element of each vector.
    template <class Body, class... Vector> __device__ void for_each_element(Body body, Vector... vector) const {
        for_each_index([&](i64 i) { body(vector[i]...); });
    }

    template <class Body, class... Batch> __device__ void for_each_in_batch(Body body, Batch... batch) const {
        for_each_member([&](i64 member) { for_each_element(body, batch[member]...); });
    }
};
