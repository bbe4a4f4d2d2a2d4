// Products of real matrices and vectors.
#include "level2_product_kernels.h"

#define KERNELS(T) PRODUCT_KERNELS(T, T, T) TILES_KERNEL(both, BOTH, T, T, T)
FOR_REAL_TYPES(KERNELS)
