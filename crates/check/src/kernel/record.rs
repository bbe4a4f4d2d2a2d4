//! What the host's side of the checker holds of a launch.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use rosehip_device::Unpoisoned;

use super::Footprint;
use crate::CallSite;
use crate::memory::next_stamp;

pub struct LaunchRecord {
    pub site: CallSite,
    /// Orders it against frees.
    pub stamp: u64,
    pub(super) footprint: Mutex<Footprint>,
}

thread_local! {
    static SUBMITTING: RefCell<Option<Arc<LaunchRecord>>> = const { RefCell::new(None) };
}

impl LaunchRecord {
    pub fn new(site: CallSite) -> Arc<Self> {
        Arc::new(Self { site, stamp: next_stamp(), footprint: Mutex::default() })
    }

    /// The launch that `submit` gives to a CPU queue is this one.
    pub fn submitting<T>(self: &Arc<Self>, submit: impl FnOnce() -> T) -> T {
        _ = SUBMITTING.try_with(|slot| slot.replace(Some(self.clone())));
        let result = submit();
        _ = SUBMITTING.try_with(RefCell::take);
        result
    }

    /// That of the launch which this thread is submitting.
    pub fn current() -> Arc<Self> {
        SUBMITTING.try_with(RefCell::take).ok().flatten().unwrap_or_else(|| Self::new(CallSite::here()))
    }

    /// It is empty until the launch has finished, and stays so if that faults.
    pub fn take_footprint(&self) -> Footprint {
        std::mem::take(&mut self.footprint.lock().unpoisoned())
    }
}
