/* Launches that record events around the kernel. */
#pragma once

#include <hip/hip_runtime.h>

#ifdef __cplusplus

template <class... Parameters, class... Arguments>
inline void hipExtLaunchKernelGGL(void (*function)(Parameters...), const dim3& grid, const dim3& block,
                                  uint32_t shared_bytes, hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                                  uint32_t flags, Arguments... arguments) {
  const auto launch = [&](void** addresses) {
    return hipExtLaunchKernel(__rosehip::kernel(function), grid, block, addresses, shared_bytes, stream, start, stop,
                              static_cast<int>(flags));
  };
  (void)__rosehip::with_arguments<Parameters...>(launch, arguments...);
}

#endif
