//! What the driver says about a GPU.

use std::ffi::{CStr, c_int, c_uint};

use rosehip_device::{Abilities, Properties, Result};

use crate::driver::Driver;

/// What AMD's GPUs have, and what every NVIDIA GPU since sm_75 can give.
const SHARED_BYTES_PER_BLOCK: usize = 64 * 1024;
/// `%globaltimer` counts nanoseconds.
const WALL_CLOCK_KHZ: u32 = 1_000_000;
/// Programs turn the rate into hertz in an `int`.
const MAX_CLOCK_KHZ: u32 = i32::MAX as u32 / 1000;

/// `CUdevice_attribute`.
#[derive(Clone, Copy)]
pub enum Attribute {
    MaxGridX = 5,
    MaxGridY = 6,
    MaxGridZ = 7,
    RegistersPerBlock = 12,
    ClockKhz = 13,
    Multiprocessors = 16,
    KernelTimeout = 17,
    Integrated = 18,
    CanMapHostMemory = 19,
    ComputeMode = 20,
    ConcurrentKernels = 31,
    ErrorCorrection = 32,
    PciBus = 33,
    PciDevice = 34,
    MemoryClockKhz = 36,
    MemoryBusBits = 37,
    CacheBytes = 38,
    ThreadsPerMultiprocessor = 39,
    CopyEngines = 40,
    PciDomain = 50,
    CapabilityMajor = 75,
    CapabilityMinor = 76,
    SharedBytesPerMultiprocessor = 81,
    RegistersPerMultiprocessor = 82,
    ManagedMemory = 83,
    DoubleSlowdown = 87,
    ConcurrentManagedAccess = 89,
    Preemption = 90,
    CanUseHostPointerWhenRegistered = 91,
    CooperativeLaunch = 95,
    HostRegister = 99,
    VirtualMemory = 102,
    BlocksPerMultiprocessor = 106,
    ReadOnlyHostRegister = 113,
}

pub fn attribute(driver: &Driver, device: c_int, attribute: Attribute) -> Result<u32> {
    // SAFETY: the pointer is to a local.
    driver.fetch(|value| unsafe { (driver.device_attribute)(value, attribute as c_uint, device) }).map(|v| v as u32)
}

pub fn properties(driver: &Driver, device: c_int) -> Result<Properties> {
    let get = |which| attribute(driver, device, which);
    let mut name = [0u8; 256];
    // SAFETY: the buffer is longer than the length given.
    driver.check(unsafe { (driver.device_name)(name.as_mut_ptr().cast(), name.len() as c_int - 1, device) })?;
    Ok(Properties {
        name: CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned(),
        // SAFETY: the pointer is to a local.
        uuid: driver.fetch(|uuid| unsafe { (driver.device_uuid)(uuid, device) })?,
        pci: [get(Attribute::PciDomain)?, get(Attribute::PciBus)?, get(Attribute::PciDevice)?],
        shares_host_memory: false,
        // SAFETY: the pointer is to a local.
        memory_bytes: driver.fetch(|bytes| unsafe { (driver.device_memory)(bytes, device) })?,
        cache_bytes: get(Attribute::CacheBytes)? as usize,
        multiprocessors: get(Attribute::Multiprocessors)?,
        workers: None,
        threads_per_multiprocessor: get(Attribute::ThreadsPerMultiprocessor)?,
        blocks_per_multiprocessor: get(Attribute::BlocksPerMultiprocessor)?,
        registers_per_block: get(Attribute::RegistersPerBlock)?,
        registers_per_multiprocessor: get(Attribute::RegistersPerMultiprocessor)?,
        shared_bytes_per_block: SHARED_BYTES_PER_BLOCK,
        shared_bytes_per_multiprocessor: get(Attribute::SharedBytesPerMultiprocessor)? as usize,
        max_grid: [get(Attribute::MaxGridX)?, get(Attribute::MaxGridY)?, get(Attribute::MaxGridZ)?],
        max_block_z: Some(crate::kernel::MAX_BLOCK_Z),
        clock_khz: get(Attribute::ClockKhz)?.min(MAX_CLOCK_KHZ),
        wall_clock_khz: WALL_CLOCK_KHZ,
        memory_clock_khz: get(Attribute::MemoryClockKhz)?,
        memory_bus_bits: get(Attribute::MemoryBusBits)?,
        abilities: abilities(driver, device)?,
    })
}

fn abilities(driver: &Driver, device: c_int) -> Result<Abilities> {
    let get = |which| attribute(driver, device, which);
    let has = |which| get(which).map(|value| value != 0);
    Ok(Abilities {
        has_managed_memory: has(Attribute::ManagedMemory)?,
        has_concurrent_managed_access: has(Attribute::ConcurrentManagedAccess)?,
        can_map_host_memory: has(Attribute::CanMapHostMemory)?,
        can_register_host_memory: has(Attribute::HostRegister)?,
        can_register_read_only: has(Attribute::ReadOnlyHostRegister)?,
        can_use_host_pointer_when_registered: has(Attribute::CanUseHostPointerWhenRegistered)?,
        has_virtual_memory: has(Attribute::VirtualMemory)?,
        has_cooperative_launch: has(Attribute::CooperativeLaunch)?,
        has_concurrent_kernels: has(Attribute::ConcurrentKernels)?,
        has_preemption: has(Attribute::Preemption)?,
        has_error_correction: has(Attribute::ErrorCorrection)?,
        is_integrated: has(Attribute::Integrated)?,
        has_kernel_timeout: has(Attribute::KernelTimeout)?,
        // HIP's modes have CUDA's numbers.
        compute_mode: get(Attribute::ComputeMode)?,
        copy_engines: get(Attribute::CopyEngines)?,
        double_slowdown: get(Attribute::DoubleSlowdown)?,
    })
}
