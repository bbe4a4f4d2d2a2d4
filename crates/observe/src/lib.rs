//! Layers between a stream and its queue, for `rosehip trace` and `rosehip run --shake`, and what they share with the
//! checker's.
//!
//! A layer is a [`rosehip_device::Queue`] around another, so it sees the explicit waits into which the runtime has
//! turned HIP's rules, and works on every device. The `rosehip` command turns one on through the environment. While it
//! is off, no queue is wrapped.

pub mod call;
mod label;
pub mod shake;
pub mod trace;

use std::thread::sleep;
use std::time::{Duration, Instant};

pub use self::label::{Role, StreamLabel};

/// Asks again and again, ever more slowly, and says whether the answer was yes in time.
pub fn poll_for(patience: Duration, mut is_done: impl FnMut() -> bool) -> bool {
    const EAGER: Duration = Duration::from_micros(100);
    let start = Instant::now();
    while !is_done() {
        match start.elapsed() {
            waited if waited >= patience => return false,
            waited if waited < EAGER => std::thread::yield_now(),
            waited => sleep((waited / 8).min(10 * EAGER)),
        }
    }
    true
}
