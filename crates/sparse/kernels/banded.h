// Solves a batch of banded systems by Gaussian elimination, with a thread for each system.
//
// A thread holds only the equations that reach the current column: two for a tridiagonal system, and three for a
// pentadiagonal one. In each step one of them becomes a row of U, the others lose their first term and shift left, and
// the matrix's next row joins them:
//
//     | b0 c0 .  |  ->  to U         | b1' c1 .  |
//     | a1 b1 c1 |                   | a2  b2 c2 |  <-  the next row
//
// Pivoting sends the equation with the largest first term to U, which then has twice the diagonals. The matrix is left
// as it was, and nothing outside it is read.
#pragma once
#include "elements.h"

namespace banded {

// src/solvers/banded.rs has the same number.
constexpr int BLOCK_THREADS = 64;

struct Batch {
    // From the lowest.
    const void* diagonals[5];
    void* x;
    // It has room for U, for whole blocks of systems.
    void* workspace;
    // The stride is from row to row if the systems are interleaved, and else from system to system.
    i64 order, count, stride;
};

template <class T>
__device__ T magnitude(T value) {
    return fabs(value);
}
template <class Part>
__device__ Part magnitude(Complex<Part> value) {
    return fabs(value.re) + fabs(value.im);
}

template <class T, int REACH>
struct Equation {
    T terms[2 * REACH + 1];
    T side;
};

// REACH is the number of diagonals on either side of the main one.
template <class T, int REACH, bool PIVOTS, bool IS_INTERLEAVED>
__device__ void solve(Batch batch) {
    constexpr int TERMS = 2 * REACH + 1;
    constexpr int U_TERMS = PIVOTS ? 2 * REACH : REACH;
    const i64 system = i64(blockIdx.x) * BLOCK_THREADS + threadIdx.x;
    if (system >= batch.count) return;

    T* const x = static_cast<T*>(batch.x);
    const auto place = [&](i64 row) {
        return IS_INTERLEAVED ? row * batch.stride + system : system * batch.stride + row;
    };
    const auto u = [&](i64 row, int term) -> T& {
        return static_cast<T*>(
            batch.workspace)[((blockIdx.x * batch.order + row) * U_TERMS + term) * BLOCK_THREADS + threadIdx.x];
    };
    // Returns a row's terms from the diagonal with this number on.
    const auto load = [&](i64 row, int first_diagonal) {
        Equation<T, REACH> equation;
#pragma unroll
        for (int term = 0; term < TERMS; term++) {
            const int diagonal = first_diagonal + term;
            const bool is_inside = diagonal < TERMS && row < batch.order && row + diagonal - REACH < batch.order;
            equation.terms[term] = is_inside ? static_cast<const T*>(batch.diagonals[diagonal])[place(row)] : T(0);
        }
        equation.side = row < batch.order ? x[place(row)] : T(0);
        return equation;
    };

    Equation<T, REACH> carried[REACH];
#pragma unroll
    for (int row = 0; row < REACH; row++) carried[row] = load(row, REACH - row);
    for (i64 row = 0; row < batch.order; row++) {
        Equation<T, REACH> kept = carried[0];
#pragma unroll
        for (int slot = 0; slot < REACH; slot++)
            carried[slot] = slot + 1 < REACH ? carried[slot + 1] : load(row + REACH, 0);
#pragma unroll
        for (int slot = 0; slot < REACH; slot++) {
            if (PIVOTS && magnitude(carried[slot].terms[0]) > magnitude(kept.terms[0])) {
                const Equation<T, REACH> larger = carried[slot];
                carried[slot] = kept;
                kept = larger;
            }
        }
        const T inverse = T(1) / kept.terms[0];
#pragma unroll
        for (int term = 0; term < U_TERMS; term++) u(row, term) = kept.terms[term + 1] * inverse;
        x[place(row)] = kept.side * inverse;
#pragma unroll
        for (Equation<T, REACH>& equation : carried) {
            const T multiplier = equation.terms[0] * inverse;
#pragma unroll
            for (int term = 1; term < TERMS; term++)
                equation.terms[term - 1] = equation.terms[term] - multiplier * kept.terms[term];
            equation.terms[TERMS - 1] = T(0);
            equation.side -= multiplier * kept.side;
        }
    }

    T found[U_TERMS] = {};
    for (i64 row = batch.order - 1; row >= 0; row--) {
        T unknown = x[place(row)];
#pragma unroll
        for (int term = U_TERMS - 1; term >= 0; term--) {
            unknown -= u(row, term) * found[term];
            found[term] = term > 0 ? found[term - 1] : unknown;
        }
        x[place(row)] = unknown;
    }
}

}  // namespace banded

#define BANDED(NAME, T, REACH, PIVOTS, IS_INTERLEAVED)           \
    extern "C" __global__ void NAME##_##T(banded::Batch batch) { \
        banded::solve<T, REACH, PIVOTS, IS_INTERLEAVED>(batch);  \
    }
