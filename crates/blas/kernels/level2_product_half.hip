// Products of matrices and vectors of 16-bit numbers, which are summed in single precision.
#include "level2_product_kernels.h"

PRODUCT_KERNELS(f16, f32, f16)
PRODUCT_KERNELS(f16, f32, f32)
PRODUCT_KERNELS(bf16, f32, bf16)
PRODUCT_KERNELS(bf16, f32, f32)
