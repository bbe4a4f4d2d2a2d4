//! Counts the trips of a loop whose counters start from constants, by running the counters.

use rustc_hash::FxHashMap;

use super::{Flow, LoopId, Sum};
use crate::llvm::{Block, Builder, Layout, Opcode, Value};

/// Longer loops are not counted.
pub const MAX_TRIPS: u32 = 256;

/// The constant that each value has in one trip of a loop, or none if the counters do not decide it.
pub struct Trip(FxHashMap<Value, Option<Value>>);

impl Trip {
    pub fn first(flow: &Flow, id: LoopId) -> Self {
        let start = |phi: Value| {
            let mut entries = phi.incoming().into_iter().filter(|&(_, from)| !flow.contains(id, from));
            let only = entries.next().filter(|_| entries.next().is_none());
            (phi, only.map(|(value, _)| value).filter(|value| value.as_unsigned().is_some()))
        };
        Self(flow.header_and_latches(id).0.phis().into_iter().map(start).collect())
    }

    pub fn constant(&mut self, value: Value) -> Option<Value> {
        if value.as_unsigned().is_some() {
            return Some(value);
        }
        if let Some(&known) = self.0.get(&value) {
            return known;
        }
        let folds = value.is_instruction()
            && value.ty().is_int()
            && (value.is_binary() || value.is_cast() || value.is(Opcode::LLVMICmp) || value.is(Opcode::LLVMSelect));
        let folded = if folds { self.fold(value) } else { None };
        self.0.insert(value, folded);
        folded
    }

    fn fold(&mut self, instruction: Value) -> Option<Value> {
        let operands: Vec<Value> =
            instruction.operands().into_iter().map(|operand| self.constant(operand)).collect::<Option<_>>()?;
        let builder = Builder::default();
        let folded = match (instruction.opcode()?, &operands[..]) {
            (Opcode::LLVMICmp, &[left, right]) => builder.compare(instruction.int_predicate(), left, right),
            (opcode, &[left, right]) => builder.binary(opcode, left, right),
            (_, &[condition, then, otherwise]) => builder.select(condition, then, otherwise),
            (opcode, _) => builder.cast(opcode, operands[0], instruction.ty()),
        };
        folded.as_unsigned().map(|_| folded)
    }

    /// Only the counters that are still constant go on.
    fn next(mut self, counters: &[(Value, Value)]) -> Self {
        let known: Vec<_> = counters.iter().filter(|&&(phi, _)| self.constant(phi).is_some()).collect();
        Self(known.into_iter().map(|&(phi, next)| (phi, self.constant(next))).collect())
    }
}

impl Flow {
    /// Gives how often the body runs at most. It goes by the test at the loop's end, where a rotated loop has it, or else by that at its start.
    pub fn trips(&self, id: LoopId) -> Option<u32> {
        let (header, latches) = self.header_and_latches(id);
        let &[latch] = &latches[..] else { return None };
        let from_latch = |phi: Value| Some((phi, phi.incoming().into_iter().find(|&(_, from)| from == latch)?.0));
        let counters: Vec<(Value, Value)> = header.phis().into_iter().filter_map(from_latch).collect();
        let count = |test: Block| {
            let condition = test.terminator().condition().filter(|_| test.terminator().is(Opcode::LLVMBr))?;
            let exit = test.successors().iter().position(|&next| !self.contains(id, next))?;
            let mut trip = Trip::first(self, id);
            for trips in 1..=MAX_TRIPS {
                if trip.constant(condition)? == Value::bool(exit == 0) {
                    return Some(trips);
                }
                trip = trip.next(&counters);
            }
            None
        };
        count(latch).or_else(|| count(header))
    }

    /// Estimates the trips of a loop whose start and end are a constant apart, as in `for (i = first; i < first + 4; ++i)`.
    pub fn likely_trips(&self, id: LoopId, layout: Layout) -> Option<u32> {
        let (header, latches) = self.header_and_latches(id);
        let test = latches.first()?.terminator().condition().filter(|test| test.is(Opcode::LLVMICmp))?;
        // The distance between the two sides of the test, in the first trip.
        let mut terms: FxHashMap<Value, i64> = FxHashMap::default();
        let mut distance = 0_i64;
        let mut pending = vec![(test.operand(0), 1_i64), (test.operand(1), -1)];
        while let Some((value, sign)) = pending.pop() {
            let sum = Sum::of(value, layout, true);
            distance = distance.wrapping_add(sum.constant.wrapping_mul(sign));
            for (term, factor) in sum.terms {
                let factor = factor.wrapping_mul(sign);
                if term.is(Opcode::LLVMPHI) && term.block() == header {
                    let (start, _) = term.incoming().into_iter().find(|&(_, from)| !self.contains(id, from))?;
                    pending.push((start, factor));
                } else {
                    let total = terms.entry(term).or_default();
                    *total = total.wrapping_add(factor);
                }
            }
        }
        let [left, right] = [0, 1].map(|side| self.step(test.operand(side), id, layout));
        let trips = distance.unsigned_abs().checked_div(left?.wrapping_sub(right?).unsigned_abs())? + 1;
        (terms.values().all(|&factor| factor == 0) && trips <= MAX_TRIPS.into()).then_some(trips as u32)
    }
}
