/* Where a thread is: threadIdx, blockIdx, blockDim and gridDim. */
#pragma once

#include <hip/api/dim3.h>
#include <hip/kernel/qualifiers.h>

#define __ROSEHIP_AXIS(name, axis, query)                 \
  __declspec(property(get = __get_##name)) unsigned name; \
  __ROSEHIP_DEVICE static unsigned __get_##name() { return static_cast<unsigned>(query(axis)); }

#define __ROSEHIP_COORDINATES(name, getter, query)                                           \
  __ROSEHIP_PURE __SIZE_TYPE__ query(unsigned axis);                                         \
  struct __hip_builtin_##name##_t {                                                          \
    __ROSEHIP_AXIS(x, 0, query)                                                              \
    __ROSEHIP_AXIS(y, 1, query)                                                              \
    __ROSEHIP_AXIS(z, 2, query)                                                              \
    __ROSEHIP_DEVICE operator dim3() const { return dim3(__get_x(), __get_y(), __get_z()); } \
  };                                                                                         \
  static constexpr __hip_builtin_##name##_t name{};                                          \
  __ROSEHIP_DEVICE unsigned getter##_x() { return name.x; }                                  \
  __ROSEHIP_DEVICE unsigned getter##_y() { return name.y; }                                  \
  __ROSEHIP_DEVICE unsigned getter##_z() { return name.z; }

__ROSEHIP_COORDINATES(threadIdx, __hip_get_thread_idx, __ockl_get_local_id)
__ROSEHIP_COORDINATES(blockIdx, __hip_get_block_idx, __ockl_get_group_id)
__ROSEHIP_COORDINATES(blockDim, __hip_get_block_dim, __ockl_get_local_size)
__ROSEHIP_COORDINATES(gridDim, __hip_get_grid_dim, __ockl_get_num_groups)

#undef __ROSEHIP_COORDINATES
#undef __ROSEHIP_AXIS

#ifndef __HIPCC_RTC__
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#endif

/* The names of HCC, the compiler before hipcc. */
#if defined(__HIP_HCC_COMPAT_MODE__) && __HIP_HCC_COMPAT_MODE__
#define __ROSEHIP_BY_AXIS(name, query) \
  __ROSEHIP_DEVICE unsigned name(unsigned axis) { return static_cast<unsigned>(query(axis < 2 ? axis : 2)); }
__ROSEHIP_BY_AXIS(hc_get_workitem_id, __ockl_get_local_id)
__ROSEHIP_BY_AXIS(hc_get_group_id, __ockl_get_group_id)
__ROSEHIP_BY_AXIS(hc_get_group_size, __ockl_get_local_size)
__ROSEHIP_BY_AXIS(hc_get_num_groups, __ockl_get_num_groups)
#undef __ROSEHIP_BY_AXIS

__ROSEHIP_PURE __SIZE_TYPE__ __ockl_get_global_id(unsigned axis);
__ROSEHIP_DEVICE unsigned hc_get_workitem_absolute_id(int axis) {
  return static_cast<unsigned>(__ockl_get_global_id(static_cast<unsigned>(axis)));
}
#endif
