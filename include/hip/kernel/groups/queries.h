/* What each kind of group asks of the launch. Programs that add to cooperative groups use these names too. */
#pragma once

#include <hip/amd_detail/amd_hip_runtime.h>

#ifdef __HIP__

#ifndef __CG_QUALIFIER__
#define __CG_QUALIFIER__ __device__ __forceinline__
#endif
#ifndef __CG_STATIC_QUALIFIER__
#define __CG_STATIC_QUALIFIER__ __device__ static __forceinline__
#endif
#ifndef _CG_STATIC_CONST_DECL_
#define _CG_STATIC_CONST_DECL_ static constexpr
#endif

using lane_mask = unsigned long long;

namespace __rosehip {

__ROSEHIP_DEVICE unsigned volume(dim3 size) { return size.x * size.y * size.z; }
__ROSEHIP_DEVICE unsigned position(dim3 index, dim3 size) { return (index.z * size.y + index.y) * size.x + index.x; }

/* On AMD, lanes that synchronise also publish their writes to the whole device, and programs can count on that. */
__ROSEHIP_DEVICE void synchronise_lanes() {
  __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent");
  __builtin_amdgcn_wave_barrier();
}

}  // namespace __rosehip

namespace cooperative_groups {

template <unsigned Size> using is_power_of_2 = __hip_internal::bool_constant<(Size & (Size - 1)) == 0>;
/* This is the widest wave of any architecture, as the size of this one's is not a constant. */
template <unsigned Size> using is_valid_wavefront = __hip_internal::bool_constant<Size <= 64>;
template <unsigned Size>
using is_valid_tile_size = __hip_internal::bool_constant<is_power_of_2<Size>::value && is_valid_wavefront<Size>::value>;
template <class Value> using is_valid_type = __hip_internal::bool_constant<__is_arithmetic(Value)>;

namespace internal {

typedef enum { cg_invalid, cg_multi_grid, cg_grid, cg_workgroup, cg_tiled_group, cg_coalesced_group } group_type;

namespace helper {

/* Turns a bit for each lane into a bit for each member. */
__ROSEHIP_DEVICE unsigned long long adjust_mask(unsigned long long members, unsigned long long lanes) {
  unsigned long long left = members & ~0ull >> (64 - warpSize);
  unsigned long long ranks = 0;
  for (unsigned long long bit = 1; left != 0; left &= left - 1, bit *= 2) {
    ranks |= (lanes & left & -left) != 0 ? bit : 0;
  }
  return ranks;
}

}  // namespace helper

namespace workgroup {
__ROSEHIP_DEVICE dim3 group_index() { return blockIdx; }
__ROSEHIP_DEVICE dim3 thread_index() { return threadIdx; }
__ROSEHIP_DEVICE dim3 block_dim() { return blockDim; }
__ROSEHIP_DEVICE unsigned num_threads() { return __rosehip::volume(blockDim); }
__ROSEHIP_DEVICE unsigned thread_rank() { return __rosehip::position(threadIdx, blockDim); }
__ROSEHIP_DEVICE bool is_valid() { return true; }
__ROSEHIP_DEVICE void sync() { __syncthreads(); }
}  // namespace workgroup

/* A grid is valid, and so may be synchronised, only in a cooperative launch. */
namespace grid {
__ROSEHIP_DEVICE dim3 grid_dim() { return gridDim; }
__ROSEHIP_DEVICE unsigned num_threads() { return __rosehip::volume(gridDim) * workgroup::num_threads(); }
__ROSEHIP_DEVICE unsigned thread_rank() {
  return __rosehip::position(blockIdx, gridDim) * workgroup::num_threads() + workgroup::thread_rank();
}
__ROSEHIP_DEVICE bool is_valid() { return __ockl_grid_is_valid() != 0; }
__ROSEHIP_DEVICE void sync() { __ockl_grid_sync(); }
}  // namespace grid

namespace multi_grid {
__ROSEHIP_DEVICE unsigned num_grids() { return __ockl_multi_grid_num_grids(); }
__ROSEHIP_DEVICE unsigned grid_rank() { return __ockl_multi_grid_grid_rank(); }
__ROSEHIP_DEVICE unsigned num_threads() { return __ockl_multi_grid_size(); }
__ROSEHIP_DEVICE unsigned thread_rank() { return __ockl_multi_grid_thread_rank(); }
__ROSEHIP_DEVICE bool is_valid() { return __ockl_multi_grid_is_valid() != 0; }
__ROSEHIP_DEVICE void sync() { __ockl_multi_grid_sync(); }
}  // namespace multi_grid

namespace tiled_group {
__ROSEHIP_DEVICE void sync() { __rosehip::synchronise_lanes(); }
}  // namespace tiled_group

namespace coalesced_group {

__ROSEHIP_DEVICE void sync() { __rosehip::synchronise_lanes(); }

/* How many of `lanes` are below this one, plus `start`. */
__ROSEHIP_DEVICE unsigned masked_bit_count(lane_mask lanes, unsigned start = 0) {
  return start + static_cast<unsigned>(__builtin_popcountll(lanes & ((1ull << __lane_id()) - 1)));
}

}  // namespace coalesced_group
}  // namespace internal
}  // namespace cooperative_groups

#endif
