/* Generated from crates/abi/src/architecture.rs by `UPDATE_EXPECT=1 cargo test -p rosehip-abi`. */
/* What the architecture of this device pass has. The host's pass has no architecture, and may name everything. */
#pragma once

/* The wave size without -mwavefrontsize64. It means nothing in the host's pass. */
#if defined(__gfx600__) || defined(__gfx601__) || defined(__gfx602__) || defined(__gfx700__) || defined(__gfx701__) || \
    defined(__gfx702__) || defined(__gfx703__) || defined(__gfx704__) || defined(__gfx705__) || defined(__gfx801__) || \
    defined(__gfx802__) || defined(__gfx803__) || defined(__gfx805__) || defined(__gfx810__) || defined(__gfx900__) || \
    defined(__gfx902__) || defined(__gfx904__) || defined(__gfx906__) || defined(__gfx909__) || defined(__gfx90c__) || \
    defined(__gfx9_generic__) || defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || \
    defined(__gfx950__) || defined(__gfx9_4_generic__)
#define __ROSEHIP_DEFAULT_WAVE_SIZE 64
#else
#define __ROSEHIP_DEFAULT_WAVE_SIZE 32
#endif

/* Whether kernels can use textures and surfaces. */
#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__) || defined(__gfx1250__) || \
    defined(__gfx1251__)
#define __ROSEHIP_HAS_TEXTURES 0
#else
#define __ROSEHIP_HAS_TEXTURES 1
#endif

/* Whether kernels can use the FNUZ formats of 8-bit floats. */
#if defined(__gfx950__) || defined(__gfx1200__) || defined(__gfx1201__)
#define __ROSEHIP_HAS_FP8_FNUZ 0
#else
#define __ROSEHIP_HAS_FP8_FNUZ 1
#endif

/* Whether kernels can use the OCP formats of 8-bit floats. */
#if defined(__gfx942__)
#define __ROSEHIP_HAS_FP8_OCP 0
#else
#define __ROSEHIP_HAS_FP8_OCP 1
#endif

/* Whether HIP converts 8-bit floats with the hardware's instructions. */
#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx1200__) || defined(__gfx1201__)
#define __ROSEHIP_HAS_FP8_INSTRUCTIONS 1
#else
#define __ROSEHIP_HAS_FP8_INSTRUCTIONS 0
#endif
