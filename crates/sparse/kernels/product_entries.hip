// C = alpha op(A) B + beta C, where the entries of A come in no useful order, as in COO or a transpose.
//
// Each entry adds its term to an element of C with atomics. Sums of floats would then depend on the order, so the terms
// are made whole numbers first, as in Demmel and Nguyen's reproducible summation by pre-rounding. One pass finds the
// largest term of each sum. The next cuts each term into two limbs of fixed-point digits below that one's leading bit,
// and adds those. A last kernel turns the limbs back into a number.
//
// For example, with limbs of 4 bits, the terms 5.25 and -0.75 lie below 2^3, so the high limb counts halves and the
// low one 32nds. They become (10, 8) and (-1, -8), whose sum (9, 0) is 4.5. Real limbs have 31 bits or more.
#include "products.h"

using u64 = unsigned long long;

// As in src/products/kernels.rs. It starts as zeros.
struct Sum {
    // The bits of the largest term's magnitude.
    u64 peak;
    // If a term is not finite, these count instead the terms that are +inf or NaN, and those that are -inf or NaN.
    u64 high, low;

    __device__ bool is_finite() const { return peak >> 52 != 0x7ff; }
    __device__ int exponent() const { return int(peak >> 52) - 1022; }

    __device__ void measure(f64 term) {
        if (term != 0) atomicMax(&peak, __builtin_bit_cast(u64, fabs(term)));
    }

    __device__ void add(f64 term, int bits) {
        i64 upper = !(term < INFINITY), lower = !(term > -INFINITY);
        if (is_finite()) {
            const f64 scaled = ldexp(term, bits - exponent());
            upper = i64(scaled);
            lower = i64((scaled - f64(upper)) * f64(1LL << bits));
        }
        if (upper) atomicAdd(&high, u64(upper));
        if (lower) atomicAdd(&low, u64(lower));
    }

    __device__ f64 value(int bits) const {
        if (!is_finite()) return (high ? INFINITY : 0) - (low ? INFINITY : 0);
        return ldexp(f64(i64(high)) + f64(i64(low)) / f64(1LL << bits), exponent() - bits);
    }
};

struct Plan {
    // Each part of each element of C has one, by rows.
    Sum* sums;
    i64 columns;
    i32 bits, is_transposed, is_conjugated, skips_diagonal;
};

template <class T> constexpr int PARTS = sizeof(T) / sizeof(Real<T>);

template <class T> __device__ void spread(Plan plan, Pattern a, Stored<T> values, Factor<T> b, bool is_measuring) {
    if (is_measuring) a.check_offsets();
    // ELL's padding ends its row, so there a thread takes a whole row. Elsewhere it takes one entry.
    const bool takes_rows = a.padding == Padding::OutsideColumns;
    for_each((takes_rows ? a.rows : a.count) * plan.columns, [&](i64 item) {
        const i64 first = plan.columns == 1 ? item : item / plan.columns;
        const i64 j = item - first * plan.columns;
        const i64 row = a.row_of(first);
        if (!a.has_row(row)) return;
        for (i64 entry = first; entry < a.count; entry += takes_rows ? a.slice : a.count) {
            const i64 column = a.column_of(entry);
            if (!a.has_column(column) || (plan.skips_diagonal && row == column)) return;

            const T term = conjugate_if(plan.is_conjugated, values[entry]) * b(plan.is_transposed ? row : column, j);
            Sum* sums = plan.sums + ((plan.is_transposed ? column : row) * plan.columns + j) * PARTS<T>;
            const auto take = [&](Sum& sum, f64 part) { is_measuring ? sum.measure(part) : sum.add(part, plan.bits); };
            take(sums[0], real_part(term));
            if constexpr (PARTS<T> == 2) take(sums[1], term.im);
        }
    });
}

template <class T> __device__ void finish(Plan plan, Dense<T> c, T alpha, T beta) {
    for_each(c.rows * plan.columns, [&](i64 item) {
        const Sum* sums = plan.sums + item * PARTS<T>;
        T sum;
        if constexpr (PARTS<T> == 2) sum = T(sums[0].value(plan.bits), sums[1].value(plan.bits));
        else if constexpr (__is_same(T, i32)) sum = T(i64(sums[0].value(plan.bits)));
        else sum = T(sums[0].value(plan.bits));
        T& result = c(item / plan.columns, item % plan.columns);
        result = combine(alpha, sum, beta, [&] { return result; });
    });
}

#define BY_ENTRIES(T)                                                                                                  \
    KERNEL spread_##T(Plan plan, Pattern a, Stored<T> values, Factor<T> b, Value<T> alpha, i32 is_measuring) {         \
        if (alpha.get() != T(0)) spread(plan, a, values, b, is_measuring);                                             \
    }                                                                                                                  \
    KERNEL finish_##T(Plan plan, Dense<T> c, Value<T> alpha, Value<T> beta) {                                         \
        finish(plan, c, alpha.get(), beta.get());                                                                      \
    }
FOR_COMPUTE_TYPES(BY_ENTRIES)
