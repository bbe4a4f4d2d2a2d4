// Work on an array of values whose pattern is settled.
#include "conversion.h"

// The permutation is the library's own, so it is not checked.
#define PERMUTE(T)                                                                                                     \
    KERNEL gather_##T(i64 count, const i32* permutation, const T* from, T* to) {                                       \
        for_each(count, [&](i64 i) { to[i] = from[permutation[i]]; });                                                 \
    }                                                                                                                  \
    KERNEL scatter_##T(i64 count, const i32* permutation, const T* from, T* to) {                                      \
        for_each(count, [&](i64 i) { to[permutation[i]] = from[i]; });                                                 \
    }
FOR_FOUR_TYPES(PERMUTE)
PERMUTE(i32)

// y = x + beta y, where y is not read if beta is zero.
#define ADD_TO_SCALED(T)                                                                                               \
    KERNEL add_to_scaled_##T(i64 count, const T* x, Value<T> given, T* y) {                                            \
        const T beta = given.get();                                                                                    \
        if (beta == T(0)) for_each(count, [&](i64 i) { y[i] = x[i]; });                                                \
        else for_each(count, [&](i64 i) { y[i] = x[i] + beta * y[i]; });                                               \
    }
FOR_FOUR_TYPES(ADD_TO_SCALED)
