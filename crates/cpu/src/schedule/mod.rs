//! Decides what runs, where and when.
//!
//! A [`Queue`] runs one command at a time, and whoever finishes one starts the next. A launch or a transfer becomes a
//! [`job::Job`], which the [`pool::Pool`] offers to threads by urgency. They claim its units in chunks, without a lock.
//!
//! No thread holds a queue's lock together with the pool's or another queue's, and user code runs under none.

mod job;
mod marker;
mod parking;
mod pool;
mod preparation;
mod queue;
mod worker;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release};

use pool::Pool;
pub use preparation::Preparation;
use preparation::Preparations;
pub use queue::Queue;
use rosehip_device::{Error, Result, Unpoisoned};

use crate::system::{AtomicU32, HostThreads, Mutex};

const MICROSECOND: u64 = 1000;

/// Its threads end when it is dropped, which no queue with work allows.
pub struct Scheduler {
    pool: Arc<Pool>,
    host_threads: HostThreads,
    preparations: Preparations,
}

impl Scheduler {
    pub fn new(threads: usize, cores: usize) -> Arc<Self> {
        Arc::new(Self {
            pool: Arc::new(Pool::new(threads, cores)),
            host_threads: HostThreads::default(),
            preparations: Preparations::default(),
        })
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.pool.close();
    }
}

/// A device's first fault.
#[derive(Default)]
pub struct Health {
    faults: AtomicU32,
    first: Mutex<Option<Error>>,
}

impl Health {
    fn has_failed(&self) -> bool {
        self.faults.load(Acquire) != 0
    }

    fn check(&self) -> Result<()> {
        if self.has_failed() { self.first.lock().unpoisoned().clone().map_or(Ok(()), Err) } else { Ok(()) }
    }

    fn fail(&self, error: Error) {
        self.first.lock().unpoisoned().get_or_insert(error);
        self.faults.store(1, Release);
    }

    pub fn reset(&self) {
        self.faults.store(0, Release);
        *self.first.lock().unpoisoned() = None;
    }
}

/// Keeps a value that one thread polls or writes off the cache lines that others use.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

impl<T> Deref for Apart<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
