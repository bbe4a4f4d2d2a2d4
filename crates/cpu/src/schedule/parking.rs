//! The blocks that are waiting for something on one worker, and how they share it with other work.
//!
//! They stay with their worker, so a grid-wide barrier takes no lock and each block keeps its cache.
//!
//! A parked block may be waiting for a block that has not started, or only be slow, and nothing tells the two apart. So a
//! worker starts more blocks beside it, at one of two speeds. Blocks that are likely to wait get company within a
//! millisecond, up to as many as a GPU would hold. Past that, and for blocks that are more likely to work, the oldest
//! block gets half of the worker's time, and the number that may be parked doubles for each quarter of a second that it
//! uses without ending. Slow blocks thus end before many have piled up, and a grid of 10,000 that all wait for the last
//! one is together in seconds. When there is no memory for more and none ends, the launch fails.

use std::cmp::Ordering;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rosehip_device::Error;
use smallvec::SmallVec;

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
/// Each time that a launch's oldest block has had this long to itself, twice as many may be parked.
const DOUBLING_TIME: u64 = 250_000 * MICROSECOND;
/// A launch that can park no more blocks fails when its oldest has had this long to itself, and none has ended.
const HOPELESS_TIME: u64 = if cfg!(test) { 500_000 } else { 15_000_000 } * MICROSECOND;

/// A block that has paused, or a team of them.
struct Parked {
    /// It is absent only during a turn.
    block: Option<Block>,
    job: Arc<Job>,
    units: u64,
    since: u64,
    /// The extra time that it has had as the oldest of its launch.
    favoured: u64,
    /// The job's unfinished units, and `favoured` when they last changed.
    last_progress: (u64, u64),
}

/// Resumes a block that stands for that many units, and gives it back unless it has ended.
pub trait Resume: FnMut(&Job, Block, u64) -> Option<Block> {}

impl<F: FnMut(&Job, Block, u64) -> Option<Block>> Resume for F {}

impl Parked {
    /// Returns true if the block has not ended.
    fn take_turn(&mut self, resume: &mut impl Resume) -> bool {
        self.block = self.block.take().and_then(|block| resume(&self.job, block, self.units));
        self.block.is_some()
    }

    /// Gives it turns for that long, and fails the launch if it is hopeless.
    fn favour(&mut self, time: u64, resume: &mut impl Resume) {
        let start = now();
        while self.take_turn(resume) && now() - start < time {}
        // The clock goes on while a debugger or a signal stops the process.
        self.favoured += (now() - start).min(DOUBLING_TIME);
        let job = &self.job;
        if self.last_progress.0 != job.unfinished() || room_in_memory(job) > 0 {
            self.last_progress = (job.unfinished(), self.favoured);
        } else if self.favoured - self.last_progress.1 >= HOPELESS_TIME {
            job.queue.health.fail(Error::TimedOut(format!(
                "{} is stuck: {} of its {} blocks are waiting, and the other {} cannot start until one of those ends; \
                 blocks that wait for each other must fit on the device together",
                job.work.name(),
                job.unfinished() - job.unclaimed(),
                job.units,
                job.unclaimed(),
            )));
        }
    }
}

impl Drop for Parked {
    fn drop(&mut self) {
        self.job.parked.fetch_sub(1, Relaxed);
    }
}

#[derive(Default)]
pub struct Parking {
    /// The oldest comes first.
    blocks: Vec<Parked>,
    next_look: u64,
    /// When one of them last ended.
    last_ending: u64,
}

impl Parking {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn park(&mut self, job: Arc<Job>, block: Block, units: u64) {
        job.parked.fetch_add(1, Relaxed);
        self.blocks.push(Parked { block: Some(block), job, units, since: now(), favoured: 0, last_progress: (0, 0) });
    }

    /// Those of one job, oldest first.
    fn of(&self, job: &Job) -> impl DoubleEndedIterator<Item = &Parked> {
        self.blocks.iter().filter(move |parked| std::ptr::eq(&*parked.job, job))
    }

    pub fn take_turns(&mut self, threads: usize, mut resume: impl Resume) {
        let before = self.blocks.len();
        let favourites = self.favourites(threads);
        let start = if favourites.is_empty() { 0 } else { now() };
        for parked in &mut self.blocks {
            parked.take_turn(&mut resume);
        }
        let round = if favourites.is_empty() { 0 } else { now() - start };
        for index in favourites {
            self.blocks[index].favour(round, &mut resume);
        }
        self.blocks.retain(|parked| parked.block.is_some());
        if self.blocks.len() < before {
            self.last_ending = now();
        }
    }

    /// The place of the oldest block of each launch that has more to start, and gets no quick company.
    fn favourites(&self, threads: usize) -> Vec<usize> {
        let mut seen: SmallVec<[&Arc<Job>; 4]> = SmallVec::new();
        let mut favourites = Vec::new();
        for (index, Parked { job, .. }) in self.blocks.iter().enumerate() {
            if seen.iter().any(|other| Arc::ptr_eq(other, job)) || job.unclaimed() == 0 {
                continue;
            }
            seen.push(job);
            if patience(job, threads, self.of(job).count()).is_none() {
                favourites.push(index);
            }
        }
        favourites
    }

    /// How many more of a job's blocks may be parked, for the time that its oldest has had.
    fn earned_room(&self, job: &Job, threads: usize) -> u64 {
        let (Some(pausing), Some(oldest)) = (job.pausing, self.of(job).next()) else { return 1 };
        let at_first = if pausing.is_rare { 1 } else { pausing.resident.div_ceil(threads as u64) };
        let allowed = at_first << (oldest.favoured / DOUBLING_TIME).min(32);
        allowed.saturating_sub(self.of(job).count() as u64).min(room_in_memory(job))
    }

    /// A job to run beside the parked blocks, if one is due.
    pub fn admit(&mut self, pool: &Arc<Pool>, time: u64) -> Option<Arc<Job>> {
        if self.is_empty() || time < self.next_look || !pool.offers_up_to(LEVELS - 1) {
            return None;
        }
        self.next_look = time + LOOK_INTERVAL;
        pool.take_another(|job| {
            let Some(newest) = self.of(job).next_back() else { return true };
            job.is_cancelled()
                || match patience(job, pool.threads, self.of(job).count()) {
                    Some(patience) => time.saturating_sub(newest.since) >= patience,
                    None => self.earned_room(job, pool.threads) > 0,
                }
        })
    }

    /// How many more of the job's blocks may park before those that are parked get a turn. Each turn costs time for all
    /// of them, so a large grid that meets at a barrier must not start one block at a time.
    pub fn room_for(&self, job: &Job, threads: usize) -> u64 {
        let Some(pausing) = job.pausing else { return 1 };
        let held = self.of(job).count() as u64;
        let left_of_share = job.units.div_ceil(threads as u64).saturating_sub(held).max(1);
        if patience(job, threads, held as usize).is_none() {
            return self.earned_room(job, threads).clamp(1, left_of_share);
        }
        if pausing.cooperative {
            return left_of_share;
        }
        // Blocks that wait for a lock or for their neighbours keep ending, and more of them would only be in the way.
        let is_stalled = self.of(job).next().is_some_and(|oldest| now() - oldest.since.max(self.last_ending) >= STALL);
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

/// How many more of a job's blocks may be parked on all workers together.
fn room_in_memory(job: &Job) -> u64 {
    let most = job.pausing.map_or(0, |pausing| pausing.affordable.max(pausing.resident));
    most.saturating_sub(job.parked.load(Relaxed))
}

/// How long a worker with `held` of a launch's blocks parked waits before it starts another, which they may need. With
/// none, it goes by [`Parking::earned_room`].
fn patience(job: &Job, threads: usize, held: usize) -> Option<u64> {
    let pausing = job.pausing.filter(|pausing| !pausing.is_rare)?;
    let blocks = job.units;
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
