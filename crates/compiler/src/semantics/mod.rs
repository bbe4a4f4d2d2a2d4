//! Gives what an AMD GPU gives where C++ and LLVM leave the result undefined. Both back ends start with this.
//!
//! AMD's compiler may take a fact from undefined behaviour too, but it knows less than ours: not the block's size, for
//! one. So a program that works there has to be compiled here as if it were defined.

pub mod denormals;
mod locals;
pub mod narrow_pointers;
pub mod offsets;
mod overflow;

use crate::amdgcn;
use crate::llvm::{Builder, Module, Opcode, Place};

/// Makes signed arithmetic and the counts of shifts wrap. It is for the program's own code, before any optimisation.
pub fn define_arithmetic(module: &Module) {
    overflow::wrap(module);
    wrap_shift_counts(module);
}

fn wrap_shift_counts(module: &Module) {
    for shift in module.instructions() {
        if matches!(shift.opcode(), Some(Opcode::LLVMShl | Opcode::LLVMLShr | Opcode::LLVMAShr))
            && let Some(bits) = shift.ty().scalar().int_bits()
        {
            let count = Builder::before(shift).urem(shift.operand(1), shift.ty().constant(bits.into()));
            shift.set_operand(1, count);
        }
    }
}

/// Lets a thread copy, pass and return a value that it never set, as it does when it shuffles one from the lane that
/// did. LLVM would conclude that the path which leaves the value unset is never taken.
pub fn allow_unset_values(module: &Module) {
    for function in module.functions() {
        if !amdgcn::is_kernel(function) && !function.is_intrinsic() {
            for place in result_and_parameters(function.parameters().len()) {
                function.remove_attribute(place, "noundef");
            }
        }
    }
    for instruction in module.instructions() {
        if instruction.is(Opcode::LLVMLoad) {
            instruction.remove_metadata("noundef");
        } else if instruction.is(Opcode::LLVMCall) {
            for place in result_and_parameters(instruction.arguments().len()) {
                instruction.remove_attribute(place, "noundef");
            }
        }
    }
}

fn result_and_parameters(count: usize) -> impl Iterator<Item = Place> {
    (0..count as u32).map(Place::Parameter).chain([Place::Return])
}
