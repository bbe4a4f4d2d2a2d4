// The one kind of matrix that level 2's kernels know. src/level2/storage.rs says how each of BLAS's formats is one.
#pragma once
#include "arguments.h"

constexpr int WAVE = 32;

struct Range {
    i64 first, end;
};

// It holds the element (i, j) if -above <= i - j <= below. No kernel touches any other.
struct Band {
    i64 rows, columns, above, below;

    __device__ Band transposed() const { return {columns, rows, below, above}; }
    __device__ bool is_dense() const { return above >= columns - 1 && below >= rows - 1; }

    // The columns in which any of these rows has an element. The range is backwards if there is none.
    __device__ Range columns_of(Range some_rows) const {
        return {max(some_rows.first - below, i64(0)), min(some_rows.end + above, columns)};
    }
};

// Each column starts `pitch` elements after the one before, and in a packed triangle that distance grows or shrinks.
template <class T> struct StoredMatrix {
    T* origin;
    i64 pitch, growth;

    // With the halving last, LLVM cannot give each column's address a counter of its own, which costs many registers.
    __device__ i64 start(i64 j) const { return j * (2 * pitch + growth * (j + 1)) >> 1; }
    __device__ T* column(i64 j) const { return origin + start(j); }

    // The elements of one row in neighbouring columns.
    template <int WIDTH> __device__ void find(i64 row, i64 first_column, T* (&elements)[WIDTH]) const {
        elements[0] = column(first_column) + row;
        i64 distance = start(first_column + 1) - start(first_column);
#pragma unroll
        for (int k = 1; k < WIDTH; k++, distance += growth) elements[k] = elements[k - 1] + distance;
    }
};

template <class T> struct StoredMatrices {
    Arrays<T> arrays;
    i64 pitch, growth;
    Band band;

    __device__ StoredMatrix<T> operator[](i64 member) const { return {arrays[member], pitch, growth}; }
};

// The alpha of an operation, which for `her` and `hpr` is real though their matrices are not.
template <class T> struct Factor {
    Value<T> value;
    i64 is_real;

    __device__ T get() const {
        if (is_real && value.address) return T(*reinterpret_cast<const Real<T>*>(value.address));
        return value.get();
    }
};

template <class T> __device__ T conjugate_if(bool, T value) { return value; }
template <class Part> __device__ Complex<Part> conjugate_if(bool condition, Complex<Part> value) {
    return {value.re, condition ? -value.im : value.im};
}

// These are the shuffles of HIP, for complex numbers too.
template <class T> __device__ T from_lane(T value, int lane) { return __shfl(value, lane, WAVE); }
template <class Part> __device__ Complex<Part> from_lane(Complex<Part> value, int lane) {
    return {from_lane(value.re, lane), from_lane(value.im, lane)};
}

template <class T> __device__ T from_partner(T value, int bit) { return __shfl_xor(value, bit, WAVE); }
// HIP's own has a loop over the halves, for which NVIDIA's code can keep them in memory.
__device__ inline f64 from_partner(f64 value, int bit) {
    return __hiloint2double(from_partner(__double2hiint(value), bit), from_partner(__double2loint(value), bit));
}
template <class Part> __device__ Complex<Part> from_partner(Complex<Part> value, int bit) {
    return {from_partner(value.re, bit), from_partner(value.im, bit)};
}

// Blocks are one wave wide. Reading it from the first lane tells the compiler that a whole wave agrees on it.
__device__ inline int wave_in_block() { return blockDim.y == 1 ? 0 : __builtin_amdgcn_readfirstlane(threadIdx.y); }

// The grid's x covers the elements and its y the batch, and both wrap round.
template <class Body> __device__ void for_each_output(i64 n, i64 count, Body body) {
    for (i64 member = i64(blockIdx.y) * blockDim.y + threadIdx.y; member < count; member += i64(gridDim.y) * blockDim.y)
        for (i64 i = i64(blockIdx.x) * blockDim.x + threadIdx.x; i < n; i += i64(gridDim.x) * blockDim.x)
            body(member, i);
}
