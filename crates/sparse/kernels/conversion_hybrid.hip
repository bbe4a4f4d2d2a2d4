// Converts between compressed rows and the hybrid format, of which ELL is the case with no overflow.
//
// The first `width` entries of each row lie in a padded column-major array. The rest overflow into sorted coordinates.
#include "conversion.h"

template <class T> struct Hybrid {
    i64 width;
    Indices padded_columns;
    T* padded_values;
    // It has the sizes of the whole matrix.
    Coo<T> overflow;

    __device__ i64 slot(i64 row, i64 i) const { return row + i * overflow.rows; }
    __device__ bool is_entry(i64 slot) const { return is_within(padded_columns[slot], overflow.columns); }
    __device__ Span overflow_of(i64 row) const {
        const auto start_of = [&](i64 row) { return lower_bound(overflow.row_indices, overflow.count, row); };
        return {start_of(row), start_of(row + 1)};
    }
};

KERNEL count_overflow_indices(Csr<void> source, i64 width, Indices lengths) {
    for_each(source.rows, [&](i64 row) { lengths.set(row, max(length(checked_row(source, row)) - width, 0LL)); });
}

KERNEL count_hybrid_indices(Hybrid<void> hybrid, Indices lengths) {
    for_each(hybrid.overflow.rows, [&](i64 row) {
        i64 count = length(hybrid.overflow_of(row));
        for (i64 i = 0; i < hybrid.width; i++) count += hybrid.is_entry(hybrid.slot(row, i));
        lengths.set(row, count);
    });
}

// Without `overflow_offsets`, what does not fit is left out.
template <class T> __device__ void to_hybrid(Csr<const T> source, Hybrid<T> hybrid, Indices overflow_offsets) {
    // Padding is -1 in either base.
    const i64 padding = -1 - hybrid.padded_columns.base;
    for_each(source.rows, [&](i64 row) {
        const Span span = checked_row(source, row);
        for (i64 i = 0; i < hybrid.width; i++) {
            const bool is_entry = i < length(span);
            hybrid.padded_columns.set(hybrid.slot(row, i), is_entry ? source.indices[span.first + i] : padding);
            T value = T(0);
            if (is_entry) value = source.values[span.first + i];
            hybrid.padded_values[hybrid.slot(row, i)] = value;
        }
        if (!overflow_offsets.address) return;
        for (i64 from = span.first + hybrid.width, to = overflow_offsets[row]; from < span.end; from++, to++) {
            insist(to < hybrid.overflow.count);
            hybrid.overflow.row_indices.set(to, row);
            hybrid.overflow.column_indices.set(to, source.indices[from]);
            hybrid.overflow.values[to] = source.values[from];
        }
    });
}

template <class T> __device__ void from_hybrid(Hybrid<const T> hybrid, Csr<T> target) {
    for_each(target.rows, [&](i64 row) {
        RowWriter<T> writer(target, row);
        for (i64 i = 0; i < hybrid.width; i++) {
            const i64 slot = hybrid.slot(row, i);
            if (hybrid.is_entry(slot)) writer.append(hybrid.padded_columns[slot], hybrid.padded_values[slot]);
        }
        const Span rest = hybrid.overflow_of(row);
        for (i64 i = rest.first; i < rest.end; i++) writer.append(hybrid.overflow.column(i), hybrid.overflow.values[i]);
    });
}

#define HYBRID(T)                                                                                                      \
    KERNEL to_hybrid_##T(Csr<const T> source, Hybrid<T> hybrid, Indices overflow_offsets) {                            \
        to_hybrid(source, hybrid, overflow_offsets);                                                                   \
    }                                                                                                                  \
    KERNEL from_hybrid_##T(Hybrid<const T> hybrid, Csr<T> target) { from_hybrid(hybrid, target); }
FOR_FOUR_TYPES(HYBRID)
