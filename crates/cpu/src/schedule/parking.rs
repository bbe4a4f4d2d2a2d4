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

struct Parked {
    block: Block,
    job: Arc<Job>,
    since: u64,
}

#[derive(Default)]
pub struct Parking {
    blocks: VecDeque<Parked>,
    next_look: u64,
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
        for _ in 0..self.blocks.len() {
            if let Some(Parked { block, job, since }) = self.blocks.pop_front()
                && let Some(block) = turn(&job, block)
            {
                self.blocks.push_back(Parked { block, job, since });
            }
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

/// How long a worker with `held` of a launch's blocks parked waits before it starts another, which they may need.
fn patience(pausing: Pausing, blocks: u64, threads: usize, held: usize) -> Option<u64> {
    let is_within_share = (held as u64) < blocks.div_ceil(threads as u64);
    let is_within_occupancy = held < pausing.occupancy;
    let is_promised = (held as u64) < pausing.resident.div_ceil(threads as u64);
    if is_within_share && pausing.cooperative {
        Some(0)
    } else if is_within_share && is_within_occupancy {
        Some(200 * MICROSECOND)
    } else if blocks > RESIDENT_ON_A_GPU.max(pausing.resident) && !is_promised {
        None
    } else if is_within_share {
        Some(1000 * MICROSECOND)
    } else {
        // The other workers should take it, but they may be held up.
        Some(20_000 * MICROSECOND)
    }
}
