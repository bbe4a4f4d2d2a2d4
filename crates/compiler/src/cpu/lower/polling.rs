//! Finds the loops in which a wave may be waiting for someone else, and lets others run in each iteration.
//!
//! A loop polls if when it ends may depend on a clock, or on a volatile or atomic read in it. That is the question that
//! divergence answers, with those reads in place of thread ids. So does one that can end only if someone else writes.

use anyhow::Result;

use crate::analysis::{Divergence, Flow, Lanes, LoopId, Node, Shape};
use crate::cpu::check::Hook;
use crate::cpu::context::{Stop, is_fixed_load, suspend_between_iterations};
use crate::llvm::{Module, Opcode, Value};
use crate::pins::observes_others;
use crate::primitive::Primitive;

pub fn insert_suspensions(module: &Module) -> Result<()> {
    let functions = module.defined_functions();
    // Functions that observe are inlined unless they are recursive, so any call may reach one that is left.
    let calls_observe = functions
        .iter()
        .filter(|function| function.is_used())
        .flat_map(|function| function.instructions())
        .any(observes_others);
    let observes = |instruction: Value| {
        observes_others(instruction)
            || (calls_observe && instruction.callee().is_some_and(|callee| !callee.is_declaration()))
    };
    let may_poll = |function: &Value| function.instructions().into_iter().any(|i| observes(i) || renews_reads(i));
    for function in functions.into_iter().filter(may_poll) {
        let flow = Flow::of(function)?;
        let looks_again = |&id: &LoopId| flow.instructions(id).any(observes) || only_waits(&flow, id);
        let suspects: Vec<LoopId> = (1..flow.loops.len()).filter(looks_again).collect();
        let is_suspect = |block| suspects.iter().any(|&id| flow.contains(id, block));
        // What was observed may also come back through memory, or from another wave after a barrier.
        let sources = |value: Value, _: &Divergence| {
            let loads = value.is(Opcode::LLVMLoad) || Hook::called_by(value) == Some(Hook::Load);
            let reads = loads && !is_fixed_load(value) || value.is_instruction() && observes(value);
            (reads && is_suspect(value.block())).then_some(Shape::Varying)
        };
        let dependence = Divergence::of(function, &flow, Lanes { width: 2, row_length: 2 }, module.layout(), &sources);
        let polls = |&id: &LoopId| dependence.is_divergent(Node::Loop(id)) || flow.loops[id].exits.is_empty();
        for (header, latches) in suspects.iter().copied().filter(polls).map(|id| flow.header_and_latches(id)) {
            suspend_between_iterations(module, header, &latches, Stop::Poll);
        }
    }
    Ok(())
}

/// Whether a plain read after it must be made again.
fn renews_reads(instruction: Value) -> bool {
    instruction.is(Opcode::LLVMFence) || Primitive::called_by(instruction) == Some(Primitive::WaveBarrier)
}

/// Whether a loop changes nothing by itself, as `while (!flag) __threadfence_block()`.
fn only_waits(flow: &Flow, id: LoopId) -> bool {
    let gets_on = |instruction: Value| {
        instruction.is(Opcode::LLVMStore)
            || Hook::called_by(instruction) == Some(Hook::Store)
            || Primitive::called_by(instruction) == Some(Primitive::Barrier)
    };
    flow.header_and_latches(id).0.phis().is_empty()
        && flow.instructions(id).any(renews_reads)
        && !flow.instructions(id).any(gets_on)
}
