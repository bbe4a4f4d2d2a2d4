//! Replaces a kernel's cheap code with optimised code, once it has run for long enough to be worth the compile.
//!
//! The cheap code stays loaded, and points to the better. So whatever holds it, such as a graph or a launch that is under
//! way, moves on at its next block.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use rosehip_device::{Unpoisoned, spawn_thread};

use super::Specialization;
use crate::block::CpuCode;
use crate::forks;

/// On all threads together. Most kernels of a test never get this far, and one that does is likely to go on for long.
const WORTHWHILE_NANOSECONDS: u64 = 100_000_000;
/// The program's kernels want the cores too.
const CORES_PER_COMPILE: usize = 4;

pub struct Promotion {
    specialization: Specialization,
    nanoseconds_run: AtomicU64,
    optimised: OnceLock<Arc<CpuCode>>,
}

impl Promotion {
    pub fn new(specialization: Specialization) -> Self {
        Self { specialization, nanoseconds_run: 0.into(), optimised: OnceLock::new() }
    }

    pub fn optimised(&self) -> Option<&Arc<CpuCode>> {
        self.optimised.get()
    }

    /// Whether the cheap code's time still has to be measured.
    pub fn is_undecided(&self) -> bool {
        self.nanoseconds_run.load(Relaxed) < WORTHWHILE_NANOSECONDS
    }

    pub fn count_time(self: &Arc<Self>, nanoseconds: u64) {
        let before = self.nanoseconds_run.fetch_add(nanoseconds, Relaxed);
        if before < WORTHWHILE_NANOSECONDS && before + nanoseconds >= WORTHWHILE_NANOSECONDS {
            self.specialization.common().promoter.request(Arc::downgrade(self));
        }
    }

    /// If anything fails, the cheap code goes on serving.
    fn carry_out(&self) {
        let Some(compiled) = self.specialization.optimise() else { return };
        if let Ok(code) = forks::hold_off(|| self.specialization.load(&compiled)) {
            _ = self.optimised.set(code);
        }
    }
}

/// Carries promotions out in the background, a few at a time.
pub struct Promoter(Mutex<Backlog>);

struct Backlog {
    /// One whose module has been unloaded is skipped.
    waiting: VecDeque<Weak<Promotion>>,
    threads_to_spare: usize,
}

impl Promoter {
    pub fn new(cores: usize) -> Arc<Self> {
        let threads_to_spare = cores.div_ceil(CORES_PER_COMPILE);
        Arc::new(Self(Mutex::new(Backlog { waiting: VecDeque::new(), threads_to_spare })))
    }

    fn request(self: &Arc<Self>, promotion: Weak<Promotion>) {
        let mut backlog = self.0.lock().unpoisoned();
        backlog.waiting.push_back(promotion);
        let this = self.clone();
        if backlog.threads_to_spare > 0 && spawn_thread(c"rosehip-promote", move || this.serve()).is_ok() {
            backlog.threads_to_spare -= 1;
        }
    }

    fn serve(&self) {
        loop {
            let mut backlog = self.0.lock().unpoisoned();
            let Some(next) = backlog.waiting.pop_front() else {
                backlog.threads_to_spare += 1;
                return;
            };
            drop(backlog);
            if let Some(promotion) = next.upgrade() {
                promotion.carry_out();
            }
        }
    }
}
