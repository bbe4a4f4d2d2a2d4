//! Groups, which hold a thread's calls back until they end. A call outside one is a group by itself.

mod launch;

use std::cell::RefCell;
use std::mem::ManuallyDrop;

pub use self::launch::Call;
use crate::communicator::Communicator;
use crate::prelude::*;
use crate::setup::{self, Creation};

/// What a call leaves for the end of its group to do.
pub enum Request {
    Communicate(Call),
    /// With a parent, it is a split.
    Create {
        creation: Creation,
        parent: Option<Arc<Communicator>>,
        is_blocking: bool,
    },
    Finalize(Arc<Communicator>),
    Destroy(Arc<Communicator>, ncclComm_t),
}

#[derive(Default)]
struct Group {
    depth: usize,
    requests: Vec<Request>,
    /// If any call is refused, the group does nothing.
    refusal: Option<ncclResult_t>,
}

thread_local! {
    /// It has no destructor, since programs call RCCL from their own. It is empty between groups.
    static GROUP: ManuallyDrop<RefCell<Group>> =
        const { ManuallyDrop::new(RefCell::new(Group { depth: 0, requests: Vec::new(), refusal: None })) };
}

fn with_group<T>(change: impl FnOnce(&mut Group) -> T) -> T {
    GROUP.with(|group| change(&mut group.borrow_mut()))
}

pub fn is_open() -> bool {
    with_group(|group| group.depth > 0)
}

pub fn start() {
    with_group(|group| group.depth += 1);
}

/// Returns the group if it was the outermost.
fn close() -> Result<Option<Group>> {
    with_group(|group| {
        group.depth = group.depth.checked_sub(1).ok_or_else(|| refuse(ncclInvalidUsage, "no group has started"))?;
        Ok((group.depth == 0).then(|| std::mem::take(group)))
    })
}

pub fn end() -> Result<()> {
    match close()? {
        Some(Group { requests, refusal: Some(code), .. }) => {
            abandon(requests, code);
            Err(code)
        }
        Some(Group { requests, .. }) => carry_out(requests),
        None => Ok(()),
    }
}

/// Ends the group, and does nothing that it was asked to.
pub fn discard() -> Result<()> {
    let Some(Group { requests, refusal, .. }) = close()? else { return Ok(()) };
    abandon(requests, ncclInvalidUsage);
    refusal.map_or(Ok(()), Err)
}

/// Takes what a call has made of its arguments.
pub fn submit(request: Result<Request>) -> Result<()> {
    if !is_open() {
        return carry_out([request?]);
    }
    with_group(|group| {
        group.requests.push(request.inspect_err(|&code| group.refusal = Some(code))?);
        Ok(())
    })
}

fn abandon(requests: Vec<Request>, code: ncclResult_t) {
    for request in requests {
        if let Request::Create { creation, .. } = request {
            _ = creation.outcome.set(Err(code));
        }
    }
}

/// Everything is started before anything is waited for, since one request may need another.
fn carry_out(requests: impl IntoIterator<Item = Request>) -> Result<()> {
    let mut calls = Vec::new();
    let mut waits: Vec<Box<dyn FnOnce() -> Result<()>>> = Vec::new();
    for request in requests {
        match request {
            Request::Communicate(call) => calls.push(call),
            Request::Create { creation, parent, is_blocking } => waits.push(create(creation, parent, is_blocking)),
            Request::Finalize(communicator) => waits.push(Box::new(move || finalize(&communicator))),
            Request::Destroy(communicator, handle) => waits.push(Box::new(move || communicator.destroy(handle))),
        }
    }
    let mut outcome = launch::launch(calls);
    for wait in waits {
        let waited = wait();
        if waited.is_err() && matches!(outcome, Ok(()) | Err(ncclInProgress)) {
            outcome = waited;
        }
    }
    outcome
}

fn create(creation: Creation, parent: Option<Arc<Communicator>>, is_blocking: bool) -> Box<dyn FnOnce() -> Result<()>> {
    let outcome = creation.outcome.clone();
    creation.start();
    if is_blocking {
        return Box::new(move || setup::wait_for(&outcome));
    }
    if let Some(parent) = parent {
        parent.splits.lock().unpoisoned().push(outcome.clone());
    }
    Box::new(move || {
        setup::advance_all();
        outcome.get().map_or(Err(ncclInProgress), |made| made.clone().map(drop))
    })
}

fn finalize(communicator: &Communicator) -> Result<()> {
    communicator.is_finalized.store(true, SeqCst);
    if communicator.is_blocking { communicator.flush() } else { communicator.state().map(drop) }
}
