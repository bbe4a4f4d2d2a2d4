/* The types that rocSOLVER adds to rocBLAS's. */
#ifndef ROCSOLVER_EXTRA_TYPES_H
#define ROCSOLVER_EXTRA_TYPES_H

#include <stdint.h>

#include "api/types.h"

/* Bits of rocblas_layer_mode and rocblas_layer_mode_ex. */
typedef uint32_t rocblas_layer_mode_flags;

#endif
