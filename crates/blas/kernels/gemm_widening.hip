// Products of bytes, and of floats that are summed as doubles.
#include "gemm.h"

GEMM(i8_to_i32, i8, i32, unsigned)
GEMM(f32_to_f64, f32, f64, f64)
GEMM(f32_via_f64, f32, f32, f64)
