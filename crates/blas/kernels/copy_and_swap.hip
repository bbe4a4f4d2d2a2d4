// The operations that only move the elements of vectors.
#include "vectors.h"

template <class T> __device__ void exchange(T& x, T& y) {
    const T old_x = x;
    const T old_y = y;
    x = old_y;
    y = old_x;
}

#define COPY_AND_SWAP(T)                                                                                               \
    extern "C" __global__ void copy_##T(i64 n, i64 count, Vectors<const T> x, Vectors<T> y) {                          \
        for_each_in_batch(n, count, [](T x, T& y) { y = x; }, x, y);                                                   \
    }                                                                                                                  \
    extern "C" __global__ void swap_##T(i64 n, i64 count, Vectors<T> x, Vectors<T> y) {                                \
        for_each_in_batch(n, count, [](T& x, T& y) { exchange(x, y); }, x, y);                                         \
    }
FOR_FOUR_TYPES(COPY_AND_SWAP)
