//! AMD's lockstep, on GPUs whose lanes run independently.
//!
//! A *point* is an instruction whose meaning depends on which lanes run together: a cross-lane operation, a fence, or a
//! volatile access to shared memory. PTX wants each to name its lanes, and waits for those of them that have not
//! exited. Where control flow is uniform that is the whole wave. Where it diverges around a point or a barrier, every
//! lane walks through the same [`stations`] in order, and learns there by a vote which lanes come with it.

mod fetch;
mod memory;
mod operations;
mod stations;
mod waves;

use anyhow::Result;
use rustc_hash::FxHashSet;

pub use self::fetch::hoist as hoist_fetches;
pub use self::memory::{hold_stores, insert_barriers};
use super::atomics::is_block_fence;
use super::calls::Callers;
use super::entries::is_kernel;
use crate::amdgcn::is_shared;
use crate::analysis::{origins, simplify_loops};
use crate::llvm::{Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

fn is_barrier(instruction: Value) -> bool {
    Primitive::called_by(instruction) == Some(Primitive::Barrier)
}

fn is_point(instruction: Value) -> bool {
    let may_be_shared = |origin: Value| match origin.opcode() {
        Some(Opcode::LLVMAlloca) => false,
        None if origin.is_variable() => is_shared(origin),
        None if origin.is_argument() => !is_kernel(instruction.block().function()),
        _ => true,
    };
    instruction.is(Opcode::LLVMFence)
        || Primitive::called_by(instruction).is_some_and(Primitive::is_cross_lane)
        || (instruction.is_volatile() && instruction.address().into_iter().flat_map(origins).any(may_be_shared))
}

/// The functions that must know which lanes run them.
pub fn dependents(module: &Module) -> Callers {
    Callers::of(module, |instruction| is_point(instruction) || is_barrier(instruction))
}

/// Replaces the cross-lane primitives. Barriers stay, but where whole waves reach them.
pub fn lower(module: &Module) -> Result<()> {
    Primitive::Barrier.calls(module).into_iter().for_each(drop_fences_beside);
    module.run_passes("function(lower-switch,unreachableblockelim,mergereturn)", None)?;
    simplify_loops(module)?;
    let mut dependents = dependents(module);
    dependents.add_parameter(module, Type::int(32), false);
    for function in module.defined_functions().into_iter().filter(|&function| dependents.contains(function)) {
        // This is settled first, since stations put pointers in memory, after which any may seem to be a shared one.
        let mut needing = FxHashSet::from_iter(function.instructions());
        needing.retain(|&instruction| is_point(instruction) || dependents.is_called_by(instruction));
        let needs_lanes = |instruction| needing.contains(&instruction);
        // A barrier starts its block, so that the block's station can take it over.
        for barrier in function.instructions().into_iter().filter(|&instruction| is_barrier(instruction)) {
            let tail = barrier.block();
            Builder::split_before(barrier).jump(tail);
        }
        let entry_lanes = function.parameters().pop().filter(|_| !is_kernel(function)).unwrap_or(Value::i32(u32::MAX));
        let waves = waves::Waves::of(function, module.layout(), &needs_lanes)?;
        let lanes = stations::build(&waves, entry_lanes);
        operations::lower(&waves, &lanes, &needs_lanes);
    }
    Ok(())
}

/// AMD code puts fences around a bare barrier, and PTX's barrier includes them.
fn drop_fences_beside(barrier: Value) {
    let block = barrier.block().instructions();
    let (before, rest) = block.split_at(block.iter().take_while(|&&other| other != barrier).count());
    before
        .last()
        .into_iter()
        .chain(rest.get(1))
        .filter(|&&beside| is_block_fence(beside))
        .for_each(|fence| fence.erase());
}
