// y = alpha A x + beta y for CSR on a GPU, at the same speed however the entries are shared among the rows.
//
// The work is split by Merrill and Garland's merge path. Write down each row's entries and then its end, and cut that
// list into tiles of equal length. A block loads its tile's products into shared memory, with neighbouring threads
// taking neighbouring entries, and groups of lanes then sum the rows. The tile in which a row ends stores it. What
// earlier tiles hold of that row are their carries, which a last kernel adds in a fixed order.
//
// For example, rows of 1, 6 and 0 entries make the list `e | e e e e e e | |`. With tiles of four, the first stores row 0
// and carries two entries of row 1, the second only carries four more, and the third stores rows 1 and 2.
#include "products.h"

// As in src/products/kernels.rs.
constexpr int TILE_THREADS = 128;
constexpr int TILE = 1024;

constexpr int PER_THREAD = TILE / TILE_THREADS;
// A group is sized so that each lane sums at most this many entries of a usual row.
constexpr int PER_LANE = 8;

// Where a row's end stands in the list.
template <class T> __device__ i64 end_in_list(const Csr<T>& a, i64 row) { return a.offsets[row + 1] + row; }

// Returns how many rows end before a tile.
template <class T> __device__ i64 rows_before(const Csr<T>& a, i64 tile) {
    const i64 place = min(tile * TILE, a.rows + a.count);
    i64 low = max(place - a.count, 0LL), high = min(place, a.rows);
    while (low < high) {
        const i64 middle = (low + high) / 2;
        if (end_in_list(a, middle) < place) low = middle + 1;
        else high = middle;
    }
    return low;
}

KERNEL find_tiles(Csr<char> a, i64 tiles, i64* first_rows) {
    for_each(tiles + 1, [&](i64 tile) { first_rows[tile] = rows_before(a, tile); });
}

// The gaps keep lanes whose rows have an even length out of each other's banks.
template <class T> __device__ constexpr unsigned padded(unsigned entry) { return entry + entry / (128 / sizeof(T)); }

template <class T> __device__ T sum_every(const T* products, int first, int end, int step) {
    T sum = T(0);
    for (int entry = first; entry < end; entry += step) sum += products[padded<T>(entry)];
    return sum;
}

// Calls `take(row, sum)` on one lane for each row. Row i has the products from starts[i] to starts[i + 1].
template <class T, class Take>
__device__ void sum_rows(const T* products, const short* starts, int rows, int entries, Take take) {
    int lanes_log = 0;
    while (1 << lanes_log < LANES && rows * PER_LANE << lanes_log < entries) ++lanes_log;
    const int lanes = 1 << lanes_log;
    const int lane = threadIdx.x & (lanes - 1);
    for (int first_row = 0; first_row < rows; first_row += TILE_THREADS >> lanes_log) {
        const int row = first_row + (threadIdx.x >> lanes_log);
        const int first = starts[min(row, rows)], end = starts[min(row + 1, rows)];
        // A row that would keep its group busy for long is summed by the whole wave.
        const bool is_long = lanes < LANES && end - first > 4 * PER_LANE * lanes;
        T sum = sum_of_lanes(sum_every(products, first + lane, is_long ? first : end, lanes), lanes);
        for (unsigned waiting = __ballot(is_long && lane == 0); waiting; waiting &= waiting - 1) {
            const int owner = __builtin_ctz(waiting), own = threadIdx.x % LANES;
            const T part = sum_every(products, __shfl(first, owner) + own, __shfl(end, owner), LANES);
            const T whole = sum_of_lanes(part, LANES);
            if (own == owner) sum = whole;
        }
        if (lane == 0 && row < rows) take(row, sum);
    }
}

// With few tiles, each block finds its own rows, and `has_first_rows` is false.
template <class T, class Index>
__device__ void multiply_tile(Csr<T> a, const Index* __restrict__ indices, const T* __restrict__ values,
                              const T* __restrict__ x, T* __restrict__ y, i64* __restrict__ first_rows,
                              T* __restrict__ carries, bool has_first_rows, T alpha, T beta) {
    __shared__ T products[padded<T>(TILE)];
    __shared__ short starts[TILE + 2];
    __shared__ i64 found[2];

    const i64 tile = blockIdx.x;
    i64 first_row, last_row;
    if (has_first_rows) {
        first_row = first_rows[tile], last_row = first_rows[tile + 1];
    } else {
        if (threadIdx.x < 2) found[threadIdx.x] = rows_before(a, tile + threadIdx.x);
        __syncthreads();
        first_row = found[0], last_row = found[1];
        if (threadIdx.x == 0 && carries) first_rows[tile + 1] = last_row;
    }
    // The limits matter only if the offsets are out of order.
    const i64 first_entry = tile * TILE - first_row;
    const int length = min(i64(TILE), a.rows + a.count - tile * TILE);
    const int whole_rows = max(min(last_row - first_row, i64(length)), 0LL);
    const int entries = min(i64(length - whole_rows), a.count - first_entry);

    // All the loads of each kind are under way at once.
    i64 columns[PER_THREAD];
    T factors[PER_THREAD];
#pragma unroll
    for (int i = 0; i < PER_THREAD; ++i) {
        const int entry = i * TILE_THREADS + threadIdx.x;
        columns[i] = entry < entries ? indices[first_entry + entry] : Index(-1);
        factors[i] = entry < entries ? values[first_entry + entry] : T(0);
    }
    // The row after the whole ones is the carry's.
    for (int row = threadIdx.x; row <= whole_rows + 1; row += TILE_THREADS) {
        const i64 start = row <= whole_rows ? a.offsets[first_row + row] - first_entry : entries;
        starts[row] = max(min(start, i64(entries)), 0LL);
    }
    T elements[PER_THREAD];
#pragma unroll
    for (int i = 0; i < PER_THREAD; ++i) {
        const i64 column = columns[i] - a.indices.base;
        elements[i] = is_within(column, a.columns) ? x[column] : T(0);
    }
#pragma unroll
    for (int i = 0; i < PER_THREAD; ++i) products[padded<T>(i * TILE_THREADS + threadIdx.x)] = factors[i] * elements[i];
    __syncthreads();

    sum_rows(products, starts, whole_rows + 1, entries, [&](int row, T sum) {
        T* result = y + first_row + row;
        if (row < whole_rows) *result = combine(alpha, sum, beta, [&] { return *result; });
        else if (carries) carries[tile] = sum;
    });
}

// A few lanes take each tile. If it is the first to carry part of a row, they add all the carries of that row.
constexpr int CARRY_LANES = 8;

template <class T> __device__ void add_carries(Csr<T> a, T* y, const i64* first_rows, const T* carries, i64 tiles, T alpha) {
    for_each(tiles * CARRY_LANES, [&](i64 item) {
        const i64 tile = item / CARRY_LANES, row = first_rows[tile + 1];
        if (row >= a.rows || (tile > 0 && first_rows[tile] == row) || alpha == T(0)) return;
        const i64 storing_tile = min(end_in_list(a, row) / TILE, tiles);
        T sum = T(0);
#pragma unroll 4
        for (i64 next = tile + item % CARRY_LANES; next < storing_tile; next += CARRY_LANES) sum += carries[next];
        sum = sum_of_lanes(sum, CARRY_LANES);
        if (item % CARRY_LANES == 0) y[row] += alpha * sum;
    });
}

#define TILES(T, INDEX)                                                                                                \
    extern "C" __global__ __launch_bounds__(TILE_THREADS) void tiles_##T##_##INDEX(                                    \
        Csr<T> a, const INDEX* __restrict__ indices, const T* __restrict__ values, const T* __restrict__ x,            \
        T* __restrict__ y, i64* __restrict__ first_rows, T* __restrict__ carries, i32 has_first_rows, Value<T> alpha,  \
        Value<T> beta) {                                                                                               \
        multiply_tile(a, indices, values, x, y, first_rows, carries, has_first_rows, alpha.get(), beta.get());         \
    }
#define BY_TILES(T)                                                                                                    \
    TILES(T, i32)                                                                                                      \
    TILES(T, i64)                                                                                                      \
    KERNEL add_carries_##T(Csr<T> a, T* y, const i64* first_rows, const T* carries, i64 tiles, Value<T> alpha) {       \
        add_carries(a, y, first_rows, carries, tiles, alpha.get());                                                    \
    }
FOR_FOUR_TYPES(BY_TILES)
