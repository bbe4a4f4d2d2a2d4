//! How one rank wakes another, in any process.

use std::sync::atomic::AtomicU32;
use std::time::{Duration, Instant};

use crate::prelude::*;

/// It counts its rings. Only its own rank waits for it.
#[repr(C)]
pub struct Bell {
    rings: AtomicU32,
    has_sleeper: AtomicU32,
}

impl Bell {
    pub fn rings(&self) -> u32 {
        self.rings.load(SeqCst)
    }

    pub fn ring(&self) {
        self.rings.fetch_add(1, SeqCst);
        if self.has_sleeper.load(SeqCst) != 0 {
            // SAFETY: the word is mapped.
            unsafe { libc::syscall(libc::SYS_futex, self.rings.as_ptr(), libc::FUTEX_WAKE, i32::MAX) };
        }
    }

    /// Returns true if it rings within that time. The thread gives way to others, which may be the ranks that it needs.
    pub fn listen(&self, heard: u32, time: Duration) -> bool {
        let start = Instant::now();
        while self.rings() == heard && start.elapsed() < time {
            std::thread::yield_now();
        }
        self.rings() != heard
    }

    /// The same, asleep. It may return false early.
    pub fn sleep(&self, heard: u32, time: Duration) -> bool {
        let timeout = libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos().into() };
        self.has_sleeper.store(1, SeqCst);
        // SAFETY: the word is mapped, and the timeout is a local.
        unsafe { libc::syscall(libc::SYS_futex, self.rings.as_ptr(), libc::FUTEX_WAIT, heard, &raw const timeout) };
        self.has_sleeper.store(0, SeqCst);
        self.rings() != heard
    }
}
