//! All that the queues wait with. The tests supply a model checker's version of this module.

pub use std::sync::{Condvar, Mutex, MutexGuard, OnceLock};
pub use std::thread_local;

pub use rosehip_device::HostThreads;

/// A backlog this long makes its submitter wait until half has gone.
pub const MAX_BACKLOG: usize = 1 << 16;
