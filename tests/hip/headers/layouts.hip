// Programs that were built against AMD's headers pass these layouts and values, so they can never change.
// cpu-only: it is all checked by the compiler
#include <hip/hip_runtime_api.h>

#include <hip/hip_deprecated.h>

#include <cstdio>
#include <type_traits>

#define LAYOUT(type, bytes, member, offset) static_assert(sizeof(type) == bytes && offsetof(type, member) == offset, #type)

LAYOUT(hipUUID_t, 16, bytes, 0);
LAYOUT(hipDeviceProp_tR0600, 1472, asicRevision, 1468);
LAYOUT(hipPointerAttribute_t, 32, allocationFlags, 28);
LAYOUT(hipChannelFormatDesc, 20, f, 16);
LAYOUT(HIP_ARRAY_DESCRIPTOR, 24, NumChannels, 20);
LAYOUT(HIP_ARRAY3D_DESCRIPTOR, 40, Flags, 32);
LAYOUT(hip_Memcpy2D, 128, Height, 120);
LAYOUT(hipMipmappedArray, 64, num_channels, 60);
LAYOUT(HIP_TEXTURE_DESC_st, 104, reserved, 56);
LAYOUT(hipResourceDesc, 64, res, 8);
LAYOUT(HIP_RESOURCE_DESC_st, 144, flags, 136);
LAYOUT(hipResourceViewDesc, 48, lastLayer, 44);
LAYOUT(HIP_RESOURCE_VIEW_DESC_st, 112, reserved, 48);
LAYOUT(hipPitchedPtr, 32, ysize, 24);
LAYOUT(hipExtent, 24, depth, 16);
LAYOUT(hipPos, 24, z, 16);
LAYOUT(hipMemcpy3DParms, 160, kind, 152);
LAYOUT(HIP_MEMCPY3D, 184, Depth, 176);
LAYOUT(hipMemLocation, 8, id, 4);
LAYOUT(hipMemcpyAttributes, 24, flags, 20);
LAYOUT(hipOffset3D, 24, z, 16);
LAYOUT(hipMemcpy3DOperand, 40, op, 8);
LAYOUT(hipMemcpy3DBatchOp, 112, flags, 108);
LAYOUT(hipMemcpy3DPeerParms, 168, extent, 144);
LAYOUT(textureReference, 88, format, 84);
LAYOUT(hipTextureDesc, 64, maxMipmapLevelClamp, 60);
LAYOUT(surfaceReference, 8, surfaceObject, 0);
LAYOUT(hipIpcMemHandle_st, 64, reserved, 0);
LAYOUT(hipIpcEventHandle_st, 64, reserved, 0);
LAYOUT(hipFuncAttributes, 56, sharedSizeBytes, 48);
LAYOUT(hipStreamBatchMemOpParams_union, 48, pad, 0);
LAYOUT(hipBatchMemOpNodeParams, 32, flags, 24);
LAYOUT(hipMemAccessDesc, 12, flags, 8);
LAYOUT(hipMemPoolProps, 88, reserved, 32);
LAYOUT(hipMemPoolPtrExportData, 64, reserved, 0);
LAYOUT(dim3, 12, z, 8);
LAYOUT(hipLaunchParams_t, 56, stream, 48);
LAYOUT(hipFunctionLaunchParams_t, 56, kernelParams, 48);
LAYOUT(hipExternalMemoryHandleDesc_st, 104, reserved, 36);
LAYOUT(hipExternalMemoryBufferDesc_st, 88, reserved, 20);
LAYOUT(hipExternalMemoryMipmappedArrayDesc_st, 64, numLevels, 60);
LAYOUT(hipExternalSemaphoreHandleDesc_st, 96, reserved, 28);
LAYOUT(hipExternalSemaphoreSignalParams_st, 144, reserved, 76);
LAYOUT(hipExternalSemaphoreWaitParams_st, 144, reserved, 76);
LAYOUT(hipHostNodeParams, 16, userData, 8);
LAYOUT(hipKernelNodeParams, 64, sharedMemBytes, 56);
LAYOUT(hipMemsetParams, 48, width, 40);
LAYOUT(hipMemAllocNodeParams, 120, dptr, 112);
LAYOUT(hipAccessPolicyWindow, 32, num_bytes, 24);
LAYOUT(hipLaunchMemSyncDomainMap, 2, remote, 1);
LAYOUT(hipLaunchAttributeValue, 64, memSyncDomain, 0);
LAYOUT(hipGraphInstantiateParams, 32, uploadStream, 24);
LAYOUT(hipMemAllocationProp, 32, allocFlags, 24);
LAYOUT(hipExternalSemaphoreSignalNodeParams, 24, numExtSems, 16);
LAYOUT(hipExternalSemaphoreWaitNodeParams, 24, numExtSems, 16);
LAYOUT(hipArrayMapInfo, 152, reserved, 144);
LAYOUT(hipMemcpyNodeParams, 176, copyParams, 16);
LAYOUT(hipChildGraphNodeParams, 8, graph, 0);
LAYOUT(hipEventWaitNodeParams, 8, event, 0);
LAYOUT(hipEventRecordNodeParams, 8, event, 0);
LAYOUT(hipMemFreeNodeParams, 8, dptr, 0);
LAYOUT(hipGraphNodeParams, 256, reserved2, 248);
LAYOUT(hipGraphEdgeData, 8, type, 7);
LAYOUT(hipLaunchAttribute_st, 72, pad, 4);
LAYOUT(hipLaunchConfig_st, 56, numAttrs, 48);
LAYOUT(HIP_LAUNCH_CONFIG_st, 56, numAttrs, 48);
LAYOUT(hipDeviceProp_t, 1472, gcnArchName, 1160);
static_assert(sizeof(hipDeviceProp_tR0000) == 792);
static_assert(std::is_same_v<hipGraphicsResource*, hipGraphicsResource_t>);
HIP_DEPRECATED(HIP_DEPRECATED_MSG) HIP_INTERNAL_EXPORTED_API void marked_as_amd_marks_its_own();

static_assert(hipErrorInvalidValue == 1 && hipErrorNotReady == 600 && hipErrorNotSupported == 801 && hipErrorUnknown == 999);
static_assert(hipDeviceAttributeWarpSize == 87 && hipDeviceAttributeWallClockRate == 10017);
static_assert(hipMemcpyDefault == 4 && hipMemoryTypeManaged == 3 && hipMemoryTypeArray == 10);
static_assert(hipEventDisableTiming == 2 && hipStreamNonBlocking == 1 && hipHostMallocMapped == 2);
static_assert(hipGraphNodeTypeMemFree == 11 && hipLaunchAttributePriority == 8 && hipLimitRange == 4099);

int main() { std::puts("ok"); }
