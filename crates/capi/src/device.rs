//! Choosing a device, and what can be set on it.

use std::ffi::CString;

use rosehip_core::Limit;
use rosehip_core::graph::forbid_unsafe_call;
use rosehip_core::process::PerProcess;

use crate::prelude::*;

pub const VERSION: i32 = 70_253_211;

#[hip("4.2")]
fn hipInit(flags: u32) -> Status {
    valid(flags == 0)?;
    Runtime::get().map(drop)
}

#[hip("4.2")]
fn hipRuntimeGetVersion(version: Out<i32>) -> Status {
    version.set(VERSION)
}

#[hip("4.2")]
fn hipDriverGetVersion(version: Out<i32>) -> Status {
    version.set(VERSION)
}

/// For `rosehip info`. It is null unless the CPU was chosen for want of a GPU.
#[hip("7.2")]
fn rosehipNoGpuReason() -> Text {
    static REASON: PerProcess<Option<CString>> =
        PerProcess::new(|| CString::new(Runtime::get().ok()?.no_gpu_reason()?).ok());
    REASON.get().as_deref().map(Text::lend).unwrap_or_default()
}

#[hip("4.2")]
fn hipGetDeviceCount(count: Out<i32>) -> Status {
    count.set(0)?;
    count.set(Runtime::get()?.devices().len() as i32)
}

#[hip("4.2")]
fn hipDeviceGet(device: Out<hipDevice_t>, ordinal: i32) -> Status {
    device.set_with(|| Device::get(ordinal).map(|_| ordinal))
}

#[hip("4.2")]
fn hipGetDevice(device: Out<i32>) -> Status {
    device.set_with(|| Ok(Device::current()?.ordinal() as i32))
}

#[hip("4.2")]
fn hipSetDevice(device: i32) -> Status {
    Device::get(device).map(Device::make_current)
}

#[hip("6.2")]
fn hipSetValidDevices(devices: Out<i32>, count: i32) -> Status {
    valid((0..=Runtime::get()?.devices().len() as i32).contains(&count))?;
    let devices = devices.input().list(count as usize)?.into_iter().map(Device::get).collect::<Result<Vec<_>>>()?;
    devices.iter().take(1).for_each(|first| first.make_default());
    Ok(())
}

#[hip("4.2")]
pub fn hipDeviceSynchronize() -> Status {
    Device::current()?.synchronize()
}

#[hip("4.2")]
fn hipDeviceReset() -> Status {
    Device::current()?.reset()
}

#[hip("4.2")]
fn hipMemGetInfo(free: Out<usize>, total: Out<usize>) -> Status {
    let device = Device::current()?;
    free.offer(device.free_memory_bytes()?);
    total.offer(device.properties().memory_bytes);
    Ok(())
}

fn limit_named(limit: hipLimit_t) -> Result<Limit> {
    match limit {
        hipLimitStackSize => Ok(Limit::StackBytes),
        hipLimitMallocHeapSize => Ok(Limit::HeapBytes),
        hipLimitPrintfFifoSize => Ok(Limit::PrintfBytes),
        _ if (limit.0 as i32) < hipLimitRange.0 as i32 => Err(Error::UnsupportedLimit),
        _ => Err(Error::InvalidValue),
    }
}

#[hip("4.2")]
fn hipDeviceGetLimit(bytes: Out<usize>, limit: hipLimit_t) -> Status {
    bytes.set_with(|| Ok(Device::current()?.limit(limit_named(limit)?)))
}

#[hip("5.3")]
fn hipDeviceSetLimit(limit: hipLimit_t, bytes: usize) -> Status {
    Device::current()?.set_limit(limit_named(limit)?, bytes)
}

pub fn set_flags(device: &Device, flags: u32) -> Status {
    valid(flags & !(hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax) == 0)?;
    valid((flags & hipDeviceScheduleMask).count_ones() <= 1)?;
    device.preferences.lock().flags = flags & hipDeviceScheduleMask;
    Ok(())
}

#[hip("4.2", partly = "the flags read back; a waiting thread always spins briefly and then sleeps")]
fn hipSetDeviceFlags(flags: u32) -> Status {
    set_flags(Device::current()?, flags)
}

#[hip("4.2")]
pub fn hipGetDeviceFlags(flags: Out<u32>) -> Status {
    flags.set(Device::current()?.preferences.lock().flags)
}

#[hip("4.2", partly = "the hint reads back, and has no effect")]
pub fn hipDeviceSetCacheConfig(configuration: hipFuncCache_t) -> Status {
    valid(configuration.0 <= hipFuncCachePreferEqual.0)?;
    forbid_unsafe_call()?;
    Device::current()?.preferences.lock().cache_config = configuration.0;
    Ok(())
}

#[hip("4.2")]
pub fn hipDeviceGetCacheConfig(configuration: Out<hipFuncCache_t>) -> Status {
    configuration.set(hipFuncCache_t(Device::current()?.preferences.lock().cache_config))
}

#[hip("4.2", partly = "the hint is checked; banks always have four bytes, as on AMD GPUs")]
pub fn hipDeviceSetSharedMemConfig(configuration: hipSharedMemConfig) -> Status {
    valid(configuration.0 <= hipSharedMemBankSizeEightByte.0)?;
    forbid_unsafe_call()
}

#[hip("4.2")]
pub fn hipDeviceGetSharedMemConfig(configuration: Out<hipSharedMemConfig>) -> Status {
    configuration.set(hipSharedMemBankSizeFourByte)
}
