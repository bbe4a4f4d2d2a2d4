//! Device memory that a library call needs only while its work runs.

use super::{Pool, is_graph_scratch, untrack};
use crate::graph::Graph;
use crate::sync::Mutex;
use crate::{Address, Result, Stream, observe};

/// Work on more than this takes much longer than the pool does.
const MAX_KEPT_BYTES: usize = 8 << 20;

/// A stream keeps one small block from call to call. Its own order is all that those need, and the pool would record
/// an event for each.
#[derive(Default)]
pub(crate) struct KeptScratch(Mutex<Option<Kept>>);

struct Kept {
    address: Address,
    bytes: usize,
    is_lent: bool,
}

impl Stream {
    /// Device memory for this stream's operations, up to [`Stream::return_scratch`].
    pub fn take_scratch(&self, bytes: usize) -> Result<Address> {
        let bytes = bytes.max(1);
        if let Some(capture) = self.capture_info()? {
            return self.take_captured_scratch(&*Graph::find(capture.graph)?, bytes);
        }
        if let Some(kept) = self.scratch.0.lock().as_mut().filter(|kept| !kept.is_lent && kept.bytes >= bytes) {
            kept.is_lent = true;
            return Ok(kept.address);
        }
        let address = Pool::scratch_of(self.device()).allocate(bytes, self)?;
        // The checker wants each block to have its exact size, and to start unset.
        if bytes <= MAX_KEPT_BYTES && !observe::is_checking() {
            self.release_scratch();
            self.scratch.0.lock().get_or_insert(Kept { address, bytes, is_lent: true });
        }
        Ok(address)
    }

    pub fn return_scratch(&self, address: Address) -> Result<()> {
        if let Some(kept) = self.scratch.0.lock().as_mut().filter(|kept| kept.address == address) {
            kept.is_lent = false;
            return Ok(());
        }
        if is_graph_scratch(address) {
            self.return_captured_scratch(address);
            return Ok(());
        }
        self.free(address)
    }

    /// Gives the kept block back to the pool, unless a call has it.
    pub(crate) fn release_scratch(&self) {
        let released = self.scratch.0.lock().take_if(|kept| !kept.is_lent);
        if let Some(kept) = released {
            untrack(kept.address);
            // This fails only after a fault, and the reset that must follow frees everything.
            _ = self.mark_own_work().and_then(|end| Pool::scratch_of(self.device()).take_back(kept.address, self, end));
        }
    }
}
