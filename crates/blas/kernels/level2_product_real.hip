// Products of real matrices and vectors.
#include "level2_product_kernels.h"

FOR_REAL_TYPES(CLASSIC_PRODUCT_KERNELS)
