// Level 3 operations that pass over their matrices once. A block's x runs down the columns.
#include "level3.h"

using level3::Coefficient, level3::Factor, level3::for_each_tile;

// How many columns of a tile each thread has.
constexpr int ROUNDS = 4;
// The side of a tile that is transposed.
constexpr int SQUARE = 32;

// Gives a thread its places in a tile.
template <class Body> __device__ void for_each_place(Body body) {
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) body(threadIdx.x, threadIdx.y + round * blockDim.y);
}

template <class Body> __device__ void for_each_element(i64 m, i64 n, i64 count, Body body) {
    for_each_tile(blockDim.x, blockDim.y * ROUNDS, m, n, count, [&](i64 member, i64 first_row, i64 first_column) {
        for_each_place([&](i64 i, i64 j) {
            if (first_row + i < m && first_column + j < n) body(member, first_row + i, first_column + j);
        });
    });
}

template <class T> struct Term {
    T scalar;
    Factor<const T> factor;

    __device__ T plain(i64 member, i64 row, i64 column) const {
        return scalar == T(0) ? T(0) : scalar * factor.matrices[member](row, column);
    }
};

template <class T> __device__ void add(i64 m, i64 n, i64 count, Term<T> a, Term<T> b, Matrices<T> c) {
    for_each_element(m, n, count, [&](i64 member, i64 row, i64 column) {
        c[member](row, column) = a.plain(member, row, column) + b.plain(member, row, column);
    });
}

// A transposed term goes through shared memory, so that it too is read along its columns.
template <class T> __device__ void add_transposing(i64 m, i64 n, i64 count, Term<T> a, Term<T> b, Matrices<T> c) {
    __shared__ T staged[2][SQUARE][SQUARE + 1];
    for_each_tile(SQUARE, SQUARE, m, n, count, [&](i64 member, i64 first_row, i64 first_column) {
        auto is_inside = [&](i64 i, i64 j) { return first_row + i < m && first_column + j < n; };
        auto is_staged = [](Term<T> term) { return term.factor.is_transposed && term.scalar != T(0); };
        auto stage = [&](int which, Term<T> term) {
            for_each_place([&](i64 j, i64 i) {
                if (!is_staged(term) || !is_inside(i, j)) return;
                const T element = term.factor.matrices[member](first_column + j, first_row + i);
                staged[which][i][j] = term.scalar * (term.factor.is_conjugated ? conjugate(element) : element);
            });
        };
        auto scaled = [&](int which, Term<T> term, i64 i, i64 j) {
            return is_staged(term) ? staged[which][i][j] : term.plain(member, first_row + i, first_column + j);
        };
        stage(0, a);
        stage(1, b);
        __syncthreads();
        for_each_place([&](i64 i, i64 j) {
            if (is_inside(i, j)) c[member](first_row + i, first_column + j) = scaled(0, a, i, j) + scaled(1, b, i, j);
        });
        __syncthreads();
    });
}

#define GEAM(NAME, FUNCTION, T)                                                                                        \
    extern "C" __global__ void NAME##_##T(i64 m, i64 n, i64 count, Coefficient alpha, Factor<const T> a,               \
                                          Coefficient beta, Factor<const T> b, Matrices<T> c) {                        \
        FUNCTION<T>(m, n, count, {alpha.get<T>(), a}, {beta.get<T>(), b}, c);                                          \
    }
#define KERNELS(T)                                                                                                     \
    GEAM(geam, add, T)                                                                                                 \
    GEAM(geam_transposing, add_transposing, T)                                                                         \
    extern "C" __global__ void dgmm_##T(i64 m, i64 n, i64 count, unsigned is_left, Matrices<const T> a,                \
                                        Vectors<const T> x, Matrices<T> c) {                                           \
        auto scale_by = [&](auto diagonal) {                                                                           \
            for_each_element(m, n, count, [&](i64 member, i64 row, i64 column) {                                       \
                c[member](row, column) = a[member](row, column) * diagonal(x[member], row, column);                    \
            });                                                                                                        \
        };                                                                                                             \
        if (is_left) scale_by([](Vector<const T> x, i64 row, i64) { return x[row]; });                                 \
        else scale_by([](Vector<const T> x, i64, i64 column) { return x[column]; });                                   \
    }                                                                                                                  \
    extern "C" __global__ void identity_##T(i64 n, i64 count, Matrices<T> c) {                                         \
        for_each_element(n, n, count, [&](i64 member, i64 row, i64 column) {                                           \
            c[member](row, column) = T(row == column ? 1 : 0);                                                         \
        });                                                                                                            \
    }
FOR_FOUR_TYPES(KERNELS)
