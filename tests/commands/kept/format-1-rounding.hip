// The source of format-1-rounding.o. It divides and takes roots with a stated rounding, which hipcc now refuses as
// ROCm 7.2 does, and which objects that users keep still do. The command was
//   hipcc -c format-1-rounding.hip -O2 -g0 -DOCML_BASIC_ROUNDED_OPERATIONS -ffile-prefix-map=$PWD=. -ffile-prefix-map=PREFIX=/rosehip
#include <hip/hip_runtime.h>

#include <cstdio>

__managed__ float singles[4];
__managed__ double doubles[4];

__global__ void round_both_ways(float two, float three) {
  singles[0] = __fdiv_rz(-two, three), singles[1] = __fdiv_rd(-two, three);
  singles[2] = __fsqrt_rd(two), singles[3] = __fsqrt_ru(two);
  doubles[0] = __ddiv_rz(-two, three), doubles[1] = __ddiv_rd(-two, three);
  doubles[2] = __dsqrt_rd(two), doubles[3] = __dsqrt_ru(two);
}

int main() {
  round_both_ways<<<1, 1>>>(2, 3);
  if (hipError_t error = hipDeviceSynchronize()) return puts(hipGetErrorName(error)), 1;
  for (int i = 0; i < 4; i++) printf("%a %a\n", singles[i], doubles[i]);
}
