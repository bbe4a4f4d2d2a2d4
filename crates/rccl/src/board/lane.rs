//! What one rank tells one other.

use std::sync::atomic::AtomicU64;

use rosehip_library::Ticket;

use super::plain::Plain;
use crate::prelude::*;

pub const SLOTS: usize = 8;

/// It goes with the first piece of a message.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Envelope {
    pub bytes: usize,
    /// Where a receiver in the same process may read the whole message, which then counts as one piece. It may be zero.
    pub lent: Address,
    pub ticket: Ticket,
}

/// A rank's part in a split.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Invitation {
    pub color: i32,
    pub key: i32,
    /// The ranks that take part, as [`super::Ranks`].
    pub participants: u64,
    /// It opens the board that the new communicator has if this rank is its first.
    pub ticket: rosehip_device::Ticket,
}

/// A queue with one writer and one reader. Its items are numbered from zero.
#[repr(C)]
pub struct Mailbox<T, const CAPACITY: usize> {
    pub posted: AtomicU64,
    pub taken: AtomicU64,
    items: [Plain<T>; CAPACITY],
}

impl<T, const CAPACITY: usize> Mailbox<T, CAPACITY> {
    pub fn item(&self, number: u64) -> &Plain<T> {
        &self.items[number as usize % CAPACITY]
    }

    /// The number of the first item that there is no room for yet.
    pub fn end_of_room(&self) -> u64 {
        self.taken.load(SeqCst) + CAPACITY as u64
    }
}

#[repr(C, align(128))]
pub struct Lane {
    pub pieces: Mailbox<Envelope, SLOTS>,
    pub invitations: Mailbox<Invitation, 1>,
}
