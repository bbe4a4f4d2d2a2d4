// Products of floats. Each type has its own module, since NVIDIA devices compile a module as a whole.
#include "gemm.h"

GEMM(f32, f32, f32, f32)
