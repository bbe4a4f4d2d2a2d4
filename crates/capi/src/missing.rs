//! Functions that link but are not implemented. Each fails with `hipErrorNotSupported`.

use crate::prelude::*;

#[hip("4.2", unsupported = "not implemented")]
fn hipDeviceGetP2PAttribute(value: Out<i32>, attr: hipDeviceP2PAttr, src_device: i32, dst_device: i32) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipDeviceGetDefaultMemPool(mem_pool: Out<hipMemPool_t>, device: i32) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipDeviceSetMemPool(device: i32, mem_pool: hipMemPool_t) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipDeviceGetMemPool(mem_pool: Out<hipMemPool_t>, device: i32) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipExtGetLinkTypeAndHopCount(device1: i32, device2: i32, linktype: Out<u32>, hopcount: Out<u32>) -> Status;

#[hip("7.1", unsupported = "not implemented")]
fn hipStreamSetAttribute(stream: hipStream_t, attr: hipLaunchAttributeID, value: In<hipLaunchAttributeValue>)
-> Status;

#[hip("7.1", unsupported = "not implemented")]
fn hipStreamGetAttribute(
    stream: hipStream_t,
    attr: hipLaunchAttributeID,
    value_out: Out<hipLaunchAttributeValue>,
) -> Status;

#[hip("7.2", unsupported = "not implemented")]
fn hipStreamCopyAttributes(dst: hipStream_t, src: hipStream_t) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipStreamWaitValue32(
    stream: hipStream_t,
    ptr: Ptr,
    value: u32,
    flags: u32,
    #[default(0xFFFFFFFF)] mask: u32,
) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipStreamWaitValue64(
    stream: hipStream_t,
    ptr: Ptr,
    value: u64,
    flags: u32,
    #[default(0xFFFFFFFFFFFFFFFF)] mask: u64,
) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipStreamWriteValue32(stream: hipStream_t, ptr: Ptr, value: u32, flags: u32) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipStreamWriteValue64(stream: hipStream_t, ptr: Ptr, value: u64, flags: u32) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipStreamBatchMemOp(
    stream: hipStream_t,
    count: u32,
    param_array: Out<hipStreamBatchMemOpParams>,
    flags: u32,
) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipGraphAddBatchMemOpNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: In<hipBatchMemOpNodeParams>,
) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipGraphBatchMemOpNodeGetParams(node: hipGraphNode_t, node_params_out: Out<hipBatchMemOpNodeParams>) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipGraphBatchMemOpNodeSetParams(node: hipGraphNode_t, node_params: Out<hipBatchMemOpNodeParams>) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipGraphExecBatchMemOpNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: In<hipBatchMemOpNodeParams>,
) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipPointerSetAttribute(value: ConstPtr, attribute: hipPointer_attribute, ptr: hipDeviceptr_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipPointerGetAttributes(attributes: Out<hipPointerAttribute_t>, ptr: ConstPtr) -> Status;

#[hip("5.0", unsupported = "not implemented")]
fn hipPointerGetAttribute(data: Ptr, attribute: hipPointer_attribute, ptr: hipDeviceptr_t) -> Status;

#[hip("5.0", unsupported = "not implemented")]
fn hipDrvPointerGetAttributes(
    num_attributes: u32,
    attributes: Out<hipPointer_attribute>,
    data: Out<Ptr>,
    ptr: hipDeviceptr_t,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipImportExternalSemaphore(
    ext_sem_out: Out<hipExternalSemaphore_t>,
    sem_handle_desc: In<hipExternalSemaphoreHandleDesc>,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipSignalExternalSemaphoresAsync(
    ext_sem_array: In<hipExternalSemaphore_t>,
    params_array: In<hipExternalSemaphoreSignalParams>,
    num_ext_sems: u32,
    stream: hipStream_t,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipWaitExternalSemaphoresAsync(
    ext_sem_array: In<hipExternalSemaphore_t>,
    params_array: In<hipExternalSemaphoreWaitParams>,
    num_ext_sems: u32,
    stream: hipStream_t,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipDestroyExternalSemaphore(ext_sem: hipExternalSemaphore_t) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipImportExternalMemory(
    ext_mem_out: Out<hipExternalMemory_t>,
    mem_handle_desc: In<hipExternalMemoryHandleDesc>,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipExternalMemoryGetMappedBuffer(
    dev_ptr: Out<Ptr>,
    ext_mem: hipExternalMemory_t,
    buffer_desc: In<hipExternalMemoryBufferDesc>,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipDestroyExternalMemory(ext_mem: hipExternalMemory_t) -> Status;

#[hip("7.1", unsupported = "not implemented")]
fn hipExternalMemoryGetMappedMipmappedArray(
    mipmap: Out<hipMipmappedArray_t>,
    ext_mem: hipExternalMemory_t,
    mipmap_desc: In<hipExternalMemoryMipmappedArrayDesc>,
) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMallocAsync(dev_ptr: Out<Ptr>, size: usize, stream: hipStream_t) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipFreeAsync(dev_ptr: Ptr, stream: hipStream_t) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMemPoolTrimTo(mem_pool: hipMemPool_t, min_bytes_to_hold: usize) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMemPoolSetAttribute(mem_pool: hipMemPool_t, attr: hipMemPoolAttr, value: Ptr) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMemPoolGetAttribute(mem_pool: hipMemPool_t, attr: hipMemPoolAttr, value: Ptr) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMemPoolSetAccess(mem_pool: hipMemPool_t, desc_list: In<hipMemAccessDesc>, count: usize) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMemPoolGetAccess(flags: Out<hipMemAccessFlags>, mem_pool: hipMemPool_t, location: Out<hipMemLocation>) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMemPoolCreate(mem_pool: Out<hipMemPool_t>, pool_props: In<hipMemPoolProps>) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMemPoolDestroy(mem_pool: hipMemPool_t) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMallocFromPoolAsync(dev_ptr: Out<Ptr>, size: usize, mem_pool: hipMemPool_t, stream: hipStream_t) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipMemcpyAtoD(dst_device: hipDeviceptr_t, src_array: hipArray_t, src_offset: usize, byte_count: usize) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipMemcpyDtoA(dst_array: hipArray_t, dst_offset: usize, src_device: hipDeviceptr_t, byte_count: usize) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipMemcpyAtoA(
    dst_array: hipArray_t,
    dst_offset: usize,
    src_array: hipArray_t,
    src_offset: usize,
    byte_count: usize,
) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipMemcpyAtoHAsync(
    dst_host: Ptr,
    src_array: hipArray_t,
    src_offset: usize,
    byte_count: usize,
    stream: hipStream_t,
) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipMemcpyHtoAAsync(
    dst_array: hipArray_t,
    dst_offset: usize,
    src_host: ConstPtr,
    byte_count: usize,
    stream: hipStream_t,
) -> Status;

#[hip("6.1", unsupported = "not implemented")]
fn hipGetProcAddress(
    symbol: Text,
    pfn: Out<Ptr>,
    hip_version: i32,
    flags: u64,
    symbol_status: Out<hipDriverProcAddressQueryResult>,
) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipMemPtrGetInfo(ptr: Ptr, size: Out<usize>) -> Status;

#[hip("4.2", per_thread, unsupported = "not implemented")]
fn hipMemcpy2D(
    dst: Ptr,
    dpitch: usize,
    src: ConstPtr,
    spitch: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipMemcpyParam2D(copy: In<hip_Memcpy2D>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipMemcpyParam2DAsync(copy: In<hip_Memcpy2D>, #[default(0)] stream: hipStream_t) -> Status;

#[hip("4.2", per_thread, unsupported = "not implemented")]
fn hipMemcpy2DAsync(
    dst: Ptr,
    dpitch: usize,
    src: ConstPtr,
    spitch: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    #[default(0)] stream: hipStream_t,
) -> Status;

#[hip("4.2", per_thread, unsupported = "not implemented")]
fn hipMemcpy2DToArray(
    dst: hipArray_t,
    w_offset: usize,
    offset: usize,
    src: ConstPtr,
    spitch: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.3", per_thread, unsupported = "not implemented")]
fn hipMemcpy2DToArrayAsync(
    dst: hipArray_t,
    w_offset: usize,
    offset: usize,
    src: ConstPtr,
    spitch: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    #[default(0)] stream: hipStream_t,
) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipMemcpy2DArrayToArray(
    dst: hipArray_t,
    w_offset_dst: usize,
    offset_dst: usize,
    src: hipArray_const_t,
    w_offset_src: usize,
    offset_src: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipMemcpyToArray(
    dst: hipArray_t,
    w_offset: usize,
    offset: usize,
    src: ConstPtr,
    count: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.2", per_thread, unsupported = "not implemented")]
fn hipMemcpyFromArray(
    dst: Ptr,
    src_array: hipArray_const_t,
    w_offset: usize,
    offset: usize,
    count: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.2", per_thread, unsupported = "not implemented")]
fn hipMemcpy2DFromArray(
    dst: Ptr,
    dpitch: usize,
    src: hipArray_const_t,
    w_offset: usize,
    offset: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.2", per_thread, unsupported = "not implemented")]
fn hipMemcpy2DFromArrayAsync(
    dst: Ptr,
    dpitch: usize,
    src: hipArray_const_t,
    w_offset: usize,
    offset: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    #[default(0)] stream: hipStream_t,
) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipMemcpyAtoH(dst: Ptr, src_array: hipArray_t, src_offset: usize, count: usize) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipMemcpyHtoA(dst_array: hipArray_t, dst_offset: usize, src_host: ConstPtr, count: usize) -> Status;

#[hip("4.2", per_thread, unsupported = "not implemented")]
fn hipMemcpy3D(p: In<hipMemcpy3DParms>) -> Status;

#[hip("4.2", per_thread, unsupported = "not implemented")]
fn hipMemcpy3DAsync(p: In<hipMemcpy3DParms>, #[default(0)] stream: hipStream_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDrvMemcpy3D(copy: In<HIP_MEMCPY3D>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDrvMemcpy3DAsync(copy: In<HIP_MEMCPY3D>, stream: hipStream_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipMemGetAddressRange(pbase: Out<hipDeviceptr_t>, psize: Out<usize>, dptr: hipDeviceptr_t) -> Status;

#[hip("7.1", unsupported = "not implemented")]
fn hipMemcpy3DBatchAsync(
    num_ops: usize,
    op_list: Out<hipMemcpy3DBatchOp>,
    fail_idx: Out<usize>,
    flags: c_ulonglong,
    stream: hipStream_t,
) -> Status;

#[hip("7.1", unsupported = "not implemented")]
fn hipMemcpy3DPeer(p: Out<hipMemcpy3DPeerParms>) -> Status;

#[hip("7.1", unsupported = "not implemented")]
fn hipMemcpy3DPeerAsync(p: Out<hipMemcpy3DPeerParms>, #[default(0)] stream: hipStream_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDeviceCanAccessPeer(can_access_peer: Out<i32>, device_id: i32, peer_device_id: i32) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDeviceEnablePeerAccess(peer_device_id: i32, flags: u32) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDeviceDisablePeerAccess(peer_device_id: i32) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxCreate(ctx: Out<hipCtx_t>, flags: u32, device: hipDevice_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxDestroy(ctx: hipCtx_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxPopCurrent(ctx: Out<hipCtx_t>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxPushCurrent(ctx: hipCtx_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxSetCurrent(ctx: hipCtx_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxGetCurrent(ctx: Out<hipCtx_t>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxGetDevice(device: Out<hipDevice_t>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxGetApiVersion(ctx: hipCtx_t, api_version: Out<u32>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxGetCacheConfig(cache_config: Out<hipFuncCache_t>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxSetCacheConfig(cache_config: hipFuncCache_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxSetSharedMemConfig(config: hipSharedMemConfig) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxGetSharedMemConfig(config: Out<hipSharedMemConfig>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxSynchronize() -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxGetFlags(flags: Out<u32>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxEnablePeerAccess(peer_ctx: hipCtx_t, flags: u32) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipCtxDisablePeerAccess(peer_ctx: hipCtx_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDevicePrimaryCtxGetState(dev: hipDevice_t, flags: Out<u32>, active: Out<i32>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDevicePrimaryCtxRelease(dev: hipDevice_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDevicePrimaryCtxRetain(pctx: Out<hipCtx_t>, dev: hipDevice_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDevicePrimaryCtxReset(dev: hipDevice_t) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipDevicePrimaryCtxSetFlags(dev: hipDevice_t, flags: u32) -> Status;

#[hip("7.1", per_thread, unsupported = "not implemented")]
fn hipGetDriverEntryPoint(
    symbol: Text,
    func_ptr: Out<Ptr>,
    flags: c_ulonglong,
    driver_status: Out<hipDriverEntryPointQueryResult>,
) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipLinkAddData(
    state: hipLinkState_t,
    kind: hipJitInputType,
    data: Ptr,
    size: usize,
    name: Text,
    num_options: u32,
    options: Out<hipJitOption>,
    option_values: Out<Ptr>,
) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipLinkAddFile(
    state: hipLinkState_t,
    kind: hipJitInputType,
    path: Text,
    num_options: u32,
    options: Out<hipJitOption>,
    option_values: Out<Ptr>,
) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipLinkComplete(state: hipLinkState_t, hip_bin_out: Out<Ptr>, size_out: Out<usize>) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipLinkCreate(
    num_options: u32,
    options: Out<hipJitOption>,
    option_values: Out<Ptr>,
    state_out: Out<hipLinkState_t>,
) -> Status;

#[hip("6.4", unsupported = "not implemented")]
fn hipLinkDestroy(state: hipLinkState_t) -> Status;

#[hip("6.5", unsupported = "not implemented")]
fn hipMemGetHandleForAddressRange(
    handle: Ptr,
    dptr: hipDeviceptr_t,
    size: usize,
    handle_type: hipMemRangeHandleType,
    flags: c_ulonglong,
) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipProfilerStart() -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipProfilerStop() -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipDrvMemcpy2DUnaligned(copy: In<hip_Memcpy2D>) -> Status;

#[hip("4.2", unsupported = "not implemented")]
fn hipApiName(id: u32) -> Text;

#[hip("4.3", per_thread, unsupported = "not implemented")]
fn hipStreamBeginCapture(stream: hipStream_t, mode: hipStreamCaptureMode) -> Status;

#[hip("6.1", unsupported = "not implemented")]
fn hipStreamBeginCaptureToGraph(
    stream: hipStream_t,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    dependency_data: In<hipGraphEdgeData>,
    num_dependencies: usize,
    mode: hipStreamCaptureMode,
) -> Status;

#[hip("4.3", per_thread, unsupported = "not implemented")]
fn hipStreamEndCapture(stream: hipStream_t, graph: Out<hipGraph_t>) -> Status;

#[hip("4.5", per_thread, unsupported = "not implemented")]
fn hipStreamGetCaptureInfo(
    stream: hipStream_t,
    capture_status: Out<hipStreamCaptureStatus>,
    id: Out<c_ulonglong>,
) -> Status;

#[hip("4.5", per_thread, unsupported = "not implemented")]
fn hipStreamGetCaptureInfo_v2(
    stream: hipStream_t,
    capture_status_out: Out<hipStreamCaptureStatus>,
    #[default(0)] id_out: Out<c_ulonglong>,
    #[default(0)] graph_out: Out<hipGraph_t>,
    #[default(0)] dependencies_out: Out<In<hipGraphNode_t>>,
    #[default(0)] num_dependencies_out: Out<usize>,
) -> Status;

#[hip("4.3", per_thread, unsupported = "not implemented")]
fn hipStreamIsCapturing(stream: hipStream_t, capture_status: Out<hipStreamCaptureStatus>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipStreamUpdateCaptureDependencies(
    stream: hipStream_t,
    dependencies: Out<hipGraphNode_t>,
    num_dependencies: usize,
    #[default(0)] flags: u32,
) -> Status;

#[hip("5.0", unsupported = "not implemented")]
fn hipThreadExchangeStreamCaptureMode(mode: Out<hipStreamCaptureMode>) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphCreate(graph: Out<hipGraph_t>, flags: u32) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphDestroy(graph: hipGraph_t) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphAddDependencies(
    graph: hipGraph_t,
    from: In<hipGraphNode_t>,
    to: In<hipGraphNode_t>,
    num_dependencies: usize,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphRemoveDependencies(
    graph: hipGraph_t,
    from: In<hipGraphNode_t>,
    to: In<hipGraphNode_t>,
    num_dependencies: usize,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphGetEdges(
    graph: hipGraph_t,
    from: Out<hipGraphNode_t>,
    to: Out<hipGraphNode_t>,
    num_edges: Out<usize>,
) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphGetNodes(graph: hipGraph_t, nodes: Out<hipGraphNode_t>, num_nodes: Out<usize>) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphGetRootNodes(graph: hipGraph_t, root_nodes: Out<hipGraphNode_t>, num_root_nodes: Out<usize>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphNodeGetDependencies(
    node: hipGraphNode_t,
    dependencies: Out<hipGraphNode_t>,
    num_dependencies: Out<usize>,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphNodeGetDependentNodes(
    node: hipGraphNode_t,
    dependent_nodes: Out<hipGraphNode_t>,
    num_dependent_nodes: Out<usize>,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphNodeGetType(node: hipGraphNode_t, kind: Out<hipGraphNodeType>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphDestroyNode(node: hipGraphNode_t) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphClone(graph_clone: Out<hipGraph_t>, original_graph: hipGraph_t) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphNodeFindInClone(
    node: Out<hipGraphNode_t>,
    original_node: hipGraphNode_t,
    cloned_graph: hipGraph_t,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphInstantiate(
    graph_exec: Out<hipGraphExec_t>,
    graph: hipGraph_t,
    error_node: Out<hipGraphNode_t>,
    log_buffer: Out<c_char>,
    buffer_size: usize,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphInstantiateWithFlags(graph_exec: Out<hipGraphExec_t>, graph: hipGraph_t, flags: c_ulonglong) -> Status;

#[hip("6.1", unsupported = "not implemented")]
fn hipGraphInstantiateWithParams(
    graph_exec: Out<hipGraphExec_t>,
    graph: hipGraph_t,
    instantiate_params: Out<hipGraphInstantiateParams>,
) -> Status;

#[hip("4.3", per_thread, unsupported = "not implemented")]
fn hipGraphLaunch(graph_exec: hipGraphExec_t, stream: hipStream_t) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphUpload(graph_exec: hipGraphExec_t, stream: hipStream_t) -> Status;

#[hip("5.5", unsupported = "not implemented")]
fn hipGraphAddNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: Out<hipGraphNodeParams>,
) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipGraphExecGetFlags(graph_exec: hipGraphExec_t, flags: Out<c_ulonglong>) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipGraphNodeSetParams(node: hipGraphNode_t, node_params: Out<hipGraphNodeParams>) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipGraphExecNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: Out<hipGraphNodeParams>,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphExecDestroy(graph_exec: hipGraphExec_t) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecUpdate(
    graph_exec: hipGraphExec_t,
    graph: hipGraph_t,
    error_node_out: Out<hipGraphNode_t>,
    update_result_out: Out<hipGraphExecUpdateResult>,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphAddKernelNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: In<hipKernelNodeParams>,
) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphKernelNodeGetParams(node: hipGraphNode_t, node_params: Out<hipKernelNodeParams>) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphKernelNodeSetParams(node: hipGraphNode_t, node_params: In<hipKernelNodeParams>) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphExecKernelNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: In<hipKernelNodeParams>,
) -> Status;

#[hip("5.6", unsupported = "not implemented")]
fn hipDrvGraphAddMemcpyNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    copy_params: In<HIP_MEMCPY3D>,
    ctx: hipCtx_t,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphAddMemcpyNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    copy_params: In<hipMemcpy3DParms>,
) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphMemcpyNodeGetParams(node: hipGraphNode_t, node_params: Out<hipMemcpy3DParms>) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphMemcpyNodeSetParams(node: hipGraphNode_t, node_params: In<hipMemcpy3DParms>) -> Status;

#[hip("5.0", unsupported = "not implemented")]
fn hipGraphKernelNodeSetAttribute(
    node: hipGraphNode_t,
    attr: hipLaunchAttributeID,
    value: In<hipLaunchAttributeValue>,
) -> Status;

#[hip("5.0", unsupported = "not implemented")]
fn hipGraphKernelNodeGetAttribute(
    node: hipGraphNode_t,
    attr: hipLaunchAttributeID,
    value: Out<hipLaunchAttributeValue>,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecMemcpyNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: Out<hipMemcpy3DParms>,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphAddMemcpyNode1D(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    dst: Ptr,
    src: ConstPtr,
    count: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphMemcpyNodeSetParams1D(
    node: hipGraphNode_t,
    dst: Ptr,
    src: ConstPtr,
    count: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecMemcpyNodeSetParams1D(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    dst: Ptr,
    src: ConstPtr,
    count: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphAddMemcpyNodeFromSymbol(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    dst: Ptr,
    symbol: ConstPtr,
    count: usize,
    offset: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphMemcpyNodeSetParamsFromSymbol(
    node: hipGraphNode_t,
    dst: Ptr,
    symbol: ConstPtr,
    count: usize,
    offset: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecMemcpyNodeSetParamsFromSymbol(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    dst: Ptr,
    symbol: ConstPtr,
    count: usize,
    offset: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphAddMemcpyNodeToSymbol(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    symbol: ConstPtr,
    src: ConstPtr,
    count: usize,
    offset: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphMemcpyNodeSetParamsToSymbol(
    node: hipGraphNode_t,
    symbol: ConstPtr,
    src: ConstPtr,
    count: usize,
    offset: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecMemcpyNodeSetParamsToSymbol(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    symbol: ConstPtr,
    src: ConstPtr,
    count: usize,
    offset: usize,
    kind: hipMemcpyKind,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphAddMemsetNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    memset_params: In<hipMemsetParams>,
) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphMemsetNodeGetParams(node: hipGraphNode_t, node_params: Out<hipMemsetParams>) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphMemsetNodeSetParams(node: hipGraphNode_t, node_params: In<hipMemsetParams>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecMemsetNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: In<hipMemsetParams>,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphAddHostNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: In<hipHostNodeParams>,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphHostNodeGetParams(node: hipGraphNode_t, node_params: Out<hipHostNodeParams>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphHostNodeSetParams(node: hipGraphNode_t, node_params: In<hipHostNodeParams>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecHostNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: In<hipHostNodeParams>,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphAddChildGraphNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    child_graph: hipGraph_t,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphChildGraphNodeGetGraph(node: hipGraphNode_t, graph: Out<hipGraph_t>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecChildGraphNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    child_graph: hipGraph_t,
) -> Status;

#[hip("4.4", unsupported = "not implemented")]
fn hipGraphAddEmptyNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphAddEventRecordNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    event: hipEvent_t,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphEventRecordNodeGetEvent(node: hipGraphNode_t, event_out: Out<hipEvent_t>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphEventRecordNodeSetEvent(node: hipGraphNode_t, event: hipEvent_t) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecEventRecordNodeSetEvent(graph_exec: hipGraphExec_t, node: hipGraphNode_t, event: hipEvent_t) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphAddEventWaitNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    event: hipEvent_t,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphEventWaitNodeGetEvent(node: hipGraphNode_t, event_out: Out<hipEvent_t>) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphEventWaitNodeSetEvent(node: hipGraphNode_t, event: hipEvent_t) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphExecEventWaitNodeSetEvent(graph_exec: hipGraphExec_t, node: hipGraphNode_t, event: hipEvent_t) -> Status;

#[hip("5.5", unsupported = "not implemented")]
fn hipGraphAddMemAllocNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: Out<hipMemAllocNodeParams>,
) -> Status;

#[hip("5.5", unsupported = "not implemented")]
fn hipGraphMemAllocNodeGetParams(node: hipGraphNode_t, node_params: Out<hipMemAllocNodeParams>) -> Status;

#[hip("5.5", unsupported = "not implemented")]
fn hipGraphAddMemFreeNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    dev_ptr: Ptr,
) -> Status;

#[hip("5.5", unsupported = "not implemented")]
fn hipGraphMemFreeNodeGetParams(node: hipGraphNode_t, dev_ptr: Ptr) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipDeviceGetGraphMemAttribute(device: i32, attr: hipGraphMemAttributeType, value: Ptr) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipDeviceSetGraphMemAttribute(device: i32, attr: hipGraphMemAttributeType, value: Ptr) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipDeviceGraphMemTrim(device: i32) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipUserObjectCreate(
    object_out: Out<hipUserObject_t>,
    ptr: Ptr,
    destroy: hipHostFn_t,
    initial_refcount: u32,
    flags: u32,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipUserObjectRelease(object: hipUserObject_t, #[default(1)] count: u32) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipUserObjectRetain(object: hipUserObject_t, #[default(1)] count: u32) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphRetainUserObject(
    graph: hipGraph_t,
    object: hipUserObject_t,
    #[default(1)] count: u32,
    #[default(0)] flags: u32,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphReleaseUserObject(graph: hipGraph_t, object: hipUserObject_t, #[default(1)] count: u32) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphDebugDotPrint(graph: hipGraph_t, path: Text, flags: u32) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphKernelNodeCopyAttributes(src: hipGraphNode_t, dst: hipGraphNode_t) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphNodeSetEnabled(graph_exec: hipGraphExec_t, node: hipGraphNode_t, is_enabled: u32) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphNodeGetEnabled(graph_exec: hipGraphExec_t, node: hipGraphNode_t, is_enabled: Out<u32>) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphAddExternalSemaphoresWaitNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: In<hipExternalSemaphoreWaitNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphAddExternalSemaphoresSignalNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    node_params: In<hipExternalSemaphoreSignalNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphExternalSemaphoresSignalNodeSetParams(
    node: hipGraphNode_t,
    node_params: In<hipExternalSemaphoreSignalNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphExternalSemaphoresWaitNodeSetParams(
    node: hipGraphNode_t,
    node_params: In<hipExternalSemaphoreWaitNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphExternalSemaphoresSignalNodeGetParams(
    node: hipGraphNode_t,
    params_out: Out<hipExternalSemaphoreSignalNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphExternalSemaphoresWaitNodeGetParams(
    node: hipGraphNode_t,
    params_out: Out<hipExternalSemaphoreWaitNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphExecExternalSemaphoresSignalNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: In<hipExternalSemaphoreSignalNodeParams>,
) -> Status;

#[hip("5.3", unsupported = "not implemented")]
fn hipGraphExecExternalSemaphoresWaitNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    node_params: In<hipExternalSemaphoreWaitNodeParams>,
) -> Status;

#[hip("6.0", unsupported = "not implemented")]
fn hipDrvGraphMemcpyNodeGetParams(node: hipGraphNode_t, node_params: Out<HIP_MEMCPY3D>) -> Status;

#[hip("6.0", unsupported = "not implemented")]
fn hipDrvGraphMemcpyNodeSetParams(node: hipGraphNode_t, node_params: In<HIP_MEMCPY3D>) -> Status;

#[hip("5.6", unsupported = "not implemented")]
fn hipDrvGraphAddMemsetNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    memset_params: In<hipMemsetParams>,
    ctx: hipCtx_t,
) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipDrvGraphAddMemFreeNode(
    graph_node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    dependencies: In<hipGraphNode_t>,
    num_dependencies: usize,
    dptr: hipDeviceptr_t,
) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipDrvGraphExecMemcpyNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    copy_params: In<HIP_MEMCPY3D>,
    ctx: hipCtx_t,
) -> Status;

#[hip("6.2", unsupported = "not implemented")]
fn hipDrvGraphExecMemsetNodeSetParams(
    graph_exec: hipGraphExec_t,
    node: hipGraphNode_t,
    memset_params: In<hipMemsetParams>,
    ctx: hipCtx_t,
) -> Status;

#[hip("5.1", unsupported = "not implemented")]
fn hipMemMapArrayAsync(map_info_list: Out<hipArrayMapInfo>, count: u32, stream: hipStream_t) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphicsMapResources(
    count: i32,
    resources: Out<hipGraphicsResource_t>,
    #[default(0)] stream: hipStream_t,
) -> Status;

#[hip("4.5", unsupported = "not implemented")]
fn hipGraphicsSubResourceGetMappedArray(
    array: Out<hipArray_t>,
    resource: hipGraphicsResource_t,
    array_index: u32,
    mip_level: u32,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphicsResourceGetMappedPointer(dev_ptr: Out<Ptr>, size: Out<usize>, resource: hipGraphicsResource_t) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphicsUnmapResources(
    count: i32,
    resources: Out<hipGraphicsResource_t>,
    #[default(0)] stream: hipStream_t,
) -> Status;

#[hip("4.3", unsupported = "not implemented")]
fn hipGraphicsUnregisterResource(resource: hipGraphicsResource_t) -> Status;
