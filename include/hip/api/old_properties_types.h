/* Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. */
#pragma once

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
