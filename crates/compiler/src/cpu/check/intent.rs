//! Tells from the code around an access which of the idioms of correct programs it is.

use rosehip_abi::check::{Access, Acquire, Class, Scope};
use rustc_hash::FxHashSet;

use super::provenance::{Root, roots};
use crate::amdgcn::is_within_block;
use crate::llvm::{AtomicOp, Block, Layout, Opcode, Ordering, Value};

/// How many blocks may lie between a test and the atomic operation that it guards.
const GUARD_DISTANCE: usize = 4;
/// How deep two addresses are compared.
const ADDRESS_DEPTH: usize = 6;

/// All but its sizes.
pub fn describe(access: Value, layout: Layout) -> Access {
    use Opcode::*;
    let is_plain = !access.is_atomic() && !access.is_volatile();
    let is_tested = || {
        reaches(
            access,
            |_| true,
            |user, _| matches!(user.opcode(), Some(LLVMICmp | LLVMFCmp | LLVMSwitch | LLVMBr | LLVMAtomicCmpXchg)),
        )
    };
    let acquires = match () {
        _ if is_plain || !access.is_used() => Acquire::Nothing,
        _ if is_tested() && !is_shared_data(access, layout) => Acquire::Tests,
        _ if access.is_atomic() => Acquire::Uses,
        _ => Acquire::Nothing,
    };
    let class = match access.opcode() {
        Some(LLVMLoad) if access.is_atomic() || acquires == Acquire::Tests => Class::Poll,
        Some(LLVMLoad) if is_first_guess(access) || guards_atomic(access) => Class::Poll,
        Some(LLVMLoad) => Class::Read,
        _ if is_plain => Class::Write,
        _ => Class::Update,
    };
    let is_exchange = access.is(LLVMAtomicRMW) && access.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpXchg;
    let combines = (access.is(LLVMAtomicRMW) && !is_exchange) || access.is(LLVMAtomicCmpXchg);
    let is_ordered = access.is_atomic()
        && !matches!(access.ordering(), Ordering::LLVMAtomicOrderingMonotonic | Ordering::LLVMAtomicOrderingUnordered);
    let fence = is_ordered.then(|| scope(access));
    Access {
        class,
        is_volatile: access.is_volatile() && !access.is_atomic(),
        combines,
        acquires,
        fence,
        ..Access::default()
    }
}

pub fn scope(atomic: Value) -> Scope {
    if is_within_block(atomic) { Scope::Block } else { Scope::Device }
}

/// Whether a value gets to a wanted user, who is given the operand too, through accepted instructions alone.
fn reaches(value: Value, passes: impl Fn(Value) -> bool, is_wanted: impl Fn(Value, Value) -> bool) -> bool {
    let (mut pending, mut seen) = (vec![value], FxHashSet::default());
    while let Some(value) = pending.pop() {
        for user in value.users() {
            if is_wanted(user, value) {
                return true;
            }
            pending.extend((user.address().is_none() && passes(user) && seen.insert(user)).then_some(user));
        }
    }
    false
}

/// A volatile read of shared memory that is stored there again is a step of a reduction, even if it is compared.
fn is_shared_data(load: Value, layout: Layout) -> bool {
    let is_stored = |user: Value, value| user.is(Opcode::LLVMStore) && user.is_volatile() && user.operand(0) == value;
    let is_shared = |load: Value| roots(load.operand(0), layout).all(|root| root == Root::Shared);
    !load.is_atomic() && is_shared(load) && reaches(load, |_| true, is_stored)
}

/// As in `old = *p; do { assumed = old; old = atomicCAS(p, assumed, f(assumed)); } while (assumed != old)`.
fn is_first_guess(load: Value) -> bool {
    let is_copy = |user: Value| user.is_cast() || user.is(Opcode::LLVMPHI) || user.is(Opcode::LLVMFreeze);
    reaches(load, is_copy, |user, value| user.is(Opcode::LLVMAtomicCmpXchg) && user.operand(1) == value)
}

/// As in `if (*p < x) atomicMax(p, x)`, where a stale value only costs time.
fn guards_atomic(load: Value) -> bool {
    use AtomicOp::*;
    let is_idempotent = |atomic: Value| {
        atomic.is(Opcode::LLVMAtomicCmpXchg)
            || (atomic.is(Opcode::LLVMAtomicRMW)
                && !matches!(
                    atomic.atomic_op(),
                    LLVMAtomicRMWBinOpAdd | LLVMAtomicRMWBinOpSub | LLVMAtomicRMWBinOpFAdd | LLVMAtomicRMWBinOpFSub
                ))
    };
    let is_guarded = |i: Value| is_idempotent(i) && are_alike(i.operand(0), load.operand(0), ADDRESS_DEPTH);
    let is_compared = |user: &Value| user.is(Opcode::LLVMICmp) || user.is(Opcode::LLVMFCmp) || user.is(Opcode::LLVMAnd);
    if !load.users().iter().any(is_compared) {
        return false;
    }
    let mut blocks = vec![load.block()];
    (0..GUARD_DISTANCE).any(|_| {
        blocks = blocks.iter().flat_map(|block| block.successors()).filter(|&next| next != load.block()).collect();
        blocks.iter().copied().flat_map(Block::instructions).any(is_guarded)
    })
}

/// Whether two values are computed in the same way, as the same expression written twice is.
fn are_alike(a: Value, b: Value, depth: usize) -> bool {
    let alike = |(a, b)| are_alike(a, b, depth - 1);
    a == b
        || (depth > 0
            && a.is_instruction()
            && !a.is(Opcode::LLVMPHI)
            && (a.opcode(), a.operands().len())
                == (b.opcode(), if b.is_instruction() { b.operands().len() } else { 0 })
            && a.operands().into_iter().zip(b.operands()).all(alike))
}

/// Setting a bit-field reads the word around it, which may be unset, only to store it again.
pub fn keeps_other_bits(load: Value) -> bool {
    let only_user = |value: Value| Some(value.users()).filter(|users| users.len() == 1).map(|users| users[0]);
    let cleared = only_user(load).filter(|user| user.is(Opcode::LLVMAnd) && user.operand(1).is_constant());
    let merged = cleared.and_then(only_user).filter(|user| user.is(Opcode::LLVMOr));
    merged.is_some_and(|merged| {
        merged.users().iter().any(|user| user.is(Opcode::LLVMStore) && user.operand(1) == load.operand(0))
    })
}
