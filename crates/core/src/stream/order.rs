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
use crate::sync::Mutex;

#[derive(Default)]
pub(crate) struct Order {
    /// Counts the null stream's operations.
    null_operations: AtomicU64,
    /// The blocking streams with work that the null stream does not yet wait for.
    blocking: Busy,
    non_blocking: Busy,
    /// Held while streams are off the `blocking` list, but not yet waited for by the null stream.
    joining: Mutex<()>,
}

/// A stream's part of the state.
#[derive(Default)]
pub(super) struct Position {
    null_operations_seen: AtomicU64,
    is_listed: AtomicBool,
}

type Streams = SmallVec<[Arc<Stream>; 4]>;

impl Order {
    /// Makes the stream wait for whatever its next operation must follow.
    #[inline]
    pub(super) fn before(&self, stream: &Stream) -> Result<()> {
        match stream.kind {
            Kind::Null if self.blocking.may_have_any.load(Acquire) => self.join_blocking_streams(stream),
            Kind::Blocking => {
                let operations = self.null_operations.load(Acquire);
                if stream.position.null_operations_seen.load(Acquire) < operations {
                    stream.follow(stream.device.start()?)?;
                    stream.position.null_operations_seen.fetch_max(operations, AcqRel);
                }
                Ok(())
            }
            Kind::Null | Kind::NonBlocking => Ok(()),
        }
    }

    /// Notes that the stream has been given an operation.
    #[inline]
    pub(super) fn after(&self, stream: &Stream) {
        match stream.kind {
            Kind::Null => drop(self.null_operations.fetch_add(1, AcqRel)),
            Kind::Blocking => self.blocking.add(stream),
            Kind::NonBlocking => self.non_blocking.add(stream),
        }
    }

    fn join_blocking_streams(&self, null: &Stream) -> Result<()> {
        let _joining = self.joining.lock();
        let streams = std::mem::take(&mut *self.blocking.streams.lock());
        let mut outcome = Ok(());
        for stream in streams.iter().filter_map(Weak::upgrade) {
            stream.position.is_listed.swap(false, AcqRel);
            if let Err(error) = null.follow(&stream) {
                self.blocking.add(&stream);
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
        let _joining = self.joining.lock();
        self.blocking.prune()
    }

    fn busy_streams(&self) -> Streams {
        let mut streams = self.busy_blocking_streams();
        if self.non_blocking.may_have_any.load(Acquire) {
            streams.extend(self.non_blocking.prune());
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
    streams: Mutex<Vec<Weak<Stream>>>,
    may_have_any: AtomicBool,
}

impl Busy {
    #[inline]
    fn add(&self, stream: &Stream) {
        // A read-modify-write, so that whoever clears the flag afterwards sees the stream's new work.
        if stream.position.is_listed.fetch_or(false, AcqRel) {
            return;
        }
        let mut streams = self.streams.lock();
        self.may_have_any.store(true, Release);
        if !stream.position.is_listed.swap(true, AcqRel) {
            if streams.len() == streams.capacity() {
                streams.retain(|listed| listed.strong_count() > 0);
                let survivors = streams.len();
                streams.reserve(survivors);
            }
            streams.push(stream.this.clone());
        }
    }

    /// Takes idle streams off the list, and returns the rest.
    fn prune(&self) -> Streams {
        let mut busy = Streams::new();
        let mut streams = self.streams.lock();
        streams.retain(|listed| {
            let Some(stream) = listed.upgrade() else { return false };
            stream.position.is_listed.swap(false, AcqRel);
            if stream.queue.is_idle() == Ok(true) {
                return false;
            }
            stream.position.is_listed.store(true, Release);
            busy.push(stream);
            true
        });
        self.may_have_any.store(!streams.is_empty(), Release);
        busy
    }
}
