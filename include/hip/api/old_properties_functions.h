/* Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

hipError_t hipChooseDeviceR0000(int* device, const hipDeviceProp_tR0000* wanted);
hipError_t hipGetDevicePropertiesR0000(hipDeviceProp_tR0000* properties, int device);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
