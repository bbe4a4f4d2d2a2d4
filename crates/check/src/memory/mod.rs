//! The checked program's allocations: where they lie, who made and freed them, and which of their bytes are set.

mod arena;
pub(crate) mod bits;
pub(crate) mod heap;
mod record;
mod table;

use std::ptr::null_mut;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU64};
use std::sync::{Mutex, Once, OnceLock, RwLock};

pub use self::arena::{allocate, export, open_view};
pub use self::record::{Kind, Origin, Record};
pub(crate) use self::table::unrecorded_around;
pub use self::table::{allocated, copied, find, freed, live, written};

#[derive(Default)]
pub(crate) struct State {
    /// Shadow pages between launches, by the size of their cells. Fresh ones would cost more than the checks.
    pub spare_shadow: [Mutex<Vec<Box<[u64]>>>; 8],
    heap: Mutex<heap::Heap>,
    arena: OnceLock<Option<arena::Arena>>,
    table: RwLock<table::Table>,
}

/// A forked child leaves its parent's state alone, and makes its own.
pub(crate) fn state() -> &'static State {
    static STATE: AtomicPtr<State> = AtomicPtr::new(null_mut());
    static WATCHING: Once = Once::new();
    extern "C" fn in_child() {
        STATE.store(null_mut(), Relaxed);
    }
    loop {
        // SAFETY: the pointer is null or came from `Box::leak`.
        if let Some(state) = unsafe { STATE.load(Acquire).as_ref() } {
            return state;
        }
        // SAFETY: the handler stays loaded, since the library is never unloaded.
        WATCHING.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_child)) });
        _ = STATE.compare_exchange(null_mut(), Box::leak(Box::default()), AcqRel, Acquire);
    }
}

/// Orders frees and launches by when the host asked for them. It is never zero.
pub(crate) fn next_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}
