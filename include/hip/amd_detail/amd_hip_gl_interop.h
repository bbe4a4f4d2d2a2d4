/* The calls that share memory with OpenGL. */
#ifndef HIP_INCLUDE_AMD_HIP_GL_INTEROP_H
#define HIP_INCLUDE_AMD_HIP_GL_INTEROP_H

#include <hip/api/include_order.h>
#include <hip/api/opengl_types.h>

#include <hip/api/opengl_functions.h>

typedef unsigned int GLenum;
typedef unsigned int GLuint;

#endif
