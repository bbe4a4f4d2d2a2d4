// Writes a sparse matrix into a dense one.
#include "conversion.h"

template <class T> __device__ void set(const Dense<T>& dense, i64 row, i64 column, T value) {
    insist(is_within(row, dense.rows) && is_within(column, dense.columns));
    dense(row, column) = value;
}

template <class T> __device__ void clear(const Dense<T>& dense, i64 team_bits) {
    for_each_team(dense.rows, team_bits, [&](i64 row, i64 lane) {
        for (i64 column = lane; column < dense.columns; column += 1 << team_bits) dense(row, column) = T(0);
    });
}

template <class T> __device__ void scatter_rows(const Csr<const T>& sparse, i64 team_bits, const Dense<T>& dense) {
    for_each_team(sparse.rows, team_bits, [&](i64 row, i64 lane) {
        const Span span = checked_row(sparse, row);
        for (i64 i = span.first + lane; i < span.end; i += 1 << team_bits) {
            set(dense, row, sparse.indices[i], sparse.values[i]);
        }
    });
}

#define DENSE(T)                                                                                                       \
    KERNEL clear_##T(Dense<T> dense, i64 team_bits) { clear(dense, team_bits); }                                       \
    KERNEL scatter_rows_##T(Csr<const T> sparse, i64 bits, Dense<T> dense) { scatter_rows(sparse, bits, dense); }      \
    KERNEL scatter_coordinates_##T(Coo<const T> sparse, Dense<T> dense) {                                              \
        for_each(sparse.count, [&](i64 i) { set(dense, sparse.row(i), sparse.column(i), sparse.values[i]); });         \
    }
FOR_SIX_TYPES(DENSE)
