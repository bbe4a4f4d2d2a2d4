//! A launch or a transfer that has reached the head of its queue.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use rosehip_abi::compile::CpuKernel;
use rosehip_device::Unpoisoned;

use super::MICROSECOND;
use super::queue::Queue;
use crate::system::{AtomicU64, Mutex};
use crate::work::{Pausing, Work};

/// How long a chunk should take, and so how long more urgent work waits.
const CHUNK_TIME: u64 = 80 * MICROSECOND;
/// Checked blocks are slower, a chunk of them takes longer to start, and neighbouring chunks contend for their shadow.
const CHECKED_CHUNK_TIME: u64 = 250 * CHUNK_TIME;
/// Claiming shorter chunks would cost more than their balance gains.
const LEAST_CHUNK_TIME: u64 = 2 * MICROSECOND;
/// A chunk grows by at most this factor at a time, in case the first units were unusually quick.
const MAX_GROWTH: u64 = 8;

/// The sizes of chunk that suit a job, as one thread has measured them.
pub struct Pace {
    least: u64,
    most: u64,
}

impl Pace {
    pub fn after(count: u64, nanoseconds: u64) -> Self {
        let fitting = |time: u64| (count * time / nanoseconds.max(1)).min(count * MAX_GROWTH).clamp(1, u32::MAX.into());
        let most = if rosehip_check::session::is_on() { CHECKED_CHUNK_TIME } else { CHUNK_TIME };
        Self { least: fitting(LEAST_CHUNK_TIME), most: fitting(most) }
    }
}

pub struct Job {
    pub work: Work,
    pub queue: Arc<Queue>,
    /// Its position in the queue.
    pub sequence: u64,
    pub units: u64,
    pub pausing: Option<Pausing>,
    /// How many chunks are parked, on all workers together.
    pub parked: AtomicU64,
    next: AtomicU64,
    /// The rests of chunks that paused, with the first units last, and how many units they have.
    returned: Mutex<Vec<Range<u64>>>,
    returned_units: AtomicU64,
    unfinished: AtomicU64,
    /// Where a thread that joins starts its [`Pace`].
    chunk: AtomicU64,
}

impl Job {
    pub fn new(work: Work, queue: Arc<Queue>, sequence: u64) -> Arc<Self> {
        let (units, pausing) = (work.units(), work.pausing());
        Arc::new(Self {
            work,
            queue,
            sequence,
            units,
            pausing,
            parked: AtomicU64::new(0),
            next: AtomicU64::new(0),
            returned: Mutex::default(),
            returned_units: AtomicU64::new(0),
            unfinished: AtomicU64::new(units),
            chunk: AtomicU64::new(1),
        })
    }

    pub fn unclaimed(&self) -> u64 {
        self.units.saturating_sub(self.next.load(Relaxed)) + self.returned_units.load(Relaxed)
    }

    pub fn unfinished(&self) -> u64 {
        self.unfinished.load(Relaxed)
    }

    /// Whether its units are likely to wait for each other, or for other work.
    pub fn pauses_often(&self) -> bool {
        self.pausing.is_some_and(|pausing| !pausing.is_rare)
    }

    /// After a fault, a device's kernels are skipped.
    pub fn is_cancelled(&self) -> bool {
        self.queue.health.has_failed() && self.work.is_skipped_after_fault()
    }

    /// Chunks shrink towards the end, so that all threads finish together. A block that pauses often goes alone, since
    /// it may be waiting for the next.
    pub fn claim(&self, threads: usize, pace: &Pace) -> Option<Range<u64>> {
        let count = match self.unclaimed() {
            0 => return None,
            _ if self.pauses_often() => 1,
            left if self.work.grain() == CpuKernel::WHOLE_GRID.into() => left.min(u32::MAX.into()),
            left => {
                let grain = self.work.grain().clamp(1, self.units.div_ceil(threads as u64));
                let wanted = left.div_ceil(2 * threads as u64 - 1).clamp(pace.least, pace.most);
                (wanted - wanted % grain).max(grain)
            }
        };
        self.claim_returned(count).or_else(|| {
            let start = self.next.fetch_add(count, Relaxed);
            (start < self.units).then(|| start..self.units.min(start + count))
        })
    }

    fn claim_returned(&self, count: u64) -> Option<Range<u64>> {
        if self.returned_units.load(Relaxed) == 0 {
            return None;
        }
        let mut returned = self.returned.lock().unpoisoned();
        let Range { start, end } = returned.pop()?;
        let middle = end.min(start.saturating_add(count));
        if middle < end {
            returned.push(middle..end);
        }
        self.returned_units.fetch_sub(middle - start, Relaxed);
        Some(start..middle)
    }

    /// Lets other threads claim these units. The caller offers the job again.
    pub fn give_back(&self, units: Range<u64>) {
        let mut returned = self.returned.lock().unpoisoned();
        self.returned_units.fetch_add(units.end - units.start, Relaxed);
        let place = returned.partition_point(|other| other.start > units.start);
        returned.insert(place, units);
    }

    /// Returns how many there were.
    pub fn claim_all(&self) -> u64 {
        let returned = std::iter::from_fn(|| self.claim_returned(u64::MAX)).map(|units| units.end - units.start);
        returned.sum::<u64>() + self.units.saturating_sub(self.next.swap(self.units, Relaxed))
    }

    pub fn pace(&self) -> Pace {
        Pace { least: 1, most: self.chunk.load(Relaxed) }
    }

    pub fn remember(&self, pace: &Pace) {
        self.chunk.store(pace.most, Relaxed);
    }

    /// Says whether these were the last, in which case the caller advances the queue.
    pub fn finish(&self, count: u64) -> bool {
        count > 0 && self.unfinished.fetch_sub(count, AcqRel) == count
    }
}
