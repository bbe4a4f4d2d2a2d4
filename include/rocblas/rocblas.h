/* rocBLAS. Link with -lrocblas. */
#ifndef ROCBLAS_H
#define ROCBLAS_H

#include "internal/rocblas-auxiliary.h"
#include "internal/rocblas-export.h"
#include "internal/rocblas-functions.h"
#include "internal/rocblas-types.h"
#include "internal/rocblas-version.h"

#ifdef ROCBLAS_BETA_FEATURES_API
#include "internal/rocblas-beta.h"
#endif

#endif
