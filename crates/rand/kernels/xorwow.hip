#include "interleaved.h"

using Generator = Interleaved<rocrand_state_xorwow, 6, Words<u32>>;
SEEDING_KERNEL(narrow_seed(words))
DISTRIBUTION_KERNELS
