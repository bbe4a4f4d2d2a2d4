/* rocBLAS's complex numbers. They are HIP's if a macro asks for that, a class under hipcc, and otherwise only data. */
#ifndef ROCBLAS_COMPLEX_TYPES_H
#define ROCBLAS_COMPLEX_TYPES_H

#ifdef __clang__
#define ROCBLAS_CLANG_STATIC static
#else
#define ROCBLAS_CLANG_STATIC
#endif

#if defined(ROCM_MATHLIBS_API_USE_HIP_COMPLEX)

#include <hip/hip_complex.h>
typedef hipFloatComplex rocblas_float_complex;
typedef hipDoubleComplex rocblas_double_complex;

#elif defined(__HIPCC__) && defined(__cplusplus) && __cplusplus >= 201402L

#include "../api/complex.h"

using rocblas_float_complex = rocblas_complex_num<float>;
using rocblas_double_complex = rocblas_complex_num<double>;

template <class T> inline constexpr bool rocblas_is_complex = false;
template <> inline constexpr bool rocblas_is_complex<rocblas_float_complex> = true;
template <> inline constexpr bool rocblas_is_complex<rocblas_double_complex> = true;

template <class T> struct ROCBLAS_INTERNAL_EXPORT rocblas_index_value_t {
  rocblas_int index;
  T value;
};

template <class T> struct ROCBLAS_INTERNAL_EXPORT rocblas_index_64_value_t {
  int64_t index;
  T value;
};

#else

typedef struct {
  float x, y;
} rocblas_float_complex;

typedef struct {
  double x, y;
} rocblas_double_complex;

#endif

#endif
