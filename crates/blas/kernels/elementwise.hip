// Level 1 operations in which each element is independent of the others.
#include "arguments.h"

// The grid's x covers the elements and its y the batch, and both wrap round.
template <class Body> __device__ void for_each_element(i64 n, i64 count, Body body) {
    for (i64 member = blockIdx.y; member < count; member += gridDim.y)
        for (i64 i = i64(blockIdx.x) * blockDim.x + threadIdx.x; i < n; i += i64(gridDim.x) * blockDim.x)
            body(member, i);
}

#define AXPY(T)                                                                                                        \
    extern "C" __global__ void axpy_##T(i64 n, Value<T> alpha, Vectors<const T> x, Vectors<T> y, i64 count) {          \
        const T factor = alpha.get();                                                                                  \
        if (factor == T(0)) return;                                                                                    \
        for_each_element(n, count, [&](i64 member, i64 i) { y[member][i] += factor * x[member][i]; });                 \
    }
FOR_FOUR_TYPES(AXPY)
AXPY(f16)
