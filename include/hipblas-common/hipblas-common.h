/* The types that hipBLAS shares with hipBLASLt and hipSOLVER. It needs no other package's headers. */
#ifndef HIPBLAS_COMMON_H
#define HIPBLAS_COMMON_H

#include "api/types.h"

#endif
