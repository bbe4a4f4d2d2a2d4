// Floats of six bits give what AMD's do. Its types call all of its functions.
// arch: gfx1030 gfx950
#include <hip/hip_fp6.h>

#include "support/narrow.h"

#ifdef __gfx950__
constexpr unsigned defined_bits = 0x3f, defined_from_bfloats = 0x0fff0fff;
#else
constexpr unsigned defined_bits = ~0u, defined_from_bfloats = ~0u;
#endif

int main() {
  on_both("e2m3", 0x709c56ad, 0x1b020151, every_pattern, [](int index, Results& out) {
    types<__hip_fp6_e2m3, __hip_fp6x2_e2m3, __hip_fp6x4_e2m3>(index, defined_bits, defined_from_bfloats, out);
    out << __hip_cvt_float_to_fp6(float_sample(index, 1), __HIP_E2M3, hipRoundZero);
  });
  on_both("e3m2", 0x9b471d58, 0xa358ec14, every_pattern, [](int index, Results& out) {
    types<__hip_fp6_e3m2, __hip_fp6x2_e3m2, __hip_fp6x4_e3m2>(index, defined_bits, defined_from_bfloats, out);
  });
  return verdict();
}
