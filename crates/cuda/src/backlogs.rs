//! The threads that work through queues' backlogs.

use std::cell::Cell;
use std::sync::Arc;

use rosehip_device::{Result, Unpoisoned};

use crate::system::{Condvar, HostThreads, Mutex, thread_local};

thread_local!(static IS_WORKER: Cell<bool> = const { Cell::new(false) });

#[derive(Default)]
pub struct Backlogs {
    threads: HostThreads,
    running: Arc<(Mutex<usize>, Condvar)>,
}

impl Backlogs {
    pub fn start(&self, work: impl FnOnce() + Send + 'static) -> Result<()> {
        self.threads.reserve()?;
        let running = self.running.clone();
        *running.0.lock().unpoisoned() += 1;
        self.threads.run(Box::new(move || {
            IS_WORKER.with(|is_worker| is_worker.set(true));
            work();
            *running.0.lock().unpoisoned() -= 1;
            running.1.notify_all();
        }));
        Ok(())
    }

    /// A callback would wait for itself, so there this returns at once.
    pub fn wait_until_empty(&self) {
        if !IS_WORKER.with(Cell::get) {
            drop(self.running.1.wait_while(self.running.0.lock().unpoisoned(), |count| *count > 0));
        }
    }
}
