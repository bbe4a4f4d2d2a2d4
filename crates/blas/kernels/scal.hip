// x = alpha x, where the vector is of type T and alpha is of type A.
#include "vectors.h"

#define SCAL(V, T, A)                                                                                                  \
    extern "C" __global__ void scal_##T##_by_##A##_##V(Extent extent, V<T> x, Value<A> given) {                        \
        const Wide<A> alpha = widen(given.get());                                                                      \
        if (alpha == Wide<A>(1)) return;                                                                               \
        extent.for_each_in_batch([&](T& x) { x = T(alpha * widen(x)); }, x);                                           \
    }
FOR_SPACINGS(SCAL, f32, f32)
FOR_SPACINGS(SCAL, f64, f64)
FOR_SPACINGS(SCAL, c32, c32)
FOR_SPACINGS(SCAL, c32, f32)
FOR_SPACINGS(SCAL, c64, c64)
FOR_SPACINGS(SCAL, c64, f64)
FOR_SPACINGS(SCAL, f16, f16)
FOR_SPACINGS(SCAL, f16, f32)
FOR_SPACINGS(SCAL, bf16, bf16)
FOR_SPACINGS(SCAL, bf16, f32)
