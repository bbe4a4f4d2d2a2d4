// Batches of pentadiagonal systems.
#include "banded.h"

#define PENTADIAGONAL(T) BANDED(interleaved_pivoted, T, 2, true, true)
FOR_FOUR_TYPES(PENTADIAGONAL)
