/* Macros that rocBLAS's headers share, and that rocSOLVER's use. */
#ifndef ROCBLAS_MACROS_H
#define ROCBLAS_MACROS_H

/* Older standards lack __VA_OPT__, which gcc and clang have anyway. */
#pragma GCC system_header

#ifndef ROCBLAS_DEPRECATED_MSG
#ifdef ROCBLAS_NO_DEPRECATED_WARNINGS
#define ROCBLAS_DEPRECATED_MSG(MSG)
#else
#define ROCBLAS_DEPRECATED_MSG(MSG) __attribute__((deprecated(#MSG)))
#endif
#endif

/* Gives the pragma if any argument follows it. */
#define ROCBLAS_VA_OPT_PRAGMA(pragma, ...) __VA_OPT__(_Pragma(#pragma))

#endif
