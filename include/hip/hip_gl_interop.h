/* The calls that share memory with OpenGL. They all return hipErrorNotSupported. */
#ifndef HIP_GL_INTEROP_H
#define HIP_GL_INTEROP_H

#include <hip/amd_detail/amd_hip_gl_interop.h>
#include <hip/hip_common.h>

#endif
