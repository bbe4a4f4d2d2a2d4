// C = alpha A B + beta C, where the entries of each row of A can be found, and may be blocks.
//
// A group of lanes shares one row, and sums its products with a few columns of B.
#include "products.h"

// As in src/products/kernels.rs.
constexpr int COLUMNS = 4;

struct Plan {
    // The rows that are computed, which a mask may choose, and the groups into which the columns fall.
    i64 rows, column_groups;
    Indices mask;
    i32 lanes_log, is_conjugated;
    // Whether neighbouring groups take neighbouring columns of one row, as suits a B that is stored by rows.
    i64 goes_along_rows;
};

template <class T>
__device__ void multiply(Plan plan, Pattern a, Block block, Stored<T> values, Factor<T> b, Dense<T> c, T alpha,
                         T beta) {
    const int lanes = 1 << plan.lanes_log;
    for_each(plan.rows * plan.column_groups << plan.lanes_log, [&](i64 item) {
        const int lane = item & (lanes - 1);
        i64 place = item >> plan.lanes_log, first_column = 0;
        if (plan.column_groups > 1) {
            const i64 period = plan.goes_along_rows ? plan.column_groups : plan.rows;
            const i64 slow = place / period, fast = place % period;
            place = plan.goes_along_rows ? slow : fast;
            first_column = plan.goes_along_rows ? fast : slow;
        }
        const i64 listed = block.rows == 1 ? place : place / block.rows;
        const i64 inner_row = place - listed * block.rows;
        const i64 row = plan.mask.address ? plan.mask[listed] : listed;
        insist(is_within(row, a.rows));

        T sums[COLUMNS] = {};
        const Span entries = alpha == T(0) ? Span{} : a.entries_of(row);
        for (i64 entry = entries.first + lane * a.slice; entry < entries.end; entry += lanes * a.slice) {
            const i64 column = a.indices[entry];
            if (!a.has_column(column)) {
                if (a.padding == Padding::OutsideColumns) break;
                continue;
            }
            for (i64 inner = 0; inner < block.columns; ++inner) {
                const T value = conjugate_if(plan.is_conjugated, values[block.at(entry, inner_row, inner)]);
#pragma unroll
                for (int i = 0; i < COLUMNS; ++i) {
                    const i64 j = first_column + i * plan.column_groups;
                    if (j < c.columns) sums[i] += value * b(column * block.columns + inner, j);
                }
            }
        }
#pragma unroll
        for (int i = 0; i < COLUMNS; ++i) {
            const i64 j = first_column + i * plan.column_groups;
            if (j >= c.columns) break;
            const T sum = sum_of_lanes(sums[i], lanes);
            T& result = c(row * block.rows + inner_row, j);
            if (lane == 0) result = combine(alpha, sum, beta, [&] { return result; });
        }
    });
}

#define BY_ROWS(T)                                                                                                     \
    KERNEL by_rows_##T(Plan plan, Pattern a, Block block, Stored<T> values, Factor<T> b, Dense<T> c, Value<T> alpha,   \
                       Value<T> beta) {                                                                                \
        multiply(plan, a, block, values, b, c, alpha.get(), beta.get());                                               \
    }
FOR_COMPUTE_TYPES(BY_ROWS)
