/* How the functions of small floats are declared. */
#pragma once

#include <hip/kernel/qualifiers.h>

/* For the host and the device. hiprtc has them for the device alone. */
#ifdef __HIPCC_RTC__
#define __ROSEHIP_PORTABLE __ROSEHIP_DEVICE
#else
#define __ROSEHIP_PORTABLE __ROSEHIP_ANYWHERE
#endif

/* For the device. A plain clang has no device, and so gets them for the host, as it does from AMD's headers. */
#ifdef __HIP__
#define __ROSEHIP_KERNELS __ROSEHIP_DEVICE
#else
#define __ROSEHIP_KERNELS inline
#endif
