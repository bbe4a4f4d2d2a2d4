//! Locks that survive a panic.
//!
//! A panic is caught at the C boundary and reported once, so poisoning would only turn one failed call into many.
//! These are the standard library's locks, which keep no global state and so can be made afresh after `fork`.
//!
//! A thread holds no lock while it runs a callback or a user object's destructor. Where locks nest, the order is: a
//! graph executable, a stream's capture, a capture, a graph and then its children, a stream's grid state, a device's
//! lists of pools, a pool, the mapped or opened ranges, a stream's staging, a device's ordering, and last the map of
//! allocations and any table.

use std::sync::{MutexGuard, PoisonError, RwLockReadGuard, RwLockWriteGuard};

#[derive(Default)]
pub struct Mutex<T>(std::sync::Mutex<T>);

impl<T> Mutex<T> {
    pub const fn new(value: T) -> Self {
        Self(std::sync::Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct RwLock<T>(std::sync::RwLock<T>);

impl<T> RwLock<T> {
    pub fn read(&self) -> RwLockReadGuard<'_, T> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, T> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
