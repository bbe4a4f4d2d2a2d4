/* rocSOLVER's functions. */
#ifndef ROCSOLVER_FUNCTIONS_H
#define ROCSOLVER_FUNCTIONS_H

#include <rocblas/rocblas.h>

#include "rocsolver-export.h"
#include "rocsolver-extra-types.h"

#include "api/functions.h"

#endif
