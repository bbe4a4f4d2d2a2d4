/* Launches that record events around the kernel. */
#pragma once

#include <hip/hip_runtime.h>

#ifdef __cplusplus

namespace __rosehip {

template <class... Parameters, class Launch, class... Arguments>
inline void convert_and_launch(void (*)(Parameters...), Launch launch, Arguments&... arguments) {
  (void)with_arguments<Parameters...>(launch, arguments...);
}

}  // namespace __rosehip

/* The default for `Function` lets the arguments choose among a template's instances. */
template <class... Arguments, class Function = void (*)(Arguments...)>
inline void hipExtLaunchKernelGGL(Function function, const dim3& grid, const dim3& block, uint32_t shared_bytes,
                                  hipStream_t stream, hipEvent_t start, hipEvent_t stop, uint32_t flags,
                                  Arguments... arguments) {
  const auto launch = [&](void** addresses) {
    return hipExtLaunchKernel(__rosehip::kernel(function), grid, block, addresses, shared_bytes, stream, start, stop,
                              static_cast<int>(flags));
  };
  __rosehip::convert_and_launch(function, launch, arguments...);
}

#endif
