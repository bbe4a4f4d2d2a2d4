//! One operation of a stream, and the bytes that it touched.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, Weak};

use rosehip_device::{Address, Rows};
use rosehip_observe::StreamLabel;
use rustc_hash::FxHasher;

use super::clock::{Clock, Stamp};
use crate::CallSite;
use crate::kernel::{Footprint, Touch, Use};
use crate::memory::{self, Kind, Record};
use crate::report::Place;

pub type Bytes = Range<Address>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// By its symbol.
    Kernel(String),
    Task(&'static str),
    Copy,
    Fill,
    /// A stream's write of one word, for which others may wait.
    Signal,
    Allocate,
    Free,
}

/// What the program asked for.
#[derive(Clone, Debug)]
pub struct Request {
    pub action: Action,
    pub stream: StreamLabel,
    pub call: Option<&'static str>,
    pub site: CallSite,
    /// For a node, whose site is where it was made.
    pub graph_launch: Option<CallSite>,
}

pub struct Access {
    pub memory: Weak<Record>,
    pub usage: Use,
    /// Within a kernel.
    pub place: Option<Place>,
    /// The call that was given the memory, if that was not the one that submitted the work.
    pub caller: Option<CallSite>,
    /// In order, apart and not empty.
    ranges: Vec<Bytes>,
    pub is_host_memory: bool,
}

impl Access {
    pub fn new(memory: &Arc<Record>, usage: Use, place: Option<Place>, ranges: Vec<Bytes>) -> Self {
        let is_host_memory = matches!(memory.kind, Kind::Pinned | Kind::Managed | Kind::Lent);
        Self { memory: Arc::downgrade(memory), usage, place, caller: None, ranges, is_host_memory }
    }

    /// Nothing for ordinary memory, which a call is done with when it returns.
    pub fn of_rows(Rows { address, pitch }: Rows, row_bytes: usize, rows: usize, usage: Use) -> Option<Self> {
        let memory =
            memory::find(address).filter(|found| found.range().contains(&address) && found.freed().is_none())?;
        let (row_bytes, rows) = if pitch == row_bytes { (row_bytes * rows, 1) } else { (row_bytes, rows) };
        let ranges = (0..rows).map(|row| address + row * pitch).map(|start| start..start + row_bytes).collect();
        Some(Self::new(&memory, usage, None, ranges))
    }

    pub fn of_all(memory: &Arc<Record>) -> Self {
        Self::new(memory, Use { writes: true, is_atomic: false }, None, vec![memory.range()])
    }

    pub fn given_to(self, caller: Option<CallSite>) -> Self {
        Self { caller, ..self }
    }

    pub fn ranges(&self) -> &[Bytes] {
        &self.ranges
    }

    pub fn span(&self) -> Bytes {
        self.ranges.first().zip(self.ranges.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// The first run of its bytes that lies within these.
    pub fn within(&self, bytes: &Bytes) -> Option<Bytes> {
        let first = self.ranges.get(self.ranges.partition_point(|range| range.end <= bytes.start))?;
        Some(first.start.max(bytes.start)..first.end.min(bytes.end)).filter(|common| !common.is_empty())
    }

    pub fn common(&self, other: &Self) -> Option<Bytes> {
        let (few, many) = if self.ranges.len() <= other.ranges.len() { (self, other) } else { (other, self) };
        few.ranges.iter().take_while(|_| self.memory.ptr_eq(&other.memory)).find_map(|range| many.within(range))
    }

    pub fn conflicts_with(&self, other: Use) -> bool {
        (self.usage.writes || other.writes) && !(self.usage.is_atomic && other.is_atomic)
    }

    pub fn races_with(&self, other: &Self) -> Option<Bytes> {
        self.conflicts_with(other.usage).then(|| self.common(other))?
    }

    /// The host's own accesses may be atomic for all that can be seen.
    pub fn races_with_host(&self, bytes: &Bytes, host_writes: bool) -> Option<Bytes> {
        (!self.usage.is_atomic && (self.usage.writes || host_writes)).then(|| self.within(bytes))?
    }
}

/// What an operation did.
#[derive(Default)]
pub struct Effects {
    pub accesses: Vec<Access>,
    has_fence: bool,
    /// It waits in a loop for memory to change.
    pub polls: bool,
}

impl From<Footprint> for Effects {
    fn from(Footprint { touches, has_fence, polls }: Footprint) -> Self {
        let access = |touch: Touch| Access::new(&touch.memory, touch.usage, Some(touch.place), touch.ranges);
        Self { accesses: touches.into_iter().map(access).collect(), has_fence, polls }
    }
}

impl FromIterator<Access> for Effects {
    fn from_iter<T: IntoIterator<Item = Access>>(accesses: T) -> Self {
        Self { accesses: accesses.into_iter().collect(), ..Self::default() }
    }
}

impl Effects {
    pub fn atomics(&self) -> impl Iterator<Item = &Access> + Clone {
        self.accesses.iter().filter(|access| access.usage.is_atomic)
    }

    /// The writes which tell whoever sees them that the other writes, and all earlier work, are done.
    pub fn flags(&self) -> impl Iterator<Item = &Access> + Clone {
        let publishes = self.has_fence || self.accesses.iter().all(|it| it.usage.is_atomic || !it.usage.writes);
        self.atomics().filter(move |access| publishes && access.usage.writes)
    }

    pub fn in_host_memory(&self) -> impl Iterator<Item = &Access> {
        self.accesses.iter().filter(|access| access.is_host_memory)
    }

    pub fn range_count(&self) -> usize {
        self.accesses.iter().map(|access| access.ranges.len()).sum()
    }
}

/// An operation that has finished.
pub struct Work {
    pub request: Request,
    pub effects: Effects,
    pub submitted: Stamp,
    /// It includes the operation itself.
    pub clock: Clock,
}

impl Work {
    /// Its number in its stream, from one.
    pub fn index(&self) -> u64 {
        self.clock.of(self.request.stream.id)
    }

    /// The same for work from one place that touched the same bytes in the same way.
    pub fn likeness(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.request.site.hash(&mut hasher);
        self.effects.accesses.iter().for_each(|access| (access.usage, &access.ranges).hash(&mut hasher));
        hasher.finish()
    }

    /// Whether a kernel that polls may have been waiting for this.
    pub fn may_wake(&self, poller: &Effects, poller_submitted: Stamp) -> bool {
        let is_polled = |access: &Access| poller.atomics().any(|polled| polled.common(access).is_some());
        // A copy or fill that was asked for first is rather the flag's initial value.
        let is_late_transfer =
            matches!(self.request.action, Action::Copy | Action::Fill) && self.submitted > poller_submitted;
        let mut late_writes = self.effects.accesses.iter().filter(|access| is_late_transfer && access.usage.writes);
        poller.polls && (self.effects.flags().any(is_polled) || late_writes.any(is_polled))
    }
}
