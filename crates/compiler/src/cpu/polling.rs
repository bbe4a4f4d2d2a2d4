//! Finds the loops in which a wave may be waiting for someone else, and lets others run in each iteration.
//!
//! A loop polls if when it ends may depend on a clock, or on a volatile or atomic read in it. That is the question that
//! divergence answers, with those reads in place of thread ids.

use anyhow::Result;

use super::check::Hook;
use super::context::{Stop, is_fixed_load, suspend_between_iterations};
use crate::analysis::{Divergence, Flow, Lanes, Node, Shape};
use crate::llvm::{Module, Opcode, Value};
use crate::pins::observes_others;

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
    for function in functions.into_iter().filter(|function| function.instructions().into_iter().any(observes)) {
        let flow = Flow::of(function)?;
        let suspects: Vec<usize> = (1..flow.loops.len()).filter(|&id| flow.instructions(id).any(observes)).collect();
        let is_suspect = |block| suspects.iter().any(|&id| flow.contains(id, block));
        // What was observed may also come back through memory, or from another wave after a barrier.
        let sources = |value: Value, _: &Divergence| {
            let loads = value.is(Opcode::LLVMLoad) || Hook::called_by(value) == Some(Hook::Load);
            let reads = loads && !is_fixed_load(value) || value.is_instruction() && observes(value);
            (reads && is_suspect(value.block())).then_some(Shape::Varying)
        };
        let dependence = Divergence::of(function, &flow, Lanes { width: 2, row_length: 2 }, module.layout(), &sources);
        let polls = |&id: &usize| dependence.is_divergent(Node::Loop(id)) || flow.loops[id].exits.is_empty();
        for (header, latches) in suspects.iter().copied().filter(polls).map(|id| flow.header_and_latches(id)) {
            suspend_between_iterations(module, header, &latches, Stop::Poll);
        }
    }
    Ok(())
}
