// y = alpha op(A) x + beta y, which is every product of level 2. src/level2/product.rs chooses among its kernels.
//
// Where an output's terms are shared out, kernels leave partial sums, and `finish` adds them in a fixed order.
#pragma once
#include "level2_band.h"

// The terms that come from the band.
enum class Terms : int { ROWS, COLUMNS, BOTH };
// The term that comes from a diagonal that the band leaves out.
enum class Diagonal : int { NONE, UNIT, STORED, REAL_PART };

// A and x have elements of type `In`, and y of type `Out`. The arithmetic is in `Sum`.
template <class In, class Sum, class Out> struct Product {
    Value<Sum> alpha;
    StoredMatrices<const In> a;
    Vectors<const In> x;
    Value<Sum> beta;
    Vectors<Out> y;
    i64 count;
    Terms terms;
    Diagonal diagonal;
    // It applies to the sums of columns.
    i64 is_conjugated;

    __device__ i64 outputs() const { return terms == Terms::COLUMNS ? a.band.columns : a.band.rows; }
    __device__ bool changes_nothing() const { return alpha.get() == Sum(0) && beta.get() == Sum(1); }

    __device__ Sum diagonal_term(i64 member, i64 i) const {
        if (diagonal == Diagonal::NONE) return Sum(0);
        const Sum element = Sum(x[member][i]);
        if (diagonal == Diagonal::UNIT) return element;
        const Sum stored = Sum(a[member].column(i)[i]);
        return diagonal == Diagonal::REAL_PART ? real_part(stored) * element : stored * element;
    }
};

template <class Sum, class Out> __device__ void combine(Sum alpha, Sum sum, Sum beta, Out& y) {
    y = Out(beta == Sum(0) ? alpha * sum : alpha * sum + beta * Sum(y));
}

// For each member of the batch, `slots` vectors of partial sums. There are none if tiles write y.
template <class Sum> struct Partials {
    Sum* first;
    i64 slots;

    __device__ Sum* slot(i64 member, i64 index, i64 length) const { return first + (member * slots + index) * length; }
};

// A block has a wave's worth of outputs, and its waves share out the slots.
template <class In, class Sum, class Out>
__device__ void finish(const Product<In, Sum, Out>& product, Partials<Sum> partials) {
    __shared__ Sum sums_of_waves[32][WAVE];
    if (product.changes_nothing()) return;
    const Sum alpha = product.alpha.get();
    const i64 outputs = product.outputs();
    for (i64 member = blockIdx.y; member < product.count; member += gridDim.y) {
        for (i64 top = i64(blockIdx.x) * WAVE; top < outputs; top += i64(gridDim.x) * WAVE) {
            const i64 i = top + threadIdx.x;
            Sum sum = Sum(0);
            if (i < outputs) {
#pragma unroll 4
                for (i64 slot = threadIdx.y; slot < partials.slots; slot += blockDim.y)
                    sum += partials.slot(member, slot, outputs)[i];
            }
            if (blockDim.y > 1) {
                sums_of_waves[threadIdx.y][threadIdx.x] = sum;
                __syncthreads();
                if (threadIdx.y == 0)
                    for (unsigned wave = 1; wave < blockDim.y; wave++) sum += sums_of_waves[wave][threadIdx.x];
                __syncthreads();
            }
            if (threadIdx.y != 0 || i >= outputs) continue;
            if (alpha != Sum(0)) sum += product.diagonal_term(member, i);
            combine(alpha, sum, product.beta.get(), product.y[member][i]);
        }
    }
}
