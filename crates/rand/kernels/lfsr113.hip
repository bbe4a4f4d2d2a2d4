#include "interleaved.h"

using Generator = Interleaved<rocrand_state_lfsr113, 4, Words<u32>>;
SEEDING_KERNEL(words)
DISTRIBUTION_KERNELS
