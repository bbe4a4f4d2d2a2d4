//! Facts about a function that LLVM's C API does not give. Each is a side table, and stale once the function changes.

mod divergence;
mod flow;
mod shape;
mod sum;
mod transfer;
mod trips;
pub mod wave_points;

use anyhow::Result;
pub use divergence::Divergence;
pub use flow::{Flow, LoopId, Node, SINK};
use rustc_hash::FxHashSet;
pub use shape::{Lanes, Shape};
pub use sum::{Sum, families};
pub use trips::Trip;

use crate::llvm::{Module, Opcode, Value};

/// Gives loops the form that [`Flow`] and [`Divergence`] take: one entry, one latch, and LCSSA. No switch may be left.
pub fn simplify_loops(module: &Module) -> Result<()> {
    if module.defined_functions().into_iter().any(|function| Flow::of(function).is_err()) {
        // LLVM 22's fix-irreducible loses phis' values in nested cycles, so it gets none.
        module.run_passes("function(reg2mem,fix-irreducible,mem2reg)", None)?;
    }
    module.run_passes("function(loop-simplify,lcssa)", None)
}

/// The values that a pointer may be derived from, through offsets, casts and choices.
pub fn origins(pointer: Value) -> Vec<Value> {
    let (mut seen, mut pending, mut found) = (FxHashSet::default(), vec![pointer], Vec::new());
    while let Some(value) = pending.pop() {
        if !seen.insert(value) || value.is_undef() {
            continue;
        }
        match value.opcode() {
            Some(Opcode::LLVMGetElementPtr | Opcode::LLVMAddrSpaceCast | Opcode::LLVMFreeze) => {
                pending.push(value.operand(0));
            }
            Some(Opcode::LLVMPHI) => pending.extend(value.operands()),
            Some(Opcode::LLVMSelect) => pending.extend([value.operand(1), value.operand(2)]),
            _ => found.push(value),
        }
    }
    found
}
