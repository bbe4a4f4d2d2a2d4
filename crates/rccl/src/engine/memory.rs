//! Copies and reductions, on the device's workers.
//!
//! Every address here is valid: it lies in the board, or in an operand that this rank or a lender has declared.

use std::ops::Range;

use rosehip_library::{Assistant, Fault};

use crate::board::AREA_BYTES;
use crate::member::Member;
use crate::prelude::*;
use crate::reduction::{Reduction, Source, Targets};
use crate::streaming;

/// A worker takes some ten microseconds over this much. It is a multiple of every element's size.
const UNIT_BYTES: usize = 128 << 10;
/// Up to here, the work is one unit, which the exchange's own thread runs. Waking workers for each piece that passes
/// through the board would cost more than it saves, and they would then take the cores from other ranks' processes.
const BRIEF_BYTES: usize = AREA_BYTES;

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
        let unit_bytes = if bytes <= BRIEF_BYTES { BRIEF_BYTES } else { UNIT_BYTES };
        let run = |units: Range<usize>| run(units.start * unit_bytes..bytes.min(units.end * unit_bytes));
        self.assistant.share(bytes.div_ceil(unit_bytes), &run).map_err(|fault| self.failure(fault))
    }

    pub fn copy(&self, moves: &[Move]) -> Result<(), Failure> {
        self.copy_out(moves, 0)
    }

    /// For moves into an output that has so many bytes in all.
    pub fn copy_out(&self, moves: &[Move], output_bytes: usize) -> Result<(), Failure> {
        let copy = if streaming::pays_for(output_bytes) { streaming::copy } else { std::ptr::copy };
        let moves = || moves.iter().filter(|one| one.to != one.from);
        if !self.is_reachable {
            // SAFETY: as the module says.
            let on_device = |one: &Move| unsafe { self.assistant.copy(one.to, one.from, one.bytes) };
            return moves().try_for_each(on_device).map_err(|fault| self.failure(fault));
        }
        // The moves are laid end to end.
        self.share(moves().map(|one| one.bytes).sum(), |wanted| {
            let mut position = 0;
            for &Move { to, from, bytes } in moves() {
                let [start, end] = [wanted.start, wanted.end].map(|edge| edge.saturating_sub(position).min(bytes));
                // SAFETY: as the module says.
                unsafe { copy((from + start) as *const u8, (to + start) as *mut u8, end - start) };
                position += bytes;
            }
            streaming::fence();
        })
    }

    /// The host can reach all the addresses.
    pub fn combine(&self, reduction: Reduction, sources: &[Source], to: Address, bytes: usize) -> Result<(), Failure> {
        self.combine_into(reduction, sources, Targets { addresses: &[to], bypass_cache: false }, 0..bytes)
    }

    /// The same, for these bytes of the sources and of several targets.
    pub fn combine_into(
        &self,
        reduction: Reduction,
        sources: &[Source],
        targets: Targets,
        bytes: Range<usize>,
    ) -> Result<(), Failure> {
        let first = bytes.start;
        // SAFETY: as the module says.
        self.share(bytes.len(), |part| unsafe {
            reduction.combine(sources, targets, first + part.start..first + part.end)
        })
    }
}
