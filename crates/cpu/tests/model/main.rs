//! Runs the real scheduler under many thread interleavings. A lost wake-up shows as a deadlock.

#[path = "../../src/schedule/mod.rs"]
pub mod schedule;
pub mod system;
pub mod work;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use rosehip_device::Error;
use schedule::{Queue, Scheduler};
use shuttle::rand::{Rng, thread_rng};
use shuttle::sync::mpsc;
use shuttle::thread;
use work::{Outcome, Work};

/// For each scenario. `ROSEHIP_TEST_SCHEDULES` asks for more.
fn schedules() -> usize {
    std::env::var("ROSEHIP_TEST_SCHEDULES").map_or(500, |text| text.parse().unwrap())
}

/// Gives the scenario queues of random priorities, on a random machine that may refuse threads.
fn check<const N: usize>(scenario: fn([Arc<Queue>; N]), has_spinning: bool) {
    let run = move || {
        let mut random = thread_rng();
        system::allow_threads(if random.gen_bool(0.2) { 1 } else { u32::MAX });
        let (scheduler, health) = (Scheduler::new(random.gen_range(1..=3), random.gen_range(1..=4)), Arc::default());
        scenario([(); N].map(|()| Queue::new(Arc::clone(&scheduler), Arc::clone(&health), random.gen_range(-1..=2))));
    };
    shuttle::check_random(run, schedules());
    // This scheduler finds deeper orderings, but is unfair.
    if !has_spinning {
        shuttle::check_pct(run, schedules(), 4);
    }
}

fn submit(queue: &Arc<Queue>, work: Work) {
    // SAFETY: it names no memory.
    unsafe { queue.submit_work(work) }.unwrap();
}

/// Units that must all run while the counter is in `start..start + units`.
fn counting(counter: &Arc<AtomicU64>, start: u64, units: u64) -> Work {
    let counter = counter.clone();
    Work::new(units, None, move |_| {
        assert!((start..start + units).contains(&counter.fetch_add(1, SeqCst)));
        Outcome::Done
    })
}

#[test]
fn work_runs_though_nobody_waits_in_the_runtime() {
    check::<2>(
        |queues| {
            let (done, arrivals) = mpsc::channel();
            for round in 1..=2 {
                for queue in &queues {
                    let done = done.clone();
                    submit(queue, Work::new(round, None, move |_| done.send(()).map(|()| Outcome::Done).unwrap()));
                }
                (0..2 * round).for_each(|_| arrivals.recv().unwrap());
            }
        },
        false,
    );
}

#[test]
fn work_that_is_submitted_together_keeps_its_order() {
    check::<1>(
        |[queue]| {
            let counter = Arc::default();
            for start in [0, 6] {
                let work = [0, 2, 4].into_iter().map(|step| counting(&counter, start + step, 2));
                // SAFETY: it names no memory.
                unsafe { queue.submit_all(work) }.unwrap();
            }
            queue.synchronize().unwrap();
            assert_eq!(counter.load(SeqCst), 12);
        },
        false,
    );
}

#[test]
fn threads_that_wait_and_help_all_return() {
    check::<3>(
        |queues| {
            let threads = queues.map(|queue| {
                thread::spawn(move || {
                    let counter = Arc::default();
                    submit(&queue, counting(&counter, 0, 3));
                    let marker = queue.mark(true);
                    submit(&queue, counting(&counter, 3, 1));
                    let (other, seen) = (queue.clone(), counter.clone());
                    let second = thread::spawn(move || other.synchronize().map(|()| seen.load(SeqCst)));
                    marker.wait().unwrap();
                    assert!(counter.load(SeqCst) >= 3);
                    assert_eq!(second.join().unwrap(), Ok(4));
                })
            });
            threads.into_iter().for_each(|thread| thread.join().unwrap());
        },
        false,
    );
}

#[test]
fn waits_and_calls_hand_over_between_queues() {
    check::<3>(
        |queues| {
            let counter = Arc::<AtomicU64>::default();
            let mut last = queues[0].mark(false);
            for step in 0..5 {
                let (queue, own) = (&queues[thread_rng().gen_range(0..3)], counter.clone());
                queue.submit_wait(last).unwrap();
                submit(queue, counting(&counter, 3 * step, 2));
                queue.submit_call(Box::new(move || assert_eq!(own.fetch_add(1, SeqCst), 3 * step + 2))).unwrap();
                last = queue.mark(step % 2 == 0);
            }
            drop(queues);
            last.wait().unwrap();
            assert_eq!(counter.load(SeqCst), 15);
        },
        false,
    );
}

#[test]
fn parked_blocks_meet_each_other_and_other_queues() {
    check::<2>(
        |[spinning, other]| {
            let arrived = Arc::<AtomicU64>::default();
            let own = arrived.clone();
            let meet = move |turn| {
                own.fetch_add(u64::from(turn == 0), SeqCst);
                if own.load(SeqCst) == 5 { Outcome::Done } else { Outcome::Pause }
            };
            submit(&spinning, Work::new(4, Some(thread_rng().gen_bool(0.5)), meet));
            submit(&other, Work::new(1, None, move |_| (arrived.fetch_add(1, SeqCst), Outcome::Done).1));
            assert_eq!((other.synchronize(), spinning.synchronize()), (Ok(()), Ok(())));
        },
        true,
    );
}

#[test]
fn the_rest_of_a_chunk_that_pauses_runs_exactly_once() {
    check::<1>(
        |[queue]| {
            let started = Arc::<AtomicU64>::default();
            let own = started.clone();
            let first_waits_for_all = move |turn| {
                let is_first = turn > 0 || own.fetch_add(1, SeqCst) == 0;
                if is_first && own.load(SeqCst) < 6 { Outcome::Pause } else { Outcome::Done }
            };
            submit(&queue, Work::new(6, Some(false), first_waits_for_all).rarely_pausing());
            assert_eq!((queue.synchronize(), started.load(SeqCst)), (Ok(()), 6));
        },
        true,
    );
}

#[test]
fn a_fault_releases_parked_blocks_and_waiters() {
    check::<2>(
        |[spinning, failing]| {
            submit(&spinning, Work::new(4, Some(false), |_| Outcome::Pause));
            submit(&failing, Work::new(2, None, |_| Outcome::Fail));
            submit(&failing, Work::new(2, None, |_| panic!("a kernel ran after the fault")));
            assert_eq!([spinning.synchronize(), failing.synchronize()], [const { Err(Error::OutOfMemory) }; 2]);
        },
        true,
    );
}

#[test]
fn a_waiter_does_not_sleep_on_for_later_commands() {
    check::<1>(
        |[queue]| {
            let (release, released) = mpsc::channel();
            submit(&queue, Work::new(2, None, |_| Outcome::Done));
            let marker = queue.mark(false);
            queue.submit_call(Box::new(move || assert_eq!(released.recv(), Ok(Ok(()))))).unwrap();
            let early = thread::spawn(move || release.send(marker.wait()));
            assert_eq!((queue.synchronize(), early.join().unwrap()), (Ok(()), Ok(())));
        },
        false,
    );
}
