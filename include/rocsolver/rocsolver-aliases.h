/* Old names for rocBLAS's types and functions. */
#ifndef ROCSOLVER_ALIASES_H
#define ROCSOLVER_ALIASES_H

#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>

#include "rocsolver-export.h"
#include "rocsolver-extra-types.h"

ROCSOLVER_DEPRECATED typedef rocblas_int rocsolver_int;
ROCSOLVER_DEPRECATED typedef rocblas_stride rocsolver_stride;
ROCSOLVER_DEPRECATED typedef rocblas_float_complex rocsolver_float_complex;
ROCSOLVER_DEPRECATED typedef rocblas_double_complex rocsolver_double_complex;
ROCSOLVER_DEPRECATED typedef rocblas_half rocsolver_half;
ROCSOLVER_DEPRECATED typedef rocblas_handle rocsolver_handle;
ROCSOLVER_DEPRECATED typedef rocblas_operation rocsolver_operation;
ROCSOLVER_DEPRECATED typedef rocblas_fill rocsolver_fill;
ROCSOLVER_DEPRECATED typedef rocblas_diagonal rocsolver_diagonal;
ROCSOLVER_DEPRECATED typedef rocblas_side rocsolver_side;
ROCSOLVER_DEPRECATED typedef rocblas_status rocsolver_status;
ROCSOLVER_DEPRECATED typedef rocblas_layer_mode rocsolver_layer_mode;
ROCSOLVER_DEPRECATED typedef rocblas_storev rocsolver_storev;
ROCSOLVER_DEPRECATED typedef rocblas_direct rocsolver_direction;

#include "api/alias_functions.h"

#endif
