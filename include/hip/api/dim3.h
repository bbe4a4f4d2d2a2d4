/* The size of a grid or a block. It needs no system header, so run-time compilation can use it. */
#pragma once

#include <hip/amd_detail/host_defines.h>

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
#ifndef __HIPCC_RTC__
  __host__
#endif
  __device__ constexpr dim3(unsigned int across = 1, unsigned int down = 1, unsigned int deep = 1)
      : x(across), y(down), z(deep) {}
#endif
} dim3;
