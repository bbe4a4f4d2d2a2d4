//! Flushes denormal floats to zero, in a kernel that was built to.
//!
//! A processor can do that at no cost, but its mode also flushes doubles. So a kernel that computes with doubles gets
//! instructions that flush each float as an operation reads and writes it.

use rustc_hash::FxHashSet;

use crate::llvm::{AtomicOp, Builder, Module, Opcode, Type, Value};
use crate::semantics::denormals;

const SIGN: u32 = 1 << 31;
const EXPONENT: u32 = 0xff << 23;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flushing {
    None,
    ByProcessor,
    ByInstructions,
}

impl Flushing {
    /// For a module that is not yet optimised, so that every tier chooses alike.
    pub fn of(module: &Module, thread: Value) -> Self {
        let computes_doubles = |operation: Value| {
            is_arithmetic(operation)
                && !operation.is_cast()
                && operation.operands().iter().any(|operand| operand.ty().scalar() == Type::double())
        };
        if !denormals::are_flushed_in(thread) {
            Self::None
        } else if module.instructions().any(computes_doubles) {
            Self::ByInstructions
        } else {
            Self::ByProcessor
        }
    }

    /// It comes after products and sums have been fused.
    pub fn insert(self, module: &Module) {
        if self != Self::ByInstructions {
            return;
        }
        let is_float = |value: Value| value.ty().scalar() == Type::float();
        let operations: Vec<Value> = module.instructions().filter(|&operation| is_arithmetic(operation)).collect();
        let mut flushed = FxHashSet::default();
        for &operation in &operations {
            if let Some(next) = operation.next().filter(|_| is_float(operation)) {
                let users = operation.users();
                let result = flush(&Builder::before(next), operation);
                for user in users {
                    user.replace_operand(operation, result);
                }
                flushed.insert(result);
            }
        }
        for operation in operations {
            for (index, operand) in (0..).zip(operation.operands()) {
                if is_float(operand) && !flushed.contains(&operand) {
                    operation.set_operand(index, flush(&Builder::before(operation), operand));
                }
            }
        }
        // LLVM would now count on the processor.
        denormals::keep_everywhere(module);
    }
}

/// Whether the mode bears on an instruction. It does not on those that only move bits or change a sign.
fn is_arithmetic(instruction: Value) -> bool {
    use Opcode::*;
    const ON_BITS: [&str; 3] = ["llvm.fabs", "llvm.copysign", "llvm.is.fpclass"];
    match instruction.opcode() {
        Some(LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFRem | LLVMFCmp | LLVMFPExt | LLVMFPTrunc) => true,
        Some(LLVMAtomicRMW) => instruction.atomic_op() != AtomicOp::LLVMAtomicRMWBinOpXchg,
        Some(LLVMCall) => {
            let name = instruction.callee().and_then(Value::intrinsic_name);
            name.is_some_and(|name| !ON_BITS.contains(&name.as_str()))
        }
        _ => false,
    }
}

fn flush(builder: &Builder, real: Value) -> Value {
    let word = Type::int(32);
    let ty = if real.ty().is_vector() { word.vector(real.ty().member_count()) } else { word };
    let bits = builder.bitcast(real, ty);
    let is_normal = builder.non_zero(builder.and(bits, ty.constant(EXPONENT.into())));
    builder.bitcast(builder.select(is_normal, bits, builder.and(bits, ty.constant(SIGN.into()))), real.ty())
}
