// Products of halves.
#include "gemm.h"

GEMM(f16, f16, f16, f32)
GEMM(f16_to_f32, f16, f32, f32)
