/* rocBLAS's types. A C program needs none of HIP's headers for them. */
#ifndef ROCBLAS_TYPES_H
#define ROCBLAS_TYPES_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "rocblas-export.h"
#include "rocblas-macros.h"
#include "rocblas_bfloat16.h"

#if defined(ROCBLAS_INTERNAL_API) || defined(ROCBLAS_NO_DEPRECATED_WARNINGS)
#define ROCBLAS_INTERNAL_DEPRECATION
#else
#define ROCBLAS_INTERNAL_DEPRECATION __attribute__((deprecated("This is not part of rocBLAS's public interface.")))
#endif
#define ROCBLAS_INTERNAL_EXPORT ROCBLAS_EXPORT ROCBLAS_INTERNAL_DEPRECATION
#define ROCBLAS_INTERNAL_EXPORT_NOINLINE ROCBLAS_EXPORT __attribute__((noinline)) ROCBLAS_INTERNAL_DEPRECATION
#define ROCBLAS_INTERNAL_ONLY_EXPORT_NOINLINE ROCBLAS_INTERNAL_EXPORT_NOINLINE

typedef struct ihipEvent_t* hipEvent_t;
typedef struct ihipStream_t* hipStream_t;
struct rocblas_device_malloc_base;

#ifdef rocblas_ILP64
typedef int64_t rocblas_int;
#else
typedef int32_t rocblas_int;
#endif
typedef int64_t rocblas_stride;
typedef float rocblas_float;
typedef double rocblas_double;

#ifdef ROCM_USE_FLOAT16
typedef _Float16 rocblas_half;
#else
typedef struct rocblas_half {
  uint16_t data;
} rocblas_half;
#endif

#if defined(__HIPCC__) && defined(__cplusplus) && __cplusplus >= 201402L
namespace std {
__host__ __device__ constexpr rocblas_half real(const rocblas_half& x) { return x; }
}  // namespace std
#endif

#include "../api/types.h"
#include "rocblas-complex-types.h"

typedef union rocblas_union_u {
  rocblas_half h;
  float s;
  double d;
  int32_t i;
  rocblas_float_complex c;
  rocblas_double_complex z;
} rocblas_union_t;

#endif
