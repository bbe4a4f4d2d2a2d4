//! Launches that would have run on an AMD GPU, and could not here.
//!
//! Many programs never read a launch's error, since on AMD's GPUs a well-formed launch does not fail. They would take
//! what the kernel never wrote for its result. So the next wait that covers the launch gives its error again, once.
//!
//! The same goes for an exchange that fails, as when its partner has died. By then events and other streams may already
//! follow it. So until it is reported, it also fails each wait on its device for an event or an event's follower.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{Identity, Kind, Stream};
use crate::sync::Mutex;
use crate::table::Id;
use crate::{Error, Exchange, Result};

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
    /// What failed, if it was no launch.
    exchange: Option<Arc<Exchange>>,
}

impl Entry {
    fn is_news(&self) -> bool {
        self.exchange.as_ref().is_none_or(|exchange| !exchange.is_failure_known())
    }

    fn holds_back(&self, stream: &Stream) -> bool {
        let is_coupled =
            matches!((self.kind, stream.kind), (Kind::Null, Kind::Blocking) | (Kind::Blocking, Kind::Null));
        (self.stream == stream.id || is_coupled) && self.is_news()
    }
}

impl LostLaunches {
    /// For a wait that covers the whole device.
    pub fn report_all(&self) -> Result<()> {
        self.report(false, |_| true)
    }

    /// For a wait for an event.
    #[inline]
    pub fn report_exchanges(&self) -> Result<()> {
        self.report(true, |_| false)
    }

    #[inline]
    fn report(&self, may_follow_any_stream: bool, is_covered: impl Fn(&Entry) -> bool) -> Result<()> {
        if !self.has_any.load(Acquire) {
            return Ok(());
        }
        let mut entries = self.entries.lock();
        let taken: Vec<_> = entries.extract_if(.., |entry| is_covered(entry) || !entry.is_news()).collect();
        self.has_any.store(!entries.is_empty(), Release);
        let failed_exchanges = entries.iter().filter(|entry| may_follow_any_stream && entry.exchange.is_some());
        let error = taken.iter().chain(failed_exchanges).find(|entry| entry.is_news()).map(|entry| entry.error);
        // Dropping an exchange runs its library's code.
        drop(entries);
        error.map_or(Ok(()), Err)
    }

    fn add(&self, Identity { stream, kind, .. }: Identity, error: Error, exchange: Option<Arc<Exchange>>) {
        let mut entries = self.entries.lock();
        let is_alike = |entry: &Entry| entry.exchange.is_some() == exchange.is_some() && entry.is_news();
        match entries.iter_mut().find(|entry| entry.stream == stream && is_alike(entry)) {
            Some(entry) => entry.has_failed_a_copy = false,
            None => entries.push(Entry { stream, kind, error, has_failed_a_copy: false, exchange }),
        }
        self.has_any.store(true, Release);
    }
}

impl Identity {
    #[cold]
    pub(crate) fn fail_next_wait(self, exchange: Arc<Exchange>) {
        self.device.lost_launches.add(self, Error::LaunchFailure, Some(exchange));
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
        self.device.lost_launches.add(self.identity(), error, None);
    }

    /// Notes that the stream waits for an event, which may follow a lost launch.
    pub(crate) fn follow_event(&self, lost_launch: Option<Error>) {
        self.follows_events.store(true, Relaxed);
        if let Some(error) = lost_launch {
            self.lose_launch(error);
        }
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
        self.device.lost_launches.report(self.follows_events.load(Relaxed), |entry| entry.holds_back(self))
    }
}
