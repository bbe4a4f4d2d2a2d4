#include "interleaved.h"

using Generator = Interleaved<rocrand_state_mrg32k3a, 6, Words<u32, Meaning::residue, rocrand_state_mrg32k3a>>;
SEEDING_KERNEL(narrow_seed(words))
DISTRIBUTION_KERNELS
