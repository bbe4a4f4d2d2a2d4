//! Loads code without waiting for ever.
//!
//! The driver loads code only once all of a context's running kernels have ended. One of those may be waiting for the
//! host, or for the very code that is being loaded. So if a kernel that may wait has been launched, and the context does
//! not drain soon, it counts as held, and the code goes to a spare context. Contexts of one GPU take turns on it and
//! reach each other's memory, so that code runs, though slowly. A spare context that is held has a spare of its own.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, RwLock, RwLockReadGuard};
use std::time::{Duration, Instant};

use rosehip_device::{Unpoisoned, spawn_thread};

use crate::context::Context;
use crate::driver::Handle;

/// A spare context takes some hundreds of megabytes, so a context that is only busy gets this long.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Loading {
    /// Loads share it, and a launch that may wait has it alone, so that none starts just ahead of a load.
    gate: RwLock<()>,
    /// The launches that may wait, and how many of them are known to have ended.
    launched: AtomicU64,
    ended: AtomicU64,
    /// When a thread began to wait for the context to drain, if one is waiting.
    draining_since: Mutex<Option<Instant>>,
    drained: Condvar,
    spare: Mutex<Option<Arc<Context>>>,
    pub rehearsal_stream: Mutex<Option<Handle>>,
}

/// While this lives, loading code waits only for kernels that end by themselves.
pub struct Permit<'a> {
    _gate: RwLockReadGuard<'a, ()>,
}

impl Context {
    /// Makes a launch that may wait, if `may_wait` says that it is one.
    #[inline]
    pub fn launching<T>(&self, may_wait: bool, launch: impl FnOnce() -> T) -> T {
        if !may_wait {
            return launch();
        }
        let _gate = self.loading.gate.write().unpoisoned();
        self.loading.launched.fetch_add(1, Ordering::Relaxed);
        launch()
    }

    fn may_be_held(&self) -> bool {
        self.loading.ended.load(Ordering::Relaxed) < self.loading.launched.load(Ordering::Relaxed)
    }

    /// Whether a thread of ours is waiting for the context, and so keeps its streams from capturing.
    pub fn is_draining(&self) -> bool {
        self.loading.draining_since.lock().unpoisoned().is_some()
    }

    /// Returns nothing if the context is held.
    pub fn permit_to_load(self: &Arc<Self>) -> Option<Permit<'_>> {
        let permit = Permit { _gate: self.loading.gate.read().unpoisoned() };
        let mut draining_since = self.loading.draining_since.lock().unpoisoned();
        while self.may_be_held() {
            if draining_since.is_none() && !self.start_draining() {
                break;
            }
            let patience_left = PATIENCE.checked_sub(draining_since.get_or_insert_with(Instant::now).elapsed())?;
            draining_since = self.loading.drained.wait_timeout(draining_since, patience_left).unpoisoned().0;
        }
        Some(permit)
    }

    /// The driver's wait has no time limit, so another thread makes it. Returns false if none can be started.
    fn start_draining(self: &Arc<Self>) -> bool {
        let context = self.clone();
        let launched = self.loading.launched.load(Ordering::Relaxed);
        let drain = move || {
            // After a fault nothing runs, and the load will report it.
            _ = context.synchronize();
            let mut draining_since = context.loading.draining_since.lock().unpoisoned();
            context.loading.ended.store(launched, Ordering::Relaxed);
            *draining_since = None;
            context.loading.drained.notify_all();
        };
        spawn_thread(c"rosehip-drain", drain).is_ok()
    }

    /// Calls `load` with this context or, if that is held, with a spare one. If there can be no other, it has to wait.
    pub fn load_anywhere<T>(self: &Arc<Self>, load: impl FnOnce(&Arc<Self>) -> T) -> T {
        if let Some(_permit) = self.permit_to_load() {
            return load(self);
        }
        let Some(spare) = self.spare() else { return load(self) };
        let loaded = spare.load_anywhere(load);
        self.make_current();
        loaded
    }

    fn spare(&self) -> Option<Arc<Self>> {
        let mut spare = self.loading.spare.lock().unpoisoned();
        if spare.is_none() {
            *spare = self.start_spare().ok();
        }
        spare.clone()
    }
}
