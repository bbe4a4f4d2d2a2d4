// Operations on a sparse vector x and a dense one y.
#include "sparse.h"

#define GATHER(T)                                                                                                      \
    KERNEL gather_##T(i64 count, Indices indices, T* x, const T* y) {                                                  \
        for_each(count, [&](i64 i) { x[i] = y[indices[i]]; });                                                         \
    }
FOR_FOUR_TYPES(GATHER)
