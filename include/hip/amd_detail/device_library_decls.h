/* The functions of AMD's device libraries that HIP declares, and so that programs call without declaring. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_DEVICE_LIBRARY_DECLS_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_DEVICE_LIBRARY_DECLS_H

#include <hip/kernel/qualifiers.h>

#ifndef __HIPCC_RTC__
#include <cstdint>
#endif

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long long ullong;

/* Waves and blocks. */
__ROSEHIP_PURE uint __ockl_lane_u32();
__ROSEHIP_LIBRARY uint __ockl_activelane_u32();
__ROSEHIP_LIBRARY bool __ockl_wfany_i32(int vote);
__ROSEHIP_LIBRARY bool __ockl_wfall_i32(int vote);
__ROSEHIP_LIBRARY int __ockl_wgred_add_i32(int);
__ROSEHIP_LIBRARY int __ockl_wgred_and_i32(int);
__ROSEHIP_LIBRARY int __ockl_wgred_or_i32(int);

/* Cooperative launches. The first two make a barrier for some number of the grid's waves. */
__ROSEHIP_LIBRARY void __ockl_gws_init(uint waves_less_one, uint resource);
__ROSEHIP_LIBRARY void __ockl_gws_barrier(uint waves_less_one, uint resource);
__ROSEHIP_LIBRARY int __ockl_grid_is_valid();
__ROSEHIP_LIBRARY void __ockl_grid_sync();
__ROSEHIP_LIBRARY int __ockl_multi_grid_is_valid();
__ROSEHIP_LIBRARY void __ockl_multi_grid_sync();
__ROSEHIP_LIBRARY uint __ockl_multi_grid_num_grids();
__ROSEHIP_LIBRARY uint __ockl_multi_grid_grid_rank();
__ROSEHIP_LIBRARY uint __ockl_multi_grid_size();
__ROSEHIP_LIBRARY uint __ockl_multi_grid_thread_rank();

/* Integers. */
__ROSEHIP_PURE uchar __ockl_clz_u8(uchar);
__ROSEHIP_PURE ushort __ockl_clz_u16(ushort);
__ROSEHIP_PURE uint __ockl_clz_u32(uint);
__ROSEHIP_PURE ullong __ockl_clz_u64(ullong);
__ROSEHIP_PURE int __ockl_mul24_i32(int, int);
__ROSEHIP_PURE uint __ockl_mul24_u32(uint, uint);
__ROSEHIP_PURE int __ockl_mul_hi_i32(int, int);
__ROSEHIP_PURE uint __ockl_mul_hi_u32(uint, uint);
__ROSEHIP_PURE uint __ockl_sadd_u32(uint, uint, uint sum);

/* Reals. The conversions round towards the negative, the positive and zero. */
__ROSEHIP_PURE float __ocml_fmin_f32(float, float);
__ROSEHIP_PURE float __ocml_fmax_f32(float, float);
__ROSEHIP_LIBRARY void __ockl_atomic_add_noret_f32(float* address, float value);

#define __ROSEHIP_CONVERSIONS(To, From, types)   \
  __ROSEHIP_PURE To __ocml_cvtrtn_##types(From); \
  __ROSEHIP_PURE To __ocml_cvtrtp_##types(From); \
  __ROSEHIP_PURE To __ocml_cvtrtz_##types(From);
__ROSEHIP_CONVERSIONS(_Float16, float, f16_f32)
__ROSEHIP_CONVERSIONS(float, double, f32_f64)
__ROSEHIP_CONVERSIONS(float, int, f32_s32)
__ROSEHIP_CONVERSIONS(float, uint, f32_u32)
__ROSEHIP_CONVERSIONS(float, long long, f32_s64)
__ROSEHIP_CONVERSIONS(float, ullong, f32_u64)
__ROSEHIP_CONVERSIONS(double, long long, f64_s64)
__ROSEHIP_CONVERSIONS(double, ullong, f64_u64)
#undef __ROSEHIP_CONVERSIONS

/* A message in pieces: first its format, then its arguments. Each call returns what the next one takes. */
__ROSEHIP_LIBRARY ullong __ockl_fprintf_stderr_begin();
__ROSEHIP_LIBRARY ullong __ockl_fprintf_append_string_n(ullong message, const char* text, ullong bytes, uint is_last);
__ROSEHIP_LIBRARY ullong __ockl_fprintf_append_args(ullong message, uint count, ullong, ullong, ullong, ullong, ullong,
                                                    ullong, ullong, uint is_last);

/* OpenCL's names for shared memory and for what a barrier orders. */
#define __local __attribute__((address_space(3)))
#define __CLK_LOCAL_MEM_FENCE 0x01
#define __CLK_GLOBAL_MEM_FENCE 0x02
typedef unsigned __cl_mem_fence_flags;

#endif
