//! AMD's memory scopes as NVIDIA's.
//!
//! LLVM's code generator writes every read-modify-write that PTX has as relaxed and device-wide, whatever it was asked.
//! So their ordering becomes fences here, and those for the whole system become assembly.

use crate::amdgcn::{is_across_device, is_shared, is_within_block};
use crate::analysis::origins;
use crate::llvm::{AtomicOp, Builder, Module, Opcode, Ordering, RealPredicate, Type, Value};
use crate::semantics::denormals;

const SYSTEM: &str = "";

/// A denormal is less than half a unit in the last place of any float from 2^-101 up, so adding one changes nothing.
/// And a sum that nearly cancels such a float is a multiple of 2^-125, which is no denormal.
const LEAST_SAFE_EXPONENT: i32 = -101;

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
            if origins(atomic.operand(0)).into_iter().all(is_on_device) {
                continue;
            }
            let adds_floats = atomic.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpFAdd && atomic.ty() == Type::float();
            if adds_floats && !denormals::are_flushed_in(atomic.block().function()) {
                keep_denormals(atomic, scope);
            }
            if scope == SYSTEM {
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

/// NVIDIA's atomic sum of floats in global memory flushes denormals, which AMD's keeps. That cannot show unless the
/// addend is tiny, so only such an addend takes a compare-and-swap loop.
fn keep_denormals(sum: Value, scope: &str) {
    let addend = sum.operand(1);
    let (builder, after) = (Builder::split_before(sum), sum.block());
    let (tiny, ordinary) = (builder.new_block("tiny"), builder.new_block("ordinary"));
    let magnitude = builder.intrinsic("llvm.fabs", &[addend.ty()], &[addend]);
    let bound = addend.ty().real(2_f64.powi(LEAST_SAFE_EXPONENT));
    builder.branch(builder.compare_reals(RealPredicate::LLVMRealOLT, magnitude, bound), tiny, ordinary);

    builder.move_to_end(tiny);
    let found = add_by_swapping(&builder, sum.operand(0), addend, scope);
    builder.jump(after);
    let swapped = builder.block();

    builder.move_to_end(ordinary);
    builder.insert(sum.detach());
    builder.jump(after);
    if sum.is_used() {
        let result = Builder::before(after.first_ordinary()).phi(sum.ty(), &[(found, swapped)]);
        sum.replace_uses_with(result);
        result.add_incoming(sum, ordinary);
    }
}

/// Returns the float that was there before. A sum that changes nothing, as most with zero, writes nothing.
fn add_by_swapping(builder: &Builder, address: Value, addend: Value, scope: &str) -> Value {
    let word = Type::int(32);
    let first = builder.load(word, address).set_ordering(Ordering::LLVMAtomicOrderingMonotonic).set_sync_scope(scope);
    let start = builder.block();
    let [attempt, swap, done] = ["attempt", "swap", "added"].map(|name| builder.new_block(name));
    builder.jump(attempt);

    builder.move_to_end(attempt);
    let old_bits = builder.phi(word, &[(first, start)]);
    let old = builder.bitcast(old_bits, addend.ty());
    let new_bits = builder.bitcast(builder.binary(Opcode::LLVMFAdd, old, addend), word);
    builder.branch(builder.equal(new_bits, old_bits), done, swap);

    builder.move_to_end(swap);
    let outcome = builder.compare_exchange(address, old_bits, new_bits, scope);
    old_bits.add_incoming(builder.extract(outcome, 0), swap);
    builder.branch(builder.extract(outcome, 1), done, attempt);

    builder.move_to_end(done);
    old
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
