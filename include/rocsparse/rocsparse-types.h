/* rocSPARSE's numbers, handles and enumerations. */
#ifndef ROCSPARSE_TYPES_H
#define ROCSPARSE_TYPES_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#include "rocsparse-complex-types.h"
#include "rocsparse_bfloat16.h"

typedef int32_t rocsparse_int;
typedef struct ihipStream_t* hipStream_t;

#include "api/types.h"

#define ROCSPARSE_KERNEL(THREADS) __launch_bounds__(THREADS) static __global__
#define ROCSPARSE_KERNEL_W(THREADS, WAVES) __launch_bounds__(THREADS, WAVES) static __global__
#define ROCSPARSE_DEVICE_ILF static __device__ __forceinline__

#endif
