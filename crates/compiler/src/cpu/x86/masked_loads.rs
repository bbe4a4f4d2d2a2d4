//! Keeps each masked load where it is.
//!
//! LLVM 22's `instcombine` merges `select(mask, masked.load(address, mask), other)` into one masked load. It puts that
//! where the select was, even past a store to the address, so `if (c) { old = a[i]; a[i] = 7; }` would leave 7 in `old`.
//! A `freeze` between the two hides the pattern, and costs no instruction.

use crate::llvm::{Builder, Module, Value};

pub fn freeze(module: &Module) {
    for load in module.instructions() {
        let name = load.callee().and_then(Value::intrinsic_name);
        if let (Some("llvm.masked.load"), Some(next)) = (name.as_deref(), load.next()) {
            let frozen = Builder::before(next).freeze(load);
            load.replace_uses_with(frozen);
            frozen.set_operand(0, load);
        }
    }
}
