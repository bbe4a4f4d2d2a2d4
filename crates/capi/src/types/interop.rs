//! The types of sharing memory and semaphores with graphics APIs.

use super::*;

pub const hipExternalMemoryDedicated: u32 = 1;

enumerations! {
    hipExternalMemoryHandleType_enum {
        hipExternalMemoryHandleTypeOpaqueFd = 1, hipExternalMemoryHandleTypeOpaqueWin32 = 2,
        hipExternalMemoryHandleTypeOpaqueWin32Kmt = 3, hipExternalMemoryHandleTypeD3D12Heap = 4,
        hipExternalMemoryHandleTypeD3D12Resource = 5, hipExternalMemoryHandleTypeD3D11Resource = 6,
        hipExternalMemoryHandleTypeD3D11ResourceKmt = 7, hipExternalMemoryHandleTypeNvSciBuf = 8,
    }
    hipExternalSemaphoreHandleType_enum {
        hipExternalSemaphoreHandleTypeOpaqueFd = 1, hipExternalSemaphoreHandleTypeOpaqueWin32 = 2,
        hipExternalSemaphoreHandleTypeOpaqueWin32Kmt = 3, hipExternalSemaphoreHandleTypeD3D12Fence = 4,
        hipExternalSemaphoreHandleTypeD3D11Fence = 5, hipExternalSemaphoreHandleTypeNvSciSync = 6,
        hipExternalSemaphoreHandleTypeKeyedMutex = 7, hipExternalSemaphoreHandleTypeKeyedMutexKmt = 8,
        hipExternalSemaphoreHandleTypeTimelineSemaphoreFd = 9,
        hipExternalSemaphoreHandleTypeTimelineSemaphoreWin32 = 10,
    }
    hipGraphicsRegisterFlags {
        hipGraphicsRegisterFlagsNone = 0, hipGraphicsRegisterFlagsReadOnly = 1,
        hipGraphicsRegisterFlagsWriteDiscard = 2, hipGraphicsRegisterFlagsSurfaceLoadStore = 4,
        hipGraphicsRegisterFlagsTextureGather = 8,
    }
}

pub type hipExternalMemoryHandleType = hipExternalMemoryHandleType_enum;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExternalMemoryHandleDesc_st {
    pub r#type: hipExternalMemoryHandleType,
    pub handle: ExternalMemoryHandleDescHandle,
    pub size: c_ulonglong,
    pub flags: u32,
    pub reserved: [u32; 16],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union ExternalMemoryHandleDescHandle {
    pub fd: i32,
    pub win32: ExternalMemoryHandleDescHandleWin32,
    pub nvSciBufObject: ConstPtr,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ExternalMemoryHandleDescHandleWin32 {
    pub handle: Ptr,
    pub name: ConstPtr,
}

pub type hipExternalMemoryHandleDesc = hipExternalMemoryHandleDesc_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExternalMemoryBufferDesc_st {
    pub offset: c_ulonglong,
    pub size: c_ulonglong,
    pub flags: u32,
    pub reserved: [u32; 16],
}

pub type hipExternalMemoryBufferDesc = hipExternalMemoryBufferDesc_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExternalMemoryMipmappedArrayDesc_st {
    pub offset: c_ulonglong,
    pub formatDesc: hipChannelFormatDesc,
    pub extent: hipExtent,
    pub flags: u32,
    pub numLevels: u32,
}

pub type hipExternalMemoryMipmappedArrayDesc = hipExternalMemoryMipmappedArrayDesc_st;

pub type hipExternalMemory_t = Ptr;

pub type hipExternalSemaphoreHandleType = hipExternalSemaphoreHandleType_enum;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExternalSemaphoreHandleDesc_st {
    pub r#type: hipExternalSemaphoreHandleType,
    pub handle: SemaphoreHandleDescHandle,
    pub flags: u32,
    pub reserved: [u32; 16],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union SemaphoreHandleDescHandle {
    pub fd: i32,
    pub win32: SemaphoreHandleDescHandleWin32,
    pub NvSciSyncObj: ConstPtr,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SemaphoreHandleDescHandleWin32 {
    pub handle: Ptr,
    pub name: ConstPtr,
}

pub type hipExternalSemaphoreHandleDesc = hipExternalSemaphoreHandleDesc_st;

pub type hipExternalSemaphore_t = Ptr;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExternalSemaphoreSignalParams_st {
    pub params: SemaphoreSignalParamsParams,
    pub flags: u32,
    pub reserved: [u32; 16],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SemaphoreSignalParamsParams {
    pub fence: SemaphoreSignalParamsParamsFence,
    pub nvSciSync: SemaphoreSignalParamsParamsNvSciSync,
    pub keyedMutex: SemaphoreSignalParamsParamsKeyedMutex,
    pub reserved: [u32; 12],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SemaphoreSignalParamsParamsFence {
    pub value: c_ulonglong,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union SemaphoreSignalParamsParamsNvSciSync {
    pub fence: Ptr,
    pub reserved: c_ulonglong,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SemaphoreSignalParamsParamsKeyedMutex {
    pub key: c_ulonglong,
}

pub type hipExternalSemaphoreSignalParams = hipExternalSemaphoreSignalParams_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExternalSemaphoreWaitParams_st {
    pub params: SemaphoreWaitParamsParams,
    pub flags: u32,
    pub reserved: [u32; 16],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SemaphoreWaitParamsParams {
    pub fence: SemaphoreWaitParamsParamsFence,
    pub nvSciSync: SemaphoreWaitParamsParamsNvSciSync,
    pub keyedMutex: SemaphoreWaitParamsParamsKeyedMutex,
    pub reserved: [u32; 10],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SemaphoreWaitParamsParamsFence {
    pub value: c_ulonglong,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union SemaphoreWaitParamsParamsNvSciSync {
    pub fence: Ptr,
    pub reserved: c_ulonglong,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SemaphoreWaitParamsParamsKeyedMutex {
    pub key: c_ulonglong,
    pub timeoutMs: u32,
}

pub type hipExternalSemaphoreWaitParams = hipExternalSemaphoreWaitParams_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExternalSemaphoreSignalNodeParams {
    pub extSemArray: Out<hipExternalSemaphore_t>,
    pub paramsArray: In<hipExternalSemaphoreSignalParams>,
    pub numExtSems: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipExternalSemaphoreWaitNodeParams {
    pub extSemArray: Out<hipExternalSemaphore_t>,
    pub paramsArray: In<hipExternalSemaphoreWaitParams>,
    pub numExtSems: u32,
}
