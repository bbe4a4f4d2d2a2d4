//! Keeps one compiler started and waiting for its request, since loading LLVM takes a fifth of a small compile.
//!
//! First launches come in bursts. So from a process's second awaited compile on, each starts the next one's compiler
//! on another core. If no request follows soon, that gets an empty one and ends.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::hidden_process::{Process, Watch};
use crate::process::PerProcess;
use crate::{Unpoisoned, spawn_thread};

const LINGER: Duration = Duration::from_secs(1);

/// A forked child has none of its parent's compilers, so it starts afresh.
pub struct Standby(PerProcess<State>);

#[derive(Default)]
struct State {
    has_compiled: AtomicBool,
    waiting: Mutex<Option<Waiting>>,
}

struct Waiting {
    process: Process,
    since: Instant,
}

impl Standby {
    pub fn new() -> Self {
        Self(PerProcess::new(State::default))
    }

    /// The compiler that was waiting, which now has this request.
    pub fn take(&self, request: &[u8]) -> Option<Process> {
        let waiting = self.0.get().waiting.lock().unpoisoned().take();
        waiting?.process.give_input(request)
    }

    pub fn renew(&self, start: impl FnOnce() -> io::Result<Process>) {
        let state = self.0.get();
        let is_first = !state.has_compiled.swap(true, Ordering::Relaxed);
        if is_first || !std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
            return;
        }
        let mut waiting = state.waiting.lock().unpoisoned();
        let since = Instant::now();
        if waiting.is_none() && spawn_thread(c"rosehip-standby", move || state.dismiss_later(since)).is_ok() {
            *waiting = start().ok().map(|process| Waiting { process, since });
        }
    }
}

impl State {
    fn dismiss_later(&self, since: Instant) {
        std::thread::sleep(LINGER);
        let unused = self.waiting.lock().unpoisoned().take_if(|waiting| waiting.since == since);
        if let Some(process) = unused.and_then(|waiting| waiting.process.give_input(&[])) {
            _ = process.wait(Watch::NOTHING, drop);
        }
    }
}

impl std::fmt::Debug for Standby {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Standby")
    }
}
