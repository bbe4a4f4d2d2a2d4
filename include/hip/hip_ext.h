/* Launches that record events around the kernel. */
#ifndef HIP_INCLUDE_HIP_HIP_EXT_H
#define HIP_INCLUDE_HIP_HIP_EXT_H

#ifndef __cplusplus
#error "<hip/hip_ext.h> is for C++ only, as it is on ROCm 7.2."
#endif

#include <hip/hip_runtime.h>

#include <hip/api/extension_functions.h>
#include <tuple>
#include <type_traits>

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
#ifndef __HIP__
  static_assert(sizeof(Function) == 0, "This needs hipcc, as on ROCm 7.2. Other compilers call hipExtLaunchKernel.");
#endif
  const auto launch = [&](void** addresses) {
    return hipExtLaunchKernel(__rosehip::kernel(function), grid, block, addresses, shared_bytes, stream, start, stop,
                              static_cast<int>(flags));
  };
  __rosehip::convert_and_launch(function, launch, arguments...);
}

#endif
