//! What streams are called in reports and traces.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Null,
    Blocking,
    NonBlocking,
    PerThread,
    /// It runs some of a graph's nodes.
    Branch,
}

#[derive(Clone, Copy, Debug)]
pub struct StreamLabel {
    /// No other stream of the process has it.
    pub id: u64,
    pub role: Role,
    /// Those that the program creates count from one, and so do those of threads.
    number: u64,
    device: usize,
}

impl StreamLabel {
    pub fn new(role: Role, device: usize) -> Self {
        static COUNTS: [AtomicU64; 3] = [const { AtomicU64::new(1) }; 3];
        let [all, created, of_threads] = &COUNTS;
        let number = match role {
            Role::Blocking | Role::NonBlocking => created.fetch_add(1, Relaxed),
            Role::PerThread => of_threads.fetch_add(1, Relaxed),
            Role::Null | Role::Branch => 0,
        };
        Self { id: all.fetch_add(1, Relaxed), role, number, device }
    }

    pub fn device(&self) -> usize {
        self.device
    }
}

impl fmt::Display for StreamLabel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.role {
            Role::Null => write!(f, "the null stream"),
            Role::Blocking => write!(f, "stream {}", self.number),
            Role::NonBlocking => write!(f, "non-blocking stream {}", self.number),
            Role::PerThread => write!(f, "per-thread stream {}", self.number),
            Role::Branch => write!(f, "a branch of a graph"),
        }?;
        if self.device == 0 { Ok(()) } else { write!(f, " of device {}", self.device) }
    }
}
