/* Barriers, fences and clocks. */
#pragma once

#include <hip/amd_detail/device_library_decls.h>

/* On every device of ours the barrier also orders the block's memory, so it needs no fences around it. */
__ROSEHIP_DEVICE void __syncthreads() { __builtin_amdgcn_s_barrier(); }
__ROSEHIP_DEVICE void __named_sync() { __syncthreads(); }
__ROSEHIP_DEVICE void __work_group_barrier(__cl_mem_fence_flags) { __syncthreads(); }
__ROSEHIP_DEVICE void __barrier(int) { __syncthreads(); }

/* Returns the sum of `value` over the block's threads that have not returned. `total` may hold anything. */
__ROSEHIP_LIBRARY unsigned __rosehip_sum_over_block(unsigned* total, unsigned value);

__ROSEHIP_DEVICE int __syncthreads_count(int predicate) {
  static __attribute__((shared)) unsigned __rosehip_votes;
  return static_cast<int>(__rosehip_sum_over_block(&__rosehip_votes, predicate != 0));
}
__ROSEHIP_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__ROSEHIP_DEVICE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

__ROSEHIP_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
__ROSEHIP_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
__ROSEHIP_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

__ROSEHIP_LIBRARY unsigned long long __ockl_steadyctr_u64();

/* These tick at the device's clockRate and wallClockRate. */
__ROSEHIP_DEVICE long long clock64() { return static_cast<long long>(__builtin_readcyclecounter()); }
__ROSEHIP_DEVICE long long wall_clock64() { return static_cast<long long>(__builtin_readsteadycounter()); }
__ROSEHIP_DEVICE long long clock() { return clock64(); }
__ROSEHIP_DEVICE long long __clock() { return clock64(); }
__ROSEHIP_DEVICE long long __clock64() { return clock64(); }
