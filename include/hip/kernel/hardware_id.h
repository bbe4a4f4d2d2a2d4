/* Which multiprocessor runs a block, and where AMD's hardware registers say so. A kernel that reads those registers
 * builds, but is refused at its launch. */
#pragma once

#include <hip/kernel/qualifiers.h>

/* Many blocks may be on one multiprocessor at the same time. */
__ROSEHIP_LIBRARY unsigned __rosehip_multiprocessor();
__ROSEHIP_DEVICE unsigned __smid() { return __rosehip_multiprocessor(); }

/* The operand of `__builtin_amdgcn_s_getreg`. */
#define GETREG_IMMED(size_less_one, offset, number) ((number) | (offset) << 6 | (size_less_one) << 11)

#if defined(__GFX10__) || defined(__GFX11__)
#define HW_ID 23
#define HW_ID_WGP_ID_OFFSET 10
#define HW_ID_WGP_ID_SIZE 4
#define HW_ID_SA_ID_OFFSET 16
#define HW_ID_SA_ID_SIZE 1
#define HW_ID_SE_ID_OFFSET 18
#ifdef __AMDGCN_CUMODE__
#define HW_ID_CU_ID_OFFSET 8
#define HW_ID_CU_ID_SIZE 1
#endif
#else
#define HW_ID 4
#define HW_ID_CU_ID_OFFSET 8
#define HW_ID_CU_ID_SIZE 4
#define HW_ID_SE_ID_OFFSET 13
#endif

#if defined(__gfx908__) || defined(__gfx90a__) || defined(__GFX11__)
#define HW_ID_SE_ID_SIZE 3
#else
#define HW_ID_SE_ID_SIZE 2
#endif

#if defined(__gfx942__) || defined(__gfx950__)
#define __gfx94plus_clr__
#define XCC_ID 20
#define XCC_ID_XCC_ID_OFFSET 0
#define XCC_ID_XCC_ID_SIZE 4
#endif
