//! Locks that survive a panic, and the order in which they nest.
//!
//! A panic is caught at the C boundary and reported once, so poisoning would only turn one failed call into many.
//! These are the standard library's locks, which keep no global state and so can be made afresh after `fork`.
//!
//! A thread holds no lock while it runs a callback or a user object's destructor, or drops what it upgraded from a
//! `Weak`, of which it may have become the last owner.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::sync::{self, LockResult, PoisonError, RwLockReadGuard, RwLockWriteGuard};

/// A thread that holds a lock takes only those of later ranks. Debug builds check that.
pub mod rank {
    /// Those of the crate above this one.
    pub const CLIENT: u8 = 0;
    pub const EXECUTABLE: u8 = 1;
    pub const STREAM_CAPTURE: u8 = 2;
    pub const CAPTURE: u8 = 3;
    /// The only rank that nests: a graph, and then its children.
    pub const GRAPH: u8 = 4;
    pub const KERNEL_LOADING: u8 = 5;
    pub const MODULE_LOADING: u8 = 6;
    pub const GRID_STATE: u8 = 7;
    pub const DEFAULT_POOL: u8 = 8;
    pub const POOL_LIST: u8 = 9;
    pub const POOL: u8 = 10;
    pub const RANGES: u8 = 11;
    pub const STAGING: u8 = 12;
    pub const JOINING: u8 = 13;
    pub const BUSY_STREAMS: u8 = 14;
    /// Counts that change together with a table.
    pub const TABLE_COUNTS: u8 = 15;
    pub const LEAF: u8 = 16;
}

thread_local! {
    /// A bit for each rank.
    static HELD: Cell<u32> = const { Cell::new(0) };
}

pub struct Guard<Inner> {
    inner: Inner,
    /// What to clear in [`HELD`].
    bit: u32,
}

pub type MutexGuard<'a, T> = Guard<sync::MutexGuard<'a, T>>;

impl<Inner> Guard<Inner> {
    #[inline]
    fn take(rank: u8, lock: impl FnOnce() -> LockResult<Inner>) -> Self {
        let mut bit = 0;
        if cfg!(debug_assertions) {
            let held = HELD.get();
            assert!(
                held >> rank <= u32::from(rank == rank::GRAPH),
                "a lock of rank {rank} under one of {}",
                held.ilog2()
            );
            bit = 1 << rank & !held;
            HELD.set(held | bit);
        }
        Self { inner: lock().unwrap_or_else(PoisonError::into_inner), bit }
    }
}

impl<Inner> Drop for Guard<Inner> {
    #[inline]
    fn drop(&mut self) {
        if cfg!(debug_assertions) {
            HELD.set(HELD.get() & !self.bit);
        }
    }
}

impl<Inner: Deref> Deref for Guard<Inner> {
    type Target = Inner::Target;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

impl<Inner: DerefMut> DerefMut for Guard<Inner> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.inner
    }
}

#[derive(Default)]
pub struct Mutex<T, const RANK: u8 = { rank::LEAF }>(sync::Mutex<T>);

impl<T, const RANK: u8> Mutex<T, RANK> {
    pub const fn new(value: T) -> Self {
        Self(sync::Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        Guard::take(RANK, || self.0.lock())
    }
}

/// Its rank is the last.
#[derive(Default)]
pub struct RwLock<T>(sync::RwLock<T>);

impl<T> RwLock<T> {
    pub fn read(&self) -> Guard<RwLockReadGuard<'_, T>> {
        Guard::take(rank::LEAF, || self.0.read())
    }

    pub fn write(&self) -> Guard<RwLockWriteGuard<'_, T>> {
        Guard::take(rank::LEAF, || self.0.write())
    }
}
