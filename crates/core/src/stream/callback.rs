//! The program's own functions, run in a stream's order.
//!
//! HIP forbids its calls inside them, and checks nothing. Here those that would wait for the function itself fail: by
//! the rules of the null stream, or through the waits that [`super::followed`] keeps track of.

use std::cell::Cell;
use std::sync::Arc;

use rosehip_device::{Command, Marker};

use super::followed::{Followed, Wait};
use super::{Kind, Stream};
use crate::graph::Operation;
use crate::table::Id;
use crate::{Device, Error, Result, log};

/// A function to run on the host. A graph may run it many times.
#[derive(Clone)]
pub struct HostFunction {
    pub run: Arc<dyn Fn() + Send + Sync>,
    /// The C function and its argument, which can be read back from a graph.
    pub origin: [usize; 2],
}

/// What decides which other streams a stream is ordered with.
#[derive(Clone, Copy)]
pub(crate) struct Identity {
    pub stream: Id,
    pub(super) device: &'static Device,
    pub(super) kind: Kind,
}

impl Identity {
    /// For a call that waits for this stream's newest work.
    pub(crate) fn forbid_wait_in_callback(self) -> Result<()> {
        forbid_wait(|caller| {
            let is_coupled =
                matches!((caller.kind, self.kind), (Kind::Null, Kind::Blocking) | (Kind::Blocking, Kind::Null));
            caller.stream == self.stream || (caller.device == self.device && is_coupled)
        })
    }
}

thread_local! {
    /// The stream whose callback the thread is running.
    static CALLER: Cell<Option<Identity>> = const { Cell::new(None) };
}

pub(crate) fn is_in_callback() -> bool {
    CALLER.get().is_some()
}

/// For a call that waits for whole devices.
pub fn forbid_device_wait_in_callback() -> Result<()> {
    forbid_wait(|_| true)
}

fn forbid_wait(covers: impl FnOnce(Identity) -> bool) -> Result<()> {
    if CALLER.get().is_some_and(covers) { Err(waits_for_itself()) } else { Ok(()) }
}

fn waits_for_itself() -> Error {
    let advice = "a stream's callback cannot wait for work or free memory, since that waits for the callback itself";
    log::explain(Error::IllegalState, advice)
}

/// For a thread that is about to wait for a point which follows those callbacks. It keeps the result while it waits.
#[inline]
pub(super) fn begin_wait(followed: impl FnOnce() -> Followed) -> Result<Option<Wait>> {
    CALLER.get().map(|caller| followed().begin_wait(caller.stream).ok_or_else(waits_for_itself)).transpose()
}

/// Makes this thread wait, unless it runs a callback that the marker follows.
pub(crate) fn wait_until(marker: &Arc<dyn Marker>) -> Result<()> {
    let _wait = begin_wait(|| Followed::detach_from(marker.clone()).1)?;
    Ok(marker.wait()?)
}

impl Stream {
    /// Runs the function on a thread of the runtime, after earlier work and before later work.
    pub fn call(&self, function: HostFunction) -> Result<()> {
        if self.captures()? {
            return self.capture(Operation::Host(function));
        }
        self.call_once(move || (function.run)())
    }

    /// As [`Stream::call`], but it cannot be captured.
    pub fn add_callback(&self, function: impl FnOnce() + Send + 'static) -> Result<()> {
        self.forbid_capture()?;
        self.call_once(function)
    }

    pub(crate) fn call_once(&self, function: impl FnOnce() + Send + 'static) -> Result<()> {
        let caller = self.identity();
        let unfinished = self.callbacks.add_own(self.id);
        let call = Box::new(move || {
            caller.device.make_current();
            CALLER.set(Some(caller));
            function();
            CALLER.set(None);
            drop(unfinished);
        });
        // SAFETY: a call names no memory.
        self.enqueue(|queue| unsafe { queue.submit(Command::Call(call)) })
    }

    pub(crate) fn identity(&self) -> Identity {
        Identity { stream: self.id, device: self.device, kind: self.kind }
    }

    /// For a call that waits for this stream.
    pub(crate) fn forbid_wait_in_callback(&self) -> Result<()> {
        self.identity().forbid_wait_in_callback()?;
        begin_wait(|| self.callbacks.followed()).map(drop)
    }

    /// For a call that gives this stream an operation and then waits for it. The operation may follow other streams too.
    pub(crate) fn forbid_blocking_operation_in_callback(&self) -> Result<()> {
        if !is_in_callback() {
            return Ok(());
        }
        self.identity().forbid_wait_in_callback()?;
        self.mark(false)?;
        self.forbid_wait_in_callback()
    }
}
