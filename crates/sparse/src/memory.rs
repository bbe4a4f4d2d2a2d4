//! Device memory that a descriptor owns.

use crate::prelude::*;

unsafe extern "C" {
    safe fn hipMalloc(address: &mut usize, bytes: usize) -> u32;
    fn hipFree(address: usize) -> u32;
}

/// Dropping it waits for the device, so it suits what an analysis keeps. A call's own memory is [`Stream::scratch`].
#[derive(Debug)]
pub struct DeviceMemory(Array);

impl DeviceMemory {
    /// It is not set. With no elements, it is null.
    pub fn new(length: i64, element: Datatype) -> Outcome<Self> {
        let mut array = Array::new(0, element);
        let bytes = array.bytes(length);
        require(bytes == 0 || hipMalloc(&mut array.address, bytes) == 0, Failure::OutOfMemory)?;
        Ok(Self(array))
    }

    pub fn array(&self) -> Array {
        self.0
    }
}

impl Drop for DeviceMemory {
    fn drop(&mut self) {
        if !self.0.is_null() {
            // SAFETY: the memory is ours, and the runtime waits for the work that uses it.
            unsafe { hipFree(self.0.address) };
        }
    }
}
