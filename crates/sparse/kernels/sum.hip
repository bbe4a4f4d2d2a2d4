// C = alpha A + beta B. A thread merges one row of each.
#include "conversion.h"

constexpr i64 NO_COLUMN = 0x7fffffffffffffff;

// Walks through the distinct columns of a row in ascending order. One that is not strictly sorted is searched at each
// step.
template <class T> struct Cursor {
    const Csr<T>& matrix;
    Span rest;
    bool is_sorted = true;
    i64 column = -1;

    __device__ Cursor(const Csr<T>& matrix, i64 row) : matrix(matrix), rest(checked_row(matrix, row)) {
        bool is_in_range = true;
        i64 previous = -1;
        for (i64 i = rest.first; i < rest.end; i++) {
            const i64 next = matrix.indices[i];
            is_in_range &= is_within(next, matrix.columns);
            is_sorted &= next > previous;
            previous = next;
        }
        insist(is_in_range);
        find_next();
    }

    // Calls `visit` with the position of each entry in the current column, and moves on.
    template <class Visit> __device__ void take(Visit visit) {
        if (is_sorted) {
            visit(rest.first++);
        } else {
            for (i64 i = rest.first; i < rest.end; i++) {
                if (matrix.indices[i] == column) visit(i);
            }
        }
        find_next();
    }

    __device__ void find_next() {
        i64 least = NO_COLUMN;
        if (is_sorted) {
            if (rest.first < rest.end) least = matrix.indices[rest.first];
        } else {
            for (i64 i = rest.first; i < rest.end; i++) {
                if (matrix.indices[i] > column) least = min(least, matrix.indices[i]);
            }
        }
        column = least;
    }
};

// For each column of the sum, calls `from_a` and `from_b` with the positions of its terms, and then `done` with it.
template <class T, class FromA, class FromB, class Done>
__device__ void merge(const Csr<T>& a, const Csr<T>& b, i64 row, FromA from_a, FromB from_b, Done done) {
    Cursor<T> left(a, row), right(b, row);
    for (i64 column; (column = min(left.column, right.column)) != NO_COLUMN;) {
        if (left.column == column) left.take(from_a);
        if (right.column == column) right.take(from_b);
        done(column);
    }
}

KERNEL count_sum_indices(Csr<void> a, Csr<void> b, Indices lengths) {
    for_each(a.rows, [&](i64 row) {
        i64 length = 0;
        merge(a, b, row, [](i64) {}, [](i64) {}, [&](i64) { length++; });
        lengths.set(row, length);
    });
}

template <class T> __device__ void add(T alpha, Csr<const T> a, T beta, Csr<const T> b, Csr<T> c) {
    for_each(a.rows, [&](i64 row) {
        RowWriter<T> writer(c, row);
        T sum = T(0);
        const auto append = [&](i64 column) {
            writer.append(column, sum);
            sum = T(0);
        };
        const auto from_a = [&](i64 i) { sum += alpha * a.values[i]; };
        const auto from_b = [&](i64 i) { sum += beta * b.values[i]; };
        merge(a, b, row, from_a, from_b, append);
    });
}

#define ADD(T)                                                                                                         \
    KERNEL add_##T(Value<T> alpha, Csr<const T> a, Value<T> beta, Csr<const T> b, Csr<T> c) {                          \
        add(alpha.get(), a, beta.get(), b, c);                                                                         \
    }
FOR_FOUR_TYPES(ADD)
