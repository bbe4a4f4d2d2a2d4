// Products of complex matrices and vectors.
#include "level2_product_kernels.h"

FOR_COMPLEX_TYPES(CLASSIC_PRODUCT_KERNELS)
