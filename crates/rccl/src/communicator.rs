//! What an `ncclComm_t` stands for: a rank as the host's threads see it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicU32};

use rosehip_library::Handles;

use crate::member::Member;
use crate::operation::Factor;
use crate::prelude::*;
use crate::reduction::Number;
use crate::runtime::{Event, on_device};
use crate::setup::{self, Outcome};

// SAFETY: no other type has this kind.
static COMMUNICATORS: Handles<Communicator> = unsafe { Handles::new("RCCL communicator") };

pub struct Communicator {
    pub device: i32,
    pub is_blocking: bool,
    /// Its exchanges take turns by this, so it is reached when all are done.
    pub turns: Event,
    /// It orders the streams of a group.
    pub junction: Event,
    creation: Outcome,
    /// Those of its splits that the program has not waited for.
    pub splits: Mutex<Vec<Outcome>>,
    /// A non-blocking communicator keeps the status of a call that it refused.
    refusal: AtomicU32,
    pub is_finalized: AtomicBool,
    /// Those that the program has made, by their numbers.
    pub operators: Mutex<BTreeMap<u32, (Number, Factor)>>,
    /// The handles of its registered buffers and windows.
    pub registrations: Mutex<BTreeSet<usize>>,
}

impl Communicator {
    pub fn add(device: i32, is_blocking: bool, creation: Outcome) -> Result<ncclComm_t> {
        let (turns, junction) = on_device(device, || Ok((Event::new()?, Event::new()?)))?;
        let communicator = Self {
            device,
            is_blocking,
            turns,
            junction,
            creation,
            splits: Mutex::default(),
            refusal: AtomicU32::new(ncclSuccess.0),
            is_finalized: AtomicBool::new(false),
            operators: Mutex::default(),
            registrations: Mutex::default(),
        };
        Ok(ncclComm_t(COMMUNICATORS.add(communicator)?))
    }

    pub fn find(handle: ncclComm_t) -> Result<Arc<Self>> {
        let found = COMMUNICATORS.get(handle.0);
        found.ok_or_else(|| refuse(ncclInvalidArgument, "the communicator is null or has been destroyed"))
    }

    /// Its member, even if that has failed. The error is `ncclInProgress` until it has joined.
    fn joined(&self) -> Result<&Arc<Member>> {
        if self.creation.get().is_none() {
            setup::advance_all();
        }
        match self.creation.get() {
            Some(Ok(member)) => member.as_ref().ok_or(ncclInternalError),
            Some(Err(code)) => Err(*code),
            None => Err(ncclInProgress),
        }
    }

    /// What `ncclCommGetAsyncError` gives.
    pub fn state(&self) -> Result<&Arc<Member>> {
        let member = self.joined()?;
        let is_finalizing = !self.is_blocking && self.is_finalized.load(SeqCst) && self.turns.is_pending();
        if let Some(failure) = member.seat().failure.get() {
            return Err(failure.report());
        }
        self.settle_splits()?;
        match ncclResult_t(self.refusal.load(SeqCst)) {
            ncclSuccess if is_finalizing => Err(ncclInProgress),
            ncclSuccess => Ok(member),
            refusal => Err(refusal),
        }
    }

    fn settle_splits(&self) -> Result<()> {
        let mut splits = self.splits.lock().unpoisoned();
        if !splits.is_empty() {
            setup::advance_all();
        }
        splits.retain(|split| !matches!(split.get(), Some(Ok(_))));
        splits
            .first()
            .map_or(Ok(()), |split| Err(split.get().and_then(|it| it.clone().err()).unwrap_or(ncclInProgress)))
    }

    /// For a call that needs all earlier ones to have succeeded.
    pub fn ready(&self) -> Result<&Arc<Member>> {
        self.state().map_err(too_early)
    }

    /// For a call that also serves after a failure.
    pub fn member(&self) -> Result<&Arc<Member>> {
        self.joined().map_err(too_early)
    }

    pub fn note_refusal(&self, code: ncclResult_t) {
        if !self.is_blocking && self.state().is_ok() {
            self.refusal.store(code.0, SeqCst);
        }
    }

    pub fn note_failure_is_known(&self) {
        if let Ok(member) = self.joined() {
            member.is_failure_known.store(true, SeqCst);
        }
    }

    /// Waits for all its operations.
    pub fn flush(&self) -> Result<()> {
        self.ready()?;
        let waited = self.turns.synchronize();
        self.ready().and(waited)
    }

    /// As in RCCL, one that has failed stays, and has to be aborted.
    pub fn destroy(&self, handle: ncclComm_t) -> Result<()> {
        let member = self.member()?;
        if !member.is_aborted.load(SeqCst) {
            self.flush()?;
        }
        member.leave();
        COMMUNICATORS.remove(handle.0);
        Ok(())
    }

    /// It does not wait. Operations that are queued or running end soon, with their outputs undefined.
    pub fn abort(&self, handle: ncclComm_t) {
        if let Ok(Some(member)) = self.creation.get_or_init(|| Err(ncclInvalidUsage)) {
            member.abort();
        }
        for split in self.splits.lock().unpoisoned().iter() {
            _ = split.set(Err(ncclInvalidUsage));
        }
        setup::advance_all();
        COMMUNICATORS.remove(handle.0);
    }
}

fn too_early(code: ncclResult_t) -> ncclResult_t {
    if code == ncclInProgress { refuse(ncclInvalidArgument, "the communicator is still in progress") } else { code }
}
