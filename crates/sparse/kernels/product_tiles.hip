// y = alpha A x + beta y for CSR on a GPU, at the same speed however the entries are shared among the rows.
//
// The work is split by Merrill and Garland's merge path. Write down each row's entries and then its end, and cut that
// list into tiles of equal length. A block loads its tile's products into shared memory, with neighbouring threads
// taking neighbouring entries, and each thread then sums a row. The tile in which a row ends stores it. What
// earlier tiles hold of that row are their carries, which a last kernel adds in a fixed order.
//
// For example, rows of 1, 6 and 0 entries make the list `e | e e e e e e | |`. With tiles of four, the first stores
// row 0 and carries two entries of row 1, the second only carries four more, and the third stores rows 1 and 2.
//
// Tests of the matrix must cost next to nothing. A column outside it gives a NaN, so only a row whose sum is one is
// looked at again. The offsets are sound if the rows of each tile end in order among its own entries.
#include <type_traits>

#include "products.h"

// As in src/products/kernels.rs. A thread has as many loads under way as its registers allow.
constexpr int TILE = 2048;
template <class T> constexpr int THREADS = sizeof(T) == 4 ? 128 : 256;

constexpr int WAVE = 32;
// The products are also summed in chunks, so that no row keeps its thread busy for long.
constexpr int CHUNK = 16;
constexpr int CHUNKS = TILE / CHUNK;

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

// The same for a whole wave, whose lanes each look at one of evenly spaced rows. It waits for memory a fifth as often.
template <class T> __device__ i64 rows_before_by_wave(const Csr<T>& a, i64 tile) {
    const i64 place = min(tile * TILE, a.rows + a.count);
    i64 low = max(place - a.count, 0LL), high = min(place, a.rows);
    while (low < high) {
        const i64 step = (high - low + WAVE - 1) / WAVE;
        const i64 row = low + (threadIdx.x % WAVE + 1) * step - 1;
        const unsigned later = __ballot(row >= high || end_in_list(a, row) >= place);
        low += (later ? __ffs(later) - 1 : WAVE) * step;
        high = min(high, low + step - 1);
    }
    return low;
}

KERNEL find_tiles(Csr<char> a, i64 tiles, i64* first_rows) {
    for_each(tiles + 1, [&](i64 tile) { first_rows[tile] = rows_before(a, tile); });
}

// The gaps keep lanes whose rows have an even length out of each other's banks.
template <class T> __device__ constexpr unsigned padded(unsigned entry) { return entry + entry / (128 / sizeof(T)); }

template <class T> __device__ T sum_of_products(const T* products, int first, int end) {
    T sum = T(0);
#pragma unroll 4
    for (int entry = first; entry < end; ++entry) sum += products[padded<T>(entry)];
    return sum;
}

template <class T> __device__ T sum_of_chunk(const T* products, unsigned chunk) {
    const T* first = products + padded<T>(chunk * CHUNK);
    T sum = T(0);
#pragma unroll
    for (int entry = 0; entry < CHUNK; ++entry) sum += first[padded<T>(entry)];
    return sum;
}

template <class T> __device__ T sum_of_row(const T* products, const T* chunks, int first, int end) {
    if (end - first <= 2 * CHUNK) return sum_of_products(products, first, end);
    const int first_chunk = (first + CHUNK - 1) / CHUNK, end_chunk = end / CHUNK;
    T sum = sum_of_products(products, first, first_chunk * CHUNK);
#pragma unroll 4
    for (int chunk = first_chunk; chunk < end_chunk; ++chunk) sum += chunks[chunk];
    return sum + sum_of_products(products, end_chunk * CHUNK, end);
}

// The entries after the last row may hold anything.
template <class T> __device__ bool has_sound_columns(const Csr<T>& a, Span entries) {
    const i64 end = min(entries.end, a.offsets[a.rows]);
    bool is_sound = true;
#pragma nounroll
    for (i64 entry = entries.first; entry < end; ++entry) is_sound &= is_within(a.indices[entry], a.columns);
    return is_sound;
}

// With few tiles, each block finds its own rows, and `has_first_rows` is false.
template <class T, class Index>
__device__ void multiply_tile(Csr<T> a, const T* x, T* y, i64* first_rows, T* carries, bool has_first_rows, T alpha,
                              T beta) {
    constexpr int TILE_THREADS = THREADS<T>;
    constexpr int PER_THREAD = TILE / TILE_THREADS;
    // Each thread loads so many offsets along with its entries, which is all that it needs if rows have two or more.
    constexpr int EARLY_ROWS = (PER_THREAD + 2) / 3;
    __shared__ T products[padded<T>(TILE)], chunks[CHUNKS];
    __shared__ short starts[TILE + 2];
    __shared__ i64 found[2];

    const i64 tile = blockIdx.x;
    i64 first_row, last_row;
    if (has_first_rows) {
        first_row = first_rows[tile], last_row = first_rows[tile + 1];
    } else {
        const unsigned wave = threadIdx.x / WAVE;
        if (wave < 2) {
            const i64 rows = rows_before_by_wave(a, tile + wave);
            if (threadIdx.x % WAVE == 0) found[wave] = rows;
        }
        __syncthreads();
        first_row = found[0], last_row = found[1];
        if (threadIdx.x == 0 && carries) first_rows[tile + 1] = last_row;
    }
    // The limits matter only if the offsets are out of order.
    const i64 first_entry = tile * TILE - first_row;
    const int length = min(i64(TILE), a.rows + a.count - tile * TILE);
    const int whole_rows = max(min(last_row - first_row, i64(length)), 0LL);
    const int entries = min(i64(length - whole_rows), a.count - first_entry);
    const bool has_all_rows = whole_rows == last_row - first_row;

    // A row's start needs only the low word of its offset, which lies less than 2^31 from the tile.
    const auto* offsets = static_cast<const unsigned*>(a.offsets.address) + (first_row << a.offsets.is_wide);
    const auto offset_of = [&](int row) { return offsets[min(row, whole_rows) << a.offsets.is_wide]; };
    const unsigned first_offset = first_entry + a.offsets.base;
    // The row after the whole ones is the carry's. A start that lies outside the tile is kept just outside it.
    const auto store_start = [&](int row, unsigned offset) {
        starts[row] = row <= whole_rows ? max(min(int(offset - first_offset), entries + 1), -1) : entries;
    };

    // These loads have no conditions, so that all are under way at once. Those beyond the tile repeat its last.
    const i64 first_load = min(first_entry, a.count - 1);
    const auto place = [&](int i) { return i * TILE_THREADS + threadIdx.x; };
    const auto entry = [&](int i) { return first_load + min(place(i), unsigned(max(entries - 1, 0))); };
    unsigned early_offsets[EARLY_ROWS];
    Index columns[PER_THREAD];
    T factors[PER_THREAD], elements[PER_THREAD];
#pragma unroll
    for (int i = 0; i < PER_THREAD; ++i) factors[i] = a.values[entry(i)];
#pragma unroll
    for (int i = 0; i < EARLY_ROWS; ++i) early_offsets[i] = offset_of(place(i));
#pragma unroll
    for (int i = 0; i < PER_THREAD; ++i) columns[i] = static_cast<const Index*>(a.indices.address)[entry(i)];
    // This barrier guards no data. It keeps the assembler from putting loads off to save registers, which it could
    // still do if the pointers were `__restrict__`.
    __syncthreads();
#pragma unroll
    for (int i = 0; i < PER_THREAD; ++i) {
        using Unsigned = std::make_unsigned_t<Index>;
        const Unsigned column = Unsigned(columns[i]) - a.indices.base;
        elements[i] = column < Unsigned(a.columns) ? x[column] : T(NAN);
    }
#pragma unroll
    for (int i = 0; i < EARLY_ROWS; ++i) store_start(place(i), early_offsets[i]);
    for (int row = place(EARLY_ROWS); row <= whole_rows + 1; row += TILE_THREADS) store_start(row, offset_of(row));
#pragma unroll
    for (int i = 0; i < PER_THREAD; ++i) products[padded<T>(place(i))] = factors[i] * elements[i];
    __syncthreads();

    if (threadIdx.x < CHUNKS) chunks[threadIdx.x] = sum_of_chunk(products, threadIdx.x);
    __syncthreads();
    const auto first_of = [&](int row) { return max(int(starts[row]), 0); };
    const auto end_of = [&](int row) { return min(int(starts[row + 1]), entries); };
    bool is_ordered = true;
    bool has_nan = false;
    for (int row = threadIdx.x; row <= whole_rows; row += TILE_THREADS) {
        const int first = first_of(row), end = end_of(row);
        const T sum = sum_of_row(products, chunks, first, end);
        is_ordered &= first <= end;
        has_nan |= sum != sum;
        T* result = row < whole_rows ? y + first_row + row : carries + tile;
        const T value = row < whole_rows ? combine(alpha, sum, beta, [&] { return *result; }) : sum;
        if (row < whole_rows || carries) *result = value;
    }

    if (is_ordered && has_all_rows && !has_nan && tile != 0 && !a.offsets.is_wide) return;
    // In a view, a tile may lie wholly before the first row.
    bool is_sound = (is_ordered || whole_rows == 0) && has_all_rows;
    if (has_nan) {
#pragma nounroll
        for (int row = threadIdx.x; row <= whole_rows; row += TILE_THREADS)
            is_sound &= has_sound_columns(a, {first_entry + first_of(row), first_entry + end_of(row)});
    }
    // That leaves the first row's start, and the high words of wide offsets.
    if (tile == 0) is_sound &= is_within(a.offsets[0], a.count + 1);
    if (a.offsets.is_wide) {
#pragma nounroll
        for (int row = threadIdx.x; row < whole_rows; row += TILE_THREADS)
            is_sound &= is_within(a.offsets[first_row + row + 1] - first_entry, entries + 1);
    }
    insist(is_sound || (alpha == T(0) && beta == T(1)));
}

// A few lanes take each tile. If it is the first to carry part of a row, they add all the carries of that row.
constexpr int CARRY_LANES = 8;

template <class T>
__device__ void add_carries(Csr<T> a, T* y, const i64* first_rows, const T* carries, i64 tiles, T alpha) {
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
    extern "C" __global__ __launch_bounds__(THREADS<T>) void tiles_##T##_##INDEX(                                      \
        Csr<T> a, const T* x, T* y, i64* first_rows, T* carries, i32 has_first_rows, Value<T> alpha, Value<T> beta) {  \
        multiply_tile<T, INDEX>(a, x, y, first_rows, carries, has_first_rows, alpha.get(), beta.get());                \
    }
#define BY_TILES(T)                                                                                                    \
    TILES(T, i32)                                                                                                      \
    TILES(T, i64)                                                                                                      \
    KERNEL add_carries_##T(Csr<T> a, T* y, const i64* first_rows, const T* carries, i64 tiles, Value<T> alpha) {       \
        add_carries(a, y, first_rows, carries, tiles, alpha.get());                                                    \
    }
FOR_FOUR_TYPES(BY_TILES)
