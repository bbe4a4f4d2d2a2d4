//! Leaves only what the vectoriser widens: operations on single numbers and pointers, and refuses the rest.

use anyhow::Result;

use super::bulk::Bulk;
use super::debugging;
use crate::amdgcn;
use crate::cpu::check::is_hook;
use crate::cpu::context::Context;
use crate::cpu::lower::extract::SHARED;
use crate::cpu::x86::avx512;
use crate::cpu::x86::bfloats;
use crate::llvm::{Builder, Layout, Module, Opcode, Type, Value};
use crate::pipeline::refuse;
use crate::primitive::Primitive;
use crate::semantics::offsets;

/// The intrinsics with effects that mean the same here as on a GPU. Others would reach the worker thread's own state,
/// such as its rounding mode.
const WITH_EFFECTS: [&str; 11] = [
    "llvm.mem",
    "llvm.trap",
    "llvm.ubsantrap",
    "llvm.stacksave",
    "llvm.stackrestore",
    "llvm.launder.",
    "llvm.fake.use",
    "llvm.annotation",
    "llvm.var.annotation",
    "llvm.ptr.annotation",
    "llvm.va_",
];

pub fn run(module: &Module) -> Result<()> {
    offsets::wrap_sums(module);
    let layout = module.layout();
    let is_fixed =
        |array: Value| array.operand(0).is_constant() && array.block() == array.block().function().entry_block();
    for instruction in module.instructions() {
        let builder = Builder::before(instruction);
        match instruction.opcode() {
            Some(Opcode::LLVMCall) => call(instruction)?,
            Some(Opcode::LLVMLoad | Opcode::LLVMStore) => {
                forgive_misalignment(instruction);
                split(instruction, layout);
            }
            Some(Opcode::LLVMBitCast) if instruction.ty().is_vector() || instruction.operand(0).ty().is_vector() => {
                instruction.replace_with(unpack(
                    &builder,
                    layout,
                    pack(&builder, layout, instruction.operand(0)),
                    instruction.ty(),
                ));
            }
            Some(Opcode::LLVMAlloca) if !is_fixed(instruction) => {
                return Err(refuse(instruction, "private memory that is allocated as the kernel runs"));
            }
            Some(Opcode::LLVMVAArg) => return Err(refuse(instruction, "a variadic device function")),
            Some(Opcode::LLVMIndirectBr | Opcode::LLVMCallBr) => return Err(refuse(instruction, "a computed goto")),
            _ => {}
        }
    }
    bfloats::carry_as_integers(module);
    module.run_passes("function(instsimplify,dce)", None)
}

/// Returns false if a later pass, or the runtime, might yet refuse the kernel that this pass has let through.
pub fn leaves_nothing_to_refuse(module: &Module) -> bool {
    /// Times all the threads that can be under way together, this is still within the runtime's limit.
    const SURELY_AFFORDABLE_PRIVATE_BYTES: u64 = 256 << 10;

    let arrays = module.instructions().filter(|array| array.is(Opcode::LLVMAlloca));
    let bytes = |array: Value| {
        module.layout().size(array.allocated_type()).saturating_mul(array.operand(0).as_unsigned().unwrap_or(1))
    };
    let is_mismatched = |call: Value| {
        let callee = call.callee().filter(|callee| !callee.is_declaration());
        callee.is_some_and(|callee| call.call_type() != callee.value_type() || callee.value_type().is_variadic())
    };
    let is_undefined =
        |variable: &Value| variable.is_declaration() && variable.is_used() && variable.tag(SHARED).is_none();
    arrays.map(bytes).fold(0, u64::saturating_add) <= SURELY_AFFORDABLE_PRIVATE_BYTES
        && Primitive::IsPrivate.calls(module).is_empty()
        && !module.instructions().any(is_mismatched)
        && !module.variables().iter().any(is_undefined)
}

/// AMD's GPUs forgive a misaligned access, and rocPRIM counts on that. x86 does too, unless it is told of an alignment
/// that suits its vector moves.
fn forgive_misalignment(access: Value) {
    if !access.is_atomic() {
        access.set_alignment(access.alignment().min(8));
    }
}

/// Makes a load or a store of a composite into those of its members.
pub fn split(access: Value, layout: Layout) {
    let builder = Builder::before(access);
    if access.is(Opcode::LLVMLoad) && needs_splitting(access.ty()) {
        access.replace_with(load(&builder, layout, access, access.ty(), access.operand(0)));
    } else if access.is(Opcode::LLVMStore) && needs_splitting(access.operand(0).ty()) {
        store(&builder, layout, access, access.operand(0), access.operand(1));
        access.erase();
    }
}

fn call(call: Value) -> Result<()> {
    if let Some(text) = call.called().assembly_text() {
        return Err(refuse(call, format!("the inline assembly `{}`", text.trim())));
    }
    let Some(callee) = call.callee().filter(|callee| callee.is_declaration()) else { return Ok(()) };
    match callee.intrinsic_name().as_deref() {
        Some("llvm.assume" | "llvm.lifetime.start" | "llvm.lifetime.end" | "llvm.experimental.noalias.scope.decl")
        | Some("llvm.prefetch" | "llvm.donothing" | "llvm.sideeffect" | "llvm.invariant.end") => call.erase(),
        Some("llvm.invariant.start") => call.replace_with(call.ty().zero()),
        Some("llvm.va_start") => return Err(refuse(call, "a variadic device function")),
        Some(name) if call.is_pure_call() || WITH_EFFECTS.iter().any(|start| name.starts_with(start)) => {
            Bulk::of(call).into_iter().for_each(Bulk::expand_if_short);
        }
        Some(name) => return Err(refuse(call, format!("the builtin {name}"))),
        None if Primitive::called_by(call).is_some() || Context::asked_by(call).is_some() || is_hook(call) => {}
        None if debugging::is_marker(call) || avx512::is_estimate(call) => {}
        None => {
            let undefined = || format!("a call to {}, which has no device code,", callee.name());
            return Err(refuse(call, amdgcn::builtin_name(callee).unwrap_or_else(undefined)));
        }
    }
    Ok(())
}

/// A vector of `i1` is packed in memory, which single ones are not.
fn needs_splitting(ty: Type) -> bool {
    ty.is_composite() || ty.int_bits() == Some(1)
}

/// The integer that a vector of parts of bytes is in memory.
fn packed_type(layout: Layout, ty: Type) -> Option<Type> {
    (ty.is_vector() && layout.bits(ty.element()) < 8).then(|| Type::int(layout.bits(ty).next_multiple_of(8) as u32))
}

fn member_address(builder: &Builder, layout: Layout, ty: Type, base: Value, index: u32) -> Value {
    builder.offset(base, Value::i64(layout.offset(ty, index)))
}

fn load(builder: &Builder, layout: Layout, original: Value, ty: Type, address: Value) -> Value {
    if let Some(packed) = packed_type(layout, ty) {
        return unpack(builder, layout, load(builder, layout, original, packed, address), ty);
    }
    if ty.is_composite() {
        let member =
            |(i, member)| load(builder, layout, original, member, member_address(builder, layout, ty, address, i));
        return builder.compose(ty, &(0..).zip(ty.members()).map(member).collect::<Vec<_>>());
    }
    let stored = if needs_splitting(ty) { Type::int(8) } else { ty };
    let loaded = builder.load(stored, address).copy_metadata("invariant.load", original);
    builder.cast(Opcode::LLVMTrunc, like(loaded, original, layout.alignment(stored)), ty)
}

fn store(builder: &Builder, layout: Layout, original: Value, value: Value, address: Value) {
    let ty = value.ty();
    if let Some(packed) = packed_type(layout, ty) {
        store(builder, layout, original, builder.resize(pack(builder, layout, value), packed), address);
    } else if ty.is_composite() {
        for index in 0..ty.member_count() {
            store(
                builder,
                layout,
                original,
                builder.extract(value, index),
                member_address(builder, layout, ty, address, index),
            );
        }
    } else if !value.is_undef() {
        let stored = if needs_splitting(ty) { builder.resize(value, Type::int(8)) } else { value };
        like(builder.store(stored, address), original, layout.alignment(stored.ty()));
    }
}

fn like(access: Value, original: Value, natural_alignment: u32) -> Value {
    access.set_alignment(original.alignment().min(natural_alignment)).set_volatile(original.is_volatile())
}

/// A number's or a vector's bits, as one integer.
fn pack(builder: &Builder, layout: Layout, value: Value) -> Value {
    let whole = Type::int(layout.bits(value.ty()) as u32);
    if !value.ty().is_vector() {
        return builder.bitcast(value, whole);
    }
    let lane_bits = layout.bits(value.ty().element()) as i64;
    (0..value.ty().member_count()).fold(whole.zero(), |packed, lane| {
        // An unset lane must not spoil the others.
        let bits = builder.resize(pack(builder, layout, builder.freeze(builder.extract(value, lane))), whole);
        builder.or(packed, builder.shl(bits, whole.constant(i64::from(lane) * lane_bits)))
    })
}

fn unpack(builder: &Builder, layout: Layout, packed: Value, ty: Type) -> Value {
    if !ty.is_vector() {
        return builder.bitcast(builder.resize(packed, Type::int(layout.bits(ty) as u32)), ty);
    }
    let lane_bits = layout.bits(ty.element()) as i64;
    let lane =
        |index| unpack(builder, layout, builder.lshr(packed, packed.ty().constant(index * lane_bits)), ty.element());
    builder.compose(ty, &(0..ty.member_count().into()).map(lane).collect::<Vec<_>>())
}
