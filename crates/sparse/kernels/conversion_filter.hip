// Compresses the entries of a dense or sparse matrix that are large enough. A thread has one row.
#include "conversion.h"

template <class T> __device__ f64 magnitude(T value) { return fabs(f64(value)); }
__device__ f64 magnitude(c32 value) { return hypotf(value.re, value.im); }
__device__ f64 magnitude(c64 value) { return hypot(value.re, value.im); }

enum Rule : i64 { NOT_ZERO, ABOVE, NORMAL_AND_ABOVE };

template <class T> struct Source {
    // A dense matrix has no offsets here.
    Csr<const T> sparse;
    Dense<const T> dense;
    Rule rule;
    Value<Real<T>> threshold;

    __device__ i64 rows() const { return sparse.offsets.address ? sparse.rows : dense.rows; }

    // Calls `visit(column, value)` for each entry that is kept. `column` is a function, since counting has no columns.
    template <class Visit> __device__ void for_each_kept(i64 row, Visit visit) const {
        const f64 given = f64(threshold.get());
        const f64 bar = rule == NORMAL_AND_ABOVE && given < __FLT_MIN__ ? __FLT_MIN__ : given;
        const auto offer = [&](auto column, T value) {
            if (rule == NOT_ZERO ? value != T(0) : magnitude(value) > bar) visit(column, value);
        };
        if (sparse.offsets.address) {
            const Span span = checked_row(sparse, row);
            for (i64 i = span.first; i < span.end; i++) offer([&] { return sparse.indices[i]; }, sparse.values[i]);
        } else {
            for (i64 i = 0; i < dense.columns; i++) offer([&] { return i; }, dense(row, i));
        }
    }
};

template <class T> __device__ void count_kept(const Source<T>& source, Indices lengths) {
    for_each(source.rows(), [&](i64 row) {
        i64 length = 0;
        source.for_each_kept(row, [&](auto, T) { length++; });
        lengths.set(row, length);
    });
}

// `row_indices` may be null.
template <class T> __device__ void copy_kept(const Source<T>& source, const Csr<T>& target, Indices row_indices) {
    for_each(source.rows(), [&](i64 row) {
        RowWriter<T> writer(target, row);
        source.for_each_kept(row, [&](auto column, T value) {
            const i64 entry = writer.append(column(), value);
            if (row_indices.address) row_indices.set(entry, row);
        });
    });
}

#define FILTER(T)                                                                                                      \
    KERNEL count_kept_##T(Source<T> source, Indices lengths) { count_kept(source, lengths); }                          \
    KERNEL copy_kept_##T(Source<T> source, Csr<T> target, Indices rows) { copy_kept(source, target, rows); }
FOR_SIX_TYPES(FILTER)
