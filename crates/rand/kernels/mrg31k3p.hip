#include "interleaved.h"

using Generator = Interleaved<rocrand_state_mrg31k3p, 6, Words<u32, Meaning::residue, rocrand_state_mrg31k3p>>;
SEEDING_KERNEL(narrow_seed(words))
DISTRIBUTION_KERNELS
