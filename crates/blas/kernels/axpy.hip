// y = alpha x + y, where the vectors are of type T and alpha is of type A.
#include "vectors.h"

template <class T, class A> __device__ void axpy(i64 n, i64 count, Vectors<const T> x, Vectors<T> y, A given) {
    const auto alpha = widen(given);
    if (alpha == Wide<A>(0)) return;
    for_each_in_batch(n, count, [&](T x, T& y) { y = T(widen(y) + alpha * widen(x)); }, x, y);
}

#define AXPY(T, A)                                                                                                     \
    extern "C" __global__ void axpy_##T##_by_##A(i64 n, i64 count, Vectors<const T> x, Vectors<T> y, Value<A> alpha) { \
        axpy(n, count, x, y, alpha.get());                                                                             \
    }
AXPY(f32, f32)
AXPY(f64, f64)
AXPY(c32, c32)
AXPY(c64, c64)
AXPY(f16, f16)
AXPY(f16, f32)
AXPY(bf16, bf16)
AXPY(bf16, f32)
