//! The driver API's contexts. As on AMD GPUs, each device has just one, so a context is another name for its device.

use std::cell::RefCell;

use rosehip_core::process::PerProcess;
use rosehip_core::table::{Id, fresh_id};

use crate::device::*;
use crate::peer::{hipDeviceDisablePeerAccess, hipDeviceEnablePeerAccess};
use crate::prelude::*;

/// By ordinal.
static HANDLES: PerProcess<Vec<Id>> =
    PerProcess::new(|| Runtime::get().into_iter().flat_map(Runtime::devices).map(|_| fresh_id()).collect());

thread_local! {
    /// The devices that were current before each push.
    static OUTER: RefCell<Vec<&'static Device>> = const { RefCell::new(Vec::new()) };
}

impl hipCtx_t {
    pub fn of(device: &Device) -> Self {
        Self(HANDLES.get()[device.ordinal()])
    }

    pub fn get(self) -> Result<&'static Device> {
        Runtime::get()?.device(HANDLES.get().iter().position(|&id| id == self.0).ok_or(Error::InvalidContext)?)
    }
}

fn with_outer<T>(use_stack: impl FnOnce(&mut Vec<&'static Device>) -> T) -> Result<T> {
    OUTER.try_with(|outer| use_stack(&mut outer.borrow_mut())).map_err(|_| Error::Deinitialized)
}

#[hip("4.2", deprecated)]
fn hipCtxCreate(context: Out<hipCtx_t>, _flags: u32, device: hipDevice_t) -> Status {
    let handle = hipCtx_t::of(Device::get(device).recode(Error::InvalidDevice, Error::InvalidValue)?);
    context.set(handle).and_then(|()| hipCtxPushCurrent(handle))
}

#[hip("4.2", deprecated)]
fn hipCtxDestroy(context: hipCtx_t) -> Status {
    let device = context.get().recode(Error::InvalidContext, Error::InvalidValue)?;
    if device == Device::current()? {
        with_outer(Vec::pop)?.inspect(|outer| outer.make_current());
    }
    Ok(())
}

#[hip("4.2", deprecated)]
fn hipCtxPushCurrent(context: hipCtx_t) -> Status {
    let (device, outer) = (context.get()?, Device::current()?);
    with_outer(|stack| stack.push(outer)).map(|()| device.make_current())
}

#[hip("4.2", deprecated)]
fn hipCtxPopCurrent(context: Out<hipCtx_t>) -> Status {
    let outer = with_outer(Vec::pop)?.ok_or(Error::InvalidContext)?;
    context.offer(hipCtx_t::of(Device::current()?));
    outer.make_current();
    Ok(())
}

/// It replaces the top of the stack, or starts one, so there is always a context to pop afterwards.
#[hip("4.2", deprecated)]
fn hipCtxSetCurrent(context: hipCtx_t) -> Status {
    if context.0 == 0 {
        with_outer(Vec::pop)?.inspect(|outer| outer.make_current());
        return Ok(());
    }
    let device = context.get()?;
    with_outer(|stack| stack.extend(stack.is_empty().then_some(device))).map(|()| device.make_current())
}

#[hip("4.2", deprecated)]
fn hipCtxGetCurrent(context: Out<hipCtx_t>) -> Status {
    context.set(hipCtx_t::of(Device::current()?))
}

#[hip("4.2", deprecated)]
fn hipCtxGetDevice(device: Out<hipDevice_t>) -> Status {
    device.set(Device::current()?.ordinal() as i32)
}

#[hip("4.2", deprecated)]
fn hipCtxGetApiVersion(context: hipCtx_t, version: Out<u32>) -> Status {
    if context.0 != 0 {
        context.get()?;
    }
    version.set(VERSION as u32)
}

#[hip("4.2", deprecated)]
fn hipCtxGetCacheConfig(configuration: Out<hipFuncCache_t>) -> Status {
    hipDeviceGetCacheConfig(configuration)
}

#[hip("4.2", deprecated, partly = "as `hipDeviceSetCacheConfig`")]
fn hipCtxSetCacheConfig(configuration: hipFuncCache_t) -> Status {
    hipDeviceSetCacheConfig(configuration)
}

#[hip("4.2", deprecated)]
fn hipCtxGetSharedMemConfig(configuration: Out<hipSharedMemConfig>) -> Status {
    hipDeviceGetSharedMemConfig(configuration)
}

#[hip("4.2", deprecated, partly = "as `hipDeviceSetSharedMemConfig`")]
fn hipCtxSetSharedMemConfig(configuration: hipSharedMemConfig) -> Status {
    hipDeviceSetSharedMemConfig(configuration)
}

#[hip("4.2", deprecated)]
fn hipCtxSynchronize() -> Status {
    hipDeviceSynchronize()
}

#[hip("4.2", deprecated)]
fn hipCtxGetFlags(flags: Out<u32>) -> Status {
    hipGetDeviceFlags(flags)
}

#[hip("4.2", deprecated)]
fn hipCtxEnablePeerAccess(peer: hipCtx_t, flags: u32) -> Status {
    hipDeviceEnablePeerAccess(peer.get()?.ordinal() as i32, flags)
}

#[hip("4.2", deprecated)]
fn hipCtxDisablePeerAccess(peer: hipCtx_t) -> Status {
    hipDeviceDisablePeerAccess(peer.get()?.ordinal() as i32)
}

#[hip("4.2", deprecated)]
fn hipDevicePrimaryCtxRetain(context: Out<hipCtx_t>, device: hipDevice_t) -> Status {
    let device = Device::get(device)?;
    context.set_with(|| device.start().map(|_| hipCtx_t::of(device)))
}

/// The runtime keeps a reference of its own, so the context never ends.
#[hip("4.2", deprecated)]
fn hipDevicePrimaryCtxRelease(device: hipDevice_t) -> Status {
    Device::get(device).map(drop)
}

#[hip("4.2", deprecated)]
fn hipDevicePrimaryCtxGetState(device: hipDevice_t, flags: Out<u32>, is_active: Out<i32>) -> Status {
    let device = Device::get(device)?;
    flags.offer(device.preferences.lock().flags);
    is_active.offer(device.is_started().into());
    Ok(())
}

#[hip("4.2", deprecated)]
fn hipDevicePrimaryCtxReset(device: hipDevice_t) -> Status {
    Device::get(device)?.reset()
}

#[hip("4.2", deprecated, partly = "as `hipSetDeviceFlags`")]
fn hipDevicePrimaryCtxSetFlags(device: hipDevice_t, flags: u32) -> Status {
    set_flags(Device::get(device)?, flags)
}
