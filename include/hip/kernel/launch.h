/* hipLaunchKernelGGL, which is a macro over `<<<>>>` unless HIP_TEMPLATE_KERNEL_LAUNCH asks for a function. */
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <tuple>

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name

typedef int hipLaunchParm;

/* Converts a launch's arguments to the types of the kernel's parameters. */
template <class... Parameters, class... Arguments>
std::tuple<Parameters...> validateArgsCountType(void (*)(Parameters...), std::tuple<Arguments...> arguments) {
  static_assert(sizeof...(Parameters) == sizeof...(Arguments), "The kernel takes another number of arguments.");
  return std::tuple<Parameters...>{std::move(arguments)};
}

/* Stores the address of each argument, from the one at `First` on. */
template <std::size_t First, class... Parameters,
          typename std::enable_if<First == sizeof...(Parameters)>::type* = nullptr>
void pArgs(const std::tuple<Parameters...>&, void*) {}
template <std::size_t First, class... Parameters,
          typename std::enable_if<First != sizeof...(Parameters)>::type* = nullptr>
void pArgs(const std::tuple<Parameters...>& arguments, void** addresses) {
  using Parameter = typename std::tuple_element<First, std::tuple<Parameters...>>::type;
  static_assert(!std::is_reference<Parameter>::value, "A kernel's parameter cannot be a reference.");
#ifdef HIP_STRICT
  static_assert(std::is_trivially_copyable<Parameter>::value, "A kernel's parameter must be trivially copyable.");
#endif
  addresses[First] = const_cast<void*>(static_cast<const void*>(&std::get<First>(arguments)));
  pArgs<First + 1>(arguments, addresses);
}

#ifdef HIP_TEMPLATE_KERNEL_LAUNCH

template <class... Arguments, class Kernel = void (*)(Arguments...)>
void hipLaunchKernelGGL(Kernel kernel, const dim3& grid, const dim3& block, std::uint32_t shared_bytes,
                        hipStream_t stream, Arguments... arguments) {
  const auto converted = validateArgsCountType(kernel, std::tuple<Arguments...>{arguments...});
  void* addresses[sizeof...(Arguments) + 1];
  pArgs<0>(converted, addresses);
  static_cast<void>(hipLaunchKernel(reinterpret_cast<void*>(kernel), grid, block, addresses, shared_bytes, stream));
}

#else

#define hipLaunchKernelGGLInternal(kernel, grid, block, shared_bytes, stream, ...) \
  do {                                                                             \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);            \
  } while (0)
#define hipLaunchKernelGGL(kernel, ...) hipLaunchKernelGGLInternal((kernel), __VA_ARGS__)

#endif
