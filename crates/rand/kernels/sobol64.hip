#include "sobol.h"

using Generator = Sobol<rocrand_device::sobol64_engine<true>, u64>;
DISTRIBUTION_KERNELS
DISTRIBUTION_KERNEL(bits_u64, Bits, u64)
