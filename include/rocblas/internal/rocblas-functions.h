/* rocBLAS's functions. */
#ifndef ROCBLAS_FUNCTIONS_H
#define ROCBLAS_FUNCTIONS_H

#include "rocblas-types.h"

#include "../api/functions.h"

/* These are declared again for their attributes. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((__noreturn__)) void rocblas_abort(void);
ROCBLAS_DEPRECATED_MSG("Use rocblas_set_workspace.")
rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t bytes);
ROCBLAS_DEPRECATED_MSG("Use rocblas_is_managing_device_memory.")
bool rocblas_is_user_managing_device_memory(rocblas_handle handle);
#ifdef __cplusplus
}
#endif

/* As in AMD's header, three functions accept and drop the arguments for a workspace that they once had. */
#define __ROSEHIP_WARN_OF_EXTRAS(...) ROCBLAS_VA_OPT_PRAGMA(GCC warning "the last arguments are ignored", __VA_ARGS__)
#define rocblas_gemm_ex(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc, d, \
                        d_type, ldd, type, algo, solution, flags, ...)                                               \
  __ROSEHIP_WARN_OF_EXTRAS(__VA_ARGS__)                                                                              \
  rocblas_gemm_ex(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc, d,       \
                  d_type, ldd, type, algo, solution, flags)
#define rocblas_gemm_strided_batched_ex(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, stride_a, b, b_type,   \
                                        ldb, stride_b, beta, c, c_type, ldc, stride_c, d, d_type, ldd, stride_d,   \
                                        count, type, algo, solution, flags, ...)                                   \
  __ROSEHIP_WARN_OF_EXTRAS(__VA_ARGS__)                                                                            \
  rocblas_gemm_strided_batched_ex(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, stride_a, b, b_type, ldb,    \
                                  stride_b, beta, c, c_type, ldc, stride_c, d, d_type, ldd, stride_d, count, type, \
                                  algo, solution, flags)
#define rocblas_trsm_ex(handle, side, fill, op, diagonal, m, n, alpha, a, lda, b, ldb, inverse, inverse_size, type, \
                        ...)                                                                                        \
  __ROSEHIP_WARN_OF_EXTRAS(__VA_ARGS__)                                                                             \
  rocblas_trsm_ex(handle, side, fill, op, diagonal, m, n, alpha, a, lda, b, ldb, inverse, inverse_size, type)

#endif
