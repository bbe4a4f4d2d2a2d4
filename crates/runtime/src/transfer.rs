//! Making, filling and reading buffers.

use rosehip_device::Address;

use crate::buffer::Use;
use crate::connection::runtime;
use crate::error::{explained, invalid};
use crate::{Buffer, Pod, Result, Stream};

#[derive(PartialEq)]
enum Completion {
    Queued,
    Blocking,
}

impl Stream {
    /// A buffer of `len` zeros on the stream's device.
    pub fn zeroed<T: Pod>(&self, len: usize) -> Result<Buffer<T>> {
        let mut buffer = Buffer::unwritten(self.device(), len)?;
        let (address, bytes) = (buffer.memory.address, buffer.memory.bytes);
        // SAFETY: the bytes are those of the buffer that is in use.
        let zero = || explained(unsafe { (runtime().zero)(self.handle, address, bytes) });
        self.submit(&[Use::writing(&mut buffer)], zero)?;
        Ok(buffer)
    }

    /// A buffer on the stream's device with a copy of these elements, made as by [`Stream::write`].
    pub fn upload<T: Pod>(&self, from: &[T]) -> Result<Buffer<T>> {
        let mut buffer = Buffer::unwritten(self.device(), from.len())?;
        self.write(&mut buffer, from)?;
        Ok(buffer)
    }

    /// The buffer's elements, once the stream's earlier work is done.
    pub fn download<T: Pod>(&self, from: &Buffer<T>) -> Result<Vec<T>> {
        let mut elements = vec![T::zeroed(); from.len()];
        self.read(&mut elements, from)?;
        Ok(elements)
    }

    /// Copies a slice into a buffer of the same length. A small one is set aside and queued; a large one is waited for.
    pub fn write<T: Pod>(&self, to: &mut Buffer<T>, from: &[T]) -> Result<()> {
        same_length(to.len(), from.len())?;
        let ends = [to.memory.address, from.as_ptr() as Address];
        // SAFETY: even a queued copy is done with the host's ordinary memory when the call returns.
        unsafe { self.transfer(&[Use::writing(to)], ends, size_of_val(from), Completion::Queued) }
    }

    /// Waits for the stream's earlier work, and copies a buffer into a slice of the same length.
    pub fn read<T: Pod>(&self, to: &mut [T], from: &Buffer<T>) -> Result<()> {
        same_length(to.len(), from.len())?;
        let ends = [to.as_mut_ptr() as Address, from.memory.address];
        // SAFETY: the copy is done when the call returns, and any bytes are a valid `T`.
        unsafe { self.transfer(&[Use::reading(from)], ends, from.memory.bytes, Completion::Blocking) }
    }

    /// Queues a copy between buffers of the same length, which may be on any devices.
    pub fn copy<T: Pod>(&self, to: &mut Buffer<T>, from: &Buffer<T>) -> Result<()> {
        same_length(to.len(), from.len())?;
        let ends = [to.memory.address, from.memory.address];
        // SAFETY: both ends are buffers.
        unsafe { self.transfer(&[Use::writing(to), Use::reading(from)], ends, from.memory.bytes, Completion::Queued) }
    }

    /// # Safety
    /// The destination and the source are each among `uses`, or else valid for as long as the copy runs.
    unsafe fn transfer(&self, uses: &[Use], ends: [Address; 2], bytes: usize, completion: Completion) -> Result<()> {
        let [to, from] = ends;
        let waits = completion == Completion::Blocking;
        // SAFETY: the caller vouches for the host's memory.
        self.submit(uses, || explained(unsafe { (runtime().copy)(self.handle, to, from, bytes, waits) }))
    }
}

fn same_length(to: usize, from: usize) -> Result<()> {
    if to == from { Ok(()) } else { invalid(format_args!("cannot copy {from} elements into {to}")) }
}
