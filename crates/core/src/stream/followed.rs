//! Which unfinished callbacks a point in a stream follows, so that a callback that would wait for itself gets an error.
//!
//! It is a vector clock that counts only callbacks. If stream A has two, an event is recorded behind them and stream B
//! waits for that, then B follows `{A: 2}`, and so does every later record of B. A's callbacks run one at a time, so until
//! two have finished, the one that is running must not wait for B. Nor may it wait for a stream whose own callback is
//! waiting for B. A program with no callbacks pays one load for each record and wait.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use rosehip_device::Marker;
use rustc_hash::FxHashMap;

use crate::process::PerProcess;
use crate::sync::Mutex;
use crate::table::Id;

/// What each stream's running callback is waiting for.
static WAITS: PerProcess<Mutex<FxHashMap<Id, Followed>>> = PerProcess::new(Mutex::default);

#[derive(Clone)]
struct Prefix {
    /// So many of a stream's callbacks, from its first on.
    count: u64,
    finished: Arc<AtomicU64>,
}

impl Prefix {
    fn is_pending(&self) -> bool {
        self.finished.load(Acquire) < self.count
    }
}

#[derive(Clone, Default)]
pub(super) struct Followed(Option<Arc<FxHashMap<Id, Prefix>>>);

impl Followed {
    fn pending(&self) -> impl Iterator<Item = (&Id, &Prefix)> {
        self.0.iter().flat_map(|prefixes| prefixes.iter()).filter(|(_, prefix)| prefix.is_pending())
    }

    fn add(&mut self, stream: Id, prefix: &Prefix) {
        let prefixes = Arc::make_mut(self.0.get_or_insert_default());
        if prefixes.len() == prefixes.capacity() {
            prefixes.retain(|_, prefix| prefix.is_pending());
        }
        let known = prefixes.entry(stream).or_insert_with(|| prefix.clone());
        known.count = known.count.max(prefix.count);
    }

    /// Lets the marker carry this to whoever waits for it.
    pub fn attach_to(self, marker: Arc<dyn Marker>) -> Arc<dyn Marker> {
        if self.0.is_some() { Arc::new(BehindCallbacks { marker, followed: self }) } else { marker }
    }

    /// Gives the back end's own marker, and what was attached to it.
    pub fn detach_from(marker: Arc<dyn Marker>) -> (Arc<dyn Marker>, Self) {
        match (&*marker as &dyn Any).downcast_ref::<BehindCallbacks>() {
            Some(behind) => (behind.marker.clone(), behind.followed.clone()),
            None => (marker, Self::default()),
        }
    }

    /// Notes that the callback of that stream waits for this, unless that would close a cycle.
    pub fn begin_wait(self, caller: Id) -> Option<Wait> {
        let mut waits = WAITS.get().lock();
        let mut reached: Vec<Id> = self.pending().map(|(&stream, _)| stream).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(stream) = reached.pop() {
            if stream == caller {
                return None;
            }
            if let Some(awaited) = waits.get(&stream).filter(|_| seen.insert(stream)) {
                reached.extend(awaited.pending().map(|(&stream, _)| stream));
            }
        }
        waits.insert(caller, self);
        Some(Wait(caller))
    }
}

/// A callback's wait, which ends when this is dropped.
pub(crate) struct Wait(Id);

impl Drop for Wait {
    fn drop(&mut self) {
        WAITS.get().lock().remove(&self.0);
    }
}

struct BehindCallbacks {
    marker: Arc<dyn Marker>,
    followed: Followed,
}

impl Marker for BehindCallbacks {
    fn is_reached(&self) -> rosehip_device::Result<bool> {
        self.marker.is_reached()
    }

    fn wait(&self) -> rosehip_device::Result<()> {
        self.marker.wait()
    }

    fn time(&self) -> rosehip_device::Result<Duration> {
        self.marker.time()
    }
}

/// A stream's own callbacks, and those that its newest work follows.
#[derive(Default)]
pub(super) struct Callbacks {
    queued: AtomicU64,
    finished: Arc<AtomicU64>,
    followed: Mutex<Followed>,
    may_follow_any: AtomicBool,
}

impl Callbacks {
    #[inline]
    pub fn followed(&self) -> Followed {
        if !self.may_follow_any.load(Acquire) {
            return Followed::default();
        }
        let mut followed = self.followed.lock();
        if followed.pending().next().is_none() {
            *followed = Followed::default();
            self.may_follow_any.store(false, Release);
        }
        followed.clone()
    }

    pub fn follow(&self, other: &Followed) {
        if other.0.is_none() {
            return;
        }
        let mut followed = self.followed.lock();
        if followed.pending().next().is_none() {
            *followed = other.clone();
        } else {
            for (&stream, prefix) in other.pending() {
                followed.add(stream, prefix);
            }
        }
        self.may_follow_any.store(true, Release);
    }

    /// For a callback that is about to be queued in this stream. It has finished when the result is dropped.
    pub fn add_own(&self, stream: Id) -> Unfinished {
        let prefix = Prefix { count: self.queued.fetch_add(1, AcqRel) + 1, finished: self.finished.clone() };
        let mut followed = self.followed.lock();
        followed.add(stream, &prefix);
        self.may_follow_any.store(true, Release);
        Unfinished(prefix.finished)
    }
}

pub(super) struct Unfinished(Arc<AtomicU64>);

impl Drop for Unfinished {
    fn drop(&mut self) {
        self.0.fetch_add(1, Release);
    }
}
