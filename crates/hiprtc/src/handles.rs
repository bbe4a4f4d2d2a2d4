//! Objects that C holds by number. A number is never used again, so a stale handle finds nothing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rosehip_device::Unpoisoned;

/// Pointer-sized, and never null.
pub type Handle = usize;

static NEXT: AtomicUsize = AtomicUsize::new(1);

pub struct Table<T>(Mutex<BTreeMap<Handle, Arc<Mutex<T>>>>);

impl<T> Table<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn insert(&self, object: T) -> Handle {
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        self.0.lock().unpoisoned().insert(handle, Arc::new(Mutex::new(object)));
        handle
    }

    pub fn remove(&self, handle: Handle) -> Option<()> {
        self.0.lock().unpoisoned().remove(&handle).map(drop)
    }

    /// Locks only this object, so other threads can compile meanwhile.
    pub fn with<R>(&self, handle: Handle, function: impl FnOnce(&mut T) -> R) -> Option<R> {
        let object = self.0.lock().unpoisoned().get(&handle)?.clone();
        let mut object = object.lock().unpoisoned();
        Some(function(&mut object))
    }
}
