//! AMD's memory scopes as NVIDIA's.
//!
//! LLVM's code generator writes every read-modify-write that PTX has as relaxed and device-wide, whatever it was asked.
//! So their ordering becomes fences here, and those for the whole system become assembly.

use crate::amdgcn::{is_across_device, is_shared, is_within_block};
use crate::analysis::origins;
use crate::llvm::{AtomicOp, Builder, Module, Opcode, Ordering, Type, Value};

const SYSTEM: &str = "";

fn scope(instruction: Value) -> &'static str {
    if is_within_block(instruction) {
        "block"
    } else if is_across_device(instruction) {
        "device"
    } else {
        SYSTEM
    }
}

/// Whether this is a fence that a block's barrier makes needless.
pub fn is_block_fence(instruction: Value) -> bool {
    instruction.is(Opcode::LLVMFence) && is_within_block(instruction)
}

pub fn lower(module: &Module) {
    let instructions = module.instructions();
    for atomic in instructions.filter(|instruction| instruction.is_atomic()) {
        let scope = scope(atomic);
        atomic.set_sync_scope(scope);
        if atomic.is(Opcode::LLVMAtomicRMW) {
            fence_around(atomic, scope);
            let is_on_device = |origin: Value| origin.is(Opcode::LLVMAlloca) || is_shared(origin);
            if scope == SYSTEM && !origins(atomic.operand(0)).into_iter().all(is_on_device) {
                widen_to_system(atomic);
            }
        }
    }
}

fn fence_around(atomic: Value, scope: &str) {
    use Ordering::*;
    let (before, after) = match atomic.ordering() {
        LLVMAtomicOrderingAcquire => (None, true),
        LLVMAtomicOrderingRelease => (Some(LLVMAtomicOrderingRelease), false),
        LLVMAtomicOrderingAcquireRelease => (Some(LLVMAtomicOrderingRelease), true),
        LLVMAtomicOrderingSequentiallyConsistent => (Some(LLVMAtomicOrderingSequentiallyConsistent), true),
        _ => return,
    };
    atomic.set_ordering(LLVMAtomicOrderingMonotonic);
    if let Some(ordering) = before {
        Builder::before(atomic).fence(ordering, scope);
    }
    if let Some(next) = atomic.next().filter(|_| after) {
        Builder::before(next).fence(LLVMAtomicOrderingAcquire, scope);
    }
}

/// What is not listed becomes a compare-and-swap loop, which keeps its scope.
fn widen_to_system(atomic: Value) {
    use AtomicOp::*;
    let (builder, ty, mut value) = (Builder::before(atomic), atomic.ty(), atomic.operand(1));
    let (bits, register) = match ty.int_bits() {
        Some(32) => (32, 'r'),
        Some(64) => (64, 'l'),
        _ if ty == Type::float() => (32, 'f'),
        _ if ty == Type::double() => (64, 'd'),
        _ if ty.is_pointer() => (64, 'l'),
        _ => return,
    };
    let operation = match atomic.atomic_op() {
        LLVMAtomicRMWBinOpXchg => "exch.b",
        LLVMAtomicRMWBinOpAdd => "add.u",
        LLVMAtomicRMWBinOpSub => {
            value = builder.sub(ty.zero(), value);
            "add.u"
        }
        LLVMAtomicRMWBinOpFAdd => "add.f",
        LLVMAtomicRMWBinOpAnd => "and.b",
        LLVMAtomicRMWBinOpOr => "or.b",
        LLVMAtomicRMWBinOpXor => "xor.b",
        LLVMAtomicRMWBinOpMax => "max.s",
        LLVMAtomicRMWBinOpMin => "min.s",
        LLVMAtomicRMWBinOpUMax => "max.u",
        LLVMAtomicRMWBinOpUMin => "min.u",
        LLVMAtomicRMWBinOpUIncWrap if bits == 32 => "inc.u",
        LLVMAtomicRMWBinOpUDecWrap if bits == 32 => "dec.u",
        _ => return,
    };
    let address = builder.cast(Opcode::LLVMAddrSpaceCast, atomic.operand(0), Type::pointer());
    let text = format!("atom.relaxed.sys.{operation}{bits} $0, [$1], $2;");
    atomic.replace_with(builder.assembly(
        &text,
        &format!("={register},l,{register},~{{memory}}"),
        ty,
        &[address, value],
    ));
}
