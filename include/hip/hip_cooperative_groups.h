/* Cooperative groups: the block, the grid, all grids of a launch, and sets of lanes within a wave. */
#ifndef HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H
#define HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H

#include <hip/hip_common.h>
#ifndef __HIPCC_RTC__
#include <hip/hip_version.h>
#endif

#ifdef __HIP__
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_COOPERATIVE_GROUPS_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_COOPERATIVE_GROUPS_HELPER_H
#include <hip/kernel/groups/coalesced.h>
#include <hip/kernel/groups/fixed_tiles.h>
#include <hip/kernel/groups/thread_group.h>
#include <hip/kernel/groups/tiles.h>
#endif

#endif
