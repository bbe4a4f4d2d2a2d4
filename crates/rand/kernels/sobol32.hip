#include "sobol.h"

using Generator = Sobol<rocrand_device::sobol32_engine<true>, u32>;
DISTRIBUTION_KERNELS
