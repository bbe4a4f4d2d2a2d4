#include "counter_based.h"

using Generator = CounterBased<rocrand_state_threefry2x64_20, 2, Words<u64>>;
DISTRIBUTION_KERNELS
DISTRIBUTION_KERNEL(bits_u64, Bits, u64)
