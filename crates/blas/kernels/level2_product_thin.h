// The products of matrices whose columns are too short for a wave: small ones, narrow bands, and those with few rows.
#pragma once
#include "level2_product.h"

// One thread has all the terms of an output. `X` is a vector, or a pointer if that is contiguous.
template <class In, class Sum, class Out, class X> struct Output {
    const Product<In, Sum, Out>& product;
    StoredMatrix<const In> a;
    X x;
    i64 i;

    __device__ Sum along_row(i64 first, int length) const {
        Sum sum = Sum(0);
        for (int k = 0; k < length; k++) sum += Sum(a.column(first + k)[i]) * Sum(x[first + k]);
        return sum;
    }

    // Conjugating x and then the sum is the same as conjugating every element of A.
    __device__ Sum down_column(i64 first, int length) const {
        const In* const column = a.column(i) + first;
        Sum sum = Sum(0);
        for (int k = 0; k < length; k++) sum += Sum(column[k]) * conjugate_if(product.is_conjugated, Sum(x[first + k]));
        return conjugate_if(product.is_conjugated, sum);
    }

    // Calls `add(first, length)` for the terms in row i of a band. The first two cases only spell out that neighbours
    // have as many terms, from the same or neighbouring elements of x. A CPU then has no masks and fewer gathers.
    template <class Add> __device__ Sum terms_in(Band band, Add add) const {
        if constexpr (std::is_pointer_v<X>) {
            if (band.is_dense()) return add(0, band.columns);
            if (i >= band.below && i + band.above < band.columns)
                return add(i - band.below, band.below + band.above + 1);
        }
        const Range reach = band.columns_of({i, i + 1});
        return add(reach.first, max(reach.end - reach.first, i64(0)));
    }

    __device__ Sum terms() const {
        const Band band = product.a.band;
        Sum sum = Sum(0);
        if (product.terms != Terms::COLUMNS)
            sum += terms_in(band, [&](i64 first, int length) { return along_row(first, length); });
        if (product.terms != Terms::ROWS)
            sum += terms_in(band.transposed(), [&](i64 first, int length) { return down_column(first, length); });
        return sum;
    }
};

// `x` and `y` are the product's vectors, or their arrays if both are contiguous.
template <class In, class Sum, class Out, class Xs, class Ys>
__device__ void multiply_short(const Product<In, Sum, Out>& product, const Xs& x, const Ys& y) {
    if (product.changes_nothing()) return;
    const Sum alpha = product.alpha.get();
    const Sum beta = product.beta.get();
    for_each_output(product.outputs(), product.count, [&](i64 member, i64 i) {
        Sum sum = Sum(0);
        if (alpha != Sum(0)) {
            const Output<In, Sum, Out, decltype(x[member])> output = {product, product.a[member], x[member], i};
            sum = output.terms() + product.diagonal_term(member, i);
        }
        combine(alpha, sum, beta, y[member][i]);
    });
}

// x = op(A) x. One wave has all of a member's outputs, so it can read them before it writes any.
template <class T> __device__ void multiply_in_place(const Product<T, T, T>& product) {
    const i64 i = threadIdx.x;
    const i64 waves = i64(gridDim.x) * blockDim.y;
    for (i64 member = i64(blockIdx.x) * blockDim.y + wave_in_block(); member < product.count; member += waves) {
        const Output<T, T, T, Vector<const T>> output = {product, product.a[member], product.x[member], i};
        const T sum = i < product.outputs() ? output.terms() + product.diagonal_term(member, i) : T(0);
        __syncwarp();
        if (i < product.outputs()) product.y[member][i] = sum;
    }
}

constexpr int MAX_WIDE_THREADS = 256;

// A x for a dense A with few rows. A block's x covers the rows, and its y takes turns at the columns of one slot.
template <class In, class Sum, class Out>
__device__ void multiply_wide(const Product<In, Sum, Out>& product, Partials<Sum> partials, i64 columns_in_slot) {
    constexpr int IN_FLIGHT = 4;
    __shared__ Sum sums[MAX_WIDE_THREADS];
    const i64 rows = product.a.band.rows;
    const i64 first = blockIdx.x * columns_in_slot;
    const i64 end = min(first + columns_in_slot, product.a.band.columns);
    const int i = threadIdx.x;
    for (i64 member = blockIdx.y; member < product.count; member += gridDim.y) {
        Sum sum = Sum(0);
        if (product.alpha.get() != Sum(0) && i < rows) {
            const In* const a = product.a.arrays[member];
            const auto x = product.x[member];
            const auto term = [&](i64 j) { return Sum(a[j * product.a.pitch + i]) * Sum(x[j]); };
            // Runs of columns that lie far apart give a CPU's prefetcher several streams to work on.
            const i64 run = (end - first) / (IN_FLIGHT * blockDim.y) * blockDim.y;
            for (i64 j = first; j < first + run; j += blockDim.y) {
                Sum terms = term(j + threadIdx.y);
#pragma unroll
                for (int k = 1; k < IN_FLIGHT; k++) terms += term(j + k * run + threadIdx.y);
                sum += terms;
            }
            for (i64 j = first + IN_FLIGHT * run + threadIdx.y; j < end; j += blockDim.y) sum += term(j);
        }
        sums[threadIdx.y * blockDim.x + i] = sum;
        __syncthreads();
        if (threadIdx.y == 0 && i < rows) {
            for (unsigned other = 1; other < blockDim.y; other++) sum += sums[other * blockDim.x + i];
            partials.slot(member, blockIdx.x, rows)[i] = sum;
        }
        __syncthreads();
    }
}
