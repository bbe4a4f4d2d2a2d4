/* Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. */
#pragma once

typedef struct hipArray* hipArray_t;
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
typedef struct hipMipmappedArray* hipMipmappedArray_t;
typedef struct ihipModule_t* hipModule_t;
typedef struct ihipStream_t* hipStream_t;
typedef struct __hip_surface* hipSurfaceObject_t;
typedef struct __hip_texture* hipTextureObject_t;
typedef struct hipUserObject* hipUserObject_t;
typedef struct HIP_ARRAY3D_DESCRIPTOR {
  size_t Width; size_t Height; size_t Depth;
  hipArray_Format Format; unsigned int NumChannels; unsigned int Flags;
} HIP_ARRAY3D_DESCRIPTOR;
typedef struct HIP_ARRAY_DESCRIPTOR {
  size_t Width; size_t Height; hipArray_Format Format;
  unsigned int NumChannels;
} HIP_ARRAY_DESCRIPTOR;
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
typedef struct hipLaunchAttribute_st {
  hipLaunchAttributeID id; char pad[4]; union { hipLaunchAttributeValue val; hipLaunchAttributeValue value; };
} hipLaunchAttribute_st;
typedef hipLaunchAttribute_st hipLaunchAttribute;
typedef struct HIP_LAUNCH_CONFIG_st {
  unsigned int gridDimX; unsigned int gridDimY; unsigned int gridDimZ;
  unsigned int blockDimX; unsigned int blockDimY; unsigned int blockDimZ;
  unsigned int sharedMemBytes; hipStream_t hStream; hipLaunchAttribute* attrs;
  unsigned int numAttrs;
} HIP_LAUNCH_CONFIG_st;
typedef HIP_LAUNCH_CONFIG_st HIP_LAUNCH_CONFIG;
typedef void* hipDeviceptr_t;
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
typedef HIPresourcetype_enum HIPresourcetype;
typedef struct HIP_RESOURCE_DESC_st {
  HIPresourcetype resType; union { struct { hipArray_t hArray; } array; struct { hipMipmappedArray_t hMipmappedArray; } mipmap; struct { hipDeviceptr_t devPtr; hipArray_Format format; unsigned int numChannels; size_t sizeInBytes; } linear; struct { hipDeviceptr_t devPtr; hipArray_Format format; unsigned int numChannels; size_t width; size_t height; size_t pitchInBytes; } pitch2D; struct { int reserved[32]; } reserved; } res; unsigned int flags;
} HIP_RESOURCE_DESC_st;
typedef HIP_RESOURCE_DESC_st HIP_RESOURCE_DESC;
typedef HIPresourceViewFormat_enum HIPresourceViewFormat;
typedef struct HIP_RESOURCE_VIEW_DESC_st {
  HIPresourceViewFormat format; size_t width; size_t height;
  size_t depth; unsigned int firstMipmapLevel; unsigned int lastMipmapLevel;
  unsigned int firstLayer; unsigned int lastLayer; unsigned int reserved[16];
} HIP_RESOURCE_VIEW_DESC_st;
typedef HIP_RESOURCE_VIEW_DESC_st HIP_RESOURCE_VIEW_DESC;
typedef HIPaddress_mode_enum HIPaddress_mode;
typedef HIPfilter_mode_enum HIPfilter_mode;
typedef struct HIP_TEXTURE_DESC_st {
  HIPaddress_mode addressMode[3]; HIPfilter_mode filterMode; unsigned int flags;
  unsigned int maxAnisotropy; HIPfilter_mode mipmapFilterMode; float mipmapLevelBias;
  float minMipmapLevelClamp; float maxMipmapLevelClamp; float borderColor[4];
  int reserved[12];
} HIP_TEXTURE_DESC_st;
typedef HIP_TEXTURE_DESC_st HIP_TEXTURE_DESC;
typedef struct hipChannelFormatDesc {
  int x; int y; int z;
  int w; hipChannelFormatKind f;
} hipChannelFormatDesc;
typedef struct hipMipmappedArray {
  void* data; hipChannelFormatDesc desc; unsigned int type;
  unsigned int width; unsigned int height; unsigned int depth;
  unsigned int min_mipmap_level; unsigned int max_mipmap_level; unsigned int flags;
  hipArray_Format format; unsigned int num_channels;
} hipMipmappedArray;
typedef struct hipArrayMapInfo {
  hipResourceType resourceType; union { hipMipmappedArray mipmap; hipArray_t array; } resource; hipArraySparseSubresourceType subresourceType;
  union { struct { unsigned int level; unsigned int layer; unsigned int offsetX; unsigned int offsetY; unsigned int offsetZ; unsigned int extentWidth; unsigned int extentHeight; unsigned int extentDepth; } sparseLevel; struct { unsigned int layer; unsigned long long offset; unsigned long long size; } miptail; } subresource; hipMemOperationType memOperationType; hipMemHandleType memHandleType;
  union { hipMemGenericAllocationHandle_t memHandle; } memHandle; unsigned long long offset; unsigned int deviceBitMask;
  unsigned int flags; unsigned int reserved[2];
} hipArrayMapInfo;
typedef const struct hipArray* hipArray_const_t;
typedef union hipStreamBatchMemOpParams_union {
  hipStreamBatchMemOpType operation; struct { hipStreamBatchMemOpType operation; hipDeviceptr_t address; union { unsigned int value; uint64_t value64; }; unsigned int flags; hipDeviceptr_t alias; } waitValue; struct { hipStreamBatchMemOpType operation; hipDeviceptr_t address; union { unsigned int value; uint64_t value64; }; unsigned int flags; hipDeviceptr_t alias; } writeValue;
  struct { hipStreamBatchMemOpType operation; unsigned int flags; } flushRemoteWrites; struct { hipStreamBatchMemOpType operation; unsigned int flags; } memoryBarrier; uint64_t pad[6];
} hipStreamBatchMemOpParams_union;
typedef hipStreamBatchMemOpParams_union hipStreamBatchMemOpParams;
typedef struct hipBatchMemOpNodeParams {
  hipCtx_t ctx; unsigned int count; hipStreamBatchMemOpParams* paramArray;
  unsigned int flags;
} hipBatchMemOpNodeParams;
typedef struct hipChildGraphNodeParams {
  hipGraph_t graph;
} hipChildGraphNodeParams;
typedef struct hipDeviceProp_tR0000 {
  char name[256]; size_t totalGlobalMem; size_t sharedMemPerBlock;
  int regsPerBlock; int warpSize; int maxThreadsPerBlock;
  int maxThreadsDim[3]; int maxGridSize[3]; int clockRate;
  int memoryClockRate; int memoryBusWidth; size_t totalConstMem;
  int major; int minor; int multiProcessorCount;
  int l2CacheSize; int maxThreadsPerMultiProcessor; int computeMode;
  int clockInstructionRate; hipDeviceArch_t arch; int concurrentKernels;
  int pciDomainID; int pciBusID; int pciDeviceID;
  size_t maxSharedMemoryPerMultiProcessor; int isMultiGpuBoard; int canMapHostMemory;
  int gcnArch; char gcnArchName[256]; int integrated;
  int cooperativeLaunch; int cooperativeMultiDeviceLaunch; int maxTexture1DLinear;
  int maxTexture1D; int maxTexture2D[2]; int maxTexture3D[3];
  unsigned int* hdpMemFlushCntl; unsigned int* hdpRegFlushCntl; size_t memPitch;
  size_t textureAlignment; size_t texturePitchAlignment; int kernelExecTimeoutEnabled;
  int ECCEnabled; int tccDriver; int cooperativeMultiDeviceUnmatchedFunc;
  int cooperativeMultiDeviceUnmatchedGridDim; int cooperativeMultiDeviceUnmatchedBlockDim; int cooperativeMultiDeviceUnmatchedSharedMem;
  int isLargeBar; int asicRevision; int managedMemory;
  int directManagedMemAccessFromHost; int concurrentManagedAccess; int pageableMemoryAccess;
  int pageableMemoryAccessUsesHostPageTables;
} hipDeviceProp_tR0000;
typedef struct hipUUID_t {
  char bytes[16];
} hipUUID_t;
typedef hipUUID_t hipUUID;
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
typedef struct hipExternalMemoryBufferDesc_st {
  unsigned long long offset; unsigned long long size; unsigned int flags;
  unsigned int reserved[16];
} hipExternalMemoryBufferDesc_st;
typedef hipExternalMemoryBufferDesc_st hipExternalMemoryBufferDesc;
typedef hipExternalMemoryHandleType_enum hipExternalMemoryHandleType;
typedef struct hipExternalMemoryHandleDesc_st {
  hipExternalMemoryHandleType type; union { int fd; struct { void* handle; const void* name; } win32; const void* nvSciBufObject; } handle; unsigned long long size;
  unsigned int flags; unsigned int reserved[16];
} hipExternalMemoryHandleDesc_st;
typedef hipExternalMemoryHandleDesc_st hipExternalMemoryHandleDesc;
typedef struct hipExternalMemoryMipmappedArrayDesc_st {
  unsigned long long offset; hipChannelFormatDesc formatDesc; hipExtent extent;
  unsigned int flags; unsigned int numLevels;
} hipExternalMemoryMipmappedArrayDesc_st;
typedef hipExternalMemoryMipmappedArrayDesc_st hipExternalMemoryMipmappedArrayDesc;
typedef void* hipExternalMemory_t;
typedef hipExternalSemaphoreHandleType_enum hipExternalSemaphoreHandleType;
typedef struct hipExternalSemaphoreHandleDesc_st {
  hipExternalSemaphoreHandleType type; union { int fd; struct { void* handle; const void* name; } win32; const void* NvSciSyncObj; } handle; unsigned int flags;
  unsigned int reserved[16];
} hipExternalSemaphoreHandleDesc_st;
typedef hipExternalSemaphoreHandleDesc_st hipExternalSemaphoreHandleDesc;
typedef void* hipExternalSemaphore_t;
typedef struct hipExternalSemaphoreSignalParams_st {
  struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved; } nvSciSync; struct { unsigned long long key; } keyedMutex; unsigned int reserved[12]; } params; unsigned int flags; unsigned int reserved[16];
} hipExternalSemaphoreSignalParams_st;
typedef hipExternalSemaphoreSignalParams_st hipExternalSemaphoreSignalParams;
typedef struct hipExternalSemaphoreSignalNodeParams {
  hipExternalSemaphore_t* extSemArray; const hipExternalSemaphoreSignalParams* paramsArray; unsigned int numExtSems;
} hipExternalSemaphoreSignalNodeParams;
typedef struct hipExternalSemaphoreWaitParams_st {
  struct { struct { unsigned long long value; } fence; union { void* fence; unsigned long long reserved; } nvSciSync; struct { unsigned long long key; unsigned int timeoutMs; } keyedMutex; unsigned int reserved[10]; } params; unsigned int flags; unsigned int reserved[16];
} hipExternalSemaphoreWaitParams_st;
typedef hipExternalSemaphoreWaitParams_st hipExternalSemaphoreWaitParams;
typedef struct hipExternalSemaphoreWaitNodeParams {
  hipExternalSemaphore_t* extSemArray; const hipExternalSemaphoreWaitParams* paramsArray; unsigned int numExtSems;
} hipExternalSemaphoreWaitNodeParams;
typedef struct hipFuncAttributes {
  int binaryVersion; int cacheModeCA; size_t constSizeBytes;
  size_t localSizeBytes; int maxDynamicSharedSizeBytes; int maxThreadsPerBlock;
  int numRegs; int preferredShmemCarveout; int ptxVersion;
  size_t sharedSizeBytes;
} hipFuncAttributes;
typedef struct hipFunctionLaunchParams_t {
  hipFunction_t function; unsigned int gridDimX; unsigned int gridDimY;
  unsigned int gridDimZ; unsigned int blockDimX; unsigned int blockDimY;
  unsigned int blockDimZ; unsigned int sharedMemBytes; hipStream_t hStream;
  void** kernelParams;
} hipFunctionLaunchParams_t;
typedef hipFunctionLaunchParams_t hipFunctionLaunchParams;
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
typedef struct hipIpcEventHandle_st {
  char reserved[64];
} hipIpcEventHandle_st;
typedef hipIpcEventHandle_st hipIpcEventHandle_t;
typedef struct hipIpcMemHandle_st {
  char reserved[64];
} hipIpcMemHandle_st;
typedef hipIpcMemHandle_st hipIpcMemHandle_t;
typedef struct hipLaunchConfig_st {
  dim3 gridDim; dim3 blockDim; size_t dynamicSmemBytes;
  hipStream_t stream; hipLaunchAttribute* attrs; unsigned int numAttrs;
} hipLaunchConfig_st;
typedef hipLaunchConfig_st hipLaunchConfig_t;
typedef struct hipLaunchParams_t {
  void* func; dim3 gridDim; dim3 blockDim;
  void** args; size_t sharedMem; hipStream_t stream;
} hipLaunchParams_t;
typedef hipLaunchParams_t hipLaunchParams;
typedef hipLibraryOption_e hipLibraryOption;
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
typedef const struct hipMipmappedArray* hipMipmappedArray_const_t;
typedef struct hipPointerAttribute_t {
  hipMemoryType type; int device; void* devicePointer;
  void* hostPointer; int isManaged; unsigned int allocationFlags;
} hipPointerAttribute_t;
typedef struct hipResourceDesc {
  hipResourceType resType; union { struct { hipArray_t array; } array; struct { hipMipmappedArray_t mipmap; } mipmap; struct { void* devPtr; hipChannelFormatDesc desc; size_t sizeInBytes; } linear; struct { void* devPtr; hipChannelFormatDesc desc; size_t width; size_t height; size_t pitchInBytes; } pitch2D; } res;
} hipResourceDesc;
typedef struct hipResourceViewDesc {
  hipResourceViewFormat format; size_t width; size_t height;
  size_t depth; unsigned int firstMipmapLevel; unsigned int lastMipmapLevel;
  unsigned int firstLayer; unsigned int lastLayer;
} hipResourceViewDesc;
typedef HIPresourcetype_enum hipResourcetype;
typedef void (*hipStreamCallback_t)(hipStream_t, hipError_t, void*);
typedef struct textureReference {
  int normalized; hipTextureReadMode readMode; hipTextureFilterMode filterMode;
  hipTextureAddressMode addressMode[3]; hipChannelFormatDesc channelDesc; int sRGB;
  unsigned int maxAnisotropy; hipTextureFilterMode mipmapFilterMode; float mipmapLevelBias;
  float minMipmapLevelClamp; float maxMipmapLevelClamp; hipTextureObject_t textureObject;
  int numChannels; hipArray_Format format;
} textureReference;
typedef textureReference* hipTexRef;
typedef struct hipTextureDesc {
  hipTextureAddressMode addressMode[3]; hipTextureFilterMode filterMode; hipTextureReadMode readMode;
  int sRGB; float borderColor[4]; int normalizedCoords;
  unsigned int maxAnisotropy; hipTextureFilterMode mipmapFilterMode; float mipmapLevelBias;
  float minMipmapLevelClamp; float maxMipmapLevelClamp;
} hipTextureDesc;
typedef struct hip_Memcpy2D {
  size_t srcXInBytes; size_t srcY; hipMemoryType srcMemoryType;
  const void* srcHost; hipDeviceptr_t srcDevice; hipArray_t srcArray;
  size_t srcPitch; size_t dstXInBytes; size_t dstY;
  hipMemoryType dstMemoryType; void* dstHost; hipDeviceptr_t dstDevice;
  hipArray_t dstArray; size_t dstPitch; size_t WidthInBytes;
  size_t Height;
} hip_Memcpy2D;
typedef hipMipmappedArray_t hipmipmappedArray;
typedef struct surfaceReference {
  hipSurfaceObject_t surfaceObject;
} surfaceReference;
