//! Host buffers that queued work has yet to read.

use std::collections::VecDeque;
use std::sync::Arc;

use rosehip_device::{Command, Marker, Queue, Rows};

use crate::stream::is_in_callback;
use crate::{Address, Device, Result, Stream};

/// For each stream. Beyond it, the host waits for the oldest copies.
const MAX_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(crate) struct Staging {
    buffers: VecDeque<(Arc<dyn Marker>, Vec<u8>)>,
    bytes: usize,
}

impl Staging {
    /// Returns the end of the oldest work that is left.
    pub fn release_finished(&mut self) -> Option<Arc<dyn Marker>> {
        loop {
            let (oldest, buffer) = self.buffers.front()?;
            if oldest.is_reached() != Ok(true) {
                return Some(oldest.clone());
            }
            self.bytes -= buffer.len();
            self.buffers.pop_front();
        }
    }
}

impl Stream {
    /// Keeps the buffer until the work that `submit` queues is done.
    pub(super) fn lend(&self, buffer: Vec<u8>, submit: impl FnOnce() -> Result<()>) -> Result<()> {
        let marker = match submit().and_then(|()| self.mark(false)) {
            Ok(marker) => marker,
            Err(error) => return self.finish().and(Err(error)),
        };
        let mut staging = self.staging.lock();
        staging.bytes += buffer.len();
        staging.buffers.push_back((marker, buffer));
        while let Some(oldest) = staging.release_finished().filter(|_| staging.bytes > MAX_BYTES) {
            // The work may follow the callback that this thread is running.
            if is_in_callback() {
                break;
            }
            drop(staging);
            oldest.wait()?;
            staging = self.staging.lock();
        }
        Ok(())
    }

    /// Queues a write of these bytes.
    ///
    /// # Safety
    /// The address is valid for that many bytes until the write is done.
    pub(crate) unsafe fn write(&self, address: Address, bytes: &[u8]) -> Result<()> {
        let buffer = bytes.to_vec();
        let command = linear_copy(address, buffer.as_ptr() as Address, bytes.len());
        // SAFETY: the buffer is kept until the copy is done, and the caller vouches for the address.
        self.lend(buffer, || self.enqueue(|queue| unsafe { queue.submit(command) }))
    }
}

fn linear_copy(to: Address, from: Address, bytes: usize) -> Command<'static> {
    let row = |address| Rows { address, pitch: bytes };
    Command::Copy { to: row(to), from: row(from), row_bytes: bytes, rows: 1 }
}

/// Copies at once, in no order with any stream.
///
/// # Safety
/// Both ranges are valid.
pub(crate) unsafe fn copy_aside(queue: &dyn Queue, to: Address, from: Address, bytes: usize) -> Result<()> {
    // SAFETY: the ranges are valid until this returns, by when the copy is done.
    unsafe { queue.submit(linear_copy(to, from, bytes)) }?;
    Ok(queue.synchronize()?)
}

/// Writes at once, in no order with any stream, to memory that the runtime itself keeps on the device.
///
/// # Safety
/// The address is valid for that many bytes.
pub unsafe fn write_now(device: &Device, address: Address, bytes: &[u8]) -> Result<()> {
    if device.properties().shares_host_memory {
        let address = crate::observe::reach(address, bytes.len());
        // SAFETY: the address is valid, and the host can reach it.
        unsafe { (address as *mut u8).copy_from(bytes.as_ptr(), bytes.len()) };
        return Ok(());
    }
    let queue = device.backend().create_queue(crate::GREATEST_PRIORITY)?;
    // SAFETY: both ranges are valid.
    unsafe { copy_aside(&*queue, address, bytes.as_ptr() as Address, bytes.len()) }
}
