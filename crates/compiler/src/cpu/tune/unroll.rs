//! Decides which loops are unrolled in full. A program's `#pragma unroll` is ignored.
//!
//! GPU code unrolls whatever it can, since an array that is indexed at run time falls out of the GPU's registers. Here a
//! private array with the same index in every lane costs no more than a spilled register, and each instruction becomes
//! several. So only small loops are unrolled, the innermost first, until the kernel has used up a budget. A loop may be
//! larger if its copies get something from their constant counter: an array that becomes registers, or a shuffle whose
//! pattern is known.

use std::cmp::Reverse;

use anyhow::Result;

use crate::analysis::{Flow, LoopId, Trip, origins};
use crate::cpu::lower::normalize;
use crate::llvm::{Layout, Module, Opcode, Unrolling, Value};
use crate::primitive::Primitive;

/// These sizes count the operations of one thread that remain after unrolling.
const MAX_LOOP_SIZE: u32 = 200;
const MAX_GAINFUL_LOOP_SIZE: u32 = 400;
/// What unrolling may add to a kernel.
const BUDGET: u32 = 1200;
/// A larger array would only be spilled again.
const MAX_ARRAY_BYTES: u64 = 256;
/// An inner loop may get its bounds from an outer one that has been unrolled.
const ROUNDS: u32 = 2;

pub fn run(module: &Module) -> Result<()> {
    let mut budget = BUDGET;
    for _ in 0..ROUNDS {
        let mut is_wanted = false;
        for flow in module.defined_functions().into_iter().filter_map(|function| Flow::of(function).ok()) {
            for (id, unrolling) in plan(&flow, module.layout(), &mut budget).into_iter().enumerate().skip(1) {
                for latch in flow.header_and_latches(id).1 {
                    latch.terminator().set_unrolling(unrolling);
                }
                is_wanted |= unrolling != Unrolling::Never;
            }
        }
        if !is_wanted {
            break;
        }
        let unroll = "loop-unroll<O2;no-partial;no-peeling;no-runtime;no-upperbound>";
        module.run_passes(&format!("function({unroll},sroa,{})", normalize::SIMPLIFY), None)?;
    }
    Ok(())
}

/// What is known of a loop while its inner loops are being decided.
struct Candidate {
    trips: Option<u32>,
    /// The size of one trip, with the inner loops as they have been decided so far.
    size: u32,
    gains: bool,
    has_inner_loops: bool,
}

/// Gives the decision for each loop.
fn plan(flow: &Flow, layout: Layout, budget: &mut u32) -> Vec<Unrolling> {
    let mut plan = vec![Unrolling::Never; flow.loops.len()];
    let mut inner_sizes = vec![0; flow.loops.len()];
    let mut has_inner_loops = vec![false; flow.loops.len()];
    let mut innermost_first: Vec<LoopId> = (1..flow.loops.len()).collect();
    innermost_first.sort_by_key(|&id| Reverse(flow.loops[id].depth));
    for id in innermost_first {
        let mut candidate = Candidate::of(flow, id, layout);
        candidate.size += inner_sizes[id];
        candidate.has_inner_loops = has_inner_loops[id];
        let (unrolling, copies) = candidate.decide(*budget);
        *budget -= candidate.size * (copies - 1);
        plan[id] = unrolling;
        let parent = flow.loops[id].parent;
        inner_sizes[parent] += candidate.size * copies;
        has_inner_loops[parent] |= candidate.has_inner_loops || unrolling == Unrolling::Never;
    }
    plan
}

impl Candidate {
    /// Leaves out the size of the inner loops.
    fn of(flow: &Flow, id: LoopId, layout: Layout) -> Self {
        let trips = flow.trips(id).or_else(|| flow.likely_trips(id, layout));
        let mut candidate = Self { trips, size: 0, gains: false, has_inner_loops: false };
        let mut trip = Trip::first(flow, id);
        let own = flow.loops[id].blocks.clone().filter(|&block| flow.loop_of[block] == id);
        for instruction in own.flat_map(|block| flow.blocks[block].instructions()) {
            if trip.constant(instruction).is_none() {
                candidate.size += size(instruction, layout);
            }
        }
        candidate.gains = flow.instructions(id).any(|instruction| gains_from_constants(instruction, layout));
        candidate
    }

    /// Also gives the number of copies that the loop is charged for.
    fn decide(&self, budget: u32) -> (Unrolling, u32) {
        let limit = if self.gains { MAX_GAINFUL_LOOP_SIZE } else { MAX_LOOP_SIZE };
        let fits = |copies: u32| self.size * copies <= limit && self.size * (copies - 1) <= budget;
        match self.trips {
            Some(1) => (Unrolling::Full, 1),
            Some(trips) if fits(trips) && (self.gains || !self.has_inner_loops) => (Unrolling::Full, trips),
            _ => (Unrolling::Never, 1),
        }
    }
}

/// How many operations an instruction becomes. Steps of an address mostly fold into the access, and a small
/// array becomes registers.
fn size(instruction: Value, layout: Layout) -> u32 {
    use Opcode::*;
    match instruction.opcode() {
        Some(LLVMPHI | LLVMGetElementPtr | LLVMSExt | LLVMZExt | LLVMBitCast | LLVMFreeze) => 0,
        Some(LLVMExtractElement | LLVMInsertElement | LLVMExtractValue | LLVMInsertValue) => 0,
        _ if instruction.address().is_some_and(|address| is_in_small_array(address, layout)) => 0,
        Some(LLVMBr) => instruction.condition().map_or(0, |_| 2),
        Some(LLVMCall) if instruction.callee().is_some_and(|callee| callee.name().starts_with("llvm.lifetime")) => 0,
        _ => {
            let ty = if instruction.is(LLVMStore) { instruction.accessed_type() } else { instruction.ty() };
            if ty.is_vector() { ty.member_count() } else { 1 }
        }
    }
}

fn is_in_small_array(address: Value, layout: Layout) -> bool {
    let is_small_array =
        |origin: &Value| origin.is(Opcode::LLVMAlloca) && layout.size(origin.allocated_type()) <= MAX_ARRAY_BYTES;
    origins(address).iter().any(is_small_array)
}

fn gains_from_constants(instruction: Value, layout: Layout) -> bool {
    let indexes_array = instruction.is(Opcode::LLVMGetElementPtr)
        && !layout.offsets(instruction).1.is_empty()
        && is_in_small_array(instruction, layout);
    let picks_member = matches!(instruction.opcode(), Some(Opcode::LLVMExtractElement | Opcode::LLVMInsertElement))
        && instruction.operands().last().is_some_and(|index| !index.is_constant());
    indexes_array
        || picks_member
        || matches!(Primitive::called_by(instruction), Some(Primitive::Shuffle | Primitive::Fetch))
}
