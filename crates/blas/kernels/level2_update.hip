// Updates of rank one, A += alpha x y', and of rank two, which add (alpha x y')' as well.
#include "level2_tiles.h"

template <class T> struct Update {
    Factor<T> alpha;
    // Lanes read x, and at rank two y. The host makes such vectors contiguous.
    Vectors<const T> x, y;
    StoredMatrices<T> a;
    i64 count;
    // Whether ' conjugates, and whether the diagonal is left with no imaginary part.
    int is_conjugated, is_hermitian;
};

template <int RANK, class T, int WIDTH>
__device__ void update_group(const Update<T>& update, T alpha, const Tile& tile, Group<WIDTH> group) {
    const auto a = update.a[tile.member];
    const auto x = update.x[tile.member];
    const auto y = update.y[tile.member];
    T* columns[WIDTH];
    T factors_of_x[WIDTH];
    T factors_of_y[WIDTH];
#pragma unroll
    for (int k = 0; k < WIDTH; k++) {
        columns[k] = a.column(group.first + k);
        factors_of_x[k] = alpha * conjugate_if(update.is_conjugated, y[group.first + k]);
        if constexpr (RANK == 2) factors_of_y[k] = conjugate_if(update.is_conjugated, alpha * x[group.first + k]);
    }
    group.for_each_row(update.a.band, tile.rows, [&](i64 i, auto held) {
        // The loads come first, so that a GPU waits for them all at once.
        const T from_x = x.first[i];
        const T from_y = RANK == 2 ? y.first[i] : T(0);
        T elements[WIDTH];
#pragma unroll
        for (int k = 0; k < WIDTH; k++) elements[k] = held.include(k) ? columns[k][i] : T(0);
#pragma unroll
        for (int k = 0; k < WIDTH; k++) {
            T element = elements[k] + from_x * factors_of_x[k];
            if constexpr (RANK == 2) element += from_y * factors_of_y[k];
            if (held.AT_EDGE && update.is_hermitian && i == group.first + k) element = T(real_part(element));
            if (held.include(k)) columns[k][i] = element;
        }
    });
}

template <int RANK, class T> __device__ void update_tiles(const Update<T>& update, Tiling tiling) {
    constexpr int WIDTH = sizeof(T) == 16 ? 2 : 4;
    const T alpha = update.alpha.get();
    if (alpha == T(0)) return;
    tiling.for_each_in_strips_of_columns(update.a.band, update.count, [&](const Tile& tile) {
        if (tile.rows.first >= tile.rows.end) return;
        for_each_group<WIDTH>(tile.columns, [&](auto group) { update_group<RANK>(update, alpha, tile, group); });
    });
}

#define UPDATE(RANK, T)                                                                                                \
    extern "C" __global__ __launch_bounds__(256) void rank##RANK##_##T(Update<T> update, Tiling tiling) {              \
        update_tiles<RANK>(update, tiling);                                                                            \
    }
#define UPDATES(T) UPDATE(1, T) UPDATE(2, T)
FOR_FOUR_TYPES(UPDATES)
