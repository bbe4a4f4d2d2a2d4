//! Locks that survive a panic.
//!
//! A panic is caught at the C boundary and reported once, so poisoning would only turn one failed call into many.
//! These are the standard library's locks, which keep no global state and so can be made afresh after `fork`.
//!
//! No lock is held while a callback runs. Where locks nest, the order is: a graph executable, a stream's capture, a
//! capture, a graph, a node, a pool, a stream's staging, a device's ordering, and last any table.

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
