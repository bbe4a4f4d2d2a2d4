// The operations that only move the elements of vectors.
#include "vectors.h"

template <class T> __device__ void exchange(T& x, T& y) {
    const T old_x = x;
    const T old_y = y;
    x = old_y;
    y = old_x;
}

#define COPY_AND_SWAP(V, T)                                                                                            \
    extern "C" __global__ void copy_##T##_##V(Extent extent, V<const T> x, V<T> y) {                                   \
        extent.for_each_in_batch([](T x, T& y) { y = x; }, x, y);                                                      \
    }                                                                                                                  \
    extern "C" __global__ void swap_##T##_##V(Extent extent, V<T> x, V<T> y) {                                         \
        extent.for_each_in_batch([](T& x, T& y) { exchange(x, y); }, x, y);                                            \
    }
FOR_SPACINGS(COPY_AND_SWAP, f32)
FOR_SPACINGS(COPY_AND_SWAP, f64)
FOR_SPACINGS(COPY_AND_SWAP, c32)
FOR_SPACINGS(COPY_AND_SWAP, c64)
