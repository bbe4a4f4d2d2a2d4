/* How rocBLAS's functions are marked. */
#ifndef ROCBLAS_EXPORT_H
#define ROCBLAS_EXPORT_H

#ifdef ROCBLAS_STATIC_DEFINE
#define ROCBLAS_EXPORT
#define ROCBLAS_NO_EXPORT
#endif

#ifndef ROCBLAS_EXPORT
#define ROCBLAS_EXPORT __attribute__((visibility("default")))
#endif
#ifndef ROCBLAS_NO_EXPORT
#define ROCBLAS_NO_EXPORT __attribute__((visibility("hidden")))
#endif
#ifndef ROCBLAS_DEPRECATED
#define ROCBLAS_DEPRECATED __attribute__((__deprecated__))
#endif
#ifndef ROCBLAS_DEPRECATED_EXPORT
#define ROCBLAS_DEPRECATED_EXPORT ROCBLAS_EXPORT ROCBLAS_DEPRECATED
#endif
#ifndef ROCBLAS_DEPRECATED_NO_EXPORT
#define ROCBLAS_DEPRECATED_NO_EXPORT ROCBLAS_NO_EXPORT ROCBLAS_DEPRECATED
#endif

#endif
