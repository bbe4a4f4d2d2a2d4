// Only AMD's headers have these tables, so the library gets them from a kernel.
#include <rocrand/rocrand_scrambled_sobol32_constants.h>
#include <rocrand/rocrand_scrambled_sobol64_constants.h>

#include "request.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

extern "C" __global__ void copy_u32(u32* constants) {
    const u32 dimension = thread_in_grid();
    if (dimension < SCRAMBLED_SOBOL_DIM) constants[dimension] = h_scrambled_sobol32_constants[dimension];
}

extern "C" __global__ void copy_u64(u64* constants) {
    const u32 dimension = thread_in_grid();
    if (dimension < SCRAMBLED_SOBOL_DIM) constants[dimension] = h_scrambled_sobol64_constants[dimension];
}
