/* How the kernel language's own functions are declared. They have no debug information, so that a debugger, a
 * profile or an error message names the program's line and not one of ours. */
#pragma once

#include <hip/amd_detail/host_defines.h>

#ifdef __HIP__
#define __ROSEHIP_DEVICE __attribute__((device, always_inline, nodebug)) inline
#define __ROSEHIP_ANYWHERE __attribute__((host, device, always_inline, nodebug)) inline
/* A function of the device library, which is linked when a kernel is compiled for its device. */
#define __ROSEHIP_LIBRARY extern "C" __attribute__((device))
#else
#define __ROSEHIP_ANYWHERE inline
#define __ROSEHIP_LIBRARY extern "C"
#endif

/* A function of the library whose result depends on its arguments and its thread alone. */
#define __ROSEHIP_PURE __ROSEHIP_LIBRARY __attribute__((const))
