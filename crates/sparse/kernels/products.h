// What the products share: one view of every format, and arrays whose type is known only at run time.
// src/products/pattern.rs has the same layouts.
#pragma once
#include "sparse.h"

// In the order of Datatype.
enum Type : i64 { F32, F64, C32, C64, F16, BF16, I8, U8, I32 };

// An array whose elements may be narrower than T, in which the arithmetic is done.
template <class T> struct Stored {
    void* address;
    Type type;

    template <class Element> __device__ Element& at(i64 i) const { return static_cast<Element*>(address)[i]; }

    __device__ T operator[](i64 i) const {
        if constexpr (__is_same(T, i32)) return at<i8>(i);
        if constexpr (__is_same(T, f32)) {
            if (type == F32) return at<f32>(i);
            if (type == F16) return at<f16>(i);
            return type == BF16 ? f32(at<bf16>(i)) : f32(at<i8>(i));
        }
        if constexpr (__is_same(T, f64)) return type == F64 ? at<f64>(i) : at<f32>(i);
        if constexpr (__is_same(T, c32)) return type == C32 ? at<c32>(i) : c32(at<f32>(i));
        if constexpr (__is_same(T, c64)) {
            if (type == C64) return at<c64>(i);
            return type == C32 ? c64(at<c32>(i).re, at<c32>(i).im) : c64(at<f64>(i));
        }
    }

    // Only halves are ever narrower than what is stored in them.
    __device__ void set(i64 i, T value) const {
        if constexpr (__is_same(T, f32)) {
            if (type == F16) return void(at<f16>(i) = f16(value));
            if (type == BF16) return void(at<bf16>(i) = bf16(value));
        }
        at<T>(i) = value;
    }
};

template <class T> __device__ T conjugate_if(bool is_wanted, T value) { return is_wanted ? conjugate(value) : value; }

// A dense factor.
template <class T> struct Factor {
    Stored<T> values;
    i64 row_stride, column_stride, is_conjugated;

    __device__ T operator()(i64 row, i64 column) const {
        return conjugate_if(is_conjugated, values[row * row_stride + column * column_stride]);
    }
};

// As in src/products/pattern.rs, which says what each allows.
enum class Padding : i64 { None, NegativeRows, NegativeColumns, OutsideColumns, ReversedRows };

// Where a matrix's entries are. Rows come in slices, within which their entries are interleaved. So CSR has slices of
// one row, and ELL has one slice and no offsets. COO has no slices, and its `starts` are its row indices.
struct Pattern {
    i64 rows, columns, count, slice, step;
    Indices starts, ends, indices;
    Padding padding;

    __device__ i64 column_of(i64 entry) const { return indices[entry * step]; }

    __device__ i64 slices() const { return slice == 1 ? rows : (rows + slice - 1) / slice; }

    // These two return false for what is to be skipped, and fail for anything else that lies outside.
    __device__ bool has_row(i64 row) const {
        if (is_within(row, rows)) return true;
        insist(slice != 0 || (padding == Padding::NegativeRows && row < 0));
        return false;
    }
    __device__ bool has_column(i64 column) const {
        if (is_within(column, columns)) return true;
        insist(padding == Padding::OutsideColumns || (padding == Padding::NegativeColumns && column < 0));
        return false;
    }

    __device__ Span entries_of_slice(i64 which) const {
        const Span span{starts[which], ends[which]};
        const bool is_inside = span.first >= 0 && span.first <= span.end && span.end <= count;
        insist(is_inside || (padding == Padding::ReversedRows && span.end <= span.first));
        return span;
    }

    // A kernel that goes by entries calls this, since it would never meet those that lie beyond the arrays.
    __device__ void check_offsets() const {
        if (slice != 0 && starts.address) for_each(slices(), [&](i64 which) { entries_of_slice(which); });
    }

    // Those of one row lie `slice` apart.
    __device__ Span entries_of(i64 row) const {
        if (!starts.address) return {row, count};
        const i64 which = slice == 1 ? row : row / slice;
        const Span span = entries_of_slice(which);
        return {span.first + row - which * slice, span.end};
    }

    // The answer lies outside the matrix if the entry belongs to no row, as in a view of some of a matrix's rows.
    __device__ i64 row_of(i64 entry) const {
        if (slice == 0) return starts[entry * step];
        if (!starts.address) return entry % slice;
        i64 low = 0, high = slices();
        while (high - low > 1) {
            const i64 middle = (low + high) / 2;
            (starts[middle] <= entry ? low : high) = middle;
        }
        if (entry < starts[low] || entry >= ends[low]) return -1;
        return slice == 1 ? low : low * slice + (entry - starts[low]) % slice;
    }
};

// A factor of zero hides what it multiplies, even a NaN, and the old value is not read then.
template <class T, class Old> __device__ T combine(T alpha, T sum, T beta, Old old) {
    const T term = alpha == T(0) ? T(0) : alpha * sum;
    return beta == T(0) ? term : term + beta * old();
}

constexpr int LANES = 32;

template <class T> __device__ T from_lane(T value, int distance) { return __shfl_xor(value, distance, LANES); }
__device__ inline f64 from_lane(f64 value, int distance) {
    return __hiloint2double(from_lane(__double2hiint(value), distance), from_lane(__double2loint(value), distance));
}
template <class Part> __device__ Complex<Part> from_lane(Complex<Part> value, int distance) {
    return {from_lane(value.re, distance), from_lane(value.im, distance)};
}

// Each group of so many neighbouring lanes, a power of two, gets the sum of its values.
template <class T> __device__ T sum_of_lanes(T value, int lanes) {
#pragma unroll
    for (int step = 0; step < 5; ++step)
        if (1 << step < lanes) value += from_lane(value, 1 << step);
    return value;
}

#define FOR_COMPUTE_TYPES(KERNEL) FOR_FOUR_TYPES(KERNEL) KERNEL(i32)
