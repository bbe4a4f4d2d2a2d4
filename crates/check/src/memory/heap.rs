//! A kernel's `malloc`. Its blocks are cut from chunks of the arena, with a gap after each, and are never used again.

use std::collections::BTreeMap;
use std::sync::Arc;

use rosehip_device::{Address, Memory, MemoryKind, Unpoisoned};

use super::{Kind, Origin, Record, arena, state, table};

const CHUNK_BYTES: usize = 128 << 10;
const GAP_BYTES: usize = 32;
const ALIGNMENT: usize = 16;
/// As with the C library's, a request that no machine could meet fails.
const MAX_BYTES: usize = 1 << 36;

#[derive(Default)]
pub(super) struct Heap {
    /// The chunk that is being cut, and how much of it has gone.
    current: Option<(Arc<dyn Memory>, usize)>,
    /// Each keeps its chunk.
    blocks: BTreeMap<Address, Arc<dyn Memory>>,
}

pub fn allocate(bytes: usize, origin: Origin) -> Option<Address> {
    let size = GAP_BYTES + Some(bytes).filter(|bytes| (1..MAX_BYTES).contains(bytes))?.next_multiple_of(ALIGNMENT);
    let mut heap = state().heap.lock().unpoisoned();
    let (chunk, used) = match heap.current.take().filter(|(_, used)| used + size <= CHUNK_BYTES) {
        Some(current) => current,
        None => (arena::allocate(MemoryKind::Device, size.max(CHUNK_BYTES)).ok()?.into(), 0),
    };
    let address = chunk.address() + used + GAP_BYTES;
    heap.blocks.insert(address, chunk.clone());
    heap.current = Some((chunk, used + size));
    Some(table::allocated(address, bytes, Kind::Heap, origin).address)
}

/// Nothing if no live block starts there.
pub fn free(address: Address, origin: Origin) -> Option<Arc<Record>> {
    let _chunk = state().heap.lock().unpoisoned().blocks.remove(&address)?;
    table::freed(address, origin)
}
