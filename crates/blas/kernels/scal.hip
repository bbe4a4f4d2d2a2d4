// x = alpha x, where the vector is of type T and alpha is of type A.
#include "vectors.h"

template <class T, class A> __device__ void scal(i64 n, i64 count, Vectors<T> x, A given) {
    const auto alpha = widen(given);
    if (alpha == Wide<A>(1)) return;
    for_each_in_batch(n, count, [&](T& x) { x = T(alpha * widen(x)); }, x);
}

#define SCAL(T, A)                                                                                                     \
    extern "C" __global__ void scal_##T##_by_##A(i64 n, i64 count, Vectors<T> x, Value<A> alpha) {                     \
        scal(n, count, x, alpha.get());                                                                                \
    }
SCAL(f32, f32)
SCAL(f64, f64)
SCAL(c32, c32)
SCAL(c32, f32)
SCAL(c64, c64)
SCAL(c64, f64)
SCAL(f16, f16)
SCAL(f16, f32)
SCAL(bf16, bf16)
SCAL(bf16, f32)
