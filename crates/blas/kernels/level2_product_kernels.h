// The kernels of products, which a module has for each of its types.
#pragma once
#include "level2_product_thin.h"
#include "level2_product_tiles.h"

#define PRODUCT_KERNEL(NAME, THREADS, In, Sum, Out, ...)                                                               \
    extern "C" __global__ __launch_bounds__(THREADS) void NAME##_##In##_##Out(                                         \
        Product<In, Sum, Out> product __VA_OPT__(, ) __VA_ARGS__)

#define TILES_KERNEL(NAME, TERMS, In, Sum, Out)                                                                        \
    PRODUCT_KERNEL(NAME, 256, In, Sum, Out, Tiling tiling, Partials<Sum> partials) {                                   \
        multiply_tiles<Terms::TERMS>(product, tiling, partials);                                                       \
    }

#define PRODUCT_KERNELS(In, Sum, Out)                                                                                  \
    TILES_KERNEL(rows, ROWS, In, Sum, Out)                                                                             \
    TILES_KERNEL(columns, COLUMNS, In, Sum, Out)                                                                       \
    PRODUCT_KERNEL(finish, 1024, In, Sum, Out, Partials<Sum> partials) { finish(product, partials); }                  \
    PRODUCT_KERNEL(short, 128, In, Sum, Out) { multiply_short(product, product.x, product.y); }                        \
    PRODUCT_KERNEL(narrow, 128, In, Sum, Out) { multiply_short(product, product.x.arrays, product.y.arrays); }         \
    PRODUCT_KERNEL(wide, MAX_WIDE_THREADS, In, Sum, Out, Partials<Sum> partials, i64 columns_in_slot) {                \
        multiply_wide(product, partials, columns_in_slot);                                                             \
    }

// Only the four classic precisions have symmetric and triangular matrices.
#define CLASSIC_PRODUCT_KERNELS(T)                                                                                     \
    PRODUCT_KERNELS(T, T, T)                                                                                           \
    TILES_KERNEL(both, BOTH, T, T, T)                                                                                  \
    PRODUCT_KERNEL(in_place, 256, T, T, T) { multiply_in_place(product); }
