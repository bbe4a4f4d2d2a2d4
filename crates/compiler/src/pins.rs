//! Keeps LLVM from rearranging control flow whose shape matters to lanes in lockstep.
//!
//! It would copy a block into its predecessors where they decide its branch, so that lanes no longer meet there. Given
//! `while (!done) if (try_lock()) { ...; unlock(); done = true; }`, that moves the critical section after the loop, where
//! the holder waits for ever for the lanes that want the lock. It leaves alone a block that has a convergent call.

use rustc_hash::FxHashSet;

use crate::amdgcn::is_within_block;
use crate::analysis::Flow;
use crate::llvm::{Block, Builder, Module, Opcode, Place, Type, Value};
use crate::primitive::{HIDDEN_STATE_ONLY, Primitive};

const PIN: &str = "rosehip.pin";

/// Whether an instruction's result can change while this wave does nothing. A fence makes plain reads do so.
pub fn observes_others(instruction: Value) -> bool {
    let is_wide_fence = instruction.is(Opcode::LLVMFence) && !is_within_block(instruction);
    (instruction.is_used() || is_wide_fence)
        && (instruction.is_volatile()
            || instruction.is_atomic()
            || matches!(Primitive::called_by(instruction), Some(Primitive::Clock | Primitive::WallClock)))
}

/// Pins the blocks where lanes talk through memory, and the exits of loops that may poll.
pub fn insert(module: &Module) {
    let instructions: Vec<Value> = module.instructions().collect();
    let talks = |instruction: &&Value| instruction.is_volatile() || instruction.is(Opcode::LLVMFence);
    let mut blocks: FxHashSet<Block> =
        instructions.iter().filter(talks).map(|instruction| instruction.block()).collect();
    let observers =
        with_their_callers(instructions.into_iter().filter(|&instruction| observes_others(instruction)).collect());
    let functions: FxHashSet<Value> = observers.iter().map(|instruction| instruction.block().function()).collect();
    for flow in functions.into_iter().filter_map(|function| Flow::of(function).ok()) {
        let observes = |&id: &usize| flow.instructions(id).any(|instruction| observers.contains(&instruction));
        for range in (1..flow.loops.len()).filter(observes).map(|id| &flow.loops[id].blocks) {
            let exiting =
                range.clone().filter(|&block| flow.successors[block].iter().any(|next| !range.contains(next)));
            blocks.extend(exiting.map(|block| flow.blocks[block]));
        }
    }
    for block in blocks {
        let pin = module.declare(PIN, Type::void().function(&[]));
        pin.add_number_attribute(Place::Function, "memory", HIDDEN_STATE_ONLY);
        ["convergent", "nounwind", "willreturn"].iter().for_each(|promise| pin.add_attribute(Place::Function, promise));
        Builder::before(block.terminator()).call(pin, &[]);
    }
}

/// These instructions, and the calls that reach them and can pass a result on.
fn with_their_callers(mut pending: Vec<Value>) -> FxHashSet<Value> {
    let mut found = FxHashSet::default();
    let has_result =
        |call: &Value| call.is_used() || call.arguments().iter().any(|argument| argument.ty().is_pointer());
    while let Some(instruction) = pending.pop() {
        if found.insert(instruction) {
            let calls = instruction.block().function().users().into_iter().filter(|user| user.callee().is_some());
            pending.extend(calls.filter(has_result));
        }
    }
    found
}

pub fn is_pin(instruction: Value) -> bool {
    instruction.callee().is_some_and(|callee| callee.name() == PIN)
}

pub fn remove(module: &Module) {
    module.function(PIN).into_iter().flat_map(Value::users).for_each(Value::erase);
}
