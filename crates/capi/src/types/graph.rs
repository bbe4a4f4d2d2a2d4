//! The types of graphs and stream capture.

use super::*;

pub const hipGraphKernelNodePortDefault: u32 = 0;
pub const hipGraphKernelNodePortLaunchCompletion: u32 = 2;
pub const hipGraphKernelNodePortProgrammatic: u32 = 1;

enumerations! {
    hipGraphNodeType {
        hipGraphNodeTypeKernel = 0, hipGraphNodeTypeMemcpy = 1, hipGraphNodeTypeMemset = 2, hipGraphNodeTypeHost = 3,
        hipGraphNodeTypeGraph = 4, hipGraphNodeTypeEmpty = 5, hipGraphNodeTypeWaitEvent = 6,
        hipGraphNodeTypeEventRecord = 7, hipGraphNodeTypeExtSemaphoreSignal = 8, hipGraphNodeTypeExtSemaphoreWait = 9,
        hipGraphNodeTypeMemAlloc = 10, hipGraphNodeTypeMemFree = 11, hipGraphNodeTypeMemcpyFromSymbol = 12,
        hipGraphNodeTypeMemcpyToSymbol = 13, hipGraphNodeTypeBatchMemOp = 14, hipGraphNodeTypeCount = 15,
    }
    hipGraphExecUpdateResult {
        hipGraphExecUpdateSuccess = 0, hipGraphExecUpdateError = 1, hipGraphExecUpdateErrorTopologyChanged = 2,
        hipGraphExecUpdateErrorNodeTypeChanged = 3, hipGraphExecUpdateErrorFunctionChanged = 4,
        hipGraphExecUpdateErrorParametersChanged = 5, hipGraphExecUpdateErrorNotSupported = 6,
        hipGraphExecUpdateErrorUnsupportedFunctionChange = 7,
    }
    hipStreamCaptureMode {
        hipStreamCaptureModeGlobal = 0, hipStreamCaptureModeThreadLocal = 1, hipStreamCaptureModeRelaxed = 2,
    }
    hipStreamCaptureStatus {
        hipStreamCaptureStatusNone = 0, hipStreamCaptureStatusActive = 1, hipStreamCaptureStatusInvalidated = 2,
    }
    hipStreamUpdateCaptureDependenciesFlags {
        hipStreamAddCaptureDependencies = 0, hipStreamSetCaptureDependencies = 1,
    }
    hipGraphMemAttributeType {
        hipGraphMemAttrUsedMemCurrent = 0, hipGraphMemAttrUsedMemHigh = 1, hipGraphMemAttrReservedMemCurrent = 2,
        hipGraphMemAttrReservedMemHigh = 3,
    }
    hipUserObjectFlags {
        hipUserObjectNoDestructorSync = 1,
    }
    hipUserObjectRetainFlags {
        hipGraphUserObjectMove = 1,
    }
    hipGraphInstantiateFlags {
        hipGraphInstantiateFlagAutoFreeOnLaunch = 1, hipGraphInstantiateFlagUpload = 2,
        hipGraphInstantiateFlagDeviceLaunch = 4, hipGraphInstantiateFlagUseNodePriority = 8,
    }
    hipGraphDebugDotFlags {
        hipGraphDebugDotFlagsVerbose = 1, hipGraphDebugDotFlagsKernelNodeParams = 4,
        hipGraphDebugDotFlagsMemcpyNodeParams = 8, hipGraphDebugDotFlagsMemsetNodeParams = 16,
        hipGraphDebugDotFlagsHostNodeParams = 32, hipGraphDebugDotFlagsEventNodeParams = 64,
        hipGraphDebugDotFlagsExtSemasSignalNodeParams = 128, hipGraphDebugDotFlagsExtSemasWaitNodeParams = 256,
        hipGraphDebugDotFlagsKernelNodeAttributes = 512, hipGraphDebugDotFlagsHandles = 1024,
    }
    hipGraphInstantiateResult {
        hipGraphInstantiateSuccess = 0, hipGraphInstantiateError = 1, hipGraphInstantiateInvalidStructure = 2,
        hipGraphInstantiateNodeOperationNotSupported = 3, hipGraphInstantiateMultipleDevicesNotSupported = 4,
    }
    hipGraphDependencyType {
        hipGraphDependencyTypeDefault = 0, hipGraphDependencyTypeProgrammatic = 1,
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipBatchMemOpNodeParams {
    pub ctx: hipCtx_t,
    pub count: u32,
    pub paramArray: Out<hipStreamBatchMemOpParams>,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipHostNodeParams {
    pub r#fn: hipHostFn_t,
    pub userData: Ptr,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipKernelNodeParams {
    pub blockDim: dim3,
    pub extra: Out<Ptr>,
    pub func: Ptr,
    pub gridDim: dim3,
    pub kernelParams: Out<Ptr>,
    pub sharedMemBytes: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemAllocNodeParams {
    pub poolProps: hipMemPoolProps,
    pub accessDescs: In<hipMemAccessDesc>,
    pub accessDescCount: usize,
    pub bytesize: usize,
    pub dptr: Ptr,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipGraphInstantiateParams {
    pub errNode_out: hipGraphNode_t,
    pub flags: c_ulonglong,
    pub result_out: hipGraphInstantiateResult,
    pub uploadStream: hipStream_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemcpyNodeParams {
    pub flags: i32,
    pub reserved: [i32; 3],
    pub copyParams: hipMemcpy3DParms,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipChildGraphNodeParams {
    pub graph: hipGraph_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipEventWaitNodeParams {
    pub event: hipEvent_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipEventRecordNodeParams {
    pub event: hipEvent_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMemFreeNodeParams {
    pub dptr: Ptr,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipGraphNodeParams {
    pub r#type: hipGraphNodeType,
    pub reserved0: [i32; 3],
    pub anonymous: GraphNodeParamsChoice,
    pub reserved2: c_longlong,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union GraphNodeParamsChoice {
    pub reserved1: [c_longlong; 29],
    pub kernel: hipKernelNodeParams,
    pub memcpy: hipMemcpyNodeParams,
    pub memset: hipMemsetParams,
    pub host: hipHostNodeParams,
    pub graph: hipChildGraphNodeParams,
    pub eventWait: hipEventWaitNodeParams,
    pub eventRecord: hipEventRecordNodeParams,
    pub extSemSignal: hipExternalSemaphoreSignalNodeParams,
    pub extSemWait: hipExternalSemaphoreWaitNodeParams,
    pub alloc: hipMemAllocNodeParams,
    pub free: hipMemFreeNodeParams,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipGraphEdgeData {
    pub from_port: u8,
    pub reserved: [u8; 5],
    pub to_port: u8,
    pub r#type: u8,
}
