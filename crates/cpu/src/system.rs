//! All that the scheduler takes from the system. Its model check supplies another version of this module.

use std::hint;
pub use std::sync::atomic::{AtomicU32, AtomicU64};
pub use std::sync::{Condvar, Mutex, MutexGuard};
pub use std::thread::{sleep, yield_now};

pub use rosehip_device::{HostThreads, spawn_thread};

/// Monotonic nanoseconds.
pub fn now() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a local.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

/// Keeps the core for up to `nanoseconds`, and says whether the condition came true.
pub fn spin_until(nanoseconds: u64, mut condition: impl FnMut() -> bool) -> bool {
    let deadline = now() + nanoseconds;
    while !condition() {
        if now() >= deadline {
            return false;
        }
        hint::spin_loop();
    }
    true
}
