/* The shared memory whose size a launch gives. */
#pragma once

#include <hip/kernel/qualifiers.h>

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

__ROSEHIP_DEVICE void* __get_dynamicgroupbaseptr() {
  extern __attribute__((shared, aligned(16))) char __rosehip_dynamic_shared[];
  return __rosehip_dynamic_shared;
}
__ROSEHIP_DEVICE void* __amdgcn_get_dynamicgroupbaseptr() { return __get_dynamicgroupbaseptr(); }
__ROSEHIP_DEVICE void* __local_to_generic(void* address) { return address; }
