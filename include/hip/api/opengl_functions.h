/* Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

hipError_t hipGLGetDevices(unsigned int* count, int* devices, unsigned int capacity, hipGLDeviceList which);
hipError_t hipGraphicsGLRegisterBuffer(hipGraphicsResource_t* resource, unsigned int buffer, unsigned int flags);
hipError_t hipGraphicsGLRegisterImage(hipGraphicsResource_t* resource, unsigned int image, unsigned int target, unsigned int flags);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
