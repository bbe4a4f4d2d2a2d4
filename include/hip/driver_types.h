/* The types of arrays and resources. hip_runtime_api.h has those of copies, and includes this. */
#ifndef HIP_INCLUDE_HIP_DRIVER_TYPES_H
#define HIP_INCLUDE_HIP_DRIVER_TYPES_H

#include <hip/api/include_order.h>
#include <hip/api/texture_types.h>
#include <hip/hip_common.h>

#endif
