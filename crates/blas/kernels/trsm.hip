// Solves a small triangular system by substitution, with a thread for each unknown of each right-hand side.
#include "level3.h"

using level3::Coefficient, level3::Factor;

constexpr int UNKNOWNS = 32;
constexpr int SIDES = level3::BLOCK_THREADS / UNKNOWNS;

template <class T> __device__ void solve(int unknowns, i64 sides, i64 count, T alpha, Factor<const T> a, Factor<T> b) {
    // The triangle is kept by columns.
    __shared__ T triangle[UNKNOWNS][UNKNOWNS];
    __shared__ T solved[SIDES][UNKNOWNS];
    const int row = threadIdx.x % UNKNOWNS;
    const int slot = threadIdx.x / UNKNOWNS;
    level3::for_each_tile(UNKNOWNS, SIDES, unknowns, sides, count, [&](i64 member, i64, i64 first_side) {
        const bool is_inside = row < unknowns && first_side + slot < sides;
        T* const place = &b.place(b.matrices[member], row, first_side + slot);
        T value = T(0);
        if (alpha != T(0)) {
            for (int column = slot; column < unknowns; column += SIDES)
                if (row < unknowns) triangle[column][row] = a.template element<T>(a.matrices[member], row, column);
            if (is_inside) value = alpha * *place;
            __syncthreads();
            for (int step = 0; step < unknowns; step++) {
                const int pivot = a.stored == level3::Part::LOWER ? step : unknowns - 1 - step;
                if (row == pivot) solved[slot][pivot] = value = value / triangle[pivot][pivot];
                __syncthreads();
                if (is_inside && row != pivot && has(a.stored, row, pivot))
                    value -= triangle[pivot][row] * solved[slot][pivot];
            }
            __syncthreads();
        }
        if (is_inside) *place = value;
    });
}

#define TRSM(T)                                                                                                        \
    extern "C" __global__ void trsm_##T(i64 unknowns, i64 sides, i64 count, Coefficient alpha, Factor<const T> a,      \
                                        Factor<T> b) {                                                                 \
        solve<T>(unknowns, sides, count, alpha.get<T>(), a, b);                                                        \
    }
FOR_FOUR_TYPES(TRSM)
