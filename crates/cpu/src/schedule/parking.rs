//! The blocks that are waiting for something on one worker, and how they share it with other work.
//!
//! They stay with their worker, so a grid-wide barrier takes no lock and each block keeps its cache.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::sync::Arc;

use super::MICROSECOND;
use super::job::Job;
use super::pool::{LEVELS, Pool};
use crate::system::now;
use crate::work::{Block, Pausing};

/// How often a worker asks again after the pool had nothing for it.
const LOOK_INTERVAL: u64 = 10 * MICROSECOND;
/// The longest that parked blocks keep other work off their worker.
const MAX_CREDIT: u64 = 1000 * MICROSECOND;
/// A large GPU runs this many blocks together, and programs count on it without asking.
const RESIDENT_ON_A_GPU: u64 = 1024;
/// If no parked block has ended for this long, they are taken to be waiting for the rest of their grid.
const STALL: u64 = 2000 * MICROSECOND;

struct Parked {
    block: Block,
    job: Arc<Job>,
    since: u64,
}

#[derive(Default)]
pub struct Parking {
    blocks: VecDeque<Parked>,
    next_look: u64,
    /// When one of them last ended.
    last_ending: u64,
}

impl Parking {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn park(&mut self, job: Arc<Job>, block: Block) {
        self.blocks.push_back(Parked { block, job, since: now() });
    }

    /// Keeps the blocks that `turn` gives back.
    pub fn take_turns(&mut self, mut turn: impl FnMut(&Job, Block) -> Option<Block>) {
        let before = self.blocks.len();
        for _ in 0..before {
            if let Some(Parked { block, job, since }) = self.blocks.pop_front()
                && let Some(block) = turn(&job, block)
            {
                self.blocks.push_back(Parked { block, job, since });
            }
        }
        if self.blocks.len() < before {
            self.last_ending = now();
        }
    }

    /// A job to run beside the parked blocks, if one is due.
    pub fn admit(&mut self, pool: &Arc<Pool>, time: u64) -> Option<Arc<Job>> {
        if self.is_empty() || time < self.next_look || !pool.offers_up_to(LEVELS - 1) {
            return None;
        }
        self.next_look = time + LOOK_INTERVAL;
        pool.take_another(|job| {
            let own = || self.blocks.iter().filter(|parked| std::ptr::eq(&*parked.job, job));
            let (Some(pausing), Some(newest)) = (job.pausing, own().map(|parked| parked.since).max()) else {
                return true;
            };
            let patience = patience(pausing, job.units, pool.threads, own().count());
            job.is_cancelled() || patience.is_some_and(|patience| time.saturating_sub(newest) >= patience)
        })
    }

    /// How many more of the job's blocks may park before those that are parked get a turn. Each turn costs time for all
    /// of them, so a large grid that meets at a barrier must not start one block at a time.
    pub fn room_for(&self, job: &Job, threads: usize) -> u64 {
        let Some(pausing) = job.pausing else { return 1 };
        let own = || self.blocks.iter().filter(|parked| std::ptr::eq(&*parked.job, job));
        let held = own().count() as u64;
        let left_of_share = job.units.div_ceil(threads as u64).saturating_sub(held).max(1);
        if pausing.cooperative {
            return left_of_share;
        }
        // Blocks that wait for a lock or for their neighbours keep ending, and more of them would only be in the way.
        let is_stalled = own().next().is_some_and(|oldest| now() - oldest.since.max(self.last_ending) >= STALL);
        if is_stalled && runs_together(pausing, job.units) { held.min(left_of_share) } else { 1 }
    }

    /// Work of this level has had the worker since `start`. The parked blocks get their share of time in return: they may
    /// be making progress, and they must not starve it if they are not.
    pub fn charge(&mut self, level: usize, start: u64) {
        let time = now();
        let spent = time - start;
        let credit = match self.blocks.iter().map(|parked| parked.job.queue.level.cmp(&level)).min() {
            Some(Ordering::Less) => spent * 4,
            Some(Ordering::Equal) => spent / 2,
            Some(Ordering::Greater) | None => spent / 16,
        };
        self.next_look = time + credit.min(MAX_CREDIT);
    }
}

/// Returns true if a launch may count on all its blocks being under way at once.
fn runs_together(pausing: Pausing, blocks: u64) -> bool {
    blocks <= RESIDENT_ON_A_GPU.max(pausing.resident)
}

/// How long a worker with `held` of a launch's blocks parked waits before it starts another, which they may need.
fn patience(pausing: Pausing, blocks: u64, threads: usize, held: usize) -> Option<u64> {
    let is_within_share = (held as u64) < blocks.div_ceil(threads as u64);
    let is_within_occupancy = held < pausing.occupancy;
    let is_promised = (held as u64) < pausing.resident.div_ceil(threads as u64);
    if is_within_share && pausing.cooperative {
        Some(0)
    } else if is_within_share && is_within_occupancy {
        Some(200 * MICROSECOND)
    } else if !runs_together(pausing, blocks) && !is_promised {
        None
    } else if is_within_share {
        Some(1000 * MICROSECOND)
    } else {
        // The other workers should take it, but they may be held up.
        Some(20_000 * MICROSECOND)
    }
}
