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

#endif
