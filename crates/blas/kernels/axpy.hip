// y = alpha x + y, where the vectors are of type T and alpha is of type A.
#include "vectors.h"

#define AXPY(V, T, A)                                                                                                  \
    extern "C" __global__ void axpy_##T##_by_##A##_##V(Extent extent, V<const T> x, V<T> y, Value<A> given) {          \
        const Wide<A> alpha = widen(given.get());                                                                      \
        if (alpha == Wide<A>(0)) return;                                                                               \
        extent.for_each_in_batch([&](T x, T& y) { y = T(widen(y) + alpha * widen(x)); }, x, y);                        \
    }
FOR_SPACINGS(AXPY, f32, f32)
FOR_SPACINGS(AXPY, f64, f64)
FOR_SPACINGS(AXPY, c32, c32)
FOR_SPACINGS(AXPY, c64, c64)
FOR_SPACINGS(AXPY, f16, f16)
FOR_SPACINGS(AXPY, f16, f32)
FOR_SPACINGS(AXPY, bf16, bf16)
FOR_SPACINGS(AXPY, bf16, f32)
