//! What one call takes from its handle.

use std::ops::Deref;

use crate::handle::{self, Settings};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Call {
    pub handle: usize,
    pub stream: Stream,
    /// Whether an [`Int`] that it returns has 64 bits.
    pub is_64: bool,
    /// Whether scalars and results lie in the device's memory.
    pub has_device_pointers: bool,
}

/// A call that is under way. Its end is marked by the handle's stop event, if there is one.
pub struct Running {
    call: Call,
    stop: hipEvent_t,
}

impl Call {
    pub fn begin(handle: usize, is_64: bool) -> Outcome<Running> {
        let Settings { stream, has_device_pointers, workspace, events: [start, stop], .. } =
            handle::find(handle)?.settings();
        require(!workspace.is_queried(), Failure::OnlyAsked)?;
        let call = Self { handle, stream: Stream::find(stream)?, is_64, has_device_pointers };
        require(call.record(start), Failure::Internal)?;
        Ok(Running { call, stop })
    }

    /// The size of an [`Int`] that it returns.
    pub fn int_bytes(&self) -> usize {
        if self.is_64 { size_of::<i64>() } else { size_of::<i32>() }
    }

    /// Returns false if it fails.
    fn record(&self, event: hipEvent_t) -> bool {
        unsafe extern "C" {
            safe fn hipEventRecord(event: hipEvent_t, stream: hipStream_t) -> u32;
        }
        event == hipEvent_t::default() || hipEventRecord(event, self.stream.handle()) == 0
    }
}

impl Deref for Running {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // A failure becomes HIP's last error.
        self.call.record(self.stop);
    }
}
