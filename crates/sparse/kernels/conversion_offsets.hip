// Turns the lengths of rows into offsets, by a running sum in two launches.
//
// Each block has one tile of the rows. The first launch totals each tile, and is not needed if there is only one. In
// the second, each block adds up the totals before its own, and carries on from there.
#include "conversion.h"

// Each thread sums a run of this many rows by itself, so that the block's threads seldom meet.
constexpr int RUN = 8;
constexpr i64 LARGEST_I32 = 0x7fffffff;

// Returns the sum over the earlier threads of the block, and sets `total` to that over all.
__device__ i64 sum_before(i64 value, i64& total) {
    constexpr int GROUP = 16;
    __shared__ i64 values[BLOCK_THREADS], groups[BLOCK_THREADS / GROUP + 1];
    const int thread = threadIdx.x;
    values[thread] = value;
    __syncthreads();
    const auto accumulate = [](i64* items, int count) {
        i64 sum = 0;
        for (int i = 0; i < count; i++) {
            const i64 item = items[i];
            items[i] = sum;
            sum += item;
        }
        return sum;
    };
    if (thread < BLOCK_THREADS / GROUP) groups[thread] = accumulate(values + thread * GROUP, GROUP);
    __syncthreads();
    if (thread == 0) groups[BLOCK_THREADS / GROUP] = accumulate(groups, BLOCK_THREADS / GROUP);
    __syncthreads();
    const i64 before = groups[thread / GROUP] + values[thread];
    total = groups[BLOCK_THREADS / GROUP];
    __syncthreads();
    return before;
}

__device__ Span own_tile(i64 rows, i64 tile_rows) {
    return {blockIdx.x * tile_rows, min(rows, (blockIdx.x + 1) * tile_rows)};
}

KERNEL total_tiles_indices(i64 rows, i64 tile_rows, Indices lengths, i64* totals) {
    const Span tile = own_tile(rows, tile_rows);
    i64 sum = 0, total;
    if (lengths.address) {
        for (i64 row = tile.first + threadIdx.x; row < tile.end; row += BLOCK_THREADS) sum += lengths[row];
    }
    sum_before(sum, total);
    if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

// The length of a row may lie where the offset of its end will. Without `lengths`, all rows are empty. `offsets` and
// `grand_total` are optional too. The latter is -1 if either is too narrow for it.
KERNEL sum_lengths_indices(i64 rows, i64 tile_rows, Indices lengths, const i64* totals, Indices offsets,
                           Indices grand_total) {
    i64 earlier = 0, carried;
    for (unsigned tile = threadIdx.x; tile < blockIdx.x; tile += BLOCK_THREADS) earlier += totals[tile];
    sum_before(earlier, carried);

    const Span tile = own_tile(rows, tile_rows);
    for (i64 strip = tile.first; strip < tile.end; strip += BLOCK_THREADS * RUN) {
        const i64 first = strip + threadIdx.x * RUN;
        i64 ends[RUN], sum = 0, total;
        for (int i = 0; i < RUN; i++) {
            if (lengths.address && first + i < tile.end) sum += lengths[first + i];
            ends[i] = sum;
        }
        const i64 start = carried + sum_before(sum, total);
        for (int i = 0; i < RUN; i++) {
            if (offsets.address && first + i < tile.end) offsets.set(first + i + 1, start + ends[i]);
        }
        carried += total;
    }

    if (threadIdx.x != 0 || blockIdx.x != gridDim.x - 1) return;
    if (offsets.address) offsets.set(0, 0);
    const bool is_narrow = !grand_total.is_wide || (offsets.address && !offsets.is_wide);
    if (grand_total.address) grand_total.set(0, is_narrow && carried + offsets.base > LARGEST_I32 ? -1 : carried);
}
