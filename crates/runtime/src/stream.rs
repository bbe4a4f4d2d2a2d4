//! Streams, and the one path by which work on buffers enters them.

use std::ffi::c_void;
use std::fmt;

use crate::buffer::Use;
use crate::connection::{self, runtime};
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
pub struct Stream {
    pub(crate) handle: usize,
    device: Device,
}

impl Stream {
    /// A new stream, which waits for no other unless an event or a buffer makes it.
    pub fn new(device: Device) -> Result<Self> {
        Ok(Self { handle: explained((runtime().create_stream)(device.index()))?, device })
    }

    /// The device that runs its work.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Waits for the work queued so far, and reports a kernel's fault.
    pub fn synchronize(&self) -> Result<()> {
        explained((runtime().synchronize_stream)(self.handle))
    }

    /// Its `hipStream_t`, for a C library such as hipBLAS. It fails if the process has no `libamdhip64` to share.
    ///
    /// Borrows do not order what C puts in the stream. So use the buffers that C is given in this stream alone, or else
    /// order the other streams with [`Stream::record`] and [`Stream::wait`]. C must not destroy or capture the stream.
    pub fn as_raw(&self) -> Result<*mut c_void> {
        connection::require_shared().map(|()| self.handle as *mut c_void)
    }

    /// Queues an operation behind the work that conflicts with its uses, and ahead of any that will.
    pub(crate) fn submit(&self, uses: &[Use], operate: impl FnOnce() -> Result<()>) -> Result<()> {
        uses.iter().try_for_each(|used| used.await_conflicts(self))?;
        // Work that no event stands for must not outlast the borrows.
        let end = operate().and_then(|()| self.mark(false)).inspect_err(|_| _ = self.synchronize())?;
        for used in uses {
            used.lasts_until(self, &end);
        }
        Ok(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        _ = (runtime().destroy_stream)(self.handle);
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Stream").field("device", &self.device()).finish_non_exhaustive()
    }
}
