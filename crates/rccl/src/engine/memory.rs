//! Copies and reductions, on the device's workers.
//!
//! Every address here is valid: it lies in the board, or in an operand that this rank or a lender has declared.

use std::ops::Range;

use rosehip_library::{Assistant, Fault};

use crate::member::Member;
use crate::prelude::*;
use crate::reduction::{Reduction, Source};

/// A worker takes some ten microseconds over this much. It is a multiple of every element's size.
const UNIT_BYTES: usize = 128 << 10;

#[derive(Clone, Copy)]
pub struct Move {
    pub to: Address,
    pub from: Address,
    pub bytes: usize,
}

pub struct Memory<'a> {
    assistant: &'a Assistant<'a>,
    rank: usize,
    /// If not, the program's memory can only be copied, and the device does that.
    pub is_reachable: bool,
}

impl<'a> Memory<'a> {
    pub fn new(member: &Member, assistant: &'a Assistant) -> Result<Self, Failure> {
        let memory = Self { assistant, rank: member.rank, is_reachable: member.identity.is_reachable != 0 };
        if assistant.may_use_operands() { Ok(memory) } else { Err(memory.failure(Fault)) }
    }

    fn failure(&self, _: Fault) -> Failure {
        let message = format_args!("rank {} has stopped, since a buffer is bad or its device has faulted", self.rank);
        Failure::new(ncclUnhandledCudaError, message)
    }

    /// Has the workers call `run` with ranges that together make up `0..bytes`.
    fn share(&self, bytes: usize, run: impl Fn(Range<usize>) + Sync) -> Result<(), Failure> {
        let run = |units: Range<usize>| run(units.start * UNIT_BYTES..bytes.min(units.end * UNIT_BYTES));
        self.assistant.share(bytes.div_ceil(UNIT_BYTES), &run).map_err(|fault| self.failure(fault))
    }

    pub fn copy(&self, moves: &[Move]) -> Result<(), Failure> {
        let moves = || moves.iter().filter(|one| one.to != one.from);
        if !self.is_reachable {
            // SAFETY: as the module says.
            let copy = |one: &Move| unsafe { self.assistant.copy(one.to, one.from, one.bytes) };
            return moves().try_for_each(copy).map_err(|fault| self.failure(fault));
        }
        // The moves are laid end to end.
        self.share(moves().map(|one| one.bytes).sum(), |wanted| {
            let mut position = 0;
            for &Move { to, from, bytes } in moves() {
                let [start, end] = [wanted.start, wanted.end].map(|edge| edge.saturating_sub(position).min(bytes));
                // SAFETY: as the module says.
                unsafe { std::ptr::copy((from + start) as *const u8, (to + start) as *mut u8, end - start) };
                position += bytes;
            }
        })
    }

    /// The host can reach all the addresses.
    pub fn combine(&self, reduction: Reduction, sources: &[Source], to: Address, bytes: usize) -> Result<(), Failure> {
        // SAFETY: as the module says.
        self.share(bytes, |part| unsafe { reduction.combine(sources, to, part) })
    }
}
