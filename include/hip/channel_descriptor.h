/* Describes a C++ type as the element of an array or a texture. */
#ifndef HIP_INCLUDE_HIP_CHANNEL_DESCRIPTOR_H
#define HIP_INCLUDE_HIP_CHANNEL_DESCRIPTOR_H

#include <hip/amd_detail/amd_channel_descriptor.h>

#endif
