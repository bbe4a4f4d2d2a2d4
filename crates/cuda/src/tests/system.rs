//! The model's system, whose threads and locks are the checker's.

use rosehip_device::{Result, Unpoisoned};
pub use shuttle::sync::{Condvar, Mutex, MutexGuard};
pub use shuttle::thread_local;

pub const MAX_BACKLOG: usize = 4;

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

pub struct OnceLock<T> {
    value: std::sync::OnceLock<T>,
    lock: Mutex<()>,
    filled: Condvar,
}

impl<T> OnceLock<T> {
    pub fn new() -> Self {
        Self { value: std::sync::OnceLock::new(), lock: Mutex::default(), filled: Condvar::new() }
    }

    pub fn get(&self) -> Option<&T> {
        let _lock = self.lock.lock();
        self.value.get()
    }

    pub fn set(&self, value: T) -> std::result::Result<(), T> {
        let _lock = self.lock.lock();
        self.value.set(value).inspect(|()| self.filled.notify_all())
    }

    pub fn wait(&self) -> &T {
        drop(self.filled.wait_while(self.lock.lock().unpoisoned(), |()| self.value.get().is_none()));
        self.value.wait()
    }
}
