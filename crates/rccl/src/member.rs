//! A rank that has a seat on a board: how it fails and leaves, and what it knows of the others.

use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::board::{Board, Identity, Ranks, Seat, State};
use crate::prelude::*;

/// How often a rank that is stopping looks whether the others are done with its memory.
const BORROWER_INTERVAL: Duration = Duration::from_micros(50);

/// It leaves when it is dropped, if it has not yet.
pub struct Member {
    pub board: Board,
    pub rank: usize,
    pub identity: Identity,
    /// For each rank, how many splits this one has begun with it.
    pub splits: Vec<AtomicU64>,
    /// It is held while an exchange runs.
    pub turn: Mutex<()>,
    pub is_aborted: AtomicBool,
    /// The program has asked for the communicator's state, and been told of its failure.
    pub is_failure_known: AtomicBool,
}

impl Member {
    pub fn sit(board: Board, rank: usize, identity: Identity) -> Result<Self, Failure> {
        if !board.seats()[rank].take(identity) {
            return Err(Failure::new(ncclInvalidUsage, format_args!("two ranks joined with one id as rank {rank}")));
        }
        Ok(Self {
            splits: (0..board.size).map(|_| AtomicU64::new(0)).collect(),
            board,
            rank,
            identity,
            turn: Mutex::default(),
            is_aborted: AtomicBool::new(false),
            is_failure_known: AtomicBool::new(false),
        })
    }

    pub fn seat(&self) -> &Seat {
        &self.board.seats()[self.rank]
    }

    pub fn peers(&self) -> Ranks {
        self.board.everyone().without(Ranks::only(self.rank))
    }

    /// The rank has joined.
    pub fn identity_of(&self, rank: usize) -> Identity {
        self.board.seats()[rank].identity.get()
    }

    pub fn shares_process_with(&self, rank: usize) -> bool {
        self.identity_of(rank).process == self.identity.process
    }

    /// It asks the system, which takes microseconds.
    pub fn has_died(&self, rank: usize) -> bool {
        !self.shares_process_with(rank) && self.identity_of(rank).process.has_ended()
    }

    /// Why a rank that has stopped or died cannot be waited for.
    pub fn loss_of(&self, rank: usize) -> Failure {
        let seat = &self.board.seats()[rank];
        if let Some(failure) = seat.failure.get() {
            return if rank == self.rank { failure } else { failure.seen_from_afar() };
        }
        let (code, what) = match seat.state() {
            State::Left if rank == self.rank => (ncclInvalidUsage, "used a communicator that it had destroyed".into()),
            State::Left => (ncclRemoteError, "destroyed or aborted its communicator while another needed it".into()),
            _ => (ncclRemoteError, format!("has died: process {} is gone", self.identity_of(rank).process.id)),
        };
        Failure::new(code, format_args!("rank {rank} {what}"))
    }

    /// Ends all the rank's operations. Once it returns, no other rank uses the memory that this one has lent.
    pub fn fail(&self, failure: &Failure) {
        if !self.is_aborted.load(SeqCst) {
            failure.report();
        }
        if self.seat().state() != State::Left {
            self.seat().failure.give(failure);
        }
        self.board.ring_all();
        while self.seat().borrowers.load(SeqCst) != 0 {
            std::thread::sleep(BORROWER_INTERVAL);
        }
    }

    /// Uses what these ranks have lent, unless one has stopped, since its program may then free the memory.
    ///
    /// A borrower counts itself before it looks, and a lender stops before it counts them, so one sees the other.
    pub fn borrow(&self, lenders: Ranks, operate: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
        let seats = self.board.seats();
        for lender in lenders.iter() {
            seats[lender].borrowers.fetch_add(1, SeqCst);
        }
        let stopped = lenders.iter().find(|&lender| seats[lender].has_stopped());
        let outcome = stopped.map_or_else(operate, |lender| Err(self.loss_of(lender)));
        for lender in lenders.iter() {
            seats[lender].borrowers.fetch_sub(1, SeqCst);
        }
        outcome
    }

    pub fn leave(&self) {
        self.seat().leave();
        self.board.ring_all();
    }

    /// Ends its operations as an abort does, but keeps its seat, from which it may still shrink the communicator.
    pub fn cancel_operations(&self) {
        self.is_aborted.store(true, SeqCst);
        let message = format_args!("rank {} has aborted its operations to shrink the communicator", self.rank);
        self.fail(&Failure::new(ncclInvalidUsage, message));
    }

    pub fn abort(&self) {
        self.is_aborted.store(true, SeqCst);
        self.leave();
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.leave();
    }
}
