/* Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

hipError_t hipExtModuleLaunchKernel(hipFunction_t function, unsigned int threads_x, unsigned int threads_y, unsigned int threads_z, unsigned int block_x, unsigned int block_y, unsigned int block_z, size_t shared_bytes, hipStream_t stream, void** arguments, void** extra, hipEvent_t start __dparm(0), hipEvent_t stop __dparm(0), unsigned int flags __dparm(0));
HIP_DEPRECATED(HIP_DEPRECATED_MSG)
hipError_t hipHccModuleLaunchKernel(hipFunction_t function, unsigned int threads_x, unsigned int threads_y, unsigned int threads_z, unsigned int block_x, unsigned int block_y, unsigned int block_z, size_t shared_bytes, hipStream_t stream, void** arguments, void** extra, hipEvent_t start __dparm(0), hipEvent_t stop __dparm(0));

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
