// Level 3 operations that pass over their matrices once.
#include "level3.h"

using level3::Coefficient, level3::Factor, level3::for_each_tile;

constexpr int TILE = 32;
constexpr int COLUMNS_AT_ONCE = level3::BLOCK_THREADS / TILE;

// Gives a thread its places in a tile, with neighbouring threads in neighbouring rows.
template <class Body> __device__ void for_each_place(Body body) {
#pragma unroll
    for (int round = 0; round < TILE / COLUMNS_AT_ONCE; round++)
        body(int(threadIdx.x % TILE), int(threadIdx.x / TILE) + round * COLUMNS_AT_ONCE);
}

template <class Body> __device__ void for_each_element(i64 m, i64 n, i64 count, Body body) {
    for_each_tile<TILE, TILE>(m, n, count, [&](i64 member, i64 first_row, i64 first_column) {
        for_each_place([&](int i, int j) {
            if (first_row + i < m && first_column + j < n) body(member, first_row + i, first_column + j);
        });
    });
}

// A transposed term goes through shared memory, so that it too is read along its columns.
template <class T>
__device__ void add(i64 m, i64 n, i64 count, T alpha, Factor<const T> a, T beta, Factor<const T> b, Matrices<T> c) {
    __shared__ T staged[2][TILE][TILE + 1];
    for_each_tile<TILE, TILE>(m, n, count, [&](i64 member, i64 first_row, i64 first_column) {
        auto is_inside = [&](int i, int j) { return first_row + i < m && first_column + j < n; };
        auto read = [&](const Factor<const T>& term, int i, int j) {
            return term.template general_element<T>(term.matrices[member], first_row + i, first_column + j);
        };
        auto stage = [&](int which, T scalar, const Factor<const T>& term) {
            if (scalar == T(0) || !term.is_transposed) return;
            __syncthreads();
            for_each_place([&](int j, int i) {
                if (is_inside(i, j)) staged[which][i][j] = read(term, i, j);
            });
            __syncthreads();
        };
        auto scaled = [&](int which, T scalar, const Factor<const T>& term, int i, int j) {
            if (scalar == T(0)) return T(0);
            return scalar * (term.is_transposed ? staged[which][i][j] : read(term, i, j));
        };
        stage(0, alpha, a);
        stage(1, beta, b);
        for_each_place([&](int i, int j) {
            if (is_inside(i, j))
                c[member](first_row + i, first_column + j) = scaled(0, alpha, a, i, j) + scaled(1, beta, b, i, j);
        });
    });
}

#define KERNELS(T)                                                                                                     \
    extern "C" __global__ void geam_##T(i64 m, i64 n, i64 count, Coefficient alpha, Factor<const T> a,                 \
                                        Coefficient beta, Factor<const T> b, Matrices<T> c) {                          \
        add(m, n, count, alpha.get<T>(), a, beta.get<T>(), b, c);                                                      \
    }                                                                                                                  \
    extern "C" __global__ void dgmm_##T(i64 m, i64 n, i64 count, unsigned is_left, Matrices<const T> a,                \
                                        Vectors<const T> x, Matrices<T> c) {                                           \
        for_each_element(m, n, count, [&](i64 member, i64 row, i64 column) {                                           \
            c[member](row, column) = a[member](row, column) * x[member][is_left ? row : column];                       \
        });                                                                                                            \
    }                                                                                                                  \
    extern "C" __global__ void identity_##T(i64 n, i64 count, Matrices<T> c) {                                         \
        for_each_element(n, n, count, [&](i64 member, i64 row, i64 column) {                                           \
            c[member](row, column) = T(row == column ? 1 : 0);                                                         \
        });                                                                                                            \
    }
FOR_FOUR_TYPES(KERNELS)
