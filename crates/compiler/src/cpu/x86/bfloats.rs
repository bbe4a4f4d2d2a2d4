//! Carries each `bfloat` as its 16 bits.
//!
//! The device library has already replaced their arithmetic. But LLVM's code generators hold even a `bfloat` that is
//! only moved as a float, and round it back with a call to `__truncsfbf2`, which is slow and which libgcc 12 lacks.

use anyhow::Result;

use crate::llvm::{Builder, Machine, Module, Opcode, Type, TypeKind, Value};

const SIGN: i64 = 0x8000;

/// Rounds to nearest even, and keeps the bits of a NaN that was a `bfloat`. The result goes in the low bits of a
/// float's register, since returning a `bfloat` could call this very function.
const ROUNDING: &str = "define hidden float @__truncsfbf2(float %x) nounwind {
    %bits = bitcast float %x to i32
    %upper = lshr i32 %bits, 16
    %odd = and i32 %upper, 1
    %carry = add i32 %odd, 32767
    %sum = add i32 %bits, %carry
    %nearest = lshr i32 %sum, 16
    %lower = trunc i32 %bits to i16
    %is_exact = icmp eq i16 %lower, 0
    %quiet = or i32 %upper, 64
    %nan = select i1 %is_exact, i32 %upper, i32 %quiet
    %is_nan = fcmp uno float %x, %x
    %rounded = select i1 %is_nan, i32 %nan, i32 %nearest
    %result = bitcast i32 %rounded to float
    ret float %result
}";

/// Takes operations on single numbers. It leaves pairs of casts that cancel, for `instsimplify` to remove.
pub fn carry_as_integers(module: &Module) {
    for instruction in module.instructions() {
        if is_bfloat(instruction) {
            replace_result(instruction);
        } else if instruction.operands().into_iter().any(is_bfloat) {
            replace_operands(instruction);
        }
    }
}

/// Supplies `__truncsfbf2` for what is left, such as the arguments of a function that was not inlined.
pub fn define_rounding(module: &Module, machine: &Machine) -> Result<()> {
    let holds_bfloats = |value: Value| value.ty().scalar().kind() == TypeKind::LLVMBFloatTypeKind;
    let parameters = module.functions().into_iter().flat_map(Value::parameters);
    if !module.instructions().chain(parameters).any(holds_bfloats) {
        return Ok(());
    }
    let rounding = Module::from_text(ROUNDING)?;
    rounding.set_target(&machine.triple(), &machine.data_layout());
    module.link(rounding)
}

fn is_bfloat(value: Value) -> bool {
    value.ty().kind() == TypeKind::LLVMBFloatTypeKind
}

fn bits(builder: &Builder, bfloat: Value) -> Value {
    builder.bitcast(bfloat, Type::int(16))
}

fn widened(builder: &Builder, bfloat: Value) -> Value {
    let word = builder.resize(bits(builder, bfloat), Type::int(32));
    builder.bitcast(builder.shl(word, Value::i32(16)), Type::float())
}

fn replace_result(instruction: Value) {
    let builder = Builder::before(instruction);
    let operand = |index| bits(&builder, instruction.operand(index));
    let masked = |index, mask| builder.and(operand(index), Type::int(16).constant(mask));
    let intrinsic = instruction.callee().and_then(Value::intrinsic_name);
    let integer = match (instruction.opcode(), intrinsic.as_deref()) {
        (Some(Opcode::LLVMPHI), _) => return replace_phi(instruction),
        (Some(Opcode::LLVMLoad), _) if !instruction.is_atomic() => load_bits(&builder, instruction),
        (Some(Opcode::LLVMSelect), _) => builder.select(instruction.operand(0), operand(1), operand(2)),
        (Some(Opcode::LLVMFreeze), _) => builder.freeze(operand(0)),
        (Some(Opcode::LLVMFNeg), _) => builder.binary(Opcode::LLVMXor, operand(0), Type::int(16).constant(SIGN)),
        (_, Some("llvm.fabs")) => masked(0, !SIGN),
        (_, Some("llvm.copysign")) => builder.or(masked(0, !SIGN), masked(1, SIGN)),
        _ => return,
    };
    instruction.replace_with(builder.bitcast(integer, instruction.ty()));
}

fn load_bits(builder: &Builder, load: Value) -> Value {
    let loaded = builder.load(Type::int(16), load.operand(0));
    for kind in ["tbaa", "invariant.load", "alias.scope", "noalias"] {
        loaded.copy_metadata(kind, load);
    }
    loaded.set_alignment(load.alignment()).set_volatile(load.is_volatile())
}

fn replace_phi(phi: Value) {
    let integer = Builder::before(phi).phi(Type::int(16), &[]);
    for (value, block) in phi.incoming() {
        // A switch may come from one block by several edges, which must all bring the same value.
        let earlier = integer.incoming().into_iter().find(|&(_, from)| from == block);
        let brought = earlier.map_or_else(|| bits(&Builder::before(block.terminator()), value), |(same, _)| same);
        integer.add_incoming(brought, block);
    }
    phi.replace_with(Builder::before(phi.block().first_ordinary()).bitcast(integer, phi.ty()));
}

fn replace_operands(instruction: Value) {
    let builder = Builder::before(instruction);
    let widen = |index| instruction.set_operand(index, widened(&builder, instruction.operand(index)));
    match instruction.opcode() {
        Some(Opcode::LLVMStore) => instruction.set_operand(0, bits(&builder, instruction.operand(0))),
        Some(Opcode::LLVMFPToSI | Opcode::LLVMFPToUI) => widen(0),
        Some(Opcode::LLVMFCmp) => {
            widen(0);
            widen(1);
        }
        _ => {}
    }
}
