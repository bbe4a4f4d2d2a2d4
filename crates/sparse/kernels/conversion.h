// What the kernels that convert and add matrices share.
#pragma once
#include "sparse.h"

__device__ inline i64 length(Span span) { return span.end - span.first; }

// The entries of one row. The host may not know the matrix's count, so the last offset bounds them too.
template <class T> __device__ Span checked_row(const Csr<T>& matrix, i64 row) {
    const Span span{matrix.offsets[row], matrix.offsets[row + 1]};
    insist(span.first >= 0 && span.first <= span.end && span.end <= min(matrix.count, matrix.offsets[matrix.rows]));
    return span;
}

// Appends entries to a row whose offsets are known.
template <class T> struct RowWriter {
    const Csr<T>& matrix;
    Span room;

    __device__ RowWriter(const Csr<T>& matrix, i64 row) : matrix(matrix), room(checked_row(matrix, row)) {}

    // Returns the entry's position.
    __device__ i64 append(i64 column, T value) {
        insist(room.first < room.end);
        matrix.indices.set(room.first, column);
        matrix.values[room.first] = value;
        return room.first++;
    }
};

// The first place among `count` sorted indices whose index is not below `wanted`.
__device__ inline i64 lower_bound(const Indices& indices, i64 count, i64 wanted) {
    i64 first = 0;
    while (count > 0) {
        const i64 half = count / 2;
        const bool is_below = indices[first + half] < wanted;
        first = is_below ? first + half + 1 : first;
        count = is_below ? count - half - 1 : half;
    }
    return first;
}

// Calls `body(row, lane)` on each of a row's `1 << team_bits` threads.
template <class Body> __device__ void for_each_team(i64 rows, i64 team_bits, Body body) {
    for_each(rows << team_bits, [&](i64 i) { body(i >> team_bits, i & ((1 << team_bits) - 1)); });
}

// The generic conversions take 16-bit floats too.
#define FOR_SIX_TYPES(DEFINE) FOR_FOUR_TYPES(DEFINE) DEFINE(f16) DEFINE(bf16)
