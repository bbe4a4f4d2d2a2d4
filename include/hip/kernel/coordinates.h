/* Where a thread is: threadIdx, blockIdx, blockDim, gridDim and warpSize. */
#pragma once

#include <hip/hip_vector_types.h>

/* As in ROCm 7.2, this is no constant expression, and the host cannot read it. For a constant, test __GFX9__, whose
 * waves have 64 lanes. On the host, read hipDeviceProp_t::warpSize. */
inline __attribute__((device)) const struct {
  __ROSEHIP_DEVICE operator int() const noexcept { return static_cast<int>(__builtin_amdgcn_wavefrontsize()); }
} warpSize{};

__ROSEHIP_LIBRARY __attribute__((const)) __SIZE_TYPE__ __ockl_get_local_id(unsigned axis);
__ROSEHIP_LIBRARY __attribute__((const)) __SIZE_TYPE__ __ockl_get_group_id(unsigned axis);
__ROSEHIP_LIBRARY __attribute__((const)) __SIZE_TYPE__ __ockl_get_local_size(unsigned axis);
__ROSEHIP_LIBRARY __attribute__((const)) __SIZE_TYPE__ __ockl_get_num_groups(unsigned axis);

#define __ROSEHIP_AXIS(name, axis, query)                 \
  __declspec(property(get = __get_##name)) unsigned name; \
  __ROSEHIP_DEVICE static unsigned __get_##name() { return static_cast<unsigned>(query(axis)); }

#define __ROSEHIP_COORDINATES(name, query)                                                     \
  struct __hip_builtin_##name##_t {                                                            \
    __ROSEHIP_AXIS(x, 0, query)                                                                \
    __ROSEHIP_AXIS(y, 1, query)                                                                \
    __ROSEHIP_AXIS(z, 2, query)                                                                \
    __ROSEHIP_DEVICE operator dim3() const { return dim3(__get_x(), __get_y(), __get_z()); }   \
  };                                                                                           \
  static constexpr __hip_builtin_##name##_t name{};

__ROSEHIP_COORDINATES(threadIdx, __ockl_get_local_id)
__ROSEHIP_COORDINATES(blockIdx, __ockl_get_group_id)
__ROSEHIP_COORDINATES(blockDim, __ockl_get_local_size)
__ROSEHIP_COORDINATES(gridDim, __ockl_get_num_groups)

#undef __ROSEHIP_COORDINATES
#undef __ROSEHIP_AXIS

/* The start of the block's dynamic shared memory. */
__ROSEHIP_DEVICE void* __get_dynamicgroupbaseptr() {
  extern __attribute__((shared, aligned(16))) char __rosehip_dynamic_shared[];
  return __rosehip_dynamic_shared;
}
__ROSEHIP_DEVICE void* __amdgcn_get_dynamicgroupbaseptr() { return __get_dynamicgroupbaseptr(); }

/* The multiprocessor that runs this block. Many blocks may be on one at the same time. */
__ROSEHIP_LIBRARY unsigned __rosehip_multiprocessor();
__ROSEHIP_DEVICE unsigned __smid() { return __rosehip_multiprocessor(); }

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)
