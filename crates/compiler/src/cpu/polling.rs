//! Finds the loops in which a wave may be waiting for someone else, and lets others run in each iteration.
//!
//! A loop polls if when it ends may depend on a clock, or on a volatile or atomic read in it. That is the question that
//! divergence answers, with those reads in place of thread ids.

use anyhow::Result;
use rosehip_abi::kernel::Suspension;

use super::context::{is_fixed_load, is_within_block, suspend};
use crate::analysis::{Divergence, Flow, Lanes, Node, Shape};
use crate::llvm::{Block, Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

/// Whether an instruction's result can change while this wave does nothing. A fence makes plain reads do so.
pub fn observes_others(instruction: Value) -> bool {
    let is_wide_fence = instruction.is(Opcode::LLVMFence) && !is_within_block(instruction);
    (instruction.is_used() || is_wide_fence)
        && (instruction.is_volatile()
            || instruction.is_atomic()
            || matches!(Primitive::called_by(instruction), Some(Primitive::Clock | Primitive::WallClock)))
}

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
        let any_in = |id: usize, test: &dyn Fn(Value) -> bool| {
            flow.blocks[flow.loops[id].blocks.clone()].iter().flat_map(|block| block.instructions()).any(test)
        };
        let suspects: Vec<usize> = (1..flow.loops.len()).filter(|&id| any_in(id, &observes)).collect();
        let is_suspect =
            |block| suspects.iter().any(|&id| flow.number(block).is_some_and(|n| flow.loops[id].blocks.contains(&n)));
        // What was observed may also come back through memory, or from another wave after a barrier.
        let sources = |value: Value, _: &Divergence| {
            let reads =
                value.is(Opcode::LLVMLoad) && !is_fixed_load(value) || value.is_instruction() && observes(value);
            (reads && is_suspect(value.block())).then_some(Shape::Varying)
        };
        let dependence = Divergence::of(function, &flow, Lanes { width: 2, row_length: 2 }, module.layout(), &sources);
        let polls = |&id: &usize| dependence.is_divergent(Node::Loop(id)) || flow.loops[id].exits.is_empty();
        let edges = |id: usize| {
            let header = flow.loops[id].blocks.start;
            let from = flow.predecessors[header].iter().map(|&from| (Value::bool(from >= header), flow.blocks[from]));
            (flow.blocks[header], from.collect::<Vec<_>>())
        };
        let repeats: Vec<Value> =
            suspects.iter().copied().filter(polls).map(edges).map(|(header, from)| repeated(header, &from)).collect();
        for again in repeats {
            let first = again.block().first_ordinary();
            let builder = Builder::split_before(first);
            builder.when(again, || suspend(module, &builder, Suspension::Poll));
            builder.jump(first.block());
        }
    }
    Ok(())
}

/// A phi that says whether the loop has gone round before.
fn repeated(header: Block, edges: &[(Value, Block)]) -> Value {
    Builder::before(header.first_ordinary()).phi(Type::int(1), edges)
}
