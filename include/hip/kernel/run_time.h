/* What hiprtc includes ahead of every program. Its sources expect all this with no #include, as on AMD GPUs. */
#pragma once

#include <hip/hip_runtime.h>
#include <hip/math_functions.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_math_constants.h>

/* Programs that define these themselves say so. */
#if !defined(__HIP_NO_STD_DEFS__) || !__HIP_NO_STD_DEFS__
#if defined(__HIPRTC_PTRDIFF_T_IS_LONG_LONG__) && __HIPRTC_PTRDIFF_T_IS_LONG_LONG__
typedef long long ptrdiff_t;
#else
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif
typedef long clock_t;
namespace std {
using ::clock_t;
using ::ptrdiff_t;
}  // namespace std
#endif

/* AMD's hiprtc lacks these, so a source that tests for one must not find it here. */
#undef __cluster_dims__
#undef __managed__
#undef __no_cluster__
#undef __HIP_CLANG_ONLY__
#undef ASAN_POISON_MEMORY_REGION
#undef ASAN_UNPOISON_MEMORY_REGION
#undef GENERIC_GRID_LAUNCH
#undef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_COMMON_H
