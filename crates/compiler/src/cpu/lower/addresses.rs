//! Works out each address in the block that uses it.
//!
//! The vectoriser can then see its base and its index. And what crosses blocks or barriers is a vector of 32-bit
//! indices, not one of pointers that is twice the size.

use anyhow::Result;

use crate::llvm::{Builder, Module, Opcode, Value};

const MAX_DEPTH: u32 = 5;

pub fn sink(module: &Module) -> Result<()> {
    for access in module.instructions() {
        if let Some(address) = access.address() {
            access.replace_operand(address, bring(address, access, MAX_DEPTH));
        }
    }
    module.run_passes("function(dce)", None)
}

/// An operand of `user`, as an instruction of its block if it is a step of an address.
fn bring(value: Value, user: Value, depth: u32) -> Value {
    let is_step = matches!(value.opcode(), Some(Opcode::LLVMGetElementPtr | Opcode::LLVMSExt | Opcode::LLVMZExt));
    if depth == 0 || !value.is_instruction() || !is_step {
        return value;
    }
    let step = if value.block() == user.block() { value } else { Builder::before(user).insert(value.duplicate()) };
    for (index, operand) in (0..).zip(step.operands()) {
        step.set_operand(index, bring(operand, step, depth - 1));
    }
    step
}
