/* Refuses a compilation that has not chosen AMD's platform. hipcc chooses it. */
#pragma once

#if defined(__HIP_PLATFORM_NVIDIA__)
#error "Define __HIP_PLATFORM_AMD__ and not __HIP_PLATFORM_NVIDIA__: rosehip is AMD's platform, even on an NVIDIA GPU."
#elif !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP__)
#error "HIP's headers need -D__HIP_PLATFORM_AMD__, as they do on ROCm 7.2. CMake's hip::host target adds it."
#endif
