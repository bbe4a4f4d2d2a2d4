//! What a device reports about itself. Each fact is stated once, in `hipDeviceProp_t`; attributes are read from that.

use rosehip_core::MAX_BLOCK_THREADS;
use rosehip_core::memory::{ArrayShape, PITCH_ALIGNMENT, mapped};
use rosehip_core::texture::MAX_LINEAR_TEXELS;

use crate::prelude::*;

pub const MAX_PITCH: usize = i32::MAX as usize;

pub fn compute_capability(device: &Device) -> (i32, i32) {
    let architecture = device.architecture();
    (architecture.major as i32, architecture.minor as i32)
}

/// An AMD GPU states these limits and holds modules to them, but runs larger grids of the program's own kernels.
pub fn stated_max_grid(device: &Device) -> [u32; 3] {
    let [x, y, z] = device.properties().max_grid;
    [x.min(i32::MAX as u32), y.min(1 << 16), z.min(1 << 16)]
}

fn text<const N: usize>(text: &str) -> [c_char; N] {
    std::array::from_fn(|index| text.as_bytes().get(index).filter(|_| index + 1 < N).map_or(0, |&byte| byte as c_char))
}

fn saturated(value: impl TryInto<i32>) -> i32 {
    value.try_into().unwrap_or(i32::MAX)
}

pub fn properties_of(device: &Device) -> Result<hipDeviceProp_tR0600> {
    let (own, wave_size) = (device.properties(), Runtime::get()?.target().wave_size);
    let (major, minor) = compute_capability(device);
    let abilities = own.abilities;
    let shares_host_memory = own.shares_host_memory.into();
    // The checker reports a program that counts on these, so it must not be invited to.
    let mixes_memories = (own.shares_host_memory && !rosehip_core::observe::is_checking()).into();
    let [line, side, edge] = ArrayShape::MAX_LENGTHS.map(saturated);
    let layers = saturated(ArrayShape::MAX_LAYERS);
    Ok(hipDeviceProp_tR0600 {
        name: text(&own.name),
        uuid: hipUUID { bytes: own.uuid.map(|byte| byte as c_char) },
        gcnArchName: text(&device.target_id()),
        major,
        minor,
        pciDomainID: saturated(own.pci[0]),
        pciBusID: saturated(own.pci[1]),
        pciDeviceID: saturated(own.pci[2]),
        // The same as the kernel language's `__HIP_ARCH_HAS_*` macros.
        arch: hipDeviceArch_t(0x97ff),

        multiProcessorCount: saturated(own.multiprocessors),
        warpSize: saturated(wave_size),
        maxThreadsPerBlock: saturated(MAX_BLOCK_THREADS),
        maxThreadsDim: [MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, own.max_block_z.unwrap_or(MAX_BLOCK_THREADS)]
            .map(saturated),
        maxGridSize: stated_max_grid(device).map(saturated),
        maxThreadsPerMultiProcessor: saturated(own.threads_per_multiprocessor),
        maxBlocksPerMultiProcessor: saturated(own.blocks_per_multiprocessor),
        regsPerBlock: saturated(own.registers_per_block),
        regsPerMultiprocessor: saturated(own.registers_per_multiprocessor),
        sharedMemPerBlock: own.shared_bytes_per_block,
        sharedMemPerBlockOptin: own.shared_bytes_per_block,
        sharedMemPerMultiprocessor: own.shared_bytes_per_multiprocessor,
        maxSharedMemoryPerMultiProcessor: own.shared_bytes_per_multiprocessor,
        clockRate: saturated(own.clock_khz),
        clockInstructionRate: saturated(own.clock_khz),
        singleToDoublePrecisionPerfRatio: saturated(abilities.double_slowdown),

        totalGlobalMem: own.memory_bytes,
        totalConstMem: own.memory_bytes.min(i32::MAX as usize),
        l2CacheSize: saturated(own.cache_bytes),
        memoryClockRate: saturated(own.memory_clock_khz),
        memoryBusWidth: saturated(own.memory_bus_bits),
        memPitch: MAX_PITCH,
        globalL1CacheSupported: 1,
        localL1CacheSupported: 1,

        integrated: abilities.is_integrated.into(),
        ECCEnabled: abilities.has_error_correction.into(),
        kernelExecTimeoutEnabled: abilities.has_kernel_timeout.into(),
        computeMode: saturated(abilities.compute_mode),
        concurrentKernels: abilities.has_concurrent_kernels.into(),
        deviceOverlap: (abilities.copy_engines > 0).into(),
        asyncEngineCount: saturated(abilities.copy_engines),
        streamPrioritiesSupported: 1,
        computePreemptionSupported: abilities.has_preemption.into(),
        cooperativeLaunch: abilities.has_cooperative_launch.into(),
        cooperativeMultiDeviceLaunch: abilities.has_cooperative_launch.into(),
        cooperativeMultiDeviceUnmatchedFunc: 1,
        cooperativeMultiDeviceUnmatchedSharedMem: 1,

        unifiedAddressing: 1,
        canMapHostMemory: abilities.can_map_host_memory.into(),
        hostRegisterSupported: abilities.can_register_host_memory.into(),
        hostRegisterReadOnlySupported: abilities.can_register_read_only.into(),
        canUseHostPointerForRegisteredMem: abilities.can_use_host_pointer_when_registered.into(),
        managedMemory: abilities.has_managed_memory.into(),
        concurrentManagedAccess: abilities.has_concurrent_managed_access.into(),
        memoryPoolsSupported: 1,
        hostNativeAtomicSupported: shares_host_memory,
        isLargeBar: mixes_memories,
        directManagedMemAccessFromHost: shares_host_memory,
        pageableMemoryAccess: mixes_memories,
        pageableMemoryAccessUsesHostPageTables: mixes_memories,

        ipcEventSupported: 1,
        memoryPoolSupportedHandleTypes: u32::from(mapped::is_supported(device)) * hipMemHandleTypePosixFileDescriptor.0,
        textureAlignment: PITCH_ALIGNMENT,
        texturePitchAlignment: PITCH_ALIGNMENT,
        surfaceAlignment: PITCH_ALIGNMENT,
        maxTexture1D: line,
        maxTexture1DMipmap: line,
        maxTexture1DLinear: saturated(MAX_LINEAR_TEXELS),
        maxTexture1DLayered: [line, layers],
        maxTexture2D: [side; 2],
        maxTexture2DMipmap: [side; 2],
        maxTexture2DGather: [side; 2],
        maxTexture2DLinear: [side, side, saturated(MAX_PITCH)],
        maxTexture2DLayered: [side, side, layers],
        maxTexture3D: [edge; 3],
        maxTexture3DAlt: [edge; 3],
        maxTextureCubemap: side,
        maxTextureCubemapLayered: [side, layers],
        maxSurface1D: line,
        maxSurface1DLayered: [line, layers],
        maxSurface2D: [side; 2],
        maxSurface2DLayered: [side, side, layers],
        maxSurface3D: [edge; 3],
        maxSurfaceCubemap: side,
        maxSurfaceCubemapLayered: [side, layers],
        ..zeroed()
    })
}

fn attribute_of(device: &Device, attribute: hipDeviceAttribute_t) -> Result<i32> {
    let all = properties_of(device)?;
    Ok(match attribute {
        hipDeviceAttributeEccEnabled => all.ECCEnabled,
        hipDeviceAttributeAccessPolicyMaxWindowSize => all.accessPolicyMaxWindowSize,
        hipDeviceAttributeAsyncEngineCount => all.asyncEngineCount,
        hipDeviceAttributeCanMapHostMemory => all.canMapHostMemory,
        hipDeviceAttributeCanUseHostPointerForRegisteredMem => all.canUseHostPointerForRegisteredMem,
        hipDeviceAttributeClockRate => all.clockRate,
        hipDeviceAttributeComputeMode => all.computeMode,
        hipDeviceAttributeComputePreemptionSupported => all.computePreemptionSupported,
        hipDeviceAttributeConcurrentKernels => all.concurrentKernels,
        hipDeviceAttributeConcurrentManagedAccess => all.concurrentManagedAccess,
        hipDeviceAttributeCooperativeLaunch => all.cooperativeLaunch,
        hipDeviceAttributeCooperativeMultiDeviceLaunch => all.cooperativeMultiDeviceLaunch,
        hipDeviceAttributeDeviceOverlap => all.deviceOverlap,
        hipDeviceAttributeDirectManagedMemAccessFromHost => all.directManagedMemAccessFromHost,
        hipDeviceAttributeGlobalL1CacheSupported => all.globalL1CacheSupported,
        hipDeviceAttributeHostNativeAtomicSupported => all.hostNativeAtomicSupported,
        hipDeviceAttributeIntegrated => all.integrated,
        hipDeviceAttributeIsMultiGpuBoard => all.isMultiGpuBoard,
        hipDeviceAttributeKernelExecTimeout => all.kernelExecTimeoutEnabled,
        hipDeviceAttributeL2CacheSize => all.l2CacheSize,
        hipDeviceAttributeLocalL1CacheSupported => all.localL1CacheSupported,
        hipDeviceAttributeLuidDeviceNodeMask => saturated(all.luidDeviceNodeMask),
        hipDeviceAttributeComputeCapabilityMajor => all.major,
        hipDeviceAttributeManagedMemory => all.managedMemory,
        hipDeviceAttributeMaxBlocksPerMultiProcessor => all.maxBlocksPerMultiProcessor,
        hipDeviceAttributeMaxBlockDimX => all.maxThreadsDim[0],
        hipDeviceAttributeMaxBlockDimY => all.maxThreadsDim[1],
        hipDeviceAttributeMaxBlockDimZ => all.maxThreadsDim[2],
        hipDeviceAttributeMaxGridDimX => all.maxGridSize[0],
        hipDeviceAttributeMaxGridDimY => all.maxGridSize[1],
        hipDeviceAttributeMaxGridDimZ => all.maxGridSize[2],
        hipDeviceAttributeMaxSurface1D => all.maxSurface1D,
        hipDeviceAttributeMaxSurface1DLayered => all.maxSurface1DLayered[0],
        hipDeviceAttributeMaxSurface2D => all.maxSurface2D[0],
        hipDeviceAttributeMaxSurface2DLayered => all.maxSurface2DLayered[0],
        hipDeviceAttributeMaxSurface3D => all.maxSurface3D[0],
        hipDeviceAttributeMaxSurfaceCubemap => all.maxSurfaceCubemap,
        hipDeviceAttributeMaxSurfaceCubemapLayered => all.maxSurfaceCubemapLayered[0],
        hipDeviceAttributeMaxTexture1DWidth => all.maxTexture1D,
        hipDeviceAttributeMaxTexture1DLayered => all.maxTexture1DLayered[0],
        hipDeviceAttributeMaxTexture1DLinear => all.maxTexture1DLinear,
        hipDeviceAttributeMaxTexture1DMipmap => all.maxTexture1DMipmap,
        hipDeviceAttributeMaxTexture2DWidth => all.maxTexture2D[0],
        hipDeviceAttributeMaxTexture2DHeight => all.maxTexture2D[1],
        hipDeviceAttributeMaxTexture2DGather => all.maxTexture2DGather[0],
        hipDeviceAttributeMaxTexture2DLayered => all.maxTexture2DLayered[0],
        hipDeviceAttributeMaxTexture2DLinear => all.maxTexture2DLinear[0],
        hipDeviceAttributeMaxTexture2DMipmap => all.maxTexture2DMipmap[0],
        hipDeviceAttributeMaxTexture3DWidth => all.maxTexture3D[0],
        hipDeviceAttributeMaxTexture3DHeight => all.maxTexture3D[1],
        hipDeviceAttributeMaxTexture3DDepth => all.maxTexture3D[2],
        hipDeviceAttributeMaxTexture3DAlt => all.maxTexture3DAlt[0],
        hipDeviceAttributeMaxTextureCubemap => all.maxTextureCubemap,
        hipDeviceAttributeMaxTextureCubemapLayered => all.maxTextureCubemapLayered[0],
        hipDeviceAttributeMaxThreadsDim => all.maxThreadsDim[0],
        hipDeviceAttributeMaxThreadsPerBlock => all.maxThreadsPerBlock,
        hipDeviceAttributeMaxThreadsPerMultiProcessor => all.maxThreadsPerMultiProcessor,
        hipDeviceAttributeMaxPitch => saturated(all.memPitch),
        hipDeviceAttributeMemoryBusWidth => all.memoryBusWidth,
        hipDeviceAttributeMemoryClockRate => all.memoryClockRate,
        hipDeviceAttributeComputeCapabilityMinor => all.minor,
        hipDeviceAttributeMultiGpuBoardGroupID => all.multiGpuBoardGroupID,
        hipDeviceAttributeMultiprocessorCount => all.multiProcessorCount,
        hipDeviceAttributePageableMemoryAccess => all.pageableMemoryAccess,
        hipDeviceAttributePageableMemoryAccessUsesHostPageTables => all.pageableMemoryAccessUsesHostPageTables,
        hipDeviceAttributePciBusId => all.pciBusID,
        hipDeviceAttributePciDeviceId => all.pciDeviceID,
        hipDeviceAttributePciDomainId => all.pciDomainID,
        hipDeviceAttributePersistingL2CacheMaxSize => all.persistingL2CacheMaxSize,
        hipDeviceAttributeMaxRegistersPerBlock => all.regsPerBlock,
        hipDeviceAttributeMaxRegistersPerMultiprocessor => all.regsPerMultiprocessor,
        hipDeviceAttributeReservedSharedMemPerBlock => saturated(all.reservedSharedMemPerBlock),
        hipDeviceAttributeMaxSharedMemoryPerBlock => saturated(all.sharedMemPerBlock),
        hipDeviceAttributeSharedMemPerBlockOptin => saturated(all.sharedMemPerBlockOptin),
        hipDeviceAttributeSharedMemPerMultiprocessor => saturated(all.sharedMemPerMultiprocessor),
        hipDeviceAttributeSingleToDoublePrecisionPerfRatio => all.singleToDoublePrecisionPerfRatio,
        hipDeviceAttributeStreamPrioritiesSupported => all.streamPrioritiesSupported,
        hipDeviceAttributeSurfaceAlignment => saturated(all.surfaceAlignment),
        hipDeviceAttributeTccDriver => all.tccDriver,
        hipDeviceAttributeTextureAlignment => saturated(all.textureAlignment),
        hipDeviceAttributeTexturePitchAlignment => saturated(all.texturePitchAlignment),
        hipDeviceAttributeTotalConstantMemory => saturated(all.totalConstMem),
        hipDeviceAttributeTotalGlobalMem => saturated(all.totalGlobalMem),
        hipDeviceAttributeUnifiedAddressing => all.unifiedAddressing,
        hipDeviceAttributeWarpSize => all.warpSize,
        hipDeviceAttributeMemoryPoolsSupported => all.memoryPoolsSupported,
        hipDeviceAttributeHostRegisterSupported => all.hostRegisterSupported,
        hipDeviceAttributeMemoryPoolSupportedHandleTypes => saturated(all.memoryPoolSupportedHandleTypes),
        hipDeviceAttributeClockInstructionRate => all.clockInstructionRate,
        hipDeviceAttributeMaxSharedMemoryPerMultiprocessor => saturated(all.maxSharedMemoryPerMultiProcessor),
        hipDeviceAttributeCooperativeMultiDeviceUnmatchedFunc => all.cooperativeMultiDeviceUnmatchedFunc,
        hipDeviceAttributeCooperativeMultiDeviceUnmatchedGridDim => all.cooperativeMultiDeviceUnmatchedGridDim,
        hipDeviceAttributeCooperativeMultiDeviceUnmatchedBlockDim => all.cooperativeMultiDeviceUnmatchedBlockDim,
        hipDeviceAttributeCooperativeMultiDeviceUnmatchedSharedMem => all.cooperativeMultiDeviceUnmatchedSharedMem,
        hipDeviceAttributeIsLargeBar => all.isLargeBar,
        hipDeviceAttributeAsicRevision => all.asicRevision,
        hipDeviceAttributePhysicalMultiProcessorCount => all.multiProcessorCount,
        hipDeviceAttributeWallClockRate => saturated(device.properties().wall_clock_khz),
        hipDeviceAttributeMaxAvailableVgprsPerThread => 256,
        hipDeviceAttributeImageSupport => device.architecture().has_textures.into(),
        hipDeviceAttributeCanUseStreamWaitValue
        | hipDeviceAttributeFineGrainSupport
        | hipDeviceAttributeNumberOfXccs => 1,
        hipDeviceAttributeLuid | hipDeviceAttributeHostNumaId | hipDeviceAttributePciChipId => 0,
        hipDeviceAttributeVirtualMemoryManagementSupported => mapped::is_supported(device).into(),
        _ => return Err(Error::InvalidValue),
    })
}

#[hip("6.0")]
fn hipGetDevicePropertiesR0600(properties: Out<hipDeviceProp_tR0600>, device: i32) -> Status {
    properties.set_with(|| properties_of(Device::get(device)?))
}

#[hip("4.2")]
fn hipDeviceGetAttribute(value: Out<i32>, attribute: hipDeviceAttribute_t, device: i32) -> Status {
    valid(!value.is_null())?;
    let device = Device::get(device)?;
    if [hipDeviceAttributeHdpMemFlushCntl, hipDeviceAttributeHdpRegFlushCntl].contains(&attribute) {
        // SAFETY: for these two attributes the caller passes the address of a pointer.
        return unsafe { value.cast() }.set(Ptr(0));
    }
    value.set(attribute_of(device, attribute)?)
}

/// The first of the devices that meet the most requirements.
#[hip("6.0")]
fn hipChooseDeviceR0600(device: Out<i32>, wanted: In<hipDeviceProp_tR0600>) -> Status {
    let wanted = wanted.get()?;
    device.set_with(|| choose(&wanted))
}

pub fn choose(wanted: &hipDeviceProp_tR0600) -> Result<i32> {
    let measures = |all: &hipDeviceProp_tR0600| {
        let counts = [
            all.major.saturating_mul(10).saturating_add(all.minor),
            all.multiProcessorCount,
            all.clockRate,
            all.memoryClockRate,
            all.l2CacheSize,
        ];
        counts.map(|count| count.max(0) as usize).into_iter().chain([all.totalGlobalMem, all.sharedMemPerBlock])
    };
    let shortfalls = |device: &Device| {
        Ok((
            measures(&properties_of(device)?).zip(measures(wanted)).filter(|(has, needs)| has < needs).count(),
            device.ordinal(),
        ))
    };
    let ranked = Runtime::get()?.devices().map(shortfalls).collect::<Result<Vec<_>>>()?;
    ranked.iter().min().map(|&(_, ordinal)| ordinal as i32).ok_or(Error::NoDevice)
}

#[hip("4.2")]
fn hipDeviceComputeCapability(major: Out<i32>, minor: Out<i32>, device: hipDevice_t) -> Status {
    let capability = compute_capability(Device::get(device)?);
    valid(!minor.is_null())?;
    major.set(capability.0).and_then(|()| minor.set(capability.1))
}

#[hip("4.2")]
fn hipDeviceGetName(name: Out<c_char>, capacity: i32, device: hipDevice_t) -> Status {
    name.set_text(&Device::get(device)?.properties().name, capacity.max(0) as usize)
}

#[hip("5.1")]
fn hipDeviceGetUuid(uuid: Out<hipUUID>, device: hipDevice_t) -> Status {
    uuid.set(properties_of(Device::get(device)?)?.uuid)
}

#[hip("4.2")]
fn hipDeviceTotalMem(bytes: Out<usize>, device: hipDevice_t) -> Status {
    bytes.set(Device::get(device)?.properties().memory_bytes)
}

#[hip("4.2")]
fn hipDeviceGetPCIBusId(id: Out<c_char>, capacity: i32, device: i32) -> Status {
    let [domain, bus, slot] = Device::get(device)?.properties().pci;
    let text = format!("{domain:04x}:{bus:02x}:{slot:02x}.0");
    id.set_text(&text, capacity.max(0) as usize)?;
    valid(text.len() < capacity as usize)
}

#[hip("4.2")]
fn hipDeviceGetByPCIBusId(device: Out<i32>, id: Text) -> Status {
    let location = id.utf8()?.split('.').next().unwrap_or_default();
    let numbers: Vec<_> = location.split(':').map(|number| u32::from_str_radix(number, 16).ok()).collect();
    let is_there = |device: &&Device| {
        let pci = device.properties().pci.map(Some);
        numbers == pci || (numbers == pci[1..] && pci[0] == Some(0))
    };
    device.set(Runtime::get()?.devices().find(is_there).ok_or(Error::InvalidValue)?.ordinal() as i32)
}

#[hip("4.2")]
fn hipDeviceGetTexture1DLinearMaxWidth(texels: Out<usize>, format: In<hipChannelFormatDesc>, device: i32) -> Status {
    Device::get(device)?;
    valid(format.get()?.x > 0)?;
    texels.set(MAX_LINEAR_TEXELS)
}
