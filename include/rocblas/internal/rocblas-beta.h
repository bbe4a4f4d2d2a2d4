/* The functions that ROCBLAS_BETA_FEATURES_API adds. */
#ifndef ROCBLAS_BETA_H
#define ROCBLAS_BETA_H

#include "rocblas-types.h"

#include "../api/beta_functions.h"

#endif
