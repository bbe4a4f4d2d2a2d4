/* rocBLAS's functions. */
#ifndef ROCBLAS_FUNCTIONS_H
#define ROCBLAS_FUNCTIONS_H

#include "rocblas-types.h"

#include "../api/functions.h"

#endif
