#include "counter_based.h"

using Generator = CounterBased<rocrand_state_threefry4x64_20, 4, Words<u64>>;
DISTRIBUTION_KERNELS
DISTRIBUTION_KERNEL(bits_u64, Bits, u64)
