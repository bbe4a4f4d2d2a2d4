// What every sparse kernel shares: the views of src/views.rs, and the loop over the items of Call::launch_each.
//
// The views give indices that count from zero, whatever the base and width of those in memory.
#pragma once
#include "elements.h"

// A scalar that the host knew, or else its address.
template <class T> struct Value {
    const T* address;
    union {
        T known;
        char room[16];
    };

    __device__ T get() const { return address ? *address : known; }
};

struct Indices {
    void* address;
    i32 is_wide, base;

    __device__ i64 operator[](i64 i) const {
        return (is_wide ? static_cast<const i64*>(address)[i] : static_cast<const i32*>(address)[i]) - base;
    }
    __device__ void set(i64 i, i64 index) const {
        if (is_wide) static_cast<i64*>(address)[i] = index + base;
        else static_cast<i32*>(address)[i] = i32(index + base);
    }
};

// An index that a matrix holds is the program's word, so test it before writing through it.
__device__ inline bool is_within(i64 index, i64 count) { return static_cast<unsigned long long>(index) < count; }

// To leave out an entry would give a wrong answer, so a bad index or offset fails the device. It is an assertion,
// because a trap has no message on NVIDIA.
__device__ inline void insist(bool holds) {
    if (!holds) __assert_fail("no index or offset is out of range or order", __FILE_NAME__, __LINE__, "sparse library");
}

struct Span {
    i64 first, end;
};

// It serves for CSC too, as the transpose, and for BSR, whose sizes then count blocks.
template <class T> struct Csr {
    i64 rows, columns, count;
    Indices offsets, indices;
    T* values;

    // The entries of a row, which lie in the arrays even if the offsets are wrong.
    __device__ Span row(i64 i) const { return {max(offsets[i], 0LL), min(offsets[i + 1], count)}; }
};

// The step is 2 where the two arrays of indices are interleaved, and otherwise 1.
template <class T> struct Coo {
    i64 rows, columns, count, step;
    Indices row_indices, column_indices;
    T* values;

    __device__ i64 row(i64 entry) const { return row_indices[entry * step]; }
    __device__ i64 column(i64 entry) const { return column_indices[entry * step]; }
};

// The shape and layout of a BSR matrix's blocks.
struct Block {
    i64 rows, columns, row_stride, column_stride;

    __device__ i64 at(i64 block, i64 row, i64 column) const {
        return block * rows * columns + row * row_stride + column * column_stride;
    }
};

template <class T> struct Dense {
    T* values;
    i64 rows, columns, row_stride, column_stride;

    __device__ T& operator()(i64 row, i64 column) const { return values[row * row_stride + column * column_stride]; }
};

constexpr int BLOCK_THREADS = 256;

template <class Body> __device__ void for_each(i64 count, Body body) {
    const i64 threads = i64(gridDim.x) * BLOCK_THREADS;
    for (i64 i = i64(blockIdx.x) * BLOCK_THREADS + threadIdx.x; i < count; i += threads) body(i);
}

#define KERNEL extern "C" __global__ __launch_bounds__(BLOCK_THREADS) void
