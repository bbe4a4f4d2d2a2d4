// The general product, in square tiles.
//
// A block walks along the depth in steps. In each it copies a slab of either factor to shared memory, widened and
// with any missing triangle filled in, and each of its 16 by 16 threads adds outer products to a square of sums in
// registers. The next slabs are fetched meanwhile, and go to a second buffer, so a step needs one barrier.
#pragma once
#include "level3.h"

namespace level3 {

template <class Input, class Output> struct Product {
    i64 m, n, k, count;
    Coefficient alpha, beta;
    Factor<const Input> a, transposed_b;
    Matrices<const Output> c;
    Matrices<Output> d;
    Part part;
    unsigned has_real_diagonal;
};

// The usual arithmetic. Integers are unsigned here, so that they wrap round.
template <class T> struct Ring {
    using Sum = T;
    // The sum of no terms. Slabs are padded with it too.
    __device__ static T nothing() { return T(0); }
    __device__ static T prepare(T element, T) { return element; }
    __device__ static T add_term(T sum, T a, T b) { return sum + a * b; }
    __device__ static T finish(T sum, T alpha, i64 k, T scaled_c) {
        return k == 0 || alpha == T(0) ? scaled_c : alpha * sum + scaled_c;
    }
};

// A coefficient as a sum. A negative double has no direct conversion to `unsigned`.
template <class Sum> __device__ Sum as_sum(const Coefficient& coefficient) {
    if constexpr (__is_same(Sum, unsigned)) return coefficient.get<i32>();
    else return coefficient.get<Sum>();
}

// Arrays are never members of an object that has pointers too, since it would not be kept in registers.
template <class Input, class Output, class Arithmetic, int TILE> class Tiles {
    using Sum = typename Arithmetic::Sum;
    static constexpr int SIDE = 16;
    static constexpr int DEPTH = TILE > 32 ? 8 : 16;
    static constexpr int FETCHES = TILE * DEPTH / BLOCK_THREADS;
    // A thread's rows, and likewise its columns, are in runs that one instruction loads.
    static constexpr int OWNED = TILE / SIDE;
    static constexpr int RUN = OWNED < 4 ? OWNED : 4;
    static constexpr bool MAY_BE_STRUCTURED = __is_same(Input, Sum);

    using Sums = Sum[OWNED][OWNED];
    using Fetched = Sum[FETCHES];

    // The padding spreads a transposing store over the banks.
    struct alignas(16) Slab {
        Sum at[DEPTH][TILE + 4];
    };

    // One factor's rows for a tile.
    struct Feed {
        Factor<const Input> factor;
        Matrix<const Input> matrix;
        i64 first_line, lines;

        // Neighbouring threads fetch neighbours in memory.
        __device__ int line(int fetch) const { return factor.is_transposed ? slot(fetch) / DEPTH : slot(fetch) % TILE; }
        __device__ int step(int fetch) const { return factor.is_transposed ? slot(fetch) % DEPTH : slot(fetch) / TILE; }
        __device__ static unsigned slot(int fetch) { return threadIdx.x + fetch * BLOCK_THREADS; }

        template <bool IS_STRUCTURED>
        __device__ void fetch_as(Fetched& fetched, i64 first_depth, i64 end, Sum alpha) const {
#pragma unroll
            for (int i = 0; i < FETCHES; i++) {
                const i64 row = first_line + line(i);
                const i64 depth = first_depth + step(i);
                fetched[i] = Arithmetic::nothing();
                if (row >= lines || depth >= end) continue;
                const Sum element = IS_STRUCTURED ? factor.template element<Sum>(matrix, row, depth)
                                                  : factor.template general_element<Sum>(matrix, row, depth);
                fetched[i] = Arithmetic::prepare(element, alpha);
            }
        }

        __device__ void fetch(Fetched& fetched, i64 first_depth, i64 end, Sum alpha) const {
            if (MAY_BE_STRUCTURED && factor.structure != Structure::GENERAL)
                fetch_as<true>(fetched, first_depth, end, alpha);
            else
                fetch_as<false>(fetched, first_depth, end, alpha);
        }

        __device__ void deposit(const Fetched& fetched, Slab& slab) const {
#pragma unroll
            for (int i = 0; i < FETCHES; i++) slab.at[step(i)][line(i)] = fetched[i];
        }

        // Leaves out the depths at which a triangular factor's lines are all zero.
        __device__ void narrow(i64& start, i64& end) const {
            if (!factor.is_triangular()) return;
            start = factor.stored == Part::UPPER ? first_line : start;
            end = factor.stored == Part::LOWER && first_line + TILE < end ? first_line + TILE : end;
        }
    };

    __device__ static int owned(unsigned thread, int index) {
        return index / RUN * RUN * SIDE + thread * RUN + index % RUN;
    }
    __device__ static int own_row(int index) { return owned(threadIdx.x % SIDE, index); }
    __device__ static int own_column(int index) { return owned(threadIdx.x / SIDE, index); }

    __device__ static void add_slabs(Sums& sums, const Slab& a, const Slab& b) {
#pragma unroll
        for (int step = 0; step < DEPTH; step++) {
            Sum left[OWNED], right[OWNED];
#pragma unroll
            for (int i = 0; i < OWNED; i++) left[i] = a.at[step][own_row(i)];
#pragma unroll
            for (int i = 0; i < OWNED; i++) right[i] = b.at[step][own_column(i)];
#pragma unroll
            for (int j = 0; j < OWNED; j++)
#pragma unroll
                for (int i = 0; i < OWNED; i++) sums[j][i] = Arithmetic::add_term(sums[j][i], left[i], right[j]);
        }
    }

    __device__ static void add_terms(Sums& sums, Feed a, Feed b, i64 k, Sum alpha) {
        __shared__ Slab a_slabs[2], b_slabs[2];
        i64 start = 0, end = k;
        a.narrow(start, end);
        b.narrow(start, end);
        // The first round only fetches, and the last only adds.
        int buffer = 0;
        for (i64 depth = start; depth < end + DEPTH; depth += DEPTH, buffer ^= 1) {
            Fetched from_a, from_b;
            a.fetch(from_a, depth, end, alpha);
            b.fetch(from_b, depth, end, alpha);
            if (depth > start) add_slabs(sums, a_slabs[buffer ^ 1], b_slabs[buffer ^ 1]);
            a.deposit(from_a, a_slabs[buffer]);
            b.deposit(from_b, b_slabs[buffer]);
            __syncthreads();
        }
    }

    __device__ static void compute(const Product<Input, Output>& product, i64 member, i64 first_row, i64 first_column,
                                   Sum alpha, Sum beta) {
        Sums sums;
#pragma unroll
        for (int i = 0; i < OWNED * OWNED; i++) sums[i / OWNED][i % OWNED] = Arithmetic::nothing();
        if (product.k > 0 && alpha != Sum(0))
            add_terms(sums, {product.a, product.a.matrices[member], first_row, product.m},
                      {product.transposed_b, product.transposed_b.matrices[member], first_column, product.n},
                      product.k, alpha);
        const Matrix<Output> d = product.d[member];
        const Matrix<const Output> c = beta == Sum(0) ? Matrix<const Output>{} : product.c[member];
#pragma unroll
        for (int j = 0; j < OWNED; j++)
#pragma unroll
            for (int i = 0; i < OWNED; i++) {
                const i64 row = first_row + own_row(i);
                const i64 column = first_column + own_column(j);
                if (row >= product.m || column >= product.n || !has(product.part, row, column)) continue;
                const bool is_real = product.has_real_diagonal && row == column;
                auto settled = [=](Sum value) { return is_real ? Sum(real_part(value)) : value; };
                const Sum scaled_c = beta == Sum(0) ? Sum(0) : beta * settled(Sum(c(row, column)));
                d(row, column) = Output(settled(Arithmetic::finish(sums[j][i], alpha, product.k, scaled_c)));
            }
    }

  public:
    __device__ static void compute_all(const Product<Input, Output>& product) {
        const Sum alpha = as_sum<Sum>(product.alpha);
        const Sum beta = as_sum<Sum>(product.beta);
        const bool has_terms = product.k > 0 && alpha != Sum(0);
        const bool is_in_place = product.c.arrays.address == product.d.arrays.address;
        if (__is_same(Arithmetic, Ring<Sum>) && !has_terms && beta == Sum(1) && is_in_place) return;
        for_each_tile(TILE, TILE, product.m, product.n, product.count, [&](i64 member, i64 row, i64 column) {
            if (has(product.part, row, column)) compute(product, member, row, column, alpha, beta);
        });
    }
};

} // namespace level3

// The sides of the tiles are those in src/level3/engines/kernels.rs.
#define GEMM_OF_SIZE(NAME, INPUT, OUTPUT, ARITHMETIC, TILE)                                                            \
    extern "C" __global__ __launch_bounds__(level3::BLOCK_THREADS) void NAME(level3::Product<INPUT, OUTPUT> product) { \
        level3::Tiles<INPUT, OUTPUT, ARITHMETIC, TILE>::compute_all(product);                                          \
    }
#define GEMM_WITH(VARIANT, INPUT, OUTPUT, ARITHMETIC)                                                                  \
    GEMM_OF_SIZE(gemm_small_##VARIANT, INPUT, OUTPUT, ARITHMETIC, 32)                                                  \
    GEMM_OF_SIZE(gemm_large_##VARIANT, INPUT, OUTPUT, ARITHMETIC, sizeof(ARITHMETIC::Sum) <= 4 ? 128 : 64)
#define GEMM(VARIANT, INPUT, OUTPUT, SUM) GEMM_WITH(VARIANT, INPUT, OUTPUT, level3::Ring<SUM>)
