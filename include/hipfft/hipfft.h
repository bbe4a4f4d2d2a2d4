/* hipFFT. Link with -lhipfft. */
#ifndef HIPFFT_H_
#define HIPFFT_H_

#include <stddef.h>
#ifdef __cplusplus
#include <cstddef>
#endif

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#include "hipfft-export.h"
#include "hipfft-version.h"

/* A direction is the sign of the exponent. */
#define HIPFFT_FORWARD -1
#define HIPFFT_BACKWARD 1

typedef float hipfftReal;
typedef double hipfftDoubleReal;
typedef hipComplex hipfftComplex;
typedef hipDoubleComplex hipfftDoubleComplex;

#include "api/types.h"

#include "api/functions.h"

#endif
