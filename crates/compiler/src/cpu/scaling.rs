//! Tells the device library whether the processor multiplies by a power of two in one instruction.

use super::processor::Processor;
use crate::llvm::{Builder, Module, Value};

/// Answers the calls that `library/real.h` declares. Where the answer is no, the others are dead code.
pub fn resolve(module: &Module, processor: &Processor) {
    let calls = |name: &str| module.function(name).map(Value::users).unwrap_or_default();
    for call in calls("cpu.has_scaling") {
        call.replace_with(Value::bool(processor.has_scaling));
    }
    for call in [calls("cpu.scale.f32"), calls("cpu.scale.f64")].concat() {
        let overloads = [call.ty(), call.operand(1).ty()];
        call.replace_with(Builder::before(call).intrinsic("llvm.ldexp", &overloads, &call.arguments()));
    }
}
