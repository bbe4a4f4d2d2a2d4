//! Streams, and the one path by which work on buffers enters them.

use std::fmt;
use std::sync::Arc;

use rosehip_core::StreamOptions;

use crate::buffer::Use;
use crate::error::explained;
use crate::{Device, Result};

/// A queue of work on one device. Several threads may share it, and dropping it waits for its work.
///
/// A buffer may pass between streams with no more ado:
///
/// ```
/// use rosehip_runtime::{Device, Stream};
///
/// let device = Device::get(0)?;
/// let (first, second) = (Stream::new(device)?, Stream::new(device)?);
/// let buffer = first.upload(&[1.5_f32, 2.5])?;
/// assert_eq!(second.download(&buffer)?, [1.5, 2.5]);
/// # Ok::<(), rosehip_runtime::Error>(())
/// ```
pub struct Stream(pub(crate) Arc<rosehip_core::Stream>);

impl Stream {
    /// A new stream, which waits for no other unless an event or a buffer makes it.
    pub fn new(device: Device) -> Result<Self> {
        let options = StreamOptions { non_blocking: true, ..StreamOptions::default() };
        explained(|| rosehip_core::Stream::new(device.0, options)).map(Self)
    }

    /// The device that runs its work.
    pub fn device(&self) -> Device {
        Device(self.0.device())
    }

    /// Waits for the work queued so far, and reports a kernel's fault.
    pub fn synchronize(&self) -> Result<()> {
        explained(|| self.0.synchronize())
    }

    /// Queues an operation behind the work that conflicts with its uses, and ahead of any that will.
    pub(crate) fn submit(
        &self,
        uses: &[Use],
        operate: impl FnOnce(&rosehip_core::Stream) -> rosehip_core::Result<()>,
    ) -> rosehip_core::Result<()> {
        let stream = &*self.0;
        uses.iter().try_for_each(|used| used.await_conflicts(stream))?;
        let queued = operate(stream);
        let end = rosehip_core::Event::new(stream.device(), false);
        // Work that no event stands for must not outlast the borrows.
        queued.and_then(|()| end.record(stream)).inspect_err(|_| _ = stream.synchronize())?;
        uses.iter().for_each(|used| used.lasts_until(stream, &end));
        Ok(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        _ = explained(|| self.0.destroy());
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Stream").field("device", &self.device()).finish_non_exhaustive()
    }
}
