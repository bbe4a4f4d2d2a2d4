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

// An element of a vector, of which a lane has one part. `times` gives the lane its part of a product.
template <class T> struct Multiplicand {
    T own;

    __device__ explicit Multiplicand(T own) : own(own) {}
    __device__ T times(T factor) const { return own * factor; }
};

template <class Part> struct Multiplicand<Complex<Part>> {
    Part own, own_turned;

    __device__ explicit Multiplicand(Part own) : own(own), own_turned(turned(own)) {}
    __device__ Part times(Complex<Part> factor) const { return own * factor.re + own_turned * factor.im; }
};

template <int RANK, class T, int WIDTH>
__device__ void update_group(const Update<T>& update, const Tile& tile, T alpha, Vector<const T> x, Vector<const T> y,
                             StoredMatrix<T> a, Group<WIDTH> group) {
    T* columns[WIDTH];
    T factors_of_x[WIDTH];
    T factors_of_y[WIDTH];
    a.find(tile.rows.first, group.first, columns);
#pragma unroll
    for (int k = 0; k < WIDTH; k++) {
        factors_of_x[k] = alpha * conjugate_if(update.is_conjugated, y[group.first + k]);
        if constexpr (RANK == 2) factors_of_y[k] = conjugate_if(update.is_conjugated, alpha * x[group.first + k]);
    }
    const int diagonal = within_tile(group.first - tile.rows.first);
    group.template for_each_row<T>(update.a.band, tile.rows, [&](int place, auto held) {
        // The loads come first, so that a GPU waits for them all at once.
        const Multiplicand<T> from_x(parts_of(x.first + tile.rows.first)[place]);
        const Multiplicand<T> from_y(RANK == 2 ? parts_of(y.first + tile.rows.first)[place] : 0);
        Real<T> parts[WIDTH];
#pragma unroll
        for (int k = 0; k < WIDTH; k++) parts[k] = held.include(k) ? parts_of(columns[k])[place] : 0;
#pragma unroll
        for (int k = 0; k < WIDTH; k++) {
            Real<T> part = parts[k] + from_x.times(factors_of_x[k]);
            if constexpr (RANK == 2) part += from_y.times(factors_of_y[k]);
            if (PARTS<T> == 2 && held.AT_EDGE && update.is_hermitian && place == 2 * (diagonal + k) + 1) part = 0;
            if (held.include(k)) parts_of(columns[k])[place] = part;
        }
    });
}

template <int RANK, class T> __device__ void update_tiles(const Update<T>& update, Tiling tiling) {
    constexpr int WIDTH = 4;
    const T alpha = update.alpha.get();
    if (!tiling.has_tile_for_wave() || alpha == T(0)) return;
    const Tile tile = tiling.in_strip_of_columns(update.a.band);
    if (tile.rows.first >= tile.rows.end) return;
    const auto x = update.x[tile.member];
    const auto y = update.y[tile.member];
    const auto a = update.a[tile.member];
    for_each_group<WIDTH>(tile.columns, [&](auto group) { update_group<RANK>(update, tile, alpha, x, y, a, group); });
}

#define UPDATE(RANK, T)                                                                                                \
    extern "C" __global__ __launch_bounds__(256) void rank##RANK##_##T(Update<T> update, Tiling tiling) {              \
        update_tiles<RANK>(update, tiling);                                                                            \
    }
#define UPDATES(T) UPDATE(1, T) UPDATE(2, T)
FOR_FOUR_TYPES(UPDATES)
