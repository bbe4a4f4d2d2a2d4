/* The old name of hip_ext.h. */
#ifndef HIP_INCLUDE_HIP_HIP_HCC_H
#define HIP_INCLUDE_HIP_HIP_HCC_H

#warning "HIP has deprecated <hip/hip_hcc.h>. Include <hip/hip_ext.h> instead."
#include <hip/hip_ext.h>

#endif
