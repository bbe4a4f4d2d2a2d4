//! What cannot exist here.

use crate::prelude::*;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipImportExternalSemaphore(
    ext_sem_out: Out<hipExternalSemaphore_t>,
    sem_handle_desc: In<hipExternalSemaphoreHandleDesc>,
) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipSignalExternalSemaphoresAsync(
    ext_sem_array: In<hipExternalSemaphore_t>,
    params_array: In<hipExternalSemaphoreSignalParams>,
    num_ext_sems: u32,
    stream: hipStream_t,
) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipWaitExternalSemaphoresAsync(
    ext_sem_array: In<hipExternalSemaphore_t>,
    params_array: In<hipExternalSemaphoreWaitParams>,
    num_ext_sems: u32,
    stream: hipStream_t,
) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipDestroyExternalSemaphore(ext_sem: hipExternalSemaphore_t) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipImportExternalMemory(
    ext_mem_out: Out<hipExternalMemory_t>,
    mem_handle_desc: In<hipExternalMemoryHandleDesc>,
) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipExternalMemoryGetMappedBuffer(
    dev_ptr: Out<Ptr>,
    ext_mem: hipExternalMemory_t,
    buffer_desc: In<hipExternalMemoryBufferDesc>,
) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipDestroyExternalMemory(ext_mem: hipExternalMemory_t) -> Status;

#[hip("6.5", unsupported = "no device memory can be exported as a dma-buf")]
fn hipMemGetHandleForAddressRange(
    handle: Ptr,
    dptr: hipDeviceptr_t,
    size: usize,
    handle_type: hipMemRangeHandleType,
    flags: c_ulonglong,
) -> Status;

#[hip("4.2", deprecated, unsupported = "there is no AMD profiler to control")]
fn hipProfilerStart() -> Status;

#[hip("4.2", deprecated, unsupported = "there is no AMD profiler to control")]
fn hipProfilerStop() -> Status;

#[hip("5.3", unsupported = "there is no AMD profiler to control")]
fn hipRegisterTracerCallback(callback: ConstPtr);

#[hip("4.2", unsupported = "there is no AMD profiler to control")]
fn hipGetCmdName(command: u32) -> Text;

#[hip("4.2", unsupported = "there is no precompiled header of AMD's to give")]
fn __hipGetPCH(header: Out<Text>, bytes: Out<u32>);

#[hip("4.5", unsupported = "AMD's debugger has no GPU to attach to; gdb sees CPU kernels")]
fn amd_dbgapi_get_build_name() -> Text;

#[hip("4.5", unsupported = "AMD's debugger has no GPU to attach to; gdb sees CPU kernels")]
fn amd_dbgapi_get_git_hash() -> Text;

#[hip("4.5", unsupported = "AMD's debugger has no GPU to attach to; gdb sees CPU kernels")]
fn amd_dbgapi_get_build_id() -> usize;

#[hip("5.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphAddExternalSemaphoresWaitNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: In<hipExternalSemaphoreWaitNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphAddExternalSemaphoresSignalNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: In<hipExternalSemaphoreSignalNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphExternalSemaphoresSignalNodeSetParams(
    node: hipGraphNode_t,
    node_params: In<hipExternalSemaphoreSignalNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphExternalSemaphoresWaitNodeSetParams(
    node: hipGraphNode_t,
    node_params: In<hipExternalSemaphoreWaitNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphExternalSemaphoresSignalNodeGetParams(
    node: hipGraphNode_t,
    params_out: Out<hipExternalSemaphoreSignalNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphExternalSemaphoresWaitNodeGetParams(
    node: hipGraphNode_t,
    params_out: Out<hipExternalSemaphoreWaitNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphExecExternalSemaphoresSignalNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: In<hipExternalSemaphoreSignalNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphExecExternalSemaphoresWaitNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: In<hipExternalSemaphoreWaitNodeParams>,
) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphicsMapResources(
    count: i32,
    resources: Out<hipGraphicsResource_t>,
    #[default(0)] stream: hipStream_t,
) -> Status;

#[hip("4.5", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphicsSubResourceGetMappedArray(
    array: Out<hipArray_t>,
    resource: hipGraphicsResource_t,
    array_index: u32,
    mip_level: u32,
) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphicsResourceGetMappedPointer(dev_ptr: Out<Ptr>, size: Out<usize>, resource: hipGraphicsResource_t) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphicsUnmapResources(
    count: i32,
    resources: Out<hipGraphicsResource_t>,
    #[default(0)] stream: hipStream_t,
) -> Status;

#[hip("4.3", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphicsUnregisterResource(resource: hipGraphicsResource_t) -> Status;

#[hip("5.1", unsupported = "arrays are never sparse")]
fn hipMemMapArrayAsync(mappings: Out<hipArrayMapInfo>, count: u32, stream: hipStream_t) -> Status;

#[hip("4.3", header = "opengl", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGLGetDevices(count: Out<u32>, devices: Out<i32>, capacity: u32, which: hipGLDeviceList) -> Status;

#[hip("4.3", header = "opengl", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphicsGLRegisterBuffer(resource: Out<hipGraphicsResource_t>, buffer: u32, flags: u32) -> Status;

#[hip("4.5", header = "opengl", unsupported = "there is no graphics API to share memory or semaphores with")]
fn hipGraphicsGLRegisterImage(resource: Out<hipGraphicsResource_t>, image: u32, target: u32, flags: u32) -> Status;
