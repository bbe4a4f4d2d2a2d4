/* Functions of AMD's kernel library that HIP's headers declare, and so that programs call without declaring. */
#pragma once

#include <hip/kernel/qualifiers.h>

__ROSEHIP_LIBRARY bool __ockl_wfany_i32(int vote);
__ROSEHIP_LIBRARY bool __ockl_wfall_i32(int vote);
__ROSEHIP_LIBRARY unsigned __ockl_activelane_u32();

#define __ROSEHIP_PURE __ROSEHIP_LIBRARY __attribute__((const))
__ROSEHIP_PURE __SIZE_TYPE__ __ockl_get_global_id(unsigned axis);
__ROSEHIP_PURE unsigned __ockl_clz_u32(unsigned);
__ROSEHIP_PURE __UINT64_TYPE__ __ockl_clz_u64(__UINT64_TYPE__);
__ROSEHIP_PURE int __ockl_mul24_i32(int, int);
__ROSEHIP_PURE unsigned __ockl_mul24_u32(unsigned, unsigned);
__ROSEHIP_PURE int __ockl_mul_hi_i32(int, int);
__ROSEHIP_PURE unsigned __ockl_mul_hi_u32(unsigned, unsigned);
#undef __ROSEHIP_PURE
