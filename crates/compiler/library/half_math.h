// ocml's math functions of halves, which AMD's hip_fp16.h calls. They go through floats, as LLVM's intrinsics do, so
// that they are the same with every ocml: the sine in Debian 12's is NaN for every finite half.
#pragma once

#include "math.h"
#include "trigonometry.h"

#define THROUGH_FLOAT(name, result)                                    \
  EXPORT f16 __ocml_##name##_f16(f16 half) {                           \
    const f32 x = half;                                                \
    return result;                                                     \
  }                                                                    \
  EXPORT f16x2 __ocml_##name##_2f16(f16x2 pair) {                      \
    return {__ocml_##name##_f16(pair.x), __ocml_##name##_f16(pair.y)}; \
  }
THROUGH_FLOAT(sin, sine_and_cosine(x).sine)
THROUGH_FLOAT(cos, sine_and_cosine(x).cosine)
THROUGH_FLOAT(exp, exp(x))
THROUGH_FLOAT(exp2, exp2(x))
THROUGH_FLOAT(exp10, exp10(x))
THROUGH_FLOAT(log, log(x))
THROUGH_FLOAT(log2, log2(x))
THROUGH_FLOAT(log10, log10(x))
THROUGH_FLOAT(rsqrt, hardware::rsqrt(x))
