/* How hipBLAS's functions are marked. */
#ifndef HIPBLAS_EXPORT_H
#define HIPBLAS_EXPORT_H

#ifdef HIPBLAS_STATIC_DEFINE
#define HIPBLAS_EXPORT
#define HIPBLAS_NO_EXPORT
#endif

#ifndef HIPBLAS_EXPORT
#define HIPBLAS_EXPORT __attribute__((visibility("default")))
#endif
#ifndef HIPBLAS_NO_EXPORT
#define HIPBLAS_NO_EXPORT __attribute__((visibility("hidden")))
#endif
#ifndef HIPBLAS_DEPRECATED
#define HIPBLAS_DEPRECATED __attribute__((__deprecated__))
#endif
#ifndef HIPBLAS_DEPRECATED_EXPORT
#define HIPBLAS_DEPRECATED_EXPORT HIPBLAS_EXPORT HIPBLAS_DEPRECATED
#endif
#ifndef HIPBLAS_DEPRECATED_NO_EXPORT
#define HIPBLAS_DEPRECATED_NO_EXPORT HIPBLAS_NO_EXPORT HIPBLAS_DEPRECATED
#endif

#endif
