//! What a thread does with a seat.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::MICROSECOND;
use super::job::{Job, Pace};
use super::parking::Parking;
use super::pool::{Pool, Standing};
use crate::system::{now, sleep, yield_now};
use crate::work::{Block, Runner, Step};

/// How long a thread stays with one job before an equally urgent one gets a turn.
const SLICE: u64 = 1000 * MICROSECOND;
/// A block that is still pausing after this long is worth setting aside.
const GRACE: u64 = 20 * MICROSECOND;
/// With more workers than cores, one that polls steps aside this often.
const YIELD_INTERVAL: u64 = 50 * MICROSECOND;
/// With more workers than cores, one with less urgent work takes a few such naps for each worker after each chunk, so
/// that together they use a small part of one core.
const NAP: Duration = Duration::from_micros(200);
const NAPS_PER_WORKER: usize = 4;

/// A worker's whole life.
pub fn serve(pool: &Arc<Pool>) {
    Runner::on_worker(|runner| {
        let mut seat = Seat::new(pool, runner);
        while let Some(job) = pool.take_or_sleep(seat.standing) {
            seat.run(job, |_| true);
            while !seat.parking.is_empty() {
                seat.poll_parked();
            }
        }
    });
}

/// Runs the wanted jobs on one of the program's threads, for as long as they are the most urgent and a seat is empty.
/// It says whether there were any. They must be jobs that the thread is waiting for anyway, since it stays with a block
/// that pauses until that has ended.
pub fn help(pool: &Arc<Pool>, wanted: impl Fn(&Job) -> bool) -> bool {
    let mut has_helped = false;
    Runner::on_borrowed_thread(|runner| {
        let mut seat = Seat::new(pool, runner);
        while let Some(job) = pool.take_as_guest(seat.standing, &wanted) {
            has_helped = true;
            seat.run(job, &wanted);
            if !seat.parking.is_empty() {
                // The block may be waiting for any other work, which the workers must do in this thread's place.
                pool.take_as_guest(seat.standing, |_| false);
                seat.standing = Standing::Unseated;
                while !seat.parking.is_empty() {
                    seat.give_turns();
                }
            }
        }
    });
    has_helped
}

struct Seat<'a> {
    pool: &'a Arc<Pool>,
    runner: &'a mut Runner,
    parking: Parking,
    standing: Standing,
    next_yield: u64,
}

impl<'a> Seat<'a> {
    fn new(pool: &'a Arc<Pool>, runner: &'a mut Runner) -> Self {
        Self { pool, runner, parking: Parking::default(), standing: Standing::Unseated, next_yield: 0 }
    }

    /// Works on the job, and on small ones that follow it in its queue, until the pool may have something better.
    fn run(&mut self, mut job: Arc<Job>, wanted: impl Fn(&Job) -> bool) {
        self.standing = Standing::Seated;
        while self.run_slice(&job) {
            let is_free = self.parking.is_empty();
            let next = job.queue.finish_job(&job, || {
                if is_free && self.standing == Standing::Seated {
                    self.standing = self.pool.expect();
                }
            });
            let Some(next) = next else { return };
            let may_go_on = is_free && self.standing == Standing::Seated && next.units == 1 && wanted(&next);
            if !may_go_on || self.pool.offers_up_to(next.queue.level) {
                return self.pool.offer(next);
            }
            job = next;
        }
    }

    /// Says whether it finished the job's last unit.
    fn run_slice(&mut self, job: &Arc<Job>) -> bool {
        // A lone unit needs no timing, and reading the clock would be a good part of its cost.
        let clock = || if job.units > 1 { now() } else { 0 };
        let start = clock();
        let (mut before, mut pace, mut done) = (start, job.pace(), 0);
        let mut room = self.parking.room_for(job, self.pool.threads);
        while let Some(units) = job.claim(self.pool.threads, &pace) {
            let count = units.end - units.start;
            if job.is_cancelled() {
                done += count + job.claim_all();
                break;
            }
            // SAFETY: the job is shared and so does not move, a parked block keeps it alive, and the caller of
            // `submit_work` keeps its memory valid.
            let step = unsafe { job.work.start(units.clone(), self.runner) };
            if let Some(block) = self.outlast_grace(job, step) {
                self.park(job, units, block);
                room -= 1;
                if room == 0 || self.is_outranked(job) {
                    break;
                }
                continue;
            }
            done += count;
            let after = clock();
            pace = Pace::after(count, after - before);
            before = if self.give_way(job) { now() } else { after };
            if self.is_outranked(job) || after - start > SLICE || !self.parking.is_empty() {
                job.remember(&pace);
                break;
            }
        }
        job.finish(done)
    }

    /// The rest of the chunk goes back to the job, since the block may be waiting for it.
    fn park(&mut self, job: &Arc<Job>, units: Range<u64>, mut block: Block) {
        let started = units.start..units.end - block.give_up_unstarted();
        if started.end < units.end {
            job.give_back(started.end..units.end);
            self.pool.offer_again(job);
        }
        self.parking.park(job.clone(), block, started.end - started.start);
    }

    fn is_outranked(&self, job: &Job) -> bool {
        job.queue.level > 0 && self.pool.offers_up_to(job.queue.level - 1)
    }

    /// The system's scheduler knows nothing of streams, and may keep the last chunk of an urgent job waiting while this
    /// one runs to its end. Says whether any time passed.
    fn give_way(&self, job: &Job) -> bool {
        let is_in_the_way = || self.pool.may_crowd_out_urgent_work(job.queue.level) && !self.is_outranked(job);
        let naps = (0..NAPS_PER_WORKER * self.pool.threads).take_while(|_| job.units > 1 && is_in_the_way());
        naps.inspect(|_| sleep(NAP)).count() > 0
    }

    /// Returns the block if it has to be parked.
    fn outlast_grace(&mut self, job: &Job, step: Step) -> Option<Block> {
        let mut block = settle(job, step)?;
        if job.pausing.is_some_and(|pausing| !pausing.cooperative && !pausing.is_rare) {
            let deadline = now() + GRACE;
            while now() < deadline {
                block = settle(job, self.runner.resume(block))?;
            }
        }
        Some(block)
    }

    fn give_turns(&mut self) {
        let (pool, runner) = (self.pool, &mut *self.runner);
        self.parking.take_turns(pool.threads, |job, block, units| {
            let block = if job.is_cancelled() { None } else { settle(job, runner.resume(block)) };
            if block.is_none()
                && job.finish(units)
                && let Some(next) = job.queue.finish_job(job, || {})
            {
                pool.offer(next);
            }
            block
        });
    }

    /// Gives each parked block a turn, and then other work too if that is due.
    fn poll_parked(&mut self) {
        self.give_turns();
        let time = self.step_aside(now());
        if let Some(job) = self.parking.admit(self.pool, time) {
            let level = job.queue.level;
            self.run(job, |_| true);
            self.parking.charge(level, time);
        }
    }

    /// Returns the time afterwards.
    fn step_aside(&mut self, time: u64) -> u64 {
        if !self.pool.is_oversubscribed() || time < self.next_yield {
            return time;
        }
        yield_now();
        let time = now();
        self.next_yield = time + YIELD_INTERVAL;
        time
    }
}

/// Records a fault, and returns the block if it has not ended.
fn settle(job: &Job, step: Step) -> Option<Block> {
    match step {
        Step::Paused(block) => return Some(block),
        Step::Failed(error) => job.queue.health.fail(error),
        Step::Done => {}
    }
    None
}
