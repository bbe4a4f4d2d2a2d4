//! Device memory, and the record of the work that uses it.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Mutex;

use rosehip_device::{Address, Unpoisoned};

use crate::connection::runtime;
use crate::error::explained;
use crate::{Device, Error, Event, Pod, Result, Stream};

/// An array in a device's memory, made by [`Stream::upload`] or
/// [`Stream::zeroed`].
///
/// Like `hipFree`, dropping it waits until the device has finished its queued work.
pub struct Buffer<T> {
    pub(crate) memory: Memory,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// The caller writes all of it before anyone can read it.
    pub(crate) fn unwritten(device: Device, len: usize) -> Result<Self> {
        // No device has room for a size that saturates.
        let bytes = len.saturating_mul(size_of::<T>());
        let address = explained((runtime().allocate)(device.index(), bytes)).map_err(|error| {
            let what = format!("{len} elements of {} bytes on {}", size_of::<T>(), device.name());
            Error::new(error.kind(), format_args!("cannot allocate {what}: {error}"))
        })?;
        Ok(Self { memory: Memory { device, address, bytes, users: Mutex::default() }, len, element: PhantomData })
    }
}

impl<T> Buffer<T> {
    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no elements. A kernel gets a null pointer for such a buffer.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The device that holds it.
    pub fn device(&self) -> Device {
        self.memory.device
    }

    /// Its address on the device, for a C library to read. [`Stream::as_raw`] says how to order that work.
    pub fn as_ptr(&self) -> *const T {
        self.memory.address as *const T
    }

    /// As [`Buffer::as_ptr`], for a library that writes to it.
    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.memory.address as *mut T
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Buffer").field("len", &self.len).field("device", &self.device()).finish()
    }
}

pub(crate) struct Memory {
    pub device: Device,
    pub address: Address,
    pub bytes: usize,
    /// The last work that wrote it, and each stream's last work that has read it since.
    users: Mutex<Vec<User>>,
}

struct User {
    stream: usize,
    end: Event,
    writes: bool,
}

impl Drop for Memory {
    fn drop(&mut self) {
        // It is freed even if a kernel has faulted, and the device remembers the fault.
        // SAFETY: nothing can name it again, and the call waits for the work that uses it.
        _ = unsafe { (runtime().free)(self.address) };
    }
}

/// One operation's use of a buffer. One that writes holds the only borrow, so no other can be queued meanwhile.
#[derive(Clone, Copy)]
pub(crate) struct Use<'a> {
    pub memory: &'a Memory,
    writes: bool,
}

impl<'a> Use<'a> {
    pub fn reading<T>(buffer: &'a Buffer<T>) -> Self {
        Self { memory: &buffer.memory, writes: false }
    }

    pub fn writing<T>(buffer: &'a mut Buffer<T>) -> Self {
        Self { memory: &buffer.memory, writes: true }
    }

    /// Holds the stream back until other streams' work that conflicts with this is done.
    pub fn await_conflicts(self, stream: &Stream) -> Result<()> {
        let users = self.memory.users.lock().unpoisoned();
        let mut conflicts = users.iter().filter(|user| user.stream != stream.handle && (user.writes || self.writes));
        conflicts.try_for_each(|user| stream.wait(&user.end))
    }

    /// The event was made after the work was queued, and so follows all work in the stream that has an older one.
    pub fn lasts_until(self, stream: &Stream, end: &Event) {
        let mut users = self.memory.users.lock().unpoisoned();
        // Threads that share a stream get here in any order.
        let is_covered = |user: &User| user.stream == stream.handle && user.end.handle() < end.handle();
        let is_busy = |user: &User| !is_covered(user) && !user.end.is_reached().unwrap_or(false);
        users.retain(|user| !self.writes && (user.writes || is_busy(user)));
        users.push(User { stream: stream.handle, end: end.clone(), writes: self.writes });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Launch, Module};

    const GATE: &str = "__device__ volatile int is_open;
        __global__ void pass() { while (!is_open) {} }
        __global__ void open() { is_open = 1; }";

    #[test]
    fn a_write_follows_a_read_that_was_noted_out_of_order() -> Result<()> {
        let device = Device::get(0)?;
        let gate = Module::compile(GATE, &[])?;
        let [readers, writer, opener] = [(); 3].map(|()| Stream::new(device).unwrap());
        // SAFETY: the kernels take no arguments, and share only a volatile flag.
        let run = |stream: &Stream, name| unsafe { stream.launch(Launch::covering(&gate.kernel(name)?, 1, 1)) };
        let mut buffer = Buffer::<u8>::unwritten(device, 1)?;
        let early = readers.mark(false)?;
        run(&readers, "pass")?;
        let late = readers.mark(false)?;

        Use::reading(&buffer).lasts_until(&readers, &late);
        Use::reading(&buffer).lasts_until(&readers, &early);
        Use::writing(&mut buffer).await_conflicts(&writer)?;
        let has_overtaken = writer.mark(false)?.is_reached()?;
        run(&opener, "open")?;
        assert!(!has_overtaken);
        Ok(())
    }
}
