/* __launch_bounds__(most threads in a block[, fewest waves on an execution unit]). */
#pragma once

#define launch_bounds_impl0(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define launch_bounds_impl1(threads, waves) \
  __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(waves)))
#define select_impl_(first, second, third, ...) third
#define __launch_bounds__(...) select_impl_(__VA_ARGS__, launch_bounds_impl1, launch_bounds_impl0, )(__VA_ARGS__)
