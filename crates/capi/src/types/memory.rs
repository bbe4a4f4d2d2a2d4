//! The types of memory and copies.

use super::*;

pub const hipIpcMemLazyEnablePeerAccess: u32 = 1;
pub const HIP_IPC_HANDLE_SIZE: u32 = 64;
pub const hipHostAllocDefault: u32 = 0;
pub const hipHostMallocDefault: u32 = 0;
pub const hipHostAllocPortable: u32 = 1;
pub const hipHostMallocPortable: u32 = 1;
pub const hipHostAllocMapped: u32 = 2;
pub const hipHostMallocMapped: u32 = 2;
pub const hipHostAllocWriteCombined: u32 = 4;
pub const hipHostMallocWriteCombined: u32 = 4;
pub const hipHostMallocUncached: u32 = 0x10000000;
pub const hipHostAllocUncached: u32 = 0x10000000;
pub const hipHostMallocNumaUser: u32 = 0x20000000;
pub const hipHostMallocCoherent: u32 = 0x40000000;
pub const hipHostMallocNonCoherent: u32 = 0x80000000;
pub const hipMemAttachGlobal: u32 = 1;
pub const hipMemAttachHost: u32 = 2;
pub const hipMemAttachSingle: u32 = 4;
pub const hipDeviceMallocDefault: u32 = 0;
pub const hipDeviceMallocFinegrained: u32 = 1;
pub const hipMallocSignalMemory: u32 = 2;
pub const hipDeviceMallocUncached: u32 = 3;
pub const hipDeviceMallocContiguous: u32 = 4;
pub const hipHostRegisterDefault: u32 = 0;
pub const hipHostRegisterPortable: u32 = 1;
pub const hipHostRegisterMapped: u32 = 2;
pub const hipHostRegisterIoMemory: u32 = 4;
pub const hipHostRegisterReadOnly: u32 = 8;
pub const hipExtHostRegisterCoarseGrained: u32 = 8;
pub const hipExtHostRegisterUncached: u32 = 0x80000000;

enumerations! {
    hipMemoryType {
        hipMemoryTypeUnregistered = 0, hipMemoryTypeHost = 1, hipMemoryTypeDevice = 2, hipMemoryTypeManaged = 3,
        hipMemoryTypeArray = 10, hipMemoryTypeUnified = 11,
    }
    hipMemcpyKind {
        hipMemcpyHostToHost = 0, hipMemcpyHostToDevice = 1, hipMemcpyDeviceToHost = 2, hipMemcpyDeviceToDevice = 3,
        hipMemcpyDefault = 4, hipMemcpyDeviceToDeviceNoCU = 1024,
    }
    hipMemLocationType {
        hipMemLocationTypeInvalid = 0, hipMemLocationTypeNone = 0, hipMemLocationTypeDevice = 1,
        hipMemLocationTypeHost = 2, hipMemLocationTypeHostNuma = 3, hipMemLocationTypeHostNumaCurrent = 4,
    }
    hipMemcpyFlags {
        hipMemcpyFlagDefault = 0, hipMemcpyFlagPreferOverlapWithCompute = 1,
    }
    hipMemcpySrcAccessOrder {
        hipMemcpySrcAccessOrderInvalid = 0, hipMemcpySrcAccessOrderStream = 1, hipMemcpySrcAccessOrderDuringApiCall = 2,
        hipMemcpySrcAccessOrderAny = 3, hipMemcpySrcAccessOrderMax = 2147483647,
    }
    hipMemcpy3DOperandType {
        hipMemcpyOperandTypePointer = 1, hipMemcpyOperandTypeArray = 2, hipMemcpyOperandTypeMax = 2147483647,
    }
    hipPointer_attribute {
        HIP_POINTER_ATTRIBUTE_CONTEXT = 1, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
        HIP_POINTER_ATTRIBUTE_DEVICE_POINTER = 3, HIP_POINTER_ATTRIBUTE_HOST_POINTER = 4,
        HIP_POINTER_ATTRIBUTE_P2P_TOKENS = 5, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS = 6,
        HIP_POINTER_ATTRIBUTE_BUFFER_ID = 7, HIP_POINTER_ATTRIBUTE_IS_MANAGED = 8,
        HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9, HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE = 10,
        HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11, HIP_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
        HIP_POINTER_ATTRIBUTE_MAPPED = 13, HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES = 14,
        HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE = 15, HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS = 16,
        HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17,
    }
    hipMemoryAdvise {
        hipMemAdviseSetReadMostly = 1, hipMemAdviseUnsetReadMostly = 2, hipMemAdviseSetPreferredLocation = 3,
        hipMemAdviseUnsetPreferredLocation = 4, hipMemAdviseSetAccessedBy = 5, hipMemAdviseUnsetAccessedBy = 6,
        hipMemAdviseSetCoarseGrain = 100, hipMemAdviseUnsetCoarseGrain = 101,
    }
    hipMemRangeCoherencyMode {
        hipMemRangeCoherencyModeFineGrain = 0, hipMemRangeCoherencyModeCoarseGrain = 1,
        hipMemRangeCoherencyModeIndeterminate = 2,
    }
    hipMemRangeAttribute {
        hipMemRangeAttributeReadMostly = 1, hipMemRangeAttributePreferredLocation = 2,
        hipMemRangeAttributeAccessedBy = 3, hipMemRangeAttributeLastPrefetchLocation = 4,
        hipMemRangeAttributeCoherencyMode = 100,
    }
    hipMemPoolAttr {
        hipMemPoolReuseFollowEventDependencies = 1, hipMemPoolReuseAllowOpportunistic = 2,
        hipMemPoolReuseAllowInternalDependencies = 3, hipMemPoolAttrReleaseThreshold = 4,
        hipMemPoolAttrReservedMemCurrent = 5, hipMemPoolAttrReservedMemHigh = 6, hipMemPoolAttrUsedMemCurrent = 7,
        hipMemPoolAttrUsedMemHigh = 8,
    }
    hipMemAccessFlags {
        hipMemAccessFlagsProtNone = 0, hipMemAccessFlagsProtRead = 1, hipMemAccessFlagsProtReadWrite = 3,
    }
    hipMemAllocationType {
        hipMemAllocationTypeInvalid = 0, hipMemAllocationTypePinned = 1, hipMemAllocationTypeUncached = 1073741824,
        hipMemAllocationTypeMax = 2147483647,
    }
    hipMemAllocationHandleType {
        hipMemHandleTypeNone = 0, hipMemHandleTypePosixFileDescriptor = 1, hipMemHandleTypeWin32 = 2,
        hipMemHandleTypeWin32Kmt = 4,
    }
    hipMemAllocationGranularity_flags {
        hipMemAllocationGranularityMinimum = 0, hipMemAllocationGranularityRecommended = 1,
    }
    hipMemHandleType {
        hipMemHandleTypeGeneric = 0,
    }
    hipMemOperationType {
        hipMemOperationTypeMap = 1, hipMemOperationTypeUnmap = 2,
    }
    hipMemRangeHandleType {
        hipMemRangeHandleTypeDmaBufFd = 1, hipMemRangeHandleTypeMax = 2147483647,
    }
    hipMemRangeFlags {
        hipMemRangeFlagDmaBufMappingTypePcie = 1, hipMemRangeFlagsMax = 2147483647,
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipPointerAttribute_t {
    pub r#type: hipMemoryType,
    pub device: i32,
    pub devicePointer: Ptr,
    pub hostPointer: Ptr,
    pub isManaged: i32,
    pub allocationFlags: u32,
}

pub type hipDeviceptr_t = Ptr;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hip_Memcpy2D {
    pub srcXInBytes: usize,
    pub srcY: usize,
    pub srcMemoryType: hipMemoryType,
    pub srcHost: ConstPtr,
    pub srcDevice: hipDeviceptr_t,
    pub srcArray: hipArray_t,
    pub srcPitch: usize,
    pub dstXInBytes: usize,
    pub dstY: usize,
    pub dstMemoryType: hipMemoryType,
    pub dstHost: Ptr,
    pub dstDevice: hipDeviceptr_t,
    pub dstArray: hipArray_t,
    pub dstPitch: usize,
    pub WidthInBytes: usize,
    pub Height: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipPitchedPtr {
    pub ptr: Ptr,
    pub pitch: usize,
    pub xsize: usize,
    pub ysize: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExtent {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipPos {
    pub x: usize,
    pub y: usize,
    pub z: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemcpy3DParms {
    pub srcArray: hipArray_t,
    pub srcPos: hipPos,
    pub srcPtr: hipPitchedPtr,
    pub dstArray: hipArray_t,
    pub dstPos: hipPos,
    pub dstPtr: hipPitchedPtr,
    pub extent: hipExtent,
    pub kind: hipMemcpyKind,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HIP_MEMCPY3D {
    pub srcXInBytes: usize,
    pub srcY: usize,
    pub srcZ: usize,
    pub srcLOD: usize,
    pub srcMemoryType: hipMemoryType,
    pub srcHost: ConstPtr,
    pub srcDevice: hipDeviceptr_t,
    pub srcArray: hipArray_t,
    pub srcPitch: usize,
    pub srcHeight: usize,
    pub dstXInBytes: usize,
    pub dstY: usize,
    pub dstZ: usize,
    pub dstLOD: usize,
    pub dstMemoryType: hipMemoryType,
    pub dstHost: Ptr,
    pub dstDevice: hipDeviceptr_t,
    pub dstArray: hipArray_t,
    pub dstPitch: usize,
    pub dstHeight: usize,
    pub WidthInBytes: usize,
    pub Height: usize,
    pub Depth: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemLocation {
    pub r#type: hipMemLocationType,
    pub id: i32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemcpyAttributes {
    pub srcAccessOrder: hipMemcpySrcAccessOrder,
    pub srcLocHint: hipMemLocation,
    pub dstLocHint: hipMemLocation,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipOffset3D {
    pub x: usize,
    pub y: usize,
    pub z: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemcpy3DOperand {
    pub r#type: hipMemcpy3DOperandType,
    pub op: Memcpy3DOperandOp,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union Memcpy3DOperandOp {
    pub ptr: Memcpy3DOperandOpPtr,
    pub array: Memcpy3DOperandOpArray,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Memcpy3DOperandOpPtr {
    pub ptr: Ptr,
    pub rowLength: usize,
    pub layerHeight: usize,
    pub locHint: hipMemLocation,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Memcpy3DOperandOpArray {
    pub array: hipArray_t,
    pub offset: hipOffset3D,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemcpy3DBatchOp {
    pub src: hipMemcpy3DOperand,
    pub dst: hipMemcpy3DOperand,
    pub extent: hipExtent,
    pub srcAccessOrder: hipMemcpySrcAccessOrder,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemcpy3DPeerParms {
    pub srcArray: hipArray_t,
    pub srcPos: hipPos,
    pub srcPtr: hipPitchedPtr,
    pub srcDevice: i32,
    pub dstArray: hipArray_t,
    pub dstPos: hipPos,
    pub dstPtr: hipPitchedPtr,
    pub dstDevice: i32,
    pub extent: hipExtent,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipIpcMemHandle_st {
    pub reserved: [c_char; 64],
}

pub type hipIpcMemHandle_t = hipIpcMemHandle_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemAccessDesc {
    pub location: hipMemLocation,
    pub flags: hipMemAccessFlags,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemPoolProps {
    pub allocType: hipMemAllocationType,
    pub handleTypes: hipMemAllocationHandleType,
    pub location: hipMemLocation,
    pub win32SecurityAttributes: Ptr,
    pub maxSize: usize,
    pub reserved: [u8; 56],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemPoolPtrExportData {
    pub reserved: [u8; 64],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemsetParams {
    pub dst: Ptr,
    pub elementSize: u32,
    pub height: usize,
    pub pitch: usize,
    pub value: u32,
    pub width: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemAllocationProp {
    pub r#type: hipMemAllocationType,
    pub anonymous: MemAllocationPropChoice,
    pub location: hipMemLocation,
    pub win32HandleMetaData: Ptr,
    pub allocFlags: MemAllocationPropAllocFlags,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union MemAllocationPropChoice {
    pub requestedHandleType: hipMemAllocationHandleType,
    pub requestedHandleTypes: hipMemAllocationHandleType,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MemAllocationPropAllocFlags {
    pub compressionType: u8,
    pub gpuDirectRDMACapable: u8,
    pub usage: u16,
}
