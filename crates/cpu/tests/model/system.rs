//! The model's system: its threads and locks are the checker's, and its clock moves by being read.

use std::cell::Cell;
use std::ffi::CStr;

use rosehip_device::{Error, Result};
use shuttle::rand::{Rng, thread_rng};
pub use shuttle::sync::atomic::{AtomicU32, AtomicU64};
pub use shuttle::sync::{Condvar, Mutex, MutexGuard};
pub use shuttle::thread::{sleep, yield_now};

// All of a model's threads run on one real thread.
thread_local! {
    static TIME: Cell<u64> = const { Cell::new(0) };
    static THREADS_LEFT: Cell<u32> = const { Cell::new(0) };
}

pub fn allow_threads(count: u32) {
    TIME.set(0);
    THREADS_LEFT.set(count);
}

pub fn spawn_thread(_name: &CStr, body: impl FnOnce() + Send + 'static) -> Result<()> {
    THREADS_LEFT.set(THREADS_LEFT.get().checked_sub(1).ok_or(Error::OutOfMemory)?);
    shuttle::thread::spawn(body);
    Ok(())
}

#[derive(Default)]
pub struct HostThreads(());

impl HostThreads {
    pub fn reserve(&self) -> Result<()> {
        Ok(())
    }

    pub fn run(&self, task: Box<dyn FnOnce() + Send>) {
        shuttle::thread::spawn(task);
    }
}

pub fn now() -> u64 {
    TIME.set(TIME.get() + [1000, 30_000, 2_000_000][thread_rng().gen_range(0..3)]);
    TIME.get()
}

pub fn spin_until(_nanoseconds: u64, mut condition: impl FnMut() -> bool) -> bool {
    (0..thread_rng().gen_range(1..=4)).any(|_| {
        yield_now();
        condition()
    })
}
