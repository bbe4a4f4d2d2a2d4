//! The functions of HIP's own interface that the libraries use.
#![allow(non_camel_case_types)]

use crate::error::check;
use crate::{Result, Stream, handles};

handles! {
    hipStream_t = ihipStream_t,
}

/// The addresses decide the direction of a copy.
const ANY_DIRECTION: u32 = 4;

unsafe extern "C" {
    safe fn hipStreamSynchronize(stream: hipStream_t) -> u32;
    fn hipMemcpyAsync(to: usize, from: usize, bytes: usize, kind: u32, stream: hipStream_t) -> u32;
    fn hipMemsetAsync(to: usize, value: i32, bytes: usize, stream: hipStream_t) -> u32;
}

impl Stream {
    pub fn synchronize(&self) -> Result<()> {
        check(hipStreamSynchronize(self.handle()))
    }

    /// As `hipMemcpyAsync`.
    ///
    /// # Safety
    /// Both ends are valid until the copy is done. One in ordinary memory need only be so during this call.
    pub unsafe fn copy(&self, to: usize, from: usize, bytes: usize) -> Result<()> {
        // SAFETY: as the caller promises.
        check(unsafe { hipMemcpyAsync(to, from, bytes, ANY_DIRECTION, self.handle()) })
    }

    /// # Safety
    /// The memory is valid until it has been filled.
    pub unsafe fn zero(&self, address: usize, bytes: usize) -> Result<()> {
        // SAFETY: as the caller promises.
        check(unsafe { hipMemsetAsync(address, 0, bytes, self.handle()) })
    }
}
