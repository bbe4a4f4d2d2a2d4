#pragma once

#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS

#include <hip/amd_detail/amd_device_functions.h>
#include <hip/kernel/warp_reductions.h>
#include <hip/kernel/warp_sync.h>

/* Programs rely on getting these, and with libstdc++ also <vector> and <unordered_map>. */
#ifndef __HIPCC_RTC__
#include <algorithm>
#include <functional>
#endif

#endif
