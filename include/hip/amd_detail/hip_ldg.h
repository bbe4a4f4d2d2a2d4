/* Loads through the read-only cache, where there is one. ROCm 7.2 has them for these types alone. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_LDG_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_LDG_H

#ifdef __HIP__

#include <hip/amd_detail/amd_hip_vector_types.h>
#include <hip/kernel/qualifiers.h>

#define __ROSEHIP_LOAD(Value) \
  __ROSEHIP_DEVICE Value __ldg(const Value* address) { return *address; }
__ROSEHIP_LOAD(char)
__ROSEHIP_LOAD(signed char)
__ROSEHIP_LOAD(unsigned char)
__ROSEHIP_LOAD(short)
__ROSEHIP_LOAD(unsigned short)
__ROSEHIP_LOAD(int)
__ROSEHIP_LOAD(unsigned)
__ROSEHIP_LOAD(long)
__ROSEHIP_LOAD(unsigned long)
__ROSEHIP_LOAD(long long)
__ROSEHIP_LOAD(unsigned long long)
__ROSEHIP_LOAD(float)
__ROSEHIP_LOAD(double)
__ROSEHIP_LOAD(char2)
__ROSEHIP_LOAD(char4)
__ROSEHIP_LOAD(uchar2)
__ROSEHIP_LOAD(uchar4)
__ROSEHIP_LOAD(short2)
__ROSEHIP_LOAD(short4)
__ROSEHIP_LOAD(ushort2)
__ROSEHIP_LOAD(int2)
__ROSEHIP_LOAD(int4)
__ROSEHIP_LOAD(uint2)
__ROSEHIP_LOAD(uint4)
__ROSEHIP_LOAD(longlong2)
__ROSEHIP_LOAD(ulonglong2)
__ROSEHIP_LOAD(float2)
__ROSEHIP_LOAD(float4)
__ROSEHIP_LOAD(double2)
#undef __ROSEHIP_LOAD

#endif

#endif
