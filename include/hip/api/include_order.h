/* For the headers that use names from hip_runtime_api.h, and on ROCm do not include it. */
#pragma once

#include <hip/api/platform.h>

#if !defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H) && !defined(__HIPCC_RTC__)
#error "Include <hip/hip_runtime_api.h> before this header. ROCm 7.2 refuses it alone too."
#endif
