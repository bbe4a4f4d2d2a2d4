// Batches of tridiagonal systems. Elimination with no pivoting is known as Thomas's algorithm.
#include "banded.h"

#define TRIDIAGONAL(T)                                                                                                 \
    BANDED(strided_thomas, T, 1, false, false)                                                                         \
    BANDED(interleaved_thomas, T, 1, false, true)                                                                      \
    BANDED(interleaved_pivoted, T, 1, true, true)
FOR_FOUR_TYPES(TRIDIAGONAL)
