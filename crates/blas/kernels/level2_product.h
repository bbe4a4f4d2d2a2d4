// y = alpha op(A) x + beta y, which is every product of level 2.
//
// A tile gives a sum for each of its rows (for A x), for each of its columns (for the transpose), or both (for the
// triangle that stands for a symmetric matrix, which is so read only once). If one tile has all of an output's terms,
// it writes y itself. Otherwise tiles leave partial sums, and `finish` adds them in a fixed order.
#pragma once
#include "level2_tiles.h"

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

// Leaves the wave's total of `sums[k]` in the lanes whose number is k modulo `WIDTH`.
//
// It is a reduce-scatter by recursive halving: with four sums, lanes 0 and 1 keep the first two and give the other two
// to lanes 2 and 3, which do the reverse; then each lane keeps one and gives one. That is 3 shuffles instead of 8.
template <class Sum, int WIDTH> __device__ Sum total_across_wave(const Sum (&sums)[WIDTH], int done = WIDTH) {
    if constexpr (WIDTH == 1) {
        Sum total = sums[0];
#pragma unroll
        for (int bit = done; bit < WAVE; bit *= 2) total += from_partner(total, bit);
        return total;
    } else {
        constexpr int HALF = WIDTH / 2;
        const bool keeps_upper = threadIdx.x & HALF;
        Sum halved[HALF];
#pragma unroll
        for (int k = 0; k < HALF; k++) {
            const Sum lower = sums[k];
            const Sum upper = sums[k + HALF];
            halved[k] = (keeps_upper ? upper : lower) + from_partner(keeps_upper ? lower : upper, HALF);
        }
        return total_across_wave(halved, done);
    }
}

// A block's room for the sums of its tiles' rows. src/level2/tiling.rs has the same number.
constexpr int ROW_SUMS_BYTES = 16384;

// Adds a group's terms to `row_sums`, and returns its columns' sums as `total_across_wave` does.
template <Terms TERMS, class In, class Sum, class Out, int WIDTH>
__device__ Sum multiply_group(const Product<In, Sum, Out>& product, const Tile& tile, StoredMatrix<const In> a,
                              Vector<const In> x, Group<WIDTH> group, Sum* row_sums) {
    const In* columns[WIDTH];
    Sum factors[WIDTH];
    Sum column_sums[WIDTH];
#pragma unroll
    for (int k = 0; k < WIDTH; k++) {
        columns[k] = a.column(group.first + k);
        if constexpr (TERMS != Terms::COLUMNS) factors[k] = Sum(x[group.first + k]);
        column_sums[k] = Sum(0);
    }
    group.for_each_row(product.a.band, tile.rows, [&](i64 i, auto held) {
        // The loads come first, so that a GPU waits for them all at once.
        Sum elements[WIDTH];
#pragma unroll
        for (int k = 0; k < WIDTH; k++) elements[k] = held.include(k) ? Sum(columns[k][i]) : Sum(0);
        if constexpr (TERMS != Terms::COLUMNS) {
            Sum sum = row_sums[i - tile.rows.first];
#pragma unroll
            for (int k = 0; k < WIDTH; k++) sum = held.include(k) ? sum + elements[k] * factors[k] : sum;
            row_sums[i - tile.rows.first] = sum;
        }
        if constexpr (TERMS != Terms::ROWS) {
            // Conjugating x and then the sums is the same as conjugating every element of A.
            const Sum factor = conjugate_if(product.is_conjugated, Sum(x.first[i]));
#pragma unroll
            for (int k = 0; k < WIDTH; k++)
                column_sums[k] = held.include(k) ? column_sums[k] + elements[k] * factor : column_sums[k];
        }
    });
    if constexpr (TERMS == Terms::ROWS) return Sum(0);
    else return conjugate_if(product.is_conjugated, total_across_wave(column_sums));
}

// Lanes read x unless the terms are those of rows, and may write y. The host makes such vectors contiguous.
template <Terms TERMS, class In, class Sum, class Out>
__device__ void multiply_tiles(const Product<In, Sum, Out>& product, Tiling tiling, Partials<Sum> partials) {
    // A group's sums should fit in half of a CPU's vector registers.
    constexpr int WIDTH = sizeof(Sum) == 4 ? 8 : sizeof(Sum) == 8 ? 4 : 2;
    if (product.changes_nothing()) return;
    const Sum alpha = product.alpha.get();
    const Sum beta = product.beta.get();
    const int lane = threadIdx.x;
    const auto deliver = [&](const Tile& tile, i64 slot, i64 output, Sum sum) {
        if (TERMS == Terms::BOTH || partials.first) partials.slot(tile.member, slot, product.outputs())[output] = sum;
        else combine(alpha, sum, beta, product.y.arrays[tile.member][output]);
    };
    const auto multiply = [&](const Tile& tile, Sum* row_sums, i64 slot_of_columns) {
        const auto a = product.a[tile.member];
        const auto x = product.x[tile.member];
        for_each_group<WIDTH>(tile.columns, [&](auto group) {
            const Sum sum = multiply_group<TERMS>(product, tile, a, x, group, row_sums);
            if (TERMS != Terms::ROWS && lane < group.WIDTH) deliver(tile, slot_of_columns, group.first + lane, sum);
        });
    };
    if constexpr (TERMS == Terms::COLUMNS) {
        tiling.for_each_in_strips_of_columns(product.a.band, product.count, [&](const Tile& tile) {
            if (alpha != Sum(0)) return multiply(tile, nullptr, tile.part);
            for (i64 j = tile.columns.first + lane; j < tile.columns.end; j += WAVE) deliver(tile, tile.part, j, Sum(0));
        });
    } else {
        __shared__ Sum sums_of_block[ROW_SUMS_BYTES / sizeof(Sum)];
        Sum* const row_sums = sums_of_block + wave_in_block() * tiling.strip_length;
        tiling.for_each_in_strips_of_rows(product.a.band, product.count, [&](const Tile& tile) {
            const int height = tile.rows.end - tile.rows.first;
            // The strips take turns at the later slots, of which there are as many as one column can cross.
            const i64 slot = TERMS == Terms::BOTH ? tiling.parts + tile.strip % (partials.slots - tiling.parts) : 0;
            for (int top = 0; top < height; top += WAVE) row_sums[top + lane] = Sum(0);
            if (alpha != Sum(0)) multiply(tile, row_sums, slot);
            for (int top = 0; top < height; top += WAVE)
                if (top + lane < height) deliver(tile, tile.part, tile.rows.first + top + lane, row_sums[top + lane]);
        });
    }
}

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

// One thread for each output, for small matrices and narrow bands.
template <class In, class Sum, class Out> __device__ void multiply_short(const Product<In, Sum, Out>& product) {
    if (product.changes_nothing()) return;
    const Sum alpha = product.alpha.get();
    const Sum beta = product.beta.get();
    const auto sum_of_terms = [&](i64 member, i64 i) {
        const auto a = product.a[member];
        const auto x = product.x[member];
        Sum sum = product.diagonal_term(member, i);
        if (product.terms != Terms::COLUMNS) {
            const Range columns = product.a.band.columns_of({i, i + 1});
            for (i64 j = columns.first; j < columns.end; j++) sum += Sum(a.column(j)[i]) * Sum(x[j]);
        }
        if (product.terms != Terms::ROWS) {
            const Range rows = product.a.band.transposed().columns_of({i, i + 1});
            const In* const column = a.column(i);
            for (i64 k = rows.first; k < rows.end; k++)
                sum += conjugate_if(product.is_conjugated, Sum(column[k])) * Sum(x[k]);
        }
        return sum;
    };
    for_each_output(product.outputs(), product.count, [&](i64 member, i64 i) {
        combine(alpha, alpha == Sum(0) ? Sum(0) : sum_of_terms(member, i), beta, product.y[member][i]);
    });
}

#define TILES_KERNEL(NAME, TERMS, In, Sum, Out)                                                                        \
    extern "C" __global__ __launch_bounds__(256) void NAME##_##In##_##Out(Product<In, Sum, Out> product,               \
                                                                          Tiling tiling, Partials<Sum> partials) {     \
        multiply_tiles<Terms::TERMS>(product, tiling, partials);                                                       \
    }

#define PRODUCT_KERNELS(In, Sum, Out)                                                                                  \
    TILES_KERNEL(rows, ROWS, In, Sum, Out)                                                                             \
    TILES_KERNEL(columns, COLUMNS, In, Sum, Out)                                                                       \
    extern "C" __global__ void finish_##In##_##Out(Product<In, Sum, Out> product, Partials<Sum> partials) {            \
        finish(product, partials);                                                                                     \
    }                                                                                                                  \
    extern "C" __global__ void short_##In##_##Out(Product<In, Sum, Out> product) { multiply_short(product); }
