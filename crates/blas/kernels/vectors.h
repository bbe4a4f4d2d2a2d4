// What the kernels of level 1 share.
#pragma once
#include "arguments.h"

// The type in which the arithmetic on a T is done.
template <class T> struct Widened { using Type = T; };
template <> struct Widened<f16> { using Type = f32; };
template <> struct Widened<bf16> { using Type = f32; };
template <class T> using Wide = typename Widened<T>::Type;

template <class T> __device__ Wide<T> widen(T value) { return Wide<T>(value); }

// Calls `body` with one member's vectors. Where it can it passes plain pointers, so that a CPU needs no gathers.
template <class Body, class... T> __device__ auto with_vectors(i64 member, Body body, Vectors<T>... vectors) {
    if (((vectors.increment == 1) && ...)) return body(vectors.arrays[member]...);
    return body(vectors[member]...);
}

// The grid's y covers the batch, and wraps round.
template <class Body> __device__ void for_each_member(i64 count, Body body) {
    for (i64 member = blockIdx.y; member < count; member += gridDim.y) body(member);
}

// The grid's x covers the elements, and wraps round. `body` gets one element of each vector.
template <class Body, class... T> __device__ void for_each_element(i64 n, i64 member, Body body, Vectors<T>... vectors) {
    const auto walk = [&](auto... vector) {
        for (i64 i = i64(blockIdx.x) * blockDim.x + threadIdx.x; i < n; i += i64(gridDim.x) * blockDim.x)
            body(vector[i]...);
    };
    with_vectors(member, walk, vectors...);
}

template <class Body, class... T> __device__ void for_each_in_batch(i64 n, i64 count, Body body, Vectors<T>... vectors) {
    for_each_member(count, [&](i64 member) { for_each_element(n, member, body, vectors...); });
}
