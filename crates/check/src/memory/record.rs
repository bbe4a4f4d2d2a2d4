//! What is known of one allocation.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

use rosehip_device::{Address, Unpoisoned};

use super::bits::Bits;
use crate::CallSite;
use crate::finding::kernel::{Original, UnsetRead};
use crate::finding::library::Caller;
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

impl Kind {
    /// Whether every store to it is seen.
    pub(crate) fn is_out_of_hosts_reach(&self) -> bool {
        matches!(self, Self::Device | Self::Heap)
    }
}

/// Where memory was allocated or freed.
#[derive(Clone, Debug)]
pub enum Origin {
    Unknown,
    Host(CallSite),
    Device(Place),
}

impl Origin {
    pub(crate) fn library_caller(&self) -> Option<Caller<'_>> {
        if let Self::Host(site) = self { site.library_caller() } else { None }
    }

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
    unset_copies: Mutex<Vec<UnsetCopy>>,
    /// How often the host's stores have been looked for.
    looks: AtomicU64,
}

/// Offsets, among which a kernel has stored what it read from unset memory.
pub(super) type UnsetCopy = (Range<usize>, Arc<UnsetRead>);

impl Record {
    pub(crate) fn new(address: Address, bytes: usize, kind: Kind, allocated: Origin) -> Self {
        let is_all_set = matches!(kind, Kind::Lent | Kind::Variable(_) | Kind::Internal).into();
        let (freed_at, (freed, set, unset_copies, looks)) = (u64::MAX.into(), Default::default());
        Self { address, bytes, kind, allocated, freed, freed_at, is_all_set, set, unset_copies, looks }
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
        (!self.is_all_set.load(Acquire)).then(|| self.set.get_or_init(|| Bits::new(self.bytes)))
    }

    /// As [`Record::set_bytes`], unless that would have to make them.
    #[inline(always)]
    pub(crate) fn set_bytes_if_made(&self) -> Option<Option<&Bits>> {
        if self.is_all_set.load(Acquire) { Some(None) } else { self.set.get().map(Some) }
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

    /// Called before a launch touches it. The host's stores are not seen, but a page that nobody has touched has had none.
    pub(crate) fn catch_up_with_host(&self, may_wait_for_host: bool) {
        const MAX_LOOKS: u64 = 16;
        if self.kind.is_out_of_hosts_reach() || self.is_all_set.load(Acquire) {
            return;
        }
        let is_worth_a_look = !may_wait_for_host && self.looks.fetch_add(1, Relaxed) < MAX_LOOKS;
        match is_worth_a_look.then(|| super::arena::touched_parts(self.address, self.bytes)).flatten() {
            Some(parts) => parts.into_iter().for_each(|offsets| self.mark_set(offsets)),
            None => self.mark_set(0..self.bytes),
        }
    }

    pub(crate) fn mark_unset(&self, offsets: Range<usize>) {
        let (set, _alone) = (self.set.get_or_init(|| Bits::new(self.bytes)), self.unset_copies.lock());
        if self.is_all_set.load(Relaxed) {
            set.insert(0..self.bytes);
            self.is_all_set.store(false, Release);
        }
        set.remove(offsets);
    }

    /// Spares later launches the bits if all are set by now. It looks only after a launch that wrote a good part.
    pub(crate) fn settle(&self, written_bytes: usize) {
        let is_full = |set: &Bits| set.first(0..self.bytes, false).is_none();
        if written_bytes > self.bytes / 64 && self.set_bytes().is_some_and(is_full) {
            self.is_all_set.store(true, Relaxed);
        }
    }

    pub(crate) fn note_unset_copy(&self, offsets: Range<usize>, finding: Arc<UnsetRead>) {
        let mut copies = self.unset_copies.lock().unpoisoned();
        match copies.iter_mut().find(|(_, known)| known.place() == finding.place()) {
            Some((hull, _)) => *hull = hull.start.min(offsets.start)..hull.end.max(offsets.end),
            None => copies.push((offsets, finding)),
        }
    }

    /// Their parts within these offsets, if some of that is still unset.
    pub(super) fn unset_copies(&self, offsets: Range<usize>) -> Vec<UnsetCopy> {
        let part = |(hull, finding): &UnsetCopy| {
            let part = hull.start.max(offsets.start)..hull.end.min(offsets.end);
            self.set_bytes()?.first(part.clone(), false).map(|_| (part, finding.clone()))
        };
        self.unset_copies.lock().unpoisoned().iter().filter_map(part).collect()
    }

    /// The read of unset memory whose value was stored at this offset.
    pub(crate) fn copied_from(&self, offset: usize) -> Option<Original> {
        self.unset_copies(offset..offset + 1).first().map(|(_, finding)| finding.as_ref().into())
    }

    /// Whether a library allocated it for its own use.
    pub(crate) fn is_of_library(&self) -> bool {
        self.allocated.library_caller().is_some()
    }
}
