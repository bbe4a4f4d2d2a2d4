/* hipSPARSE. Link with -lhipsparse. */
#ifndef HIPSPARSE_H
#define HIPSPARSE_H

#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>

#include "hipsparse-bfloat16.h"
#include "hipsparse-export.h"
#include "hipsparse-generic-types.h"
#include "hipsparse-types.h"
#include "hipsparse-version.h"

#include "api/functions.h"

#define HIPSPARSE_DEPRECATED_MSG(MSG) __attribute__((deprecated(MSG)))

/* These mark functions only where hipSPARSE stands on cuSPARSE. */
#define DEPRECATED_CUDA_9000(warning)
#define DEPRECATED_CUDA_10000(warning)
#define DEPRECATED_CUDA_11000(warning)
#define DEPRECATED_CUDA_12000(warning)

#endif
