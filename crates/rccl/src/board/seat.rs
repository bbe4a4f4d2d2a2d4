//! What one rank tells all the others.

use std::sync::atomic::{AtomicU32, AtomicU64};

use rosehip_library::Ticket;

use super::bell::Bell;
use super::plain::{Plain, Verdict};
use super::{Process, Words};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Empty,
    /// Its identity is being written.
    Claimed,
    Joined,
    /// Its communicator has been destroyed or aborted.
    Left,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Identity {
    pub process: Process,
    pub device: [u8; 16],
    /// It is not zero if the host can use the device's memory directly.
    pub is_reachable: u64,
}

/// What all ranks must agree on in a collective. Each field is the number of an enumeration's member, or a count.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, PartialEq, Eq)]
pub struct Signature {
    pub count: u64,
    pub pattern: u32,
    pub root: u32,
    pub number: u32,
    pub operator: u32,
}

/// What a rank brings to one step of a collective.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Notice {
    pub signature: Signature,
    /// Where the other ranks of its process may read its data until the next step. With zero, that is on its stage.
    pub lent: Address,
    /// Where they may write its result meanwhile, if it lends its data.
    pub output: Address,
    /// It is not zero if the result must first be combined with a bias.
    pub has_bias: u64,
    /// The bits of the number that multiplies its data, if the operator has one.
    pub factor: u64,
    pub ticket: Ticket,
}

/// What a rank is waiting for, once it has waited for a while.
#[repr(C)]
pub struct Stall {
    /// One more than the rings of its bell, for as long as the rest holds.
    pub since: AtomicU64,
    pub awaited: AtomicU64,
    pub function: Plain<Words<[u8; 32]>>,
}

#[repr(C, align(128))]
pub struct Seat {
    pub bell: Bell,
    /// How many steps of collectives it has come to.
    pub steps: AtomicU64,
    /// Steps use them in turn.
    notices: [Plain<Notice>; 2],
    /// How many ranks are using memory that it has lent.
    pub borrowers: AtomicU32,
    state: AtomicU32,
    pub identity: Plain<Identity>,
    /// The last capture that it was given a call in.
    pub capture: AtomicU64,
    pub stall: Stall,
    pub failure: Verdict,
}

impl Seat {
    pub fn state(&self) -> State {
        let states = [State::Empty, State::Claimed, State::Joined];
        states.get(self.state.load(SeqCst) as usize).copied().unwrap_or(State::Left)
    }

    /// Returns false if it is taken.
    pub fn take(&self, identity: Identity) -> bool {
        let is_free = self.state.compare_exchange(State::Empty as u32, State::Claimed as u32, SeqCst, SeqCst).is_ok();
        if is_free {
            self.identity.set(identity);
            self.state.store(State::Joined as u32, SeqCst);
        }
        is_free
    }

    pub fn notice(&self, step: u64) -> &Plain<Notice> {
        &self.notices[step as usize % 2]
    }

    pub fn leave(&self) {
        self.state.store(State::Left as u32, SeqCst);
    }

    /// Returns true if it has said that it will take part in no more operations.
    pub fn has_stopped(&self) -> bool {
        self.state() == State::Left || self.failure.is_given()
    }
}
