// Products of bfloat16 numbers.
#include "gemm.h"

GEMM(bf16, bf16, bf16, f32)
GEMM(bf16_to_f32, bf16, f32, f32)
