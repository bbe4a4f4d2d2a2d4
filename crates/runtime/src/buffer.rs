//! Device memory, and the record of the work that uses it.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use rosehip_core::sync::{Mutex, rank};
use rosehip_core::table::Id;
use rosehip_core::{Address, Event, MemoryKind, Stream, memory};

use crate::error::explained;
use crate::{Device, Error, Pod, Result};

/// An array in a device's memory, made by [`Stream::upload`](crate::Stream::upload) or
/// [`Stream::zeroed`](crate::Stream::zeroed).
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
        let address = explained(|| memory::allocate(device.0, MemoryKind::Device, bytes, 0)).map_err(|error| {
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
    users: Mutex<Vec<User>, { rank::CLIENT }>,
}

struct User {
    stream: Id,
    end: Arc<Event>,
    writes: bool,
}

impl Drop for Memory {
    fn drop(&mut self) {
        // It is freed even if a kernel has faulted, and the device remembers the fault.
        _ = explained(|| memory::free(self.address, |_| true));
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
    pub fn await_conflicts(self, stream: &Stream) -> rosehip_core::Result<()> {
        let users = self.memory.users.lock();
        let mut conflicts = users.iter().filter(|user| user.stream != stream.id() && (user.writes || self.writes));
        conflicts.try_for_each(|user| user.end.hold_back(stream))
    }

    /// The event was made after the work was queued, and so follows all work in the stream that has an older one.
    pub fn lasts_until(self, stream: &Stream, end: &Arc<Event>) {
        let mut users = self.memory.users.lock();
        // Threads that share a stream get here in any order.
        let is_covered = |user: &User| user.stream == stream.id() && user.end.id() < end.id();
        let is_busy = |user: &User| !is_covered(user) && user.end.is_reached() != Ok(true);
        users.retain(|user| !self.writes && (user.writes || is_busy(user)));
        users.push(User { stream: stream.id(), end: end.clone(), writes: self.writes });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_write_follows_a_read_that_was_noted_out_of_order() -> rosehip_core::Result<()> {
        let device = Device::get(0).unwrap();
        let [readers, writer] = [(); 2].map(|()| crate::Stream::new(device).unwrap());
        let mut buffer = Buffer::<u8>::unwritten(device, 1).unwrap();
        let [early, late] = [(); 2].map(|()| Event::new(device.0, false));
        let (_opener, gate) = mpsc::channel::<()>();
        early.record(&readers.0)?;
        readers.0.add_callback(move || _ = gate.recv())?;
        late.record(&readers.0)?;

        [&late, &early].into_iter().for_each(|end| Use::reading(&buffer).lasts_until(&readers.0, end));
        Use::writing(&mut buffer).await_conflicts(&writer.0)?;
        assert!(!writer.0.is_idle()?);
        Ok(())
    }
}
