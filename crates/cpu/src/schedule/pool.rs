//! Offers jobs to threads, and wakes as many as there is work for.
//!
//! A thread needs one of a fixed number of seats to run a job. A worker without one is searching or sleeping. Whenever
//! the lock is free this holds, so no job is forgotten: if a job is on offer and a seat is empty, a worker is searching
//! or a seated thread is expected.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rosehip_device::{Result, Unpoisoned};

use super::job::Job;
use super::{Apart, MICROSECOND, worker};
use crate::system::{AtomicU32, Condvar, Mutex, spawn_thread, spin_until};

/// Level 0 is the most urgent.
pub const LEVELS: usize = 4;
/// How long a thread looks for more to do before it sleeps. Waking it takes about as long.
pub const SPIN_TIME: u64 = 100 * MICROSECOND;
/// A searcher takes a job that it has seen on offer this often, at this interval. A thread that launches and then waits
/// gets there first, and runs a small job with everything still in its cache.
const SIGHTINGS: u32 = 3;
const LOOK_INTERVAL: u64 = MICROSECOND / 2;
/// Each thread that takes a job wakes this many more. The one that offers it pays for only one.
const FAN_OUT: usize = 4;
/// How many jobs of a level a choosy thread considers.
const CHOICES: usize = 8;

pub struct Pool {
    pub threads: usize,
    cores: usize,
    state: Apart<Mutex<State>>,
    /// Copies of the state, for looking without the lock.
    hints: Apart<Hints>,
    has_worker: AtomicU32,
    /// The jobs of each level that have begun and not finished, if they cannot pause and workers outnumber cores.
    unfinished: Apart<[AtomicU32; LEVELS]>,
    /// How many threads stand as [`Standing::Expected`]. It falls only under the lock.
    expected: Apart<AtomicU32>,
    /// It has a lock of its own, since dropping a job under the pool's may close it.
    bell: Apart<Bell>,
}

/// How a thread comes to ask for a job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Unseated,
    Seated,
    /// Seated, and it has said that it is coming.
    Expected,
}

#[derive(Default)]
struct Hints {
    /// A bit for each level with a job on offer.
    levels: AtomicU32,
    seated: AtomicU32,
}

#[derive(Default)]
struct State {
    /// A job whose units are all claimed leaves when it comes to the front.
    offered: [VecDeque<Arc<Job>>; LEVELS],
    /// Fewer than the threads asked for, if the system refused some.
    seats: usize,
    seated: usize,
    workers: usize,
    searching: usize,
    sleeping: usize,
}

impl State {
    fn most_urgent(&mut self) -> Option<usize> {
        (0..LEVELS).find(|&level| self.tidy(level))
    }

    /// Says whether the level has a job on offer.
    fn tidy(&mut self, level: usize) -> bool {
        let jobs = &mut self.offered[level];
        while jobs.front().is_some_and(|job| job.unclaimed() == 0) {
            jobs.pop_front();
        }
        !jobs.is_empty()
    }

    /// The job goes to the back, so that equally urgent queues take turns.
    fn take(&mut self, level: usize, wanted: impl Fn(&Job) -> bool) -> Option<Arc<Job>> {
        let jobs = &mut self.offered[level];
        let job = jobs.remove(jobs.iter().position(|job| job.unclaimed() > 0 && wanted(job))?)?;
        // Its taker claims at least once, so a last unit needs no further offer.
        if job.unclaimed() > 1 {
            jobs.push_back(job.clone());
        }
        Some(job)
    }

    fn take_most_urgent(&mut self, wanted: impl Fn(&Job) -> bool) -> Option<Arc<Job>> {
        let level = self.most_urgent()?;
        self.offered[level].iter().take(CHOICES).any(|job| wanted(job)).then(|| self.take(level, wanted))?
    }

    /// Returns `None` only if nothing is on offer, even though other threads claim units meanwhile.
    fn take_any(&mut self) -> Option<Arc<Job>> {
        loop {
            let level = self.most_urgent()?;
            if let Some(job) = self.take(level, |_| true) {
                return Some(job);
            }
        }
    }

    /// How many more threads could be busy, up to `limit`.
    fn demand(&self, limit: usize) -> usize {
        let jobs = self.offered.iter().flatten().take(limit);
        jobs.fold(0, |all, job| limit.min(all + (job.unclaimed() as usize).clamp(1, limit)))
    }
}

impl Pool {
    pub fn new(threads: usize, cores: usize) -> Self {
        let state = Apart(Mutex::new(State { seats: threads, ..State::default() }));
        Self {
            threads,
            cores,
            state,
            hints: Apart::default(),
            has_worker: AtomicU32::new(0),
            unfinished: Apart::default(),
            expected: Apart::default(),
            bell: Apart::default(),
        }
    }

    pub fn close(&self) {
        self.bell.close();
    }

    pub fn is_oversubscribed(&self) -> bool {
        self.threads > self.cores
    }

    pub fn count_unfinished(&self, job: &Job, change: i32) {
        if self.is_oversubscribed() && job.pausing.is_none() {
            self.unfinished[job.queue.level].fetch_add(change.cast_unsigned(), Relaxed);
        }
    }

    /// Whether a worker with more urgent work may be waiting for a core.
    pub fn may_crowd_out_urgent_work(&self, level: usize) -> bool {
        self.is_oversubscribed() && self.unfinished[..level].iter().any(|jobs| jobs.load(Relaxed) != 0)
    }

    /// Whether a job of this level or a more urgent one seems to be on offer.
    pub fn offers_up_to(&self, level: usize) -> bool {
        self.hints.levels.load(Relaxed) & ((2 << level) - 1) != 0
    }

    pub fn seems_to_have_seat(&self) -> bool {
        (self.hints.seated.load(Relaxed) as usize) < self.threads
    }

    pub fn seems_to_have_core(&self) -> bool {
        self.cores > 1 && (self.hints.seated.load(Relaxed) as usize) < self.cores
    }

    /// Makes sure that there is a worker, so that offering a job cannot fail.
    pub fn reserve(self: &Arc<Self>) -> Result<()> {
        if self.has_worker.load(Relaxed) == 0 {
            let mut state = self.state.lock().unpoisoned();
            if state.workers == 0 {
                self.hire(&mut state)?;
            }
            self.has_worker.store(1, Relaxed);
        }
        Ok(())
    }

    /// For a seated thread that is about to ask for a job. Until it has, an offer need wake nobody, which saves a system
    /// call whenever a queue drains just before its next command, or hands over to another.
    pub fn expect(&self) -> Standing {
        self.expected.fetch_add(1, Relaxed);
        Standing::Expected
    }

    /// Under the lock.
    fn vacate(&self, state: &mut State, standing: Standing) {
        state.seated -= usize::from(standing != Standing::Unseated);
        if standing == Standing::Expected {
            self.expected.fetch_sub(1, Relaxed);
        }
    }

    pub fn offer(self: &Arc<Self>, job: Arc<Job>) {
        self.update(|state| {
            state.offered[job.queue.level].push_back(job);
            (usize::from(state.searching == 0 && self.expected.load(Relaxed) == 0), ())
        });
    }

    /// For a job that has got units back, and may have left the pool when it had none.
    pub fn offer_again(self: &Arc<Self>, job: &Arc<Job>) {
        self.update(|state| {
            let jobs = &mut state.offered[job.queue.level];
            if !jobs.iter().any(|other| Arc::ptr_eq(other, job)) {
                jobs.push_back(job.clone());
            }
            (FAN_OUT, ())
        });
    }

    /// For a thread that waits, which is not a worker. With a job comes a seat; without one it has none.
    pub fn take_as_guest(self: &Arc<Self>, standing: Standing, wanted: impl Fn(&Job) -> bool) -> Option<Arc<Job>> {
        self.update(|state| {
            self.vacate(state, standing);
            let job = if state.seated < state.seats { state.take_most_urgent(wanted) } else { None };
            state.seated += usize::from(job.is_some());
            (FAN_OUT, job)
        })
    }

    /// For a worker that keeps its seat because it has blocks parked. It leaves jobs to idle workers, if there are any.
    pub fn take_another(self: &Arc<Self>, wanted: impl Fn(&Job) -> bool) -> Option<Arc<Job>> {
        self.update(|state| {
            let is_full = state.seated >= state.seats;
            (0, is_full.then(|| (0..LEVELS).find_map(|level| state.take(level, &wanted))).flatten())
        })
    }

    /// For a worker, which is seated unless it is new. It sleeps until there is a job, or the pool is closed.
    pub fn take_or_sleep(self: &Arc<Self>, mut standing: Standing) -> Option<Arc<Job>> {
        let mut may_spin = true;
        loop {
            let (job, spins) = self.update(|state| {
                self.vacate(state, standing);
                state.searching -= usize::from(standing == Standing::Unseated);
                let job = if state.seated < state.seats { state.take_any() } else { None };
                // One core is left for the program, unless that is waiting for the workers.
                let has_core = state.seated.max(1) + state.searching < self.cores;
                let spins = may_spin && has_core && state.seated + state.searching <= state.seats;
                match job {
                    Some(_) => state.seated += 1,
                    None if spins => state.searching += 1,
                    None => state.sleeping += 1,
                }
                (FAN_OUT, (job, spins))
            });
            if job.is_some() {
                return job;
            }
            standing = Standing::Unseated;
            may_spin = if spins { self.look_for_job() } else { self.bell.sleep().then_some(true)? };
        }
    }

    /// Says whether jobs came by, in which case more are likely.
    fn look_for_job(&self) -> bool {
        let (mut in_a_row, mut saw_any) = (0, false);
        spin_until(SPIN_TIME, || {
            spin_until(LOOK_INTERVAL, || false);
            let sees_one = self.offers_up_to(LEVELS - 1);
            saw_any |= sees_one;
            in_a_row = if sees_one { in_a_row + 1 } else { 0 };
            in_a_row == SIGHTINGS
        });
        saw_any && self.seems_to_have_seat()
    }

    /// Every change goes through here. It returns how many workers it is willing to wake, and a result.
    fn update<T>(self: &Arc<Self>, change: impl FnOnce(&mut State) -> (usize, T)) -> T {
        let mut state = self.state.lock().unpoisoned();
        let (willing, result) = change(&mut state);
        let levels = (0..LEVELS).fold(0, |bits, level| bits | u32::from(state.tidy(level)) << level);
        self.hints.levels.store(levels, Relaxed);
        self.hints.seated.store(state.seated as u32, Relaxed);

        let mut woken = 0;
        if levels != 0 && state.seated + state.searching < state.seats {
            let missing = state.demand(state.seats - state.seated).saturating_sub(state.searching).min(willing);
            woken = missing.min(state.sleeping);
            state.sleeping -= woken;
            state.searching += woken;
            for _ in woken..missing {
                if state.workers < state.seats && self.hire(&mut state).is_err() {
                    state.seats = state.workers;
                }
            }
        }
        drop(state);
        (0..woken).for_each(|_| self.bell.ring());
        result
    }

    fn hire(self: &Arc<Self>, state: &mut State) -> Result<()> {
        let pool = self.clone();
        spawn_thread(c"rosehip-worker", move || worker::serve(&pool))?;
        state.workers += 1;
        state.searching += 1;
        Ok(())
    }
}

/// Each ring ends one sleep, whichever comes first.
#[derive(Default)]
struct Bell {
    /// The rings that no sleeper has taken yet, and whether the pool is closed.
    state: Mutex<(usize, bool)>,
    rung: Condvar,
}

impl Bell {
    fn ring(&self) {
        self.state.lock().unpoisoned().0 += 1;
        self.rung.notify_one();
    }

    fn close(&self) {
        self.state.lock().unpoisoned().1 = true;
        self.rung.notify_all();
    }

    /// Returns false when closed.
    fn sleep(&self) -> bool {
        let mut state = self.rung.wait_while(self.state.lock().unpoisoned(), |state| *state == (0, false)).unpoisoned();
        state.0 = state.0.saturating_sub(1);
        !state.1
    }
}
