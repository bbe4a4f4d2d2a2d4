// The product of a matrix whose columns are long enough for a wave.
//
// A tile gives a sum for each of its rows (for A x), for each of its columns (for the transpose), or both (for the
// triangle that stands for a symmetric matrix, which is so read only once). If one tile has all of an output's terms,
// it writes y itself.
#pragma once
#include "level2_product.h"
#include "level2_tiles.h"

// Leaves the wave's total of `sums[k]` in the lanes whose number is k modulo `WIDTH`.
//
// It is a reduce-scatter by recursive halving: with four sums, lanes 0 and 1 keep the first two and give the other two
// to lanes 2 and 3, which do the reverse; then each lane keeps one and gives one. With the three steps that
// are left, that is 6 shuffles instead of 20.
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

// A lane has multiplied its own part of some elements by whole factors. This gives it its part of the true products.
template <class T> __device__ T own_part(T products) { return products; }
template <class Part> __device__ Part own_part(Complex<Part> products) { return products.re + turned(products.im); }

// Given its part of x, a lane multiplies its part of A by this: x for a real part, and i x or -i x for the other.
template <class Sum> __device__ Sum factor_of_part(Real<Sum> own, bool is_conjugated) {
    if constexpr (PARTS<Sum> == 1) {
        return own;
    } else {
        const Real<Sum> other = from_partner(own, 1);
        const bool is_imaginary = has_imaginary_part();
        return {is_imaginary && !is_conjugated ? -own : own, is_imaginary && is_conjugated ? -other : other};
    }
}

// Adds a group's terms to the parts of `row_sums`, and returns its columns' sums as `total_across_wave` does.
template <Terms TERMS, class In, class Sum, class Out, int WIDTH>
__device__ Sum multiply_group(const Product<In, Sum, Out>& product, const Tile& tile, StoredMatrix<const In> a,
                              Vector<const In> x, Group<WIDTH> group, Sum* row_sums) {
    using Part = Real<Sum>;
    const In* columns[WIDTH];
    Sum factors[WIDTH];
    Sum column_sums[WIDTH];
    a.find(tile.rows.first, group.first, columns);
#pragma unroll
    for (int k = 0; k < WIDTH; k++) {
        if constexpr (TERMS != Terms::COLUMNS) factors[k] = Sum(x[group.first + k]);
        column_sums[k] = Sum(0);
    }
    group.template for_each_row<In>(product.a.band, tile.rows, [&](int place, auto held) {
        // The loads come first, so that a GPU waits for them all at once.
        Part parts[WIDTH];
#pragma unroll
        for (int k = 0; k < WIDTH; k++) parts[k] = held.include(k) ? Part(parts_of(columns[k])[place]) : Part(0);
        if constexpr (TERMS != Terms::COLUMNS) {
            // Starting from zero keeps this chain of sums from waiting for that of the last group.
            Sum sum = Sum(0);
#pragma unroll
            for (int k = 0; k < WIDTH; k++) sum = held.include(k) ? sum + parts[k] * factors[k] : sum;
            parts_of(row_sums)[place] += own_part(sum);
        }
        if constexpr (TERMS != Terms::ROWS) {
            const Sum factor = factor_of_part<Sum>(parts_of(x.first + tile.rows.first)[place], product.is_conjugated);
#pragma unroll
            for (int k = 0; k < WIDTH; k++)
                column_sums[k] = held.include(k) ? column_sums[k] + parts[k] * factor : column_sums[k];
        }
    });
    if constexpr (TERMS == Terms::ROWS) return Sum(0);
    else return total_across_wave(column_sums);
}

// Lanes read x unless the terms are those of rows, and may write y. The host makes such vectors contiguous.
template <Terms TERMS, class In, class Sum, class Out>
__device__ void multiply_tiles(const Product<In, Sum, Out>& product, Tiling tiling, Partials<Sum> partials) {
    // A group's sums should fit in half of a CPU's vector registers.
    constexpr int WIDTH = TERMS == Terms::ROWS || sizeof(Sum) == 4 ? 8 : sizeof(Sum) == 8 ? 4 : 2;
    if (!tiling.has_tile_for_wave() || product.changes_nothing()) return;
    const Band band = product.a.band;
    const Tile tile = TERMS == Terms::COLUMNS ? tiling.in_strip_of_columns(band) : tiling.in_strip_of_rows(band);
    const Sum alpha = product.alpha.get();
    const Sum beta = product.beta.get();
    const int lane = threadIdx.x;
    const bool writes_y = TERMS != Terms::BOTH && !partials.first;
    Out* const y = writes_y ? product.y.arrays[tile.member] : nullptr;
    const auto deliver = [&](i64 slot, i64 output, Sum sum) {
        if (writes_y) combine(alpha, sum, beta, y[output]);
        else partials.slot(tile.member, slot, product.outputs())[output] = sum;
    };
    const auto multiply = [&](Sum* row_sums, i64 slot_of_columns) {
        const auto a = product.a[tile.member];
        const auto x = product.x[tile.member];
        for_each_group<WIDTH>(tile.columns, [&](auto group) {
            const Sum sum = multiply_group<TERMS>(product, tile, a, x, group, row_sums);
            if (TERMS != Terms::ROWS && lane < group.WIDTH) deliver(slot_of_columns, group.first + lane, sum);
        });
    };
    if constexpr (TERMS == Terms::COLUMNS) {
        if (alpha != Sum(0)) return multiply(nullptr, tile.part);
#pragma unroll 1
        for (i64 j = tile.columns.first + lane; j < tile.columns.end; j += WAVE) deliver(tile.part, j, Sum(0));
    } else {
        __shared__ Sum sums_of_block[ROW_SUMS_BYTES / sizeof(Sum)];
        Sum* const row_sums = sums_of_block + wave_in_block() * tiling.strip_length;
        const int height = tile.rows.end - tile.rows.first;
        // The strips take turns at the later slots, of which there are as many as one column can cross.
        const i64 slot = TERMS == Terms::BOTH ? tiling.parts + tile.strip % (partials.slots - tiling.parts) : 0;
#pragma unroll 1
        for (int top = 0; top < height; top += WAVE) row_sums[top + lane] = Sum(0);
        __syncwarp();
        if (alpha != Sum(0)) multiply(row_sums, slot);
        __syncwarp();
#pragma unroll 1
        for (int top = 0; top < height; top += WAVE)
            if (top + lane < height) deliver(tile.part, tile.rows.first + top + lane, row_sums[top + lane]);
    }
}
