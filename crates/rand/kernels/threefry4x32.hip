#include "counter_based.h"

using Generator = CounterBased<rocrand_state_threefry4x32_20, 4, Words<u32>>;
DISTRIBUTION_KERNELS
