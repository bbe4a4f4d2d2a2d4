//! Settles how each real number is rounded, so that every tier gives the same bits.
//!
//! HIP lets the compiler fuse `a * b + c`, and fast-math flags allow more. What LLVM does with such leave depends on
//! unrolling and on the code generator's effort. So this pass fuses, before the tiers part, and then takes the leave away.

use crate::llvm::{Builder, FastMath, Module, Opcode, Type, Value};

pub fn settle(module: &Module, has_fma: bool) {
    for instruction in module.instructions() {
        if instruction.callee().and_then(Value::intrinsic_name).as_deref() == Some("llvm.fmuladd") {
            let builder = Builder::before(instruction);
            let [left, right, addend] = [0, 1, 2].map(|index| instruction.operand(index));
            instruction.replace_with(if has_fma {
                fma(&builder, left, right, addend)
            } else {
                builder.binary(Opcode::LLVMFAdd, builder.binary(Opcode::LLVMFMul, left, right), addend)
            });
        } else if has_fma {
            fuse(instruction);
        }
    }
    for instruction in module.instructions() {
        // These two say what the values are, and do not change how they are rounded.
        instruction.keep_only_fast_math(FastMath::NO_NANS | FastMath::NO_INFINITIES);
    }
}

/// Fuses a sum or a difference with a product that nothing else uses.
fn fuse(sum: Value) {
    let subtracts = sum.is(Opcode::LLVMFSub);
    if !(subtracts || sum.is(Opcode::LLVMFAdd)) || !may_contract(sum) {
        return;
    }
    let is_fusable = |&side: &u32| {
        let product = sum.operand(side);
        product.is(Opcode::LLVMFMul) && may_contract(product) && product.block() == sum.block() && product.has_one_use()
    };
    let Some(side) = (0..2).find(is_fusable) else { return };
    let builder = Builder::before(sum);
    let product = sum.operand(side);
    let mut factor = product.operand(0);
    let mut addend = sum.operand(1 - side);
    if subtracts {
        let subtrahend = if side == 0 { &mut addend } else { &mut factor };
        *subtrahend = builder.fneg(*subtrahend);
    }
    sum.replace_with(fma(&builder, factor, product.operand(1), addend));
    product.erase();
}

/// Processors have no fused operation for narrower types.
fn may_contract(operation: Value) -> bool {
    operation.fast_math() & FastMath::CONTRACT != 0
        && [Type::float(), Type::double()].contains(&operation.ty().scalar())
}

fn fma(builder: &Builder, left: Value, right: Value, addend: Value) -> Value {
    builder.intrinsic("llvm.fma", &[left.ty()], &[left, right, addend])
}
