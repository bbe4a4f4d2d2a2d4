//! The functions of HIP's that only this library uses.

use std::ffi::c_void;
use std::ptr::null_mut;

use rosehip_library::Error;

use crate::prelude::*;

const EVENT_DISABLE_TIMING: u32 = 2;
const NOT_READY: u32 = 600;

unsafe extern "C" {
    safe fn hipGetDevice(device: &mut i32) -> u32;
    safe fn hipSetDevice(device: i32) -> u32;
    safe fn hipGetDeviceCount(count: &mut i32) -> u32;
    safe fn hipDeviceGetUuid(uuid: &mut [u8; 16], device: i32) -> u32;
    safe fn hipEventCreateWithFlags(event: &mut usize, flags: u32) -> u32;
    safe fn hipEventDestroy(event: usize) -> u32;
    safe fn hipEventRecord(event: usize, stream: hipStream_t) -> u32;
    safe fn hipEventQuery(event: usize) -> u32;
    safe fn hipEventSynchronize(event: usize) -> u32;
    safe fn hipStreamWaitEvent(stream: hipStream_t, event: usize, flags: u32) -> u32;
    safe fn hipStreamGetCaptureInfo(stream: hipStream_t, status: &mut u32, id: &mut u64) -> u32;
    fn hipMalloc(address: *mut *mut c_void, bytes: usize) -> u32;
    fn hipFree(address: *mut c_void) -> u32;
}

fn check(code: u32) -> Result<()> {
    if code == 0 { Ok(()) } else { Err(Error::Runtime(code).into()) }
}

fn fetch<T: Default>(call: impl FnOnce(&mut T) -> u32) -> Result<T> {
    let mut value = T::default();
    check(call(&mut value)).map(|()| value)
}

pub fn current_device() -> Result<i32> {
    fetch(|device| hipGetDevice(device))
}

pub fn device_count() -> Result<i32> {
    fetch(|count| hipGetDeviceCount(count))
}

pub fn uuid(device: i32) -> Result<[u8; 16]> {
    fetch(|uuid| hipDeviceGetUuid(uuid, device))
}

/// Makes the device current for a while, so that the null stream is its own.
pub fn on_device<T>(device: i32, operate: impl FnOnce() -> Result<T>) -> Result<T> {
    let before = current_device()?;
    if before == device {
        return operate();
    }
    check(hipSetDevice(device))?;
    let outcome = operate();
    check(hipSetDevice(before)).and(outcome)
}

pub fn capture_id(stream: hipStream_t) -> Result<u64> {
    fetch(|id| hipStreamGetCaptureInfo(stream, &mut 0, id))
}

pub fn allocate(bytes: usize) -> Result<Ptr> {
    let mut address = null_mut();
    // SAFETY: the pointer is to a local.
    check(unsafe { hipMalloc(&raw mut address, bytes) }).map(|()| Ptr(address as usize))
}

pub fn free(memory: Ptr) -> Result<()> {
    // SAFETY: the runtime looks the address up, and the program has asked for it to be freed.
    check(unsafe { hipFree(memory.0 as *mut c_void) })
}

/// An untimed event of the device that was current when it was made.
pub struct Event(usize);

impl Event {
    pub fn new() -> Result<Self> {
        fetch(|event| hipEventCreateWithFlags(event, EVENT_DISABLE_TIMING)).map(Self)
    }

    pub fn handle(&self) -> usize {
        self.0
    }

    /// Makes the second stream's later work follow the first's present work.
    pub fn order(&self, first: hipStream_t, second: hipStream_t) -> Result<()> {
        check(hipEventRecord(self.0, first))?;
        check(hipStreamWaitEvent(second, self.0, 0))
    }

    pub fn is_pending(&self) -> bool {
        hipEventQuery(self.0) == NOT_READY
    }

    pub fn synchronize(&self) -> Result<()> {
        check(hipEventSynchronize(self.0))
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        hipEventDestroy(self.0);
    }
}
