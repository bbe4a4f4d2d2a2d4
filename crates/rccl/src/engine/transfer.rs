//! Sends and receives.
//!
//! A message passes in pieces through the ring of slots of its lane, so a send that fits ends before its receive begins.
//! A larger one has to wait in any case. Within a process it is lent instead, and the receiver copies it once.

use std::ops::Range;

use super::Run;
use super::memory::Move;
use crate::board::{Envelope, Ranks, SLOTS};
use crate::operation::Transfer;
use crate::prelude::*;

/// Each side handles at most this many pieces at a time, so that the other can work on the rest of the ring.
const BURST: u64 = SLOTS as u64 / 2;

/// A message in its lane.
struct Message {
    from: usize,
    to: usize,
    envelope: Envelope,
    /// By their numbers in the lane.
    pieces: Range<u64>,
}

impl Run<'_> {
    /// Returns the sends with the addresses that their data is found at, and the copies of what may be overwritten.
    pub(super) fn locate_sends(&self, given: &[Transfer]) -> Result<(Vec<Transfer>, Vec<Vec<u8>>), Failure> {
        let mut sends = given.to_vec();
        let mut copies = Vec::new();
        for send in &mut sends {
            send.address = self.assistant.reach(send.address);
            if send.is_overwritten {
                let mut copy = Vec::<u8>::new();
                copy.try_reserve_exact(send.bytes).map_err(Failure::of_system)?;
                let to = copy.as_mut_ptr() as Address;
                self.memory.copy(&[Move { to, from: send.address, bytes: send.bytes }])?;
                send.address = to;
                copies.push(copy);
            }
        }
        Ok((sends, copies))
    }

    fn message(&self, from: usize, to: usize, envelope: Envelope, first: u64) -> Message {
        let count = if envelope.lent == 0 { envelope.bytes.div_ceil(self.member.board.slot_bytes()).max(1) } else { 1 };
        Message { from, to, envelope, pieces: first..first + count as u64 }
    }

    /// The moves that bring these pieces from their slots into the buffer.
    fn unpacking(&self, message: &Message, pieces: Range<u64>, buffer: Address) -> impl Iterator<Item = Move> {
        let board = &self.member.board;
        pieces.map(move |piece| {
            let offset = (piece - message.pieces.start) as usize * board.slot_bytes();
            let bytes = board.slot_bytes().min(message.envelope.bytes - offset);
            Move { to: buffer + offset, from: board.slot(message.from, message.to, piece), bytes }
        })
    }

    /// They are to one peer, and have been located.
    pub(super) async fn send(&self, sends: &[Transfer]) -> Result<(), Failure> {
        let board = &self.member.board;
        for &Transfer { function, peer, address, bytes, is_overwritten } in sends {
            let outbox = &board.lane(self.member.rank, peer).pieces;
            let may_lend = self.memory.is_reachable && !is_overwritten && self.member.shares_process_with(peer);
            let lends = may_lend && bytes > SLOTS * board.slot_bytes();
            let envelope = Envelope { bytes, lent: if lends { address } else { 0 }, ticket: self.assistant.ticket() };
            let message = self.message(self.member.rank, peer, envelope, outbox.posted.load(SeqCst));
            let mut next = message.pieces.start;
            while next < message.pieces.end {
                self.wait_for(function, peer, || next < outbox.end_of_room()).await;
                let end = message.pieces.end.min(outbox.end_of_room()).min(next + BURST);
                outbox.item(next).set(envelope);
                if !lends {
                    let reverse = |one: Move| Move { to: one.from, from: one.to, ..one };
                    self.memory.copy(&self.unpacking(&message, next..end, address).map(reverse).collect::<Vec<_>>())?;
                }
                next = end;
                outbox.posted.store(next, SeqCst);
                board.seats()[peer].bell.ring();
            }
            self.wait_for(function, peer, || !lends || outbox.taken.load(SeqCst) == next).await;
        }
        Ok(())
    }

    /// They are from one peer.
    pub(super) async fn receive(&self, receives: &[Transfer]) -> Result<(), Failure> {
        let board = &self.member.board;
        for receive @ &Transfer { function, peer, bytes, .. } in receives {
            let inbox = &board.lane(peer, self.member.rank).pieces;
            let to = self.assistant.reach(receive.address);
            let mut next = inbox.taken.load(SeqCst);
            self.wait_for(function, peer, || next < inbox.posted.load(SeqCst)).await;
            let message = self.message(peer, self.member.rank, inbox.item(next).get(), next);
            self.accept(receive, message.envelope)?;
            while next < message.pieces.end {
                self.wait_for(function, peer, || next < inbox.posted.load(SeqCst)).await;
                let end = message.pieces.end.min(inbox.posted.load(SeqCst)).min(next + BURST);
                let copy = |moves: &[Move]| self.memory.copy_out(moves, self.received_bytes);
                match message.envelope.lent {
                    0 => copy(&self.unpacking(&message, next..end, to).collect::<Vec<_>>()),
                    from => self.member.borrow(Ranks::only(peer), || copy(&[Move { to, from, bytes }])),
                }?;
                next = end;
                inbox.taken.store(next, SeqCst);
                board.seats()[peer].bell.ring();
            }
        }
        Ok(())
    }

    fn accept(&self, receive: &Transfer, envelope: Envelope) -> Result<(), Failure> {
        let Transfer { function, peer, bytes, .. } = *receive;
        if envelope.bytes != bytes {
            let message = format_args!(
                "{function} on rank {} expects {bytes} bytes from rank {peer}, which sends {}",
                self.member.rank, envelope.bytes
            );
            return Err(Failure::new(ncclInvalidUsage, message));
        }
        self.follow(peer, envelope.ticket);
        Ok(())
    }
}
