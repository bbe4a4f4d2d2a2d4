/* The numbers by which AMD's tracing tools know a device's commands. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_RUNTIME_PROF_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_RUNTIME_PROF_H

enum HipVdiOpId { kHipVdiOpIdDispatch, kHipVdiOpIdCopy, kHipVdiOpIdBarrier, kHipVdiOpIdNumber };

/* These are OpenCL's numbers. The two irregular names are AMD's. */
enum HipVdiCommandKind {
  kHipVdiCommandKernel = 0x11f0,
  kHipVdiCommandTask = 0x11f1,
  kHipVdiMemcpyDeviceToHost = 0x11f3,
  kHipHipVdiMemcpyHostToDevice = 0x11f4,
  kHipVdiMemcpyDeviceToDevice = 0x11f5,
  kHipVidMemcpyDeviceToHostRect = 0x1201,
  kHipVdiMemcpyHostToDeviceRect = 0x1202,
  kHipVdiMemcpyDeviceToDeviceRect = 0x1203,
  kHipVdiFillMemory = 0x1207
};

const char* hipGetCmdName(uint32_t command);

#endif
