// C = alpha A B + beta C, only where the sparse C has entries. A group of lanes shares each entry's sum.
#include "products.h"

template <class T>
__device__ void sample(Pattern c, Stored<T> values, Factor<T> a, Factor<T> b, i64 depth, int lanes_log, T alpha,
                       T beta) {
    if (alpha == T(0) && beta == T(1)) return;
    c.check_offsets();
    const int lanes = 1 << lanes_log;
    for_each(c.count << lanes_log, [&](i64 item) {
        const i64 entry = item >> lanes_log, row = c.row_of(entry), column = c.column_of(entry);
        if (!c.has_row(row) || !c.has_column(column)) return;
        const int lane = item & (lanes - 1);
        T sum = T(0);
        for (i64 k = lane; k < depth; k += lanes) sum += a(row, k) * b(k, column);
        sum = sum_of_lanes(sum, lanes);
        if (lane == 0) values.set(entry, combine(alpha, sum, beta, [&] { return values[entry]; }));
    });
}

// If the scalars are halves, so is all else, but the sums are still formed as floats.
template <class T> __device__ T widened(const Value<T>& scalar, i32 is_half) {
    if constexpr (__is_same(T, f32))
        if (is_half) return __builtin_bit_cast(Value<f16>, scalar).get();
    return scalar.get();
}

#define SAMPLE(T)                                                                                                      \
    KERNEL sample_##T(Pattern c, Stored<T> values, Factor<T> a, Factor<T> b, i64 depth, i32 lanes_log, i32 is_half,    \
                      Value<T> alpha, Value<T> beta) {                                                                 \
        sample(c, values, a, b, depth, lanes_log, widened(alpha, is_half), widened(beta, is_half));                    \
    }
FOR_FOUR_TYPES(SAMPLE)
