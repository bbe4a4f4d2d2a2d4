/* Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. */
#pragma once

typedef struct ihipCtx_t* hipCtx_t;
typedef struct ihipEvent_t* hipEvent_t;
typedef struct ihipModuleSymbol_t* hipFunction_t;
typedef struct hipGraphExec* hipGraphExec_t;
typedef struct hipGraphNode* hipGraphNode_t;
typedef struct ihipGraph* hipGraph_t;
typedef struct _hipGraphicsResource* hipGraphicsResource_t;
typedef struct ihipKernel_t* hipKernel_t;
typedef struct ihipLibrary_t* hipLibrary_t;
typedef struct ihipLinkState_t* hipLinkState_t;
typedef struct ihipMemGenericAllocationHandle* hipMemGenericAllocationHandle_t;
typedef struct ihipMemPoolHandle_t* hipMemPool_t;
typedef struct ihipModule_t* hipModule_t;
typedef struct ihipStream_t* hipStream_t;
typedef struct hipUserObject* hipUserObject_t;
typedef struct hipAccessPolicyWindow {
  void* base_ptr; hipAccessProperty hitProp; float hitRatio;
  hipAccessProperty missProp; size_t num_bytes;
} hipAccessPolicyWindow;
typedef struct hipLaunchMemSyncDomainMap {
  unsigned char default_; unsigned char remote;
} hipLaunchMemSyncDomainMap;
typedef union hipLaunchAttributeValue {
  char pad[64]; hipAccessPolicyWindow accessPolicyWindow; int cooperative;
  int priority; hipSynchronizationPolicy syncPolicy; hipLaunchMemSyncDomainMap memSyncDomainMap;
  hipLaunchMemSyncDomain memSyncDomain;
} hipLaunchAttributeValue;
struct hipLaunchAttribute_st {
  hipLaunchAttributeID id; char pad[4]; union { hipLaunchAttributeValue val; hipLaunchAttributeValue value; };
};
typedef struct hipLaunchAttribute_st hipLaunchAttribute;
struct HIP_LAUNCH_CONFIG_st {
  unsigned int gridDimX; unsigned int gridDimY; unsigned int gridDimZ;
  unsigned int blockDimX; unsigned int blockDimY; unsigned int blockDimZ;
  unsigned int sharedMemBytes; hipStream_t hStream; hipLaunchAttribute* attrs;
  unsigned int numAttrs;
};
typedef struct HIP_LAUNCH_CONFIG_st HIP_LAUNCH_CONFIG;
typedef struct HIP_MEMCPY3D {
  size_t srcXInBytes; size_t srcY; size_t srcZ;
  size_t srcLOD; hipMemoryType srcMemoryType; const void* srcHost;
  hipDeviceptr_t srcDevice; hipArray_t srcArray; size_t srcPitch;
  size_t srcHeight; size_t dstXInBytes; size_t dstY;
  size_t dstZ; size_t dstLOD; hipMemoryType dstMemoryType;
  void* dstHost; hipDeviceptr_t dstDevice; hipArray_t dstArray;
  size_t dstPitch; size_t dstHeight; size_t WidthInBytes;
  size_t Height; size_t Depth;
} HIP_MEMCPY3D;
typedef struct hipArrayMapInfo {
  hipResourceType resourceType; union { hipMipmappedArray mipmap; hipArray_t array; } resource; hipArraySparseSubresourceType subresourceType;
  union { struct { unsigned int level; unsigned int layer; unsigned int offsetX; unsigned int offsetY; unsigned int offsetZ; unsigned int extentWidth; unsigned int extentHeight; unsigned int extentDepth; } sparseLevel; struct { unsigned int layer; unsigned long long offset; unsigned long long size; } miptail; } subresource; hipMemOperationType memOperationType; hipMemHandleType memHandleType;
  union { hipMemGenericAllocationHandle_t memHandle; } memHandle; unsigned long long offset; unsigned int deviceBitMask;
  unsigned int flags; unsigned int reserved[2];
} hipArrayMapInfo;
union hipStreamBatchMemOpParams_union {
  hipStreamBatchMemOpType operation; struct hipStreamMemOpWaitValueParams_t { hipStreamBatchMemOpType operation; hipDeviceptr_t address; union { unsigned int value; uint64_t value64; }; unsigned int flags; hipDeviceptr_t alias; } waitValue; struct hipStreamMemOpWriteValueParams_t { hipStreamBatchMemOpType operation; hipDeviceptr_t address; union { unsigned int value; uint64_t value64; }; unsigned int flags; hipDeviceptr_t alias; } writeValue;
  struct hipStreamMemOpFlushRemoteWritesParams_t { hipStreamBatchMemOpType operation; unsigned int flags; } flushRemoteWrites; struct hipStreamMemOpMemoryBarrierParams_t { hipStreamBatchMemOpType operation; unsigned int flags; } memoryBarrier; uint64_t pad[6];
};
typedef union hipStreamBatchMemOpParams_union hipStreamBatchMemOpParams;
typedef struct hipBatchMemOpNodeParams {
  hipCtx_t ctx; unsigned int count; hipStreamBatchMemOpParams* paramArray;
  unsigned int flags;
} hipBatchMemOpNodeParams;
typedef struct hipChildGraphNodeParams {
  hipGraph_t graph;
} hipChildGraphNodeParams;
struct hipUUID_t {
  char bytes[16];
};
typedef struct hipUUID_t hipUUID;
typedef struct hipDeviceProp_tR0600 {
  char name[256]; hipUUID uuid; char luid[8];
  unsigned int luidDeviceNodeMask; size_t totalGlobalMem; size_t sharedMemPerBlock;
  int regsPerBlock; int warpSize; size_t memPitch;
  int maxThreadsPerBlock; int maxThreadsDim[3]; int maxGridSize[3];
  int clockRate; size_t totalConstMem; int major;
  int minor; size_t textureAlignment; size_t texturePitchAlignment;
  int deviceOverlap; int multiProcessorCount; int kernelExecTimeoutEnabled;
  int integrated; int canMapHostMemory; int computeMode;
  int maxTexture1D; int maxTexture1DMipmap; int maxTexture1DLinear;
  int maxTexture2D[2]; int maxTexture2DMipmap[2]; int maxTexture2DLinear[3];
  int maxTexture2DGather[2]; int maxTexture3D[3]; int maxTexture3DAlt[3];
  int maxTextureCubemap; int maxTexture1DLayered[2]; int maxTexture2DLayered[3];
  int maxTextureCubemapLayered[2]; int maxSurface1D; int maxSurface2D[2];
  int maxSurface3D[3]; int maxSurface1DLayered[2]; int maxSurface2DLayered[3];
  int maxSurfaceCubemap; int maxSurfaceCubemapLayered[2]; size_t surfaceAlignment;
  int concurrentKernels; int ECCEnabled; int pciBusID;
  int pciDeviceID; int pciDomainID; int tccDriver;
  int asyncEngineCount; int unifiedAddressing; int memoryClockRate;
  int memoryBusWidth; int l2CacheSize; int persistingL2CacheMaxSize;
  int maxThreadsPerMultiProcessor; int streamPrioritiesSupported; int globalL1CacheSupported;
  int localL1CacheSupported; size_t sharedMemPerMultiprocessor; int regsPerMultiprocessor;
  int managedMemory; int isMultiGpuBoard; int multiGpuBoardGroupID;
  int hostNativeAtomicSupported; int singleToDoublePrecisionPerfRatio; int pageableMemoryAccess;
  int concurrentManagedAccess; int computePreemptionSupported; int canUseHostPointerForRegisteredMem;
  int cooperativeLaunch; int cooperativeMultiDeviceLaunch; size_t sharedMemPerBlockOptin;
  int pageableMemoryAccessUsesHostPageTables; int directManagedMemAccessFromHost; int maxBlocksPerMultiProcessor;
  int accessPolicyMaxWindowSize; size_t reservedSharedMemPerBlock; int hostRegisterSupported;
  int sparseHipArraySupported; int hostRegisterReadOnlySupported; int timelineSemaphoreInteropSupported;
  int memoryPoolsSupported; int gpuDirectRDMASupported; unsigned int gpuDirectRDMAFlushWritesOptions;
  int gpuDirectRDMAWritesOrdering; unsigned int memoryPoolSupportedHandleTypes; int deferredMappingHipArraySupported;
  int ipcEventSupported; int clusterLaunch; int unifiedFunctionPointers;
  int reserved[63]; int hipReserved[32]; char gcnArchName[256];
  size_t maxSharedMemoryPerMultiProcessor; int clockInstructionRate; hipDeviceArch_t arch;
  unsigned int* hdpMemFlushCntl; unsigned int* hdpRegFlushCntl; int cooperativeMultiDeviceUnmatchedFunc;
  int cooperativeMultiDeviceUnmatchedGridDim; int cooperativeMultiDeviceUnmatchedBlockDim; int cooperativeMultiDeviceUnmatchedSharedMem;
  int isLargeBar; int asicRevision;
} hipDeviceProp_tR0600;
typedef int hipDevice_t;
typedef struct hipEventRecordNodeParams {
  hipEvent_t event;
} hipEventRecordNodeParams;
typedef struct hipEventWaitNodeParams {
  hipEvent_t event;
} hipEventWaitNodeParams;
typedef struct hipExtent {
  size_t width; size_t height; size_t depth;
} hipExtent;
struct hipExternalMemoryBufferDesc_st {
  unsigned long long offset; unsigned long long size; unsigned int flags;
  unsigned int reserved[16];
};
typedef struct hipExternalMemoryBufferDesc_st hipExternalMemoryBufferDesc;
typedef enum hipExternalMemoryHandleType_enum hipExternalMemoryHandleType;
struct hipExternalMemoryHandleDesc_st {
  hipExternalMemoryHandleType type; union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciBufObject; } handle; unsigned long long size;
  unsigned int flags; unsigned int reserved[16];
};
typedef struct hipExternalMemoryHandleDesc_st hipExternalMemoryHandleDesc;
struct hipExternalMemoryMipmappedArrayDesc_st {
  unsigned long long offset; hipChannelFormatDesc formatDesc; hipExtent extent;
  unsigned int flags; unsigned int numLevels;
};
typedef struct hipExternalMemoryMipmappedArrayDesc_st hipExternalMemoryMipmappedArrayDesc;
typedef void* hipExternalMemory_t;
typedef enum hipExternalSemaphoreHandleType_enum hipExternalSemaphoreHandleType;
struct hipExternalSemaphoreHandleDesc_st {
  hipExternalSemaphoreHandleType type; union { int fd; struct { void* handle; const void* name; } win32; const void* NvSciSyncObj; } handle; unsigned int flags;
  unsigned int reserved[16];
};
typedef struct hipExternalSemaphoreHandleDesc_st hipExternalSemaphoreHandleDesc;
typedef void* hipExternalSemaphore_t;
struct hipExternalSemaphoreSignalParams_st {
  struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved; } nvSciSync; struct { unsigned long long key; } keyedMutex; unsigned int reserved[12]; } params; unsigned int flags; unsigned int reserved[16];
};
typedef struct hipExternalSemaphoreSignalParams_st hipExternalSemaphoreSignalParams;
typedef struct hipExternalSemaphoreSignalNodeParams {
  hipExternalSemaphore_t* extSemArray; const hipExternalSemaphoreSignalParams* paramsArray; unsigned int numExtSems;
} hipExternalSemaphoreSignalNodeParams;
struct hipExternalSemaphoreWaitParams_st {
  struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved; } nvSciSync; struct { unsigned long long key; unsigned int timeoutMs; } keyedMutex; unsigned int reserved[10]; } params; unsigned int flags; unsigned int reserved[16];
};
typedef struct hipExternalSemaphoreWaitParams_st hipExternalSemaphoreWaitParams;
typedef struct hipExternalSemaphoreWaitNodeParams {
  hipExternalSemaphore_t* extSemArray; const hipExternalSemaphoreWaitParams* paramsArray; unsigned int numExtSems;
} hipExternalSemaphoreWaitNodeParams;
typedef struct hipFuncAttributes {
  int binaryVersion; int cacheModeCA; size_t constSizeBytes;
  size_t localSizeBytes; int maxDynamicSharedSizeBytes; int maxThreadsPerBlock;
  int numRegs; int preferredShmemCarveout; int ptxVersion;
  size_t sharedSizeBytes;
} hipFuncAttributes;
struct hipFunctionLaunchParams_t {
  hipFunction_t function; unsigned int gridDimX; unsigned int gridDimY;
  unsigned int gridDimZ; unsigned int blockDimX; unsigned int blockDimY;
  unsigned int blockDimZ; unsigned int sharedMemBytes; hipStream_t hStream;
  void** kernelParams;
};
typedef struct hipFunctionLaunchParams_t hipFunctionLaunchParams;
typedef struct hipGraphEdgeData {
  unsigned char from_port; unsigned char reserved[5]; unsigned char to_port;
  unsigned char type;
} hipGraphEdgeData;
typedef struct hipGraphInstantiateParams {
  hipGraphNode_t errNode_out; unsigned long long flags; hipGraphInstantiateResult result_out;
  hipStream_t uploadStream;
} hipGraphInstantiateParams;
typedef struct hipKernelNodeParams {
  dim3 blockDim; void** extra; void* func;
  dim3 gridDim; void** kernelParams; unsigned int sharedMemBytes;
} hipKernelNodeParams;
typedef struct hipPos {
  size_t x; size_t y; size_t z;
} hipPos;
typedef struct hipPitchedPtr {
  void* ptr; size_t pitch; size_t xsize;
  size_t ysize;
} hipPitchedPtr;
typedef struct hipMemcpy3DParms {
  hipArray_t srcArray; hipPos srcPos; hipPitchedPtr srcPtr;
  hipArray_t dstArray; hipPos dstPos; hipPitchedPtr dstPtr;
  hipExtent extent; hipMemcpyKind kind;
} hipMemcpy3DParms;
typedef struct hipMemcpyNodeParams {
  int flags; int reserved[3]; hipMemcpy3DParms copyParams;
} hipMemcpyNodeParams;
typedef struct hipMemsetParams {
  void* dst; unsigned int elementSize; size_t height;
  size_t pitch; unsigned int value; size_t width;
} hipMemsetParams;
typedef void (*hipHostFn_t)(void*);
typedef struct hipHostNodeParams {
  hipHostFn_t fn; void* userData;
} hipHostNodeParams;
typedef struct hipMemLocation {
  hipMemLocationType type; int id;
} hipMemLocation;
typedef struct hipMemPoolProps {
  hipMemAllocationType allocType; hipMemAllocationHandleType handleTypes; hipMemLocation location;
  void* win32SecurityAttributes; size_t maxSize; unsigned char reserved[56];
} hipMemPoolProps;
typedef struct hipMemAccessDesc {
  hipMemLocation location; hipMemAccessFlags flags;
} hipMemAccessDesc;
typedef struct hipMemAllocNodeParams {
  hipMemPoolProps poolProps; const hipMemAccessDesc* accessDescs; size_t accessDescCount;
  size_t bytesize; void* dptr;
} hipMemAllocNodeParams;
typedef struct hipMemFreeNodeParams {
  void* dptr;
} hipMemFreeNodeParams;
typedef struct hipGraphNodeParams {
  hipGraphNodeType type; int reserved0[3]; union { long long reserved1[29]; hipKernelNodeParams kernel; hipMemcpyNodeParams memcpy; hipMemsetParams memset; hipHostNodeParams host; hipChildGraphNodeParams graph; hipEventWaitNodeParams eventWait; hipEventRecordNodeParams eventRecord; hipExternalSemaphoreSignalNodeParams extSemSignal; hipExternalSemaphoreWaitNodeParams extSemWait; hipMemAllocNodeParams alloc; hipMemFreeNodeParams free; };
  long long reserved2;
} hipGraphNodeParams;
struct hipIpcEventHandle_st {
  char reserved[64];
};
typedef struct hipIpcEventHandle_st hipIpcEventHandle_t;
struct hipIpcMemHandle_st {
  char reserved[64];
};
typedef struct hipIpcMemHandle_st hipIpcMemHandle_t;
struct hipLaunchConfig_st {
  dim3 gridDim; dim3 blockDim; size_t dynamicSmemBytes;
  hipStream_t stream; hipLaunchAttribute* attrs; unsigned int numAttrs;
};
typedef struct hipLaunchConfig_st hipLaunchConfig_t;
struct hipLaunchParams_t {
  void* func; dim3 gridDim; dim3 blockDim;
  void** args; size_t sharedMem; hipStream_t stream;
};
typedef struct hipLaunchParams_t hipLaunchParams;
typedef struct hipMemAllocationProp {
  hipMemAllocationType type; union { hipMemAllocationHandleType requestedHandleType; hipMemAllocationHandleType requestedHandleTypes; }; hipMemLocation location;
  void* win32HandleMetaData; struct { unsigned char compressionType; unsigned char gpuDirectRDMACapable; unsigned short usage; } allocFlags;
} hipMemAllocationProp;
typedef struct hipMemPoolPtrExportData {
  unsigned char reserved[64];
} hipMemPoolPtrExportData;
typedef struct hipOffset3D {
  size_t x; size_t y; size_t z;
} hipOffset3D;
typedef struct hipMemcpy3DOperand {
  hipMemcpy3DOperandType type; union { struct { void* ptr; size_t rowLength; size_t layerHeight; hipMemLocation locHint; } ptr; struct { hipArray_t array; hipOffset3D offset; } array; } op;
} hipMemcpy3DOperand;
typedef struct hipMemcpy3DBatchOp {
  hipMemcpy3DOperand src; hipMemcpy3DOperand dst; hipExtent extent;
  hipMemcpySrcAccessOrder srcAccessOrder; unsigned int flags;
} hipMemcpy3DBatchOp;
typedef struct hipMemcpy3DPeerParms {
  hipArray_t srcArray; hipPos srcPos; hipPitchedPtr srcPtr;
  int srcDevice; hipArray_t dstArray; hipPos dstPos;
  hipPitchedPtr dstPtr; int dstDevice; hipExtent extent;
} hipMemcpy3DPeerParms;
typedef struct hipMemcpyAttributes {
  hipMemcpySrcAccessOrder srcAccessOrder; hipMemLocation srcLocHint; hipMemLocation dstLocHint;
  unsigned int flags;
} hipMemcpyAttributes;
typedef struct hipPointerAttribute_t {
  hipMemoryType type; int device; void* devicePointer;
  void* hostPointer; int isManaged; unsigned int allocationFlags;
} hipPointerAttribute_t;
typedef void (*hipStreamCallback_t)(hipStream_t, hipError_t, void*);
typedef struct hip_Memcpy2D {
  size_t srcXInBytes; size_t srcY; hipMemoryType srcMemoryType;
  const void* srcHost; hipDeviceptr_t srcDevice; hipArray_t srcArray;
  size_t srcPitch; size_t dstXInBytes; size_t dstY;
  hipMemoryType dstMemoryType; void* dstHost; hipDeviceptr_t dstDevice;
  hipArray_t dstArray; size_t dstPitch; size_t WidthInBytes;
  size_t Height;
} hip_Memcpy2D;
