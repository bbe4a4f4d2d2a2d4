//! The scratch memory of library calls in a capture.
//!
//! Allocation nodes would not do: a graph with those cannot be cloned, nested or instantiated twice, as one that calls
//! AMD's libraries can. So the graph holds a block of the scratch pool, as it would hold a user object. When its last
//! copy is gone the pool has the block back, and keeps it idle until the launches that used it are done.

use std::sync::Arc;

use rosehip_device::Marker;
use rustc_hash::FxHashMap;

use super::{Graph, UserObject};
use crate::memory::{self, Allocation, Block, Kind, Pool};
use crate::sync::{Mutex, rank};
use crate::table::Id;
use crate::{Address, Result, Stream};

pub(super) struct Scratch {
    pool: Arc<Pool>,
    /// It is there until this is dropped.
    block: Option<Block>,
    /// Where the last launch of each executable ends.
    launches: Mutex<FxHashMap<Id, Arc<dyn Marker>>, { rank::POOL }>,
}

impl Scratch {
    pub fn note_launch(&self, executable: Id, end: &Arc<dyn Marker>) {
        let mut launches = self.launches.lock();
        launches.retain(|&other, end| other == executable || end.is_reached() != Ok(true));
        launches.insert(executable, end.clone());
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Some(block) = self.block.take() {
            memory::untrack(block.address());
            let launches = std::mem::take(&mut *self.launches.lock());
            self.pool.receive(block, launches.into_values());
        }
    }
}

/// Scratch that a stream has taken in its present capture. Its later nodes follow the earlier ones, so may use it again.
pub(super) struct Piece {
    address: Address,
    bytes: usize,
    is_free: bool,
}

impl Stream {
    pub(crate) fn take_captured_scratch(&self, graph: &Graph, bytes: usize) -> Result<Address> {
        if let Some(address) = self.reuse_captured_scratch(bytes) {
            return Ok(address);
        }
        let pool = Pool::scratch_of(self.device());
        let block = pool.lend(bytes)?;
        let address = memory::track(Allocation::new(block.address(), bytes, Kind::Device, self.device().ordinal()));
        let scratch = Scratch { pool, block: Some(block), launches: Mutex::default() };
        graph.retain(&UserObject::of_scratch(scratch), 1, false)?;
        self.capture.allocations.lock().scratch.push(Piece { address, bytes, is_free: false });
        Ok(address)
    }

    fn reuse_captured_scratch(&self, bytes: usize) -> Option<Address> {
        let pieces = &mut self.capture.allocations.lock().scratch;
        let fitting = pieces.iter_mut().filter(|piece| piece.is_free && piece.bytes >= bytes);
        let piece = fitting.min_by_key(|piece| piece.bytes)?;
        piece.is_free = false;
        Some(piece.address)
    }

    pub(crate) fn return_captured_scratch(&self, address: Address) {
        if let Some(piece) = self.capture.allocations.lock().scratch.iter_mut().find(|piece| piece.address == address) {
            piece.is_free = true;
        }
    }
}
