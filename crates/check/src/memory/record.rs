//! What is known of one allocation.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use rosehip_device::Address;

use super::bits::Bits;
use crate::CallSite;
use crate::report::Place;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// From `hipMalloc`, a pool or a graph.
    Device,
    Pinned,
    Managed,
    /// The program's own memory, or a mapping: what lies beside it may be valid too.
    Lent,
    /// A `__device__` or `__constant__` variable, by its mangled name.
    Variable(String),
    /// From a kernel's `malloc`.
    Heap,
    /// The runtime's own, such as an array.
    Internal,
}

/// Where memory was allocated or freed.
#[derive(Clone, Debug)]
pub enum Origin {
    Unknown,
    Host(CallSite),
    Device(Place),
}

impl Origin {
    pub fn place(&self) -> Option<Place> {
        match self {
            Self::Unknown => None,
            Self::Host(site) => Some(site.into()),
            Self::Device(place) => Some(place.clone()),
        }
    }
}

pub struct Record {
    pub address: Address,
    pub bytes: usize,
    pub kind: Kind,
    pub allocated: Origin,
    freed: OnceLock<Origin>,
    /// Launches with this stamp or a later one find it freed.
    freed_at: AtomicU64,
    is_all_set: AtomicBool,
    /// A bit for each byte that has been written, made when some but not all have.
    set: OnceLock<Bits>,
}

impl Record {
    pub(super) fn new(address: Address, bytes: usize, kind: Kind, allocated: Origin) -> Self {
        // The host's own stores cannot be seen.
        let is_all_set = (!matches!(kind, Kind::Device | Kind::Heap)).into();
        let (freed, set) = (OnceLock::new(), OnceLock::new());
        Self { address, bytes, kind, allocated, freed, freed_at: u64::MAX.into(), is_all_set, set }
    }

    pub fn range(&self) -> Range<Address> {
        self.address..self.address + self.bytes
    }

    pub fn freed(&self) -> Option<&Origin> {
        self.freed.get()
    }

    /// Says whether it was live.
    pub(super) fn free(&self, origin: Origin, stamp: u64) -> bool {
        self.freed.set(origin).inspect(|()| self.freed_at.store(stamp, Release)).is_ok()
    }

    #[inline]
    pub fn is_live_for(&self, launch_stamp: u64) -> bool {
        launch_stamp < self.freed_at.load(Acquire)
    }

    /// Nothing if every byte is set.
    #[inline]
    pub(crate) fn set_bytes(&self) -> Option<&Bits> {
        (!self.is_all_set.load(Relaxed)).then(|| self.set.get_or_init(|| Bits::new(self.bytes)))
    }

    /// By offsets, which lie within it.
    #[inline]
    pub(crate) fn mark_set(&self, offsets: Range<usize>) {
        if offsets.len() == self.bytes {
            self.is_all_set.store(true, Relaxed);
        } else if let Some(set) = self.set_bytes() {
            set.insert(offsets);
        }
    }
}
