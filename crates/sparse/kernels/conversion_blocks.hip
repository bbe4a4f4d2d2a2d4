// Work on matrices of blocks whose result's shape needs no counting.
#include "conversion.h"

// Every number of every block becomes an entry.
template <class T> __device__ void expand_blocks(Csr<const T> source, Block shape, i64 team_bits, Csr<T> target) {
    for_each_team(target.rows, team_bits, [&](i64 row, i64 lane) {
        const i64 block_row = i32(row) / i32(shape.rows);
        const i64 i = row - block_row * shape.rows;
        const Span blocks = checked_row(source, block_row);
        const i64 start = (blocks.first * shape.rows + i * length(blocks)) * shape.columns;
        if (lane == 0 && row == 0) target.offsets.set(0, start);
        if (lane == 0) target.offsets.set(row + 1, start + length(blocks) * shape.columns);
        for (i64 block = blocks.first + lane; block < blocks.end; block += 1 << team_bits) {
            const i64 first = start + (block - blocks.first) * shape.columns;
            const i64 first_column = source.indices[block] * shape.columns;
            for (i64 j = 0; j < shape.columns; j++) {
                target.indices.set(first + j, first_column + j);
                target.values[first + j] = source.values[shape.at(block, i, j)];
            }
        }
    });
}

// Sets the part of the last diagonal block's diagonal that lies beyond the matrix's rows.
template <class T> __device__ void pad_diagonal(Csr<T> matrix, i64 rows, Block shape, T value) {
    const i64 last = matrix.rows - 1;
    const Span blocks = checked_row(matrix, last);
    for_each(length(blocks), [&](i64 k) {
        const i64 block = blocks.first + k;
        if (matrix.indices[block] != last) return;
        for (i64 i = rows - last * shape.rows; i < shape.rows; i++) matrix.values[shape.at(block, i, i)] = value;
    });
}

#define BLOCKS(T)                                                                                                      \
    KERNEL expand_blocks_##T(Csr<const T> source, Block shape, i64 team_bits, Csr<T> target) {                         \
        expand_blocks(source, shape, team_bits, target);                                                               \
    }                                                                                                                  \
    KERNEL pad_diagonal_##T(Csr<T> matrix, i64 rows, Block shape, Value<T> value) {                                    \
        pad_diagonal(matrix, rows, shape, value.get());                                                                \
    }
FOR_FOUR_TYPES(BLOCKS)
