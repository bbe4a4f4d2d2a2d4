#include "counter_based.h"

using Generator = CounterBased<rocrand_state_philox4x32_10, 4, Words<u32>>;
DISTRIBUTION_KERNELS
