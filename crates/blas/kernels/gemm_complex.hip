// Products of complex numbers.
#include "gemm.h"

GEMM(c32, c32, c32, c32)
GEMM(c64, c64, c64, c64)
