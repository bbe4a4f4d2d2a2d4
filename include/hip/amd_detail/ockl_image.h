/* The device library's functions for images. An image is a texture or surface object, and its sampler lies
 * HIP_SAMPLER_OBJECT_OFFSET_DWORD words further on. In a name, `a` is an array of layers, `b` a buffer, `d` a depth
 * image and CM a cube. A texel's channels are floats, or the bits of 32-bit integers. */
#pragma once

#include <hip/hip_vector_types.h>
#include <hip/kernel/qualifiers.h>

#define ADDRESS_SPACE_CONSTANT __attribute__((address_space(4)))

#define __ROSEHIP_IMAGE unsigned int ADDRESS_SPACE_CONSTANT*
#define __ROSEHIP_NATIVE(vector) vector::Native_vec_
#define __ROSEHIP_TEXEL __ROSEHIP_NATIVE(float4)

/* The parameters are the position, then a cube's face. */
#define __ROSEHIP_ACCESSES(kind, ...)                                                                      \
  __ROSEHIP_LIBRARY __ROSEHIP_TEXEL __ockl_image_load_##kind(__ROSEHIP_IMAGE, __VA_ARGS__);                \
  __ROSEHIP_LIBRARY __ROSEHIP_TEXEL __ockl_image_load_lod_##kind(__ROSEHIP_IMAGE, __VA_ARGS__, int level); \
  __ROSEHIP_LIBRARY void __ockl_image_store_##kind(__ROSEHIP_IMAGE, __VA_ARGS__, __ROSEHIP_TEXEL);         \
  __ROSEHIP_LIBRARY void __ockl_image_store_lod_##kind(__ROSEHIP_IMAGE, __VA_ARGS__, int level, __ROSEHIP_TEXEL);
__ROSEHIP_ACCESSES(1D, int)
__ROSEHIP_ACCESSES(1Da, __ROSEHIP_NATIVE(int2))
__ROSEHIP_ACCESSES(2D, __ROSEHIP_NATIVE(int2))
__ROSEHIP_ACCESSES(2Da, __ROSEHIP_NATIVE(int4))
__ROSEHIP_ACCESSES(3D, __ROSEHIP_NATIVE(int4))
__ROSEHIP_ACCESSES(CM, __ROSEHIP_NATIVE(int2), int face)
__ROSEHIP_ACCESSES(CMa, __ROSEHIP_NATIVE(int4), int face)
__ROSEHIP_LIBRARY __ROSEHIP_TEXEL __ockl_image_load_1Db(__ROSEHIP_IMAGE, int);

#define __ROSEHIP_SAMPLER(name, ...) \
  __ROSEHIP_LIBRARY __ROSEHIP_TEXEL __ockl_image_##name(__ROSEHIP_IMAGE, __ROSEHIP_IMAGE sampler, __VA_ARGS__);
#define __ROSEHIP_SAMPLERS(kind, Point) \
  __ROSEHIP_SAMPLER(sample_##kind, Point) __ROSEHIP_SAMPLER(sample_lod_##kind, Point, float level)
__ROSEHIP_SAMPLERS(1D, float)
__ROSEHIP_SAMPLERS(1Da, __ROSEHIP_NATIVE(float2))
__ROSEHIP_SAMPLERS(2D, __ROSEHIP_NATIVE(float2))
__ROSEHIP_SAMPLERS(2Da, __ROSEHIP_NATIVE(float4))
__ROSEHIP_SAMPLERS(3D, __ROSEHIP_NATIVE(float4))
__ROSEHIP_SAMPLERS(CM, __ROSEHIP_NATIVE(float4))
__ROSEHIP_SAMPLERS(CMa, __ROSEHIP_NATIVE(float4))

__ROSEHIP_SAMPLER(sample_grad_1D, float, float, float)
__ROSEHIP_SAMPLER(sample_grad_1Da, __ROSEHIP_NATIVE(float2), float, float)
__ROSEHIP_SAMPLER(sample_grad_2D, __ROSEHIP_NATIVE(float2), __ROSEHIP_NATIVE(float2), __ROSEHIP_NATIVE(float2))
__ROSEHIP_SAMPLER(sample_grad_2Da, __ROSEHIP_NATIVE(float4), __ROSEHIP_NATIVE(float2), __ROSEHIP_NATIVE(float2))
__ROSEHIP_SAMPLER(sample_grad_3D, __ROSEHIP_NATIVE(float4), __ROSEHIP_NATIVE(float4), __ROSEHIP_NATIVE(float4))

__ROSEHIP_SAMPLER(gather4r_2D, __ROSEHIP_NATIVE(float2))
__ROSEHIP_SAMPLER(gather4g_2D, __ROSEHIP_NATIVE(float2))
__ROSEHIP_SAMPLER(gather4b_2D, __ROSEHIP_NATIVE(float2))
__ROSEHIP_SAMPLER(gather4a_2D, __ROSEHIP_NATIVE(float2))

/* These give HSA's numbers for a format. */
#define __ROSEHIP_FORMAT(kind)                                                  \
  __ROSEHIP_LIBRARY int __ockl_image_channel_data_type_##kind(__ROSEHIP_IMAGE); \
  __ROSEHIP_LIBRARY int __ockl_image_channel_order_##kind(__ROSEHIP_IMAGE);
__ROSEHIP_FORMAT(1D)
__ROSEHIP_FORMAT(1Da)
__ROSEHIP_FORMAT(1Db)
__ROSEHIP_FORMAT(2D)
__ROSEHIP_FORMAT(2Da)
__ROSEHIP_FORMAT(2Dad)
__ROSEHIP_FORMAT(2Dd)
__ROSEHIP_FORMAT(3D)
__ROSEHIP_FORMAT(CM)
__ROSEHIP_FORMAT(CMa)

#undef __ROSEHIP_FORMAT
#undef __ROSEHIP_SAMPLERS
#undef __ROSEHIP_SAMPLER
#undef __ROSEHIP_ACCESSES
#undef __ROSEHIP_TEXEL
#undef __ROSEHIP_NATIVE
#undef __ROSEHIP_IMAGE
