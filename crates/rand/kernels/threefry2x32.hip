#include "counter_based.h"

using Generator = CounterBased<rocrand_state_threefry2x32_20, 2, Words<u32, Meaning::bit_pairs>>;
DISTRIBUTION_KERNELS
