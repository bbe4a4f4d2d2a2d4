/* The types in which hip_ext_ocp.h takes and gives numbers. */
#pragma once

#if defined(__clang__) && defined(__HIP__)
#define __ROSEHIP_VECTOR(Element, count) Element __attribute__((ext_vector_type(count)))
#elif defined(__GNUC__) && __GNUC__ > 13
#define __ROSEHIP_VECTOR(Element, count) Element __attribute__((vector_size(count * sizeof(Element))))
#else
#error "As in ROCm 7.2, the OCP types need hipcc, or g++ 14 or later."
#endif

/* The exponent of a power of two. -128 stands for NaN. */
typedef signed char __amd_scale_t;

typedef unsigned char __amd_fp4x2_storage_t;
typedef unsigned __amd_fp4x8_storage_t;

typedef __ROSEHIP_VECTOR(unsigned, 6) __amd_fp6x32_storage_t;

typedef unsigned char __amd_fp8_storage_t;
typedef unsigned short __amd_fp8x2_storage_t;
typedef __ROSEHIP_VECTOR(unsigned char, 8) __amd_fp8x8_storage_t;

typedef _Float16 __amd_fp16_storage_t;
typedef __ROSEHIP_VECTOR(_Float16, 2) __amd_fp16x2_storage_t;
typedef __ROSEHIP_VECTOR(_Float16, 8) __amd_fp16x8_storage_t;
typedef __ROSEHIP_VECTOR(_Float16, 32) __amd_fp16x32_storage_t;

typedef __bf16 __amd_bf16_storage_t;
typedef __ROSEHIP_VECTOR(__bf16, 2) __amd_bf16x2_storage_t;
typedef __ROSEHIP_VECTOR(__bf16, 8) __amd_bf16x8_storage_t;
typedef __ROSEHIP_VECTOR(__bf16, 32) __amd_bf16x32_storage_t;

typedef __ROSEHIP_VECTOR(float, 2) __amd_floatx2_storage_t;
typedef __ROSEHIP_VECTOR(float, 8) __amd_floatx8_storage_t;
typedef __ROSEHIP_VECTOR(float, 16) __amd_floatx16_storage_t;
typedef __ROSEHIP_VECTOR(float, 32) __amd_floatx32_storage_t;

typedef __ROSEHIP_VECTOR(short, 2) __amd_shortx2_storage_t;
typedef __ROSEHIP_VECTOR(unsigned, 2) __amd_uintx2_storage_t;

#undef __ROSEHIP_VECTOR
