//! The types of streams, events, modules and launches.

use super::*;

pub const hipStreamDefault: u32 = 0;
pub const hipStreamNonBlocking: u32 = 1;
pub const hipEventDefault: u32 = 0;
pub const hipEventBlockingSync: u32 = 1;
pub const hipEventDisableTiming: u32 = 2;
pub const hipEventInterprocess: u32 = 4;
pub const hipEventRecordDefault: u32 = 0;
pub const hipEventRecordExternal: u32 = 1;
pub const hipEventWaitDefault: u32 = 0;
pub const hipEventWaitExternal: u32 = 1;
pub const hipEventDisableSystemFence: u32 = 0x20000000;
pub const hipEventReleaseToDevice: u32 = 0x40000000;
pub const hipEventReleaseToSystem: u32 = 0x80000000;
pub const hipEnableLegacyStream: u32 = 1;
pub const hipEnablePerThreadDefaultStream: u32 = 2;
pub const hipOccupancyDefault: u32 = 0;
pub const hipOccupancyDisableCachingOverride: u32 = 1;
pub const hipCooperativeLaunchMultiDeviceNoPreSync: u32 = 1;
pub const hipCooperativeLaunchMultiDeviceNoPostSync: u32 = 2;
pub const hipExtAnyOrderLaunch: u32 = 1;
pub const hipStreamWaitValueGte: u32 = 0;
pub const hipStreamWaitValueEq: u32 = 1;
pub const hipStreamWaitValueAnd: u32 = 2;
pub const hipStreamWaitValueNor: u32 = 3;

enumerations! {
    hipFunction_attribute {
        HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
        HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
        HIP_FUNC_ATTRIBUTE_NUM_REGS = 4, HIP_FUNC_ATTRIBUTE_PTX_VERSION = 5, HIP_FUNC_ATTRIBUTE_BINARY_VERSION = 6,
        HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
        HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9, HIP_FUNC_ATTRIBUTE_MAX = 10,
    }
    hipStreamBatchMemOpType {
        hipStreamMemOpWaitValue32 = 1, hipStreamMemOpWriteValue32 = 2, hipStreamMemOpWaitValue64 = 4,
        hipStreamMemOpWriteValue64 = 5, hipStreamMemOpBarrier = 6, hipStreamMemOpFlushRemoteWrites = 3,
    }
    hipFuncAttribute {
        hipFuncAttributeMaxDynamicSharedMemorySize = 8, hipFuncAttributePreferredSharedMemoryCarveout = 9,
        hipFuncAttributeMax = 10,
    }
    hipFuncCache_t {
        hipFuncCachePreferNone = 0, hipFuncCachePreferShared = 1, hipFuncCachePreferL1 = 2, hipFuncCachePreferEqual = 3,
    }
    hipAccessProperty {
        hipAccessPropertyNormal = 0, hipAccessPropertyStreaming = 1, hipAccessPropertyPersisting = 2,
    }
    hipLaunchMemSyncDomain {
        hipLaunchMemSyncDomainDefault = 0, hipLaunchMemSyncDomainRemote = 1,
    }
    hipSynchronizationPolicy {
        hipSyncPolicyAuto = 1, hipSyncPolicySpin = 2, hipSyncPolicyYield = 3, hipSyncPolicyBlockingSync = 4,
    }
    hipLaunchAttributeID {
        hipLaunchAttributeAccessPolicyWindow = 1, hipLaunchAttributeCooperative = 2,
        hipLaunchAttributeSynchronizationPolicy = 3, hipLaunchAttributePriority = 8,
        hipLaunchAttributeMemSyncDomainMap = 9, hipLaunchAttributeMemSyncDomain = 10, hipLaunchAttributeMax = 11,
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipIpcEventHandle_st {
    pub reserved: [c_char; 64],
}

pub type hipIpcEventHandle_t = hipIpcEventHandle_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipFuncAttributes {
    pub binaryVersion: i32,
    pub cacheModeCA: i32,
    pub constSizeBytes: usize,
    pub localSizeBytes: usize,
    pub maxDynamicSharedSizeBytes: i32,
    pub maxThreadsPerBlock: i32,
    pub numRegs: i32,
    pub preferredShmemCarveout: i32,
    pub ptxVersion: i32,
    pub sharedSizeBytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union hipStreamBatchMemOpParams_union {
    pub operation: hipStreamBatchMemOpType,
    pub waitValue: BatchWaitValue,
    pub writeValue: BatchWriteValue,
    pub flushRemoteWrites: BatchFlushRemoteWrites,
    pub memoryBarrier: BatchMemoryBarrier,
    pub pad: [u64; 6],
}

#[repr(C)]
#[derive(Clone, Copy)]
#[doc(alias = "hipStreamMemOpWaitValueParams_t")]
pub struct BatchWaitValue {
    pub operation: hipStreamBatchMemOpType,
    pub address: hipDeviceptr_t,
    pub anonymous: BatchWaitValueChoice,
    pub flags: u32,
    pub alias: hipDeviceptr_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union BatchWaitValueChoice {
    pub value: u32,
    pub value64: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
#[doc(alias = "hipStreamMemOpWriteValueParams_t")]
pub struct BatchWriteValue {
    pub operation: hipStreamBatchMemOpType,
    pub address: hipDeviceptr_t,
    pub anonymous: BatchWriteValueChoice,
    pub flags: u32,
    pub alias: hipDeviceptr_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union BatchWriteValueChoice {
    pub value: u32,
    pub value64: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
#[doc(alias = "hipStreamMemOpFlushRemoteWritesParams_t")]
pub struct BatchFlushRemoteWrites {
    pub operation: hipStreamBatchMemOpType,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
#[doc(alias = "hipStreamMemOpMemoryBarrierParams_t")]
pub struct BatchMemoryBarrier {
    pub operation: hipStreamBatchMemOpType,
    pub flags: u32,
}

pub type hipStreamBatchMemOpParams = hipStreamBatchMemOpParams_union;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipLaunchParams_t {
    pub func: Ptr,
    pub gridDim: dim3,
    pub blockDim: dim3,
    pub args: Out<Ptr>,
    pub sharedMem: usize,
    pub stream: hipStream_t,
}

pub type hipLaunchParams = hipLaunchParams_t;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipFunctionLaunchParams_t {
    pub function: hipFunction_t,
    pub gridDimX: u32,
    pub gridDimY: u32,
    pub gridDimZ: u32,
    pub blockDimX: u32,
    pub blockDimY: u32,
    pub blockDimZ: u32,
    pub sharedMemBytes: u32,
    pub hStream: hipStream_t,
    pub kernelParams: Out<Ptr>,
}

pub type hipFunctionLaunchParams = hipFunctionLaunchParams_t;

pub type hipHostFn_t = Option<unsafe extern "C" fn(userData: Ptr)>;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipAccessPolicyWindow {
    pub base_ptr: Ptr,
    pub hitProp: hipAccessProperty,
    pub hitRatio: f32,
    pub missProp: hipAccessProperty,
    pub num_bytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipLaunchMemSyncDomainMap {
    pub default_: u8,
    pub remote: u8,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union hipLaunchAttributeValue {
    pub pad: [c_char; 64],
    pub accessPolicyWindow: hipAccessPolicyWindow,
    pub cooperative: i32,
    pub priority: i32,
    pub syncPolicy: hipSynchronizationPolicy,
    pub memSyncDomainMap: hipLaunchMemSyncDomainMap,
    pub memSyncDomain: hipLaunchMemSyncDomain,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipLaunchAttribute_st {
    pub id: hipLaunchAttributeID,
    pub pad: [c_char; 4],
    pub anonymous: LaunchAttributeChoice,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union LaunchAttributeChoice {
    pub val: hipLaunchAttributeValue,
    pub value: hipLaunchAttributeValue,
}

pub type hipLaunchAttribute = hipLaunchAttribute_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipLaunchConfig_st {
    pub gridDim: dim3,
    pub blockDim: dim3,
    pub dynamicSmemBytes: usize,
    pub stream: hipStream_t,
    pub attrs: Out<hipLaunchAttribute>,
    pub numAttrs: u32,
}

pub type hipLaunchConfig_t = hipLaunchConfig_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HIP_LAUNCH_CONFIG_st {
    pub gridDimX: u32,
    pub gridDimY: u32,
    pub gridDimZ: u32,
    pub blockDimX: u32,
    pub blockDimY: u32,
    pub blockDimZ: u32,
    pub sharedMemBytes: u32,
    pub hStream: hipStream_t,
    pub attrs: Out<hipLaunchAttribute>,
    pub numAttrs: u32,
}

pub type HIP_LAUNCH_CONFIG = HIP_LAUNCH_CONFIG_st;

pub type hipStreamCallback_t = Option<unsafe extern "C" fn(stream: hipStream_t, status: hipError_t, userData: Ptr)>;
