/* Floats of eight bits, alone and in twos and fours: the OCP formats, and the "fnuz" ones, which have no infinity and
 * use the bits of -0 for NaN. An architecture with instructions for one kind lets its kernels use only that kind. */
#ifndef HIP_INCLUDE_HIP_HIP_FP8_H
#define HIP_INCLUDE_HIP_HIP_FP8_H
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP8_H_

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/kernel/architecture.h>

#define HIP_FP8_TYPE_OCP __ROSEHIP_HAS_FP8_OCP
#define HIP_FP8_TYPE_FNUZ __ROSEHIP_HAS_FP8_FNUZ
#define HIP_FP8_CVT_FAST_PATH __ROSEHIP_HAS_FP8_INSTRUCTIONS

#ifdef __HIPCC_RTC__
#define ENABLE_OCP_HIPRTC HIP_FP8_TYPE_OCP
#define ENABLE_FNUZ_HIPRTC HIP_FP8_TYPE_FNUZ
#endif

#include <hip/kernel/floats/fp8_conversions.h>
#include <hip/kernel/floats/fp8_types.h>

#endif
