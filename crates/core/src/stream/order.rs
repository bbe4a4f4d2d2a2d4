//! The ordering between a device's null stream and its blocking streams, turned into explicit waits.
//!
//! Only streams that may have work are listed, so no cost grows with the number of streams, and a program that keeps
//! to one side (the null stream, or created streams) never adds a wait.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Weak};

use smallvec::SmallVec;

use super::{Kind, Stream};
use crate::Result;
use crate::sync::{Mutex, rank};

#[derive(Default)]
pub(crate) struct Order {
    null_submissions_begun: AtomicU64,
    null_submissions_ended: AtomicU64,
    /// The blocking streams with work that the null stream does not yet wait for.
    blocking: Busy,
    non_blocking: Busy,
    /// Held while streams are off the `blocking` list, but not yet waited for by the null stream.
    joining: Mutex<(), { rank::JOINING }>,
}

/// A stream's part of the state.
#[derive(Default)]
pub(super) struct Position {
    /// How many had ended when the stream last followed the null stream.
    null_submissions_seen: AtomicU64,
    /// [`LISTED`], and [`SUBMITTER`] for each thread that is giving the stream an operation.
    presence: AtomicU64,
}

const LISTED: u64 = 1;
const SUBMITTER: u64 = 2;

impl Position {
    /// It fails during a submission. If it succeeds, the queue shows all earlier work, and later work lists it again.
    fn try_to_unlist(&self) -> bool {
        self.presence.compare_exchange(LISTED, 0, AcqRel, Acquire).is_ok()
    }
}

/// It may be the last owner of a stream, so it is declared before any lock is taken, and dropped after.
type Streams = SmallVec<[Arc<Stream>; 4]>;

impl Order {
    /// Runs `submit`, which gives the stream an operation, behind whatever that must follow.
    ///
    /// The operation may start, and be seen by another thread, before `submit` returns. So it counts from the outset.
    #[inline]
    pub(super) fn around<T>(&self, stream: &Stream, submit: impl FnOnce() -> T) -> Result<T> {
        match stream.kind {
            Kind::Null => {
                if self.blocking.may_have_any.load(Acquire) {
                    self.join_blocking_streams(stream)?;
                }
                self.null_submissions_begun.fetch_add(1, AcqRel);
            }
            Kind::Blocking => {
                if stream.position.null_submissions_seen.load(Acquire) < self.null_submissions_begun.load(Acquire) {
                    self.follow_null_stream(stream)?;
                }
                self.blocking.enter(stream);
            }
            Kind::NonBlocking => self.non_blocking.enter(stream),
        }
        let outcome = submit();
        match stream.kind {
            Kind::Null => self.null_submissions_ended.fetch_add(1, AcqRel),
            Kind::Blocking | Kind::NonBlocking => stream.position.presence.fetch_sub(SUBMITTER, AcqRel),
        };
        Ok(outcome)
    }

    fn follow_null_stream(&self, stream: &Stream) -> Result<()> {
        let ended = self.null_submissions_ended.load(Acquire);
        stream.follow(stream.device.start()?)?;
        stream.position.null_submissions_seen.fetch_max(ended, AcqRel);
        Ok(())
    }

    fn join_blocking_streams(&self, null: &Stream) -> Result<()> {
        let mut streams = Streams::new();
        let _joining = self.joining.lock();
        streams.extend(std::mem::take(&mut *self.blocking.streams.lock()).iter().filter_map(Weak::upgrade));
        let mut outcome = Ok(());
        for stream in &streams {
            if !stream.position.try_to_unlist() {
                self.blocking.streams.lock().push(stream.downgrade());
            }
            if let Err(error) = null.follow(stream) {
                self.blocking.list(stream);
                outcome = Err(error);
            }
        }
        let listed = self.blocking.streams.lock();
        self.blocking.may_have_any.store(!listed.is_empty(), Release);
        outcome
    }

    /// With the null stream's own queue, these hold all the work that a wait for the null stream covers.
    pub(super) fn busy_blocking_streams(&self) -> Streams {
        if !self.blocking.may_have_any.load(Acquire) {
            return Streams::new();
        }
        let mut idle = Streams::new();
        let _joining = self.joining.lock();
        self.blocking.prune(&mut idle)
    }

    fn busy_streams(&self) -> Streams {
        let mut streams = self.busy_blocking_streams();
        if self.non_blocking.may_have_any.load(Acquire) {
            streams.extend(self.non_blocking.prune(&mut Streams::new()));
        }
        streams
    }

    pub(crate) fn wait_for_all(&self, null: &Stream) -> Result<()> {
        wait_for(&self.busy_streams(), null)
    }

    pub(crate) fn all_idle(&self, null: &Stream) -> Result<bool> {
        are_idle(&self.busy_streams(), null)
    }
}

/// Waits for them all, even if one reports a fault.
pub(super) fn wait_for(streams: &Streams, null: &Stream) -> Result<()> {
    streams.iter().map(|stream| &**stream).chain([null]).map(Stream::finish).fold(Ok(()), Result::and)
}

pub(super) fn are_idle(streams: &Streams, null: &Stream) -> Result<bool> {
    streams.iter().try_fold(null.queue.is_idle()?, |idle, stream| Ok(stream.queue.is_idle()? && idle))
}

#[derive(Default)]
struct Busy {
    streams: Mutex<Vec<Weak<Stream>>, { rank::BUSY_STREAMS }>,
    may_have_any: AtomicBool,
}

impl Busy {
    #[inline]
    fn enter(&self, stream: &Stream) {
        if stream.position.presence.fetch_add(SUBMITTER, AcqRel) & LISTED == 0 {
            self.list(stream);
        }
    }

    fn list(&self, stream: &Stream) {
        let mut streams = self.streams.lock();
        self.may_have_any.store(true, Release);
        if stream.position.presence.fetch_or(LISTED, AcqRel) & LISTED == 0 {
            if streams.len() == streams.capacity() {
                streams.retain(|listed| listed.strong_count() > 0);
                let survivors = streams.len();
                streams.reserve(survivors);
            }
            streams.push(stream.downgrade());
        }
    }

    /// Moves streams from the list to `idle`, and returns the rest.
    fn prune(&self, idle: &mut Streams) -> Streams {
        let mut busy = Streams::new();
        let mut streams = self.streams.lock();
        streams.retain(|listed| {
            let Some(stream) = listed.upgrade() else { return false };
            if stream.position.try_to_unlist() && stream.queue.is_idle() == Ok(true) {
                idle.push(stream);
                return false;
            }
            stream.position.presence.fetch_or(LISTED, AcqRel);
            busy.push(stream);
            true
        });
        self.may_have_any.store(!streams.is_empty(), Release);
        busy
    }
}
