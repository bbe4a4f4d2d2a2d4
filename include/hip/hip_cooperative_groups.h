/* Cooperative groups: the block, the grid, all grids of a launch, and sets of lanes within a wave. */
#pragma once

#include <hip/hip_common.h>
#ifndef __HIPCC_RTC__
#include <hip/hip_version.h>
#endif

#ifdef __HIP__
#include <hip/kernel/groups/coalesced.h>
#include <hip/kernel/groups/fixed_tiles.h>
#include <hip/kernel/groups/thread_group.h>
#include <hip/kernel/groups/tiles.h>
#endif
