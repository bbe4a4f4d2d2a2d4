//! Global state, and what `fork` does to it.
//!
//! A child has none of its parent's threads, and may have inherited any lock in mid-use. So it abandons all state
//! untouched and starts afresh. Nothing is torn down at exit, since programs call HIP from their own destructors.

use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering};
use std::sync::{Once, OnceLock};

use crate::registry;

static FORKS: AtomicU32 = AtomicU32::new(0);

/// Differs between a process and each of its ancestors.
#[inline]
pub fn generation() -> u32 {
    FORKS.load(Ordering::Relaxed)
}

pub(crate) fn watch_forks() {
    extern "C" fn before() {
        registry::freeze();
    }
    extern "C" fn in_parent() {
        registry::thaw();
    }
    extern "C" fn in_child() {
        FORKS.fetch_add(1, Ordering::Relaxed);
        registry::thaw();
    }
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // SAFETY: the handlers stay loaded, since the library is never unloaded.
        unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) };
    });
}

/// A global that is made at its first use in each process, and never dropped.
pub struct PerProcess<T> {
    slot: AtomicPtr<Slot<T>>,
    make: fn() -> T,
}

struct Slot<T> {
    generation: u32,
    value: OnceLock<T>,
}

impl<T: Send + Sync + 'static> PerProcess<T> {
    pub const fn new(make: fn() -> T) -> Self {
        Self { slot: AtomicPtr::new(null_mut()), make }
    }

    #[inline]
    pub fn get(&self) -> &'static T {
        self.slot().value.get_or_init(self.make)
    }

    pub fn get_if_made(&self) -> Option<&'static T> {
        self.slot().value.get()
    }

    #[inline]
    fn slot(&self) -> &'static Slot<T> {
        loop {
            let seen = self.slot.load(Ordering::Acquire);
            // SAFETY: the pointer is null or came from `Box::leak`.
            match unsafe { seen.as_ref() } {
                Some(slot) if slot.generation == generation() => return slot,
                _ => self.renew(seen),
            }
        }
    }

    #[cold]
    fn renew(&self, seen: *mut Slot<T>) {
        watch_forks();
        let fresh = Box::leak(Box::new(Slot { generation: generation(), value: OnceLock::new() }));
        // The loser of a race leaks an empty slot.
        let _ = self.slot.compare_exchange(seen, fresh, Ordering::AcqRel, Ordering::Acquire);
    }
}
