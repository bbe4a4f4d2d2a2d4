//! Globals that a forked child makes afresh, since it may have inherited their locks in mid-use.

use std::ptr::null_mut;
use std::sync::Once;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU32};

static FORKS: AtomicU32 = AtomicU32::new(0);

/// Its values are never dropped.
pub struct ForkLocal<T>(AtomicPtr<(u32, T)>);

impl<T: Default + Sync + 'static> ForkLocal<T> {
    pub const fn empty() -> Self {
        Self(AtomicPtr::new(null_mut()))
    }

    pub fn get(&self) -> &'static T {
        static WATCHING: Once = Once::new();
        extern "C" fn in_child() {
            FORKS.fetch_add(1, Relaxed);
        }
        loop {
            let (seen, forks) = (self.0.load(Acquire), FORKS.load(Relaxed));
            // SAFETY: the pointer is null or came from `Box::leak`.
            if let Some((_, value)) = unsafe { seen.as_ref() }.filter(|(made_after, _)| *made_after == forks) {
                return value;
            }
            // SAFETY: the handler is removed if its library is unloaded.
            WATCHING.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_child)) });
            _ = self.0.compare_exchange(seen, Box::leak(Box::new((forks, T::default()))), AcqRel, Acquire);
        }
    }
}
