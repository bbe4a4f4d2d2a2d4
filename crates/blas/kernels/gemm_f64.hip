// Products of doubles.
#include "gemm.h"

GEMM(f64, f64, f64, f64)
