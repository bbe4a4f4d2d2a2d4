/* hipBLAS. Link with -lhipblas. */
#ifndef HIPBLAS_H
#define HIPBLAS_H

#include <stddef.h>
#include <stdint.h>

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <hipblas-common/hipblas-common.h>

#include "hipblas-export.h"
#include "hipblas-version.h"

#ifdef __clang__
#define HIPBLAS_CLANG_STATIC static
#else
#define HIPBLAS_CLANG_STATIC
#endif

#ifndef HIPBLAS_DEPRECATED_MSG
#define HIPBLAS_DEPRECATED_MSG(MSG)
#endif

typedef int8_t hipblasInt8;
typedef int64_t hipblasStride;

#include "api/small_floats.h"
#include "api/types.h"

#include "api/functions.h"

#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif

/* The names that hipDataType's members had in hipBLAS 2. */
#define HIPBLAS_R_8I HIP_R_8I
#define HIPBLAS_R_8U HIP_R_8U
#define HIPBLAS_R_32I HIP_R_32I
#define HIPBLAS_R_32U HIP_R_32U
#define HIPBLAS_R_16B HIP_R_16BF
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F
#define HIPBLAS_C_8I HIP_C_8I
#define HIPBLAS_C_8U HIP_C_8U
#define HIPBLAS_C_32I HIP_C_32I
#define HIPBLAS_C_32U HIP_C_32U
#define HIPBLAS_C_16B HIP_C_16BF
#define HIPBLAS_C_16F HIP_C_16F
#define HIPBLAS_C_32F HIP_C_32F
#define HIPBLAS_C_64F HIP_C_64F
#define HIPBLAS_DATATYPE_INVALID hipDataType(31)

#endif
