/* C++ overloads that take typed pointers, variables and kernels where the C functions take void pointers. */
#pragma once

namespace __rosehip {

template <class T>
inline void** untyped(T** result) {
  return static_cast<void**>(const_cast<void*>(static_cast<const volatile void*>(result)));
}

template <class T>
inline const void* symbol(const T& variable) {
  return (const void*)__builtin_addressof(variable);
}

template <class Function>
inline const void* kernel(Function function) {
  return reinterpret_cast<const void*>(function);
}

template <class T>
struct Exactly {
  typedef T type;
};

/* Calls `launch` with the addresses of the arguments, once they have been converted to the parameters' types. */
template <class... Parameters, class Launch>
inline hipError_t with_arguments(Launch launch, typename Exactly<Parameters>::type... arguments) {
  void* addresses[] = {const_cast<void*>(symbol(arguments))..., nullptr};
  return launch(addresses);
}

}  // namespace __rosehip

#ifndef __HIP_DISABLE_CPP_FUNCTIONS__

template <class T>
inline hipError_t hipMalloc(T** result, size_t bytes) {
  return hipMalloc(__rosehip::untyped(result), bytes);
}

template <class T>
inline hipError_t hipMallocPitch(T** result, size_t* pitch, size_t width, size_t height) {
  return hipMallocPitch(__rosehip::untyped(result), pitch, width, height);
}

template <class T>
inline hipError_t hipHostMalloc(T** result, size_t bytes, unsigned int flags = hipHostMallocDefault) {
  return hipHostMalloc(__rosehip::untyped(result), bytes, flags);
}

template <class T>
inline hipError_t hipHostAlloc(T** result, size_t bytes, unsigned int flags = hipHostAllocDefault) {
  return hipHostAlloc(__rosehip::untyped(result), bytes, flags);
}

template <class T>
inline hipError_t hipMallocManaged(T** result, size_t bytes, unsigned int flags = hipMemAttachGlobal) {
  return hipMallocManaged(__rosehip::untyped(result), bytes, flags);
}

#endif

template <class T>
inline hipError_t hipMallocAsync(T** result, size_t bytes, hipStream_t stream) {
  return hipMallocAsync(__rosehip::untyped(result), bytes, stream);
}

template <class T>
inline hipError_t hipMallocFromPoolAsync(T** result, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(__rosehip::untyped(result), bytes, pool, stream);
}

inline hipError_t hipMallocAsync(void** result, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(result, bytes, pool, stream);
}

template <class T>
inline hipError_t hipMallocAsync(T** result, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync(result, bytes, pool, stream);
}

template <class T>
inline hipError_t hipGetSymbolAddress(void** address, const T& variable) {
  return hipGetSymbolAddress(address, __rosehip::symbol(variable));
}

template <class T>
inline hipError_t hipGetSymbolSize(size_t* bytes, const T& variable) {
  return hipGetSymbolSize(bytes, __rosehip::symbol(variable));
}

template <class T>
inline hipError_t hipMemcpyToSymbol(const T& variable, const void* from, size_t bytes, size_t offset = 0,
                                    hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol(__rosehip::symbol(variable), from, bytes, offset, kind);
}

template <class T>
inline hipError_t hipMemcpyToSymbolAsync(const T& variable, const void* from, size_t bytes, size_t offset,
                                         hipMemcpyKind kind, hipStream_t stream = nullptr) {
  return hipMemcpyToSymbolAsync(__rosehip::symbol(variable), from, bytes, offset, kind, stream);
}

template <class T>
inline hipError_t hipMemcpyFromSymbol(void* to, const T& variable, size_t bytes, size_t offset = 0,
                                      hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(to, __rosehip::symbol(variable), bytes, offset, kind);
}

template <class T>
inline hipError_t hipMemcpyFromSymbolAsync(void* to, const T& variable, size_t bytes, size_t offset,
                                           hipMemcpyKind kind, hipStream_t stream = nullptr) {
  return hipMemcpyFromSymbolAsync(to, __rosehip::symbol(variable), bytes, offset, kind, stream);
}

template <class Function>
inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Function function, int block_threads,
                                                               size_t shared_bytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, __rosehip::kernel(function), block_threads, shared_bytes);
}

template <class Function>
inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Function function,
                                                                        int block_threads, size_t shared_bytes,
                                                                        unsigned int flags) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, __rosehip::kernel(function), block_threads,
                                                               shared_bytes, flags);
}

template <class Function>
inline hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, Function function, int blocks,
                                                           int block_threads) {
  return hipOccupancyAvailableDynamicSMemPerBlock(shared_bytes, __rosehip::kernel(function), blocks, block_threads);
}

template <class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* block_threads, Function function,
                                                    size_t shared_bytes, uint32_t thread_limit) {
  return hipOccupancyMaxPotentialBlockSize(blocks, block_threads, __rosehip::kernel(function), shared_bytes,
                                           static_cast<int>(thread_limit));
}

#ifdef __HIP__

template <class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* block_threads, Function function,
                                                    size_t shared_bytes = 0, int thread_limit = 0) {
  return hipOccupancyMaxPotentialBlockSize(blocks, block_threads, __rosehip::kernel(function), shared_bytes,
                                           thread_limit);
}

template <class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* block_threads, Function function,
                                                             size_t shared_bytes = 0, int thread_limit = 0,
                                                             unsigned int /* flags */ = 0) {
  return hipOccupancyMaxPotentialBlockSize(blocks, block_threads, function, shared_bytes, thread_limit);
}

#endif

/* Finds the largest of the block sizes that keep the most threads resident. */
template <class SharedBytes, class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int* blocks, int* block_threads, Function function, SharedBytes shared_bytes_for, int thread_limit = 0,
    unsigned int flags = 0) {
  const void* kernel = __rosehip::kernel(function);
  if (!blocks || !block_threads || !kernel) return hipErrorInvalidValue;
  int device = 0, wave = 0, multiprocessors = 0;
  hipFuncAttributes attributes;
  hipError_t status = hipFuncGetAttributes(&attributes, kernel);
  if (!status) status = hipGetDevice(&device);
  if (!status) status = hipDeviceGetAttribute(&wave, hipDeviceAttributeWarpSize, device);
  if (!status) status = hipDeviceGetAttribute(&multiprocessors, hipDeviceAttributeMultiprocessorCount, device);
  if (status) return status;

  const bool is_limited = thread_limit != 0 && thread_limit < attributes.maxThreadsPerBlock;
  int best_blocks = 0, best_threads = 0;
  for (int threads = is_limited ? thread_limit : attributes.maxThreadsPerBlock; threads > 0;
       threads = (threads - 1) / wave * wave) {
    int resident = 0;
    status = hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&resident, kernel, threads,
                                                                   shared_bytes_for(threads), flags);
    if (status) return status;
    if (resident * threads > best_blocks * best_threads) {
      best_blocks = resident;
      best_threads = threads;
    }
  }
  *blocks = best_blocks * multiprocessors;
  *block_threads = best_threads;
  return hipSuccess;
}

template <class SharedBytes, class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int* blocks, int* block_threads, Function function,
                                                                SharedBytes shared_bytes_for, int thread_limit = 0) {
  return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(blocks, block_threads, function, shared_bytes_for,
                                                                thread_limit);
}

template <class Function>
inline hipError_t hipLaunchCooperativeKernel(Function function, dim3 grid, dim3 block, void** arguments,
                                             unsigned int shared_bytes, hipStream_t stream) {
  return hipLaunchCooperativeKernel(__rosehip::kernel(function), grid, block, arguments, shared_bytes, stream);
}

/* Nothing deduces the parameter of these two templates, so only a call that names one can leave out the flags. */
template <class Unused>
inline hipError_t hipLaunchCooperativeKernelMultiDevice(hipLaunchParams* launches, unsigned int count,
                                                        unsigned int flags = 0) {
  return hipLaunchCooperativeKernelMultiDevice(launches, static_cast<int>(count), flags);
}

template <class Unused>
inline hipError_t hipExtLaunchMultiKernelMultiDevice(hipLaunchParams* launches, unsigned int count,
                                                     unsigned int flags = 0) {
  return hipExtLaunchMultiKernelMultiDevice(launches, static_cast<int>(count), flags);
}

template <class... Parameters, class... Arguments>
inline hipError_t hipLaunchKernelEx(const hipLaunchConfig_t* configuration, void (*function)(Parameters...),
                                    Arguments&&... arguments) {
  return __rosehip::with_arguments<Parameters...>(
      [=](void** addresses) { return hipLaunchKernelExC(configuration, __rosehip::kernel(function), addresses); },
      static_cast<Arguments&&>(arguments)...);
}
