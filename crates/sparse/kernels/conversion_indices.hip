// Conversions that touch no values.
#include "conversion.h"

KERNEL identity_indices(i64 count, Indices permutation) {
    for_each(count, [&](i64 i) { permutation.set(i, i); });
}

KERNEL invert_indices(i64 count, Indices permutation, Indices inverse) {
    for_each(count, [&](i64 i) {
        const i64 image = permutation[i];
        insist(is_within(image, count));
        inverse.set(image, i);
    });
}

// Finds the offsets of entries whose rows are sorted.
KERNEL compress_indices(i64 rows, i64 entries, Indices row_of_entry, Indices offsets) {
    for_each(rows + 1, [&](i64 row) {
        offsets.set(row, row == 0 ? 0 : row == rows ? entries : lower_bound(row_of_entry, entries, row));
    });
}

KERNEL expand_indices(i64 rows, i64 entries, i64 team_bits, Indices offsets, Indices row_of_entry) {
    for_each_team(rows, team_bits, [&](i64 row, i64 lane) {
        const Span span{offsets[row], offsets[row + 1]};
        insist(span.first >= 0 && span.end <= entries);
        for (i64 entry = span.first + lane; entry < span.end; entry += 1 << team_bits) row_of_entry.set(entry, row);
    });
}

// `longest` starts at zero.
KERNEL longest_row_indices(Csr<void> matrix, i32* longest) {
    __shared__ i32 of_block;
    if (threadIdx.x == 0) of_block = 0;
    __syncthreads();
    i64 of_thread = 0;
    for_each(matrix.rows, [&](i64 row) { of_thread = max(of_thread, length(checked_row(matrix, row))); });
    atomicMax(&of_block, i32(of_thread));
    __syncthreads();
    if (threadIdx.x == 0) atomicMax(longest, of_block);
}
