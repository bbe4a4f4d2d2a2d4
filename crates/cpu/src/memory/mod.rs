//! The memory that programs allocate.

mod address_space;
mod heap;
mod mapping;
pub mod moving;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use address_space::CpuAddressSpace;
pub use heap::Heap;
use heap::Piece;
pub use mapping::Mapping;
pub use rosehip_device::page_bytes;
use rosehip_device::{Address, Error, Memory, MemoryKind, Result};

/// The system lends address space that it cannot back, and kills the process later. This refuses at once.
pub struct Budget {
    free_bytes: AtomicUsize,
}

impl Budget {
    pub fn new(bytes: usize) -> Arc<Self> {
        Arc::new(Self { free_bytes: bytes.into() })
    }

    pub fn free_bytes(&self) -> usize {
        self.free_bytes.load(Relaxed)
    }

    pub fn allocate(self: &Arc<Self>, heap: &Arc<Heap>, kind: MemoryKind, bytes: usize) -> Result<Box<dyn Memory>> {
        let rounded = bytes.checked_next_multiple_of(heap.alignment()).ok_or(Error::OutOfMemory)?;
        let _charge = self.charge(rounded)?;
        if rosehip_check::session::is_on() {
            return Ok(Box::new(Checked { _charge, memory: rosehip_check::memory::allocate(kind, bytes)? }));
        }
        Ok(Box::new(Allocation { _charge, piece: heap.allocate(rounded)? }))
    }

    fn charge(self: &Arc<Self>, bytes: usize) -> Result<Charge> {
        self.free_bytes.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes)).or(Err(Error::OutOfMemory))?;
        Ok(Charge { budget: self.clone(), bytes })
    }
}

struct Charge {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.budget.free_bytes.fetch_add(self.bytes, Relaxed);
    }
}

struct Allocation {
    piece: Piece,
    _charge: Charge,
}

impl Memory for Allocation {
    fn address(&self) -> Address {
        self.piece.address()
    }
}

struct Checked {
    memory: Box<dyn Memory>,
    _charge: Charge,
}

impl Memory for Checked {
    fn address(&self) -> Address {
        self.memory.address()
    }
}

/// Kernels reach the host's memory as it is.
pub struct Registered(pub Address);

impl Memory for Registered {
    fn address(&self) -> Address {
        self.0
    }
}
