//! The memory of allocation nodes.
//!
//! A node's address is fixed when the node is made, so its memory is set aside then. It counts as in use from the
//! launch that allocates it until it is freed, and it outlives its graph for that long.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use rosehip_device::{Memory, MemoryKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, Operation};
use crate::memory::{self, Kind, Usage};
use crate::process::PerProcess;
use crate::sync::{Mutex, rank};
use crate::table::Table;
use crate::{Address, Device, Error, Result, Stream, forbid_device_wait_in_callback, valid};

static BY_ADDRESS: Table<Weak<Allocation>> = Table::empty();
static LIVE: Table<Arc<Allocation>> = Table::empty();
static USAGE: PerProcess<Mutex<FxHashMap<usize, GraphUsage>, { rank::TABLE_COUNTS }>> = PerProcess::new(Mutex::default);

#[derive(Clone, Copy, Default)]
pub struct GraphUsage {
    pub used: Usage,
    /// Grows with what is used, and falls back to that only when it is trimmed.
    pub reserved: Usage,
}

pub fn with_usage<T>(device: &Device, use_usage: impl FnOnce(&mut GraphUsage) -> T) -> T {
    use_usage(USAGE.get().lock().entry(device.ordinal()).or_default())
}

pub fn trim(device: &Device) {
    with_usage(device, |usage| usage.reserved.now = usage.used.now);
}

/// The program's own list of the devices that have access. As on AMD, only its place is kept, to be read back.
#[derive(Clone, Copy, Default)]
pub struct Grants {
    pub address: Address,
    pub count: usize,
}

pub struct Allocation {
    device: &'static Device,
    address: Address,
    /// Taken only when it is dropped.
    memory: Option<Box<dyn Memory>>,
    bytes: usize,
    grants: Grants,
    freeing_graph: Mutex<Weak<Graph>>,
}

impl Allocation {
    pub fn new(device: &'static Device, bytes: usize, grants: Grants) -> Result<Arc<Self>> {
        valid(bytes != 0)?;
        let memory = memory::backend_memory(device, MemoryKind::Device, bytes)?;
        let address = memory::track(memory::Allocation::new(memory.address(), bytes, Kind::Graph, device.ordinal()));
        let allocation =
            Arc::new(Self { device, address, memory: Some(memory), bytes, grants, freeing_graph: Mutex::default() });
        BY_ADDRESS.insert(address, Arc::downgrade(&allocation));
        Ok(allocation)
    }

    pub fn find(address: Address) -> Result<Arc<Self>> {
        BY_ADDRESS.get(address).and_then(|allocation| allocation.upgrade()).ok_or(Error::InvalidValue)
    }

    pub fn address(&self) -> Address {
        self.address
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn device(&self) -> &'static Device {
        self.device
    }

    pub fn grants(&self) -> Grants {
        self.grants
    }

    /// A graph can free an allocation only once.
    pub(super) fn assign_free_node(&self, graph: &Arc<Graph>) -> Result<()> {
        let previous = std::mem::replace(&mut *self.freeing_graph.lock(), Arc::downgrade(graph));
        valid(previous.as_ptr() != Arc::as_ptr(graph))
    }

    pub(super) fn is_live(&self) -> bool {
        LIVE.get(self.address()).is_some()
    }

    pub(super) fn set_live(self: &Arc<Self>, is_live: bool) {
        with_usage(self.device, |usage| match (self.is_live(), is_live) {
            (false, true) => {
                LIVE.insert(self.address(), self.clone());
                usage.used.add(self.bytes);
                usage.reserved.add(usage.used.now.saturating_sub(usage.reserved.now) as usize);
            }
            (true, false) => {
                LIVE.remove(self.address());
                usage.used.remove(self.bytes);
            }
            _ => {}
        });
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        BY_ADDRESS.remove(self.address());
        let Some(allocation) = memory::untrack(self.address()) else { return };
        if forbid_device_wait_in_callback().is_err() {
            // Launches may still be running, and a callback cannot wait for them.
            std::mem::forget(self.memory.take());
        } else {
            // The device remembers any fault.
            let _ = allocation.wait_until_unused();
        }
    }
}

/// What one stream has allocated in its capture. Its later nodes follow its earlier ones, so it can reuse what it freed.
#[derive(Default)]
pub(super) struct CapturedAllocations {
    held: FxHashSet<Address>,
    freed: BTreeMap<(usize, Address), Weak<Allocation>>,
    pub scratch: Vec<super::scratch::Piece>,
}

impl Stream {
    pub(crate) fn capture_allocation(&self, device: &'static Device, bytes: usize) -> Result<Address> {
        let freed = {
            let freed = &mut self.capture.allocations.lock().freed;
            let key = freed.range((bytes, 0)..=(bytes.saturating_mul(2), Address::MAX)).next().map(|(&key, _)| key);
            key.and_then(|key| freed.remove(&key)?.upgrade())
        };
        let freed = freed.filter(|memory| memory.device == device);
        let memory = freed.map_or_else(|| Allocation::new(device, bytes, Grants::default()), Ok)?;
        *memory.freeing_graph.lock() = Weak::new();
        self.capture(Operation::Allocate(memory.clone()))?;
        self.capture.allocations.lock().held.insert(memory.address());
        Ok(memory.address())
    }

    pub(crate) fn capture_free(&self, address: Address) -> Result<()> {
        let memory = Allocation::find(address)?;
        self.capture(Operation::Free(memory.clone()))?;
        let mut allocations = self.capture.allocations.lock();
        if allocations.held.remove(&address) {
            allocations.freed.insert((memory.bytes, address), Arc::downgrade(&memory));
        }
        Ok(())
    }
}

/// Frees from outside any graph.
pub(crate) fn free(address: Address, wait: impl FnOnce() -> Result<()>) -> Result<()> {
    let allocation = LIVE.get(address).ok_or(Error::InvalidValue)?;
    let waited = wait();
    allocation.set_live(false);
    waited
}

/// Frees what launches have left allocated. The device is idle.
pub(crate) fn free_all(device: &Device) {
    LIVE.values().iter().filter(|live| live.device == device).for_each(|live| live.set_live(false));
}

/// Whether it is a node's memory that is only set aside.
pub(crate) fn is_dormant(address: Address) -> bool {
    BY_ADDRESS.get(address).is_some() && LIVE.get(address).is_none()
}
