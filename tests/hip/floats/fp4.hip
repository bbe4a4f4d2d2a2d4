// Floats of four bits give what AMD's do. Its types call all of its functions.
// arch: gfx1030 gfx950
#include <hip/hip_fp4.h>

#include "support/narrow.h"

int main() {
  on_both("e2m1", 0x61fdf983, 0xe1f0fd8d, every_pattern, [](int index, Results& out) {
    types<__hip_fp4_e2m1, __hip_fp4x2_e2m1, __hip_fp4x4_e2m1>(index, ~0u, ~0u, out);
    out << __hip_cvt_float_to_fp4(float_sample(index, 1), __HIP_E2M1, hipRoundZero);
  });
  return verdict();
}
