//! Launches that would have run on an AMD GPU, and could not here.
//!
//! Many programs never read a launch's error, since on AMD's GPUs a well-formed launch does not fail. They would take
//! what the kernel never wrote for its result. So the next wait that covers the launch gives its error again, once.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::{Kind, Stream};
use crate::sync::Mutex;
use crate::table::Id;
use crate::{Error, Result};

/// Those of one device that no wait has reported yet. It keeps one for each stream.
#[derive(Default)]
pub(crate) struct LostLaunches {
    has_any: AtomicBool,
    entries: Mutex<Vec<Entry>>,
}

struct Entry {
    stream: Id,
    kind: Kind,
    error: Error,
    has_failed_a_copy: bool,
}

impl Entry {
    fn holds_back(&self, stream: &Stream) -> bool {
        self.stream == stream.id
            || matches!((self.kind, stream.kind), (Kind::Null, Kind::Blocking) | (Kind::Blocking, Kind::Null))
    }
}

impl LostLaunches {
    /// For a wait that covers the whole device.
    pub fn report_all(&self) -> Result<()> {
        self.report(|_| true)
    }

    #[inline]
    fn report(&self, is_covered: impl Fn(&Entry) -> bool) -> Result<()> {
        if !self.has_any.load(Acquire) {
            return Ok(());
        }
        let mut entries = self.entries.lock();
        let first = entries.iter().find(|entry| is_covered(entry)).map(|entry| entry.error);
        entries.retain(|entry| !is_covered(entry));
        self.has_any.store(!entries.is_empty(), Release);
        first.map_or(Ok(()), Err)
    }
}

impl Error {
    /// Returns true if a launch that fails this way was lost, rather than refused for the program's own mistake.
    pub(crate) fn loses_launch(self) -> bool {
        matches!(
            self,
            Self::NoBinaryForGpu
                | Self::InvalidImage
                | Self::LaunchOutOfResources
                | Self::NotSupported
                | Self::OutOfMemory
                | Self::OperatingSystem
        )
    }
}

impl Stream {
    /// Makes the next wait for this stream fail. A graph that it is capturing would lack the kernel, so that fails too.
    #[cold]
    pub fn lose_launch(&self, error: Error) {
        self.invalidate_capture(error);
        let lost = &self.device.lost_launches;
        let mut entries = lost.entries.lock();
        match entries.iter_mut().find(|entry| entry.stream == self.id) {
            Some(entry) => entry.has_failed_a_copy = false,
            None => entries.push(Entry { stream: self.id, kind: self.kind, error, has_failed_a_copy: false }),
        }
        lost.has_any.store(true, Release);
    }

    /// The error of a lost launch that the stream's next operation would have followed. It stays to be reported.
    #[inline]
    pub(crate) fn lost_launch(&self) -> Option<Error> {
        let lost = &self.device.lost_launches;
        if !lost.has_any.load(Acquire) {
            return None;
        }
        lost.entries.lock().iter().find(|entry| entry.holds_back(self)).map(|entry| entry.error)
    }

    /// For an asynchronous copy whose data has arrived. The program may never wait, or may ignore this and check its
    /// wait, so both fail. Later copies do not, since a program that gives up at the error would never get to the wait.
    #[inline]
    pub(crate) fn report_lost_launch_to_copy(&self) -> Result<()> {
        let lost = &self.device.lost_launches;
        if !lost.has_any.load(Acquire) {
            return Ok(());
        }
        let mut outcome = Ok(());
        for entry in lost.entries.lock().iter_mut().filter(|entry| entry.holds_back(self) && !entry.has_failed_a_copy) {
            entry.has_failed_a_copy = true;
            outcome = outcome.and(Err(entry.error));
        }
        outcome
    }

    /// For the end of a wait that the program asked for.
    #[inline]
    pub(crate) fn report_lost_launch(&self) -> Result<()> {
        self.device.lost_launches.report(|entry| entry.holds_back(self))
    }
}
