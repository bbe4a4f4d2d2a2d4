//! Work that can be queued before it is ready, such as the launch of a kernel that is still being compiled.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rosehip_device::Unpoisoned;

use crate::system::{AtomicU32, Mutex};

/// Some other thread is at it.
pub trait Preparation: Send + Sync {
    fn is_done(&self) -> bool;
    fn wait(&self);
    /// Does the last step on this thread, if its time has come. That step needs the loader's lock, and the thread that
    /// waits for a queue may be the one that holds it.
    fn help(&self);
}

/// Those that some queue may be waiting for.
#[derive(Default)]
pub struct Preparations {
    unfinished: Mutex<Vec<Arc<dyn Preparation>>>,
    count: AtomicU32,
}

impl Preparations {
    pub fn add(&self, preparation: &Arc<dyn Preparation>) {
        let mut unfinished = self.unfinished.lock().unpoisoned();
        if !unfinished.iter().any(|other| Arc::ptr_eq(other, preparation)) {
            unfinished.push(preparation.clone());
        }
        self.count.store(unfinished.len() as u32, Relaxed);
    }

    /// The caller keeps its own reference, so that the last is not dropped under the lock.
    pub fn remove(&self, preparation: &Arc<dyn Preparation>) {
        let mut unfinished = self.unfinished.lock().unpoisoned();
        unfinished.retain(|other| !Arc::ptr_eq(other, preparation));
        self.count.store(unfinished.len() as u32, Relaxed);
    }

    /// Returns true if any is still not done.
    pub fn help(&self) -> bool {
        if self.count.load(Relaxed) == 0 {
            return false;
        }
        let unfinished = self.unfinished.lock().unpoisoned().clone();
        for preparation in &unfinished {
            preparation.help();
        }
        unfinished.iter().any(|preparation| !preparation.is_done())
    }
}
