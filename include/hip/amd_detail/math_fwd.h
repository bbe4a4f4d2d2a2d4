/* The dot products of AMD's kernel library. clang's own headers declare the math library. */
#pragma once

#include <hip/amd_detail/amd_hip_vector_types.h>
#include <hip/kernel/qualifiers.h>

#ifdef __HIP__

namespace __rosehip {
template <class Element, unsigned Count> using native = Element __attribute__((ext_vector_type(Count)));
}

#define __ROSEHIP_DOT(name, Sum, ...) __ROSEHIP_PURE Sum name(__VA_ARGS__, __VA_ARGS__, Sum, bool saturate);
__ROSEHIP_DOT(__ockl_sdot2, int, __rosehip::native<short, 2>)
__ROSEHIP_DOT(__ockl_udot2, unsigned, __rosehip::native<unsigned short, 2>)
__ROSEHIP_DOT(__ockl_sdot4, int, __rosehip::native<char, 4>)
__ROSEHIP_DOT(__ockl_udot4, unsigned, __rosehip::native<unsigned char, 4>)
__ROSEHIP_DOT(__ockl_sdot8, int, int)
__ROSEHIP_DOT(__ockl_udot8, unsigned, unsigned)
#undef __ROSEHIP_DOT

#endif
