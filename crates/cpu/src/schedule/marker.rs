//! A point in a queue.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rosehip_device::{Marker, Result};

use super::queue::Queue;
use crate::system::AtomicU64;

pub struct Point {
    pub queue: Arc<Queue>,
    /// It is reached when the queue has completed this many commands.
    pub sequence: u64,
    /// Written before it is reached, if it is timed.
    pub nanoseconds: AtomicU64,
}

impl Marker for Point {
    fn is_reached(&self) -> Result<bool> {
        self.queue.report(self.sequence)
    }

    fn wait(&self) -> Result<()> {
        self.queue.wait_for(self.sequence);
        self.queue.health.check()
    }

    fn time(&self) -> Result<Duration> {
        Ok(Duration::from_nanos(self.nanoseconds.load(Relaxed)))
    }
}
