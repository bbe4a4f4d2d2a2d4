//! Hides the `freeze`s of masks from LLVM's passes, in a kernel that has very many.
//!
//! For each `freeze`, LLVM 22's `instcombine` searches all that its operand is computed from. A long chain of early
//! returns has one at every step, so the time would grow with the square of its length, or worse.

use crate::llvm::{Builder, Module, Opcode, Place, Value};

/// Starts the name of a function that stands for a `freeze`.
const HIDDEN: &str = "cpu.freeze.";
/// With fewer, the folds that a hidden one prevents are worth more than the time.
const MANY: usize = 100;

pub fn hide(module: &Module) {
    let freezes_mask = |freeze: &Value| {
        freeze.is(Opcode::LLVMFreeze) && freeze.ty().is_vector() && freeze.ty().element().int_bits() == Some(1)
    };
    let freezes: Vec<Value> = module.instructions().filter(freezes_mask).collect();
    if freezes.len() < MANY {
        return;
    }
    for freeze in freezes {
        let ty = freeze.ty();
        let hidden = module.declare(&format!("{HIDDEN}{}", ty.member_count()), ty.function(&[ty]));
        hidden.add_number_attribute(Place::Function, "memory", 0);
        hidden.add_attribute(Place::Return, "noundef");
        for promise in ["nounwind", "willreturn"] {
            hidden.add_attribute(Place::Function, promise);
        }
        freeze.replace_with(Builder::before(freeze).call(hidden, &[freeze.operand(0)]));
    }
}

pub fn restore(module: &Module) {
    for hidden in module.functions().into_iter().filter(|function| function.name().starts_with(HIDDEN)) {
        for call in hidden.users() {
            call.replace_with(Builder::before(call).freeze(call.operand(0)));
        }
    }
}
