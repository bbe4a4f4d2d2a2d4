//! Atomic operations and fences.
//!
//! A block runs on one host thread, so its shared memory needs no atomic instruction. Lanes that update one global
//! address are combined into one update.

use super::Widener;
use crate::amdgcn::is_within_block;
use crate::cpu::context::is_block_local;
use crate::llvm::{AtomicOp, FastMath, Opcode, Ordering, Value};

/// How an update combines values: as an instruction or an intrinsic, and over a whole vector.
struct Combination {
    pair: Result<Opcode, &'static str>,
    reduction: &'static str,
}

fn combination(op: AtomicOp) -> Option<Combination> {
    use AtomicOp::*;
    let (pair, reduction) = match op {
        LLVMAtomicRMWBinOpAdd => (Ok(Opcode::LLVMAdd), "add"),
        LLVMAtomicRMWBinOpSub => (Ok(Opcode::LLVMSub), "add"),
        LLVMAtomicRMWBinOpAnd => (Ok(Opcode::LLVMAnd), "and"),
        LLVMAtomicRMWBinOpOr => (Ok(Opcode::LLVMOr), "or"),
        LLVMAtomicRMWBinOpXor => (Ok(Opcode::LLVMXor), "xor"),
        LLVMAtomicRMWBinOpFAdd => (Ok(Opcode::LLVMFAdd), "fadd"),
        LLVMAtomicRMWBinOpFSub => (Ok(Opcode::LLVMFSub), "fadd"),
        LLVMAtomicRMWBinOpMax => (Err("llvm.smax"), "smax"),
        LLVMAtomicRMWBinOpMin => (Err("llvm.smin"), "smin"),
        LLVMAtomicRMWBinOpUMax => (Err("llvm.umax"), "umax"),
        LLVMAtomicRMWBinOpUMin => (Err("llvm.umin"), "umin"),
        LLVMAtomicRMWBinOpFMax => (Err("llvm.maxnum"), "fmax"),
        LLVMAtomicRMWBinOpFMin => (Err("llvm.minnum"), "fmin"),
        _ => return None,
    };
    Some(Combination { pair, reduction })
}

impl Widener<'_> {
    pub(super) fn atomic(&mut self, atomic: Value) -> Option<Value> {
        if atomic.is(Opcode::LLVMFence) {
            if !is_within_block(atomic) {
                self.builder.fence(atomic.ordering(), "");
            }
            return None;
        }
        let (address, value) = (atomic.operand(0), atomic.operand(1));
        let is_local = is_block_local(address);
        let update = move |this: &Self, operands: &[Value]| this.update(atomic, operands, is_local);
        let combination = atomic.is(Opcode::LLVMAtomicRMW).then(|| combination(atomic.atomic_op())).flatten();
        let combinable =
            self.shape(address).is_uniform() && !value.ty().is_composite() && self.layout.size(value.ty()) >= 4;
        Some(match combination.filter(|_| combinable).map(|combination| combination.reduction) {
            Some("add") if atomic.is_used() => self.ticket(atomic, update),
            Some(reduction) if !atomic.is_used() => {
                let operands = [self.held(address), self.reduce(reduction, value)];
                update(self, &operands)
            }
            _ => self.each_lane(atomic, update),
        })
    }

    fn update(&self, atomic: Value, operands: &[Value], is_local: bool) -> Value {
        let builder = self.builder;
        let (address, value) = (operands[0], operands[1]);
        if atomic.is(Opcode::LLVMAtomicCmpXchg) {
            return self.compare_exchange(atomic, operands, is_local);
        }
        let Some(Combination { pair, .. }) = is_local.then(|| combination(atomic.atomic_op())).flatten() else {
            return self.copy(atomic, operands).set_sync_scope("");
        };
        let old = builder.load(value.ty(), address);
        let new = match pair {
            Ok(opcode) => builder.binary(opcode, old, value),
            Err(name) => builder.intrinsic(name, &[value.ty()], &[old, value]),
        };
        builder.store(new, address);
        old
    }

    /// Looks first: in a wave's retry loop all lanes but one fail, and a failure is only a read.
    fn compare_exchange(&self, atomic: Value, operands: &[Value], is_local: bool) -> Value {
        let (builder, result) = (self.builder, self.builder.local(atomic.ty()));
        let found = builder.load(operands[1].ty(), operands[0]).set_alignment(atomic.alignment());
        if !is_local {
            found.set_ordering(Ordering::LLVMAtomicOrderingSequentiallyConsistent);
        }
        let matches = builder.equal(found, self.freeze(operands[1]));
        builder.store(builder.compose(atomic.ty(), &[found, matches]), result);
        builder.when(matches, || {
            if is_local {
                builder.store(operands[2], operands[0]);
            } else {
                builder.store(self.copy(atomic, operands).set_sync_scope(""), result);
            }
        });
        builder.load(atomic.ty(), result)
    }

    /// Combines the active lanes' values.
    fn reduce(&mut self, reduction: &str, value: Value) -> Value {
        let (builder, values, ty) = (self.builder, self.vector(value), value.ty());
        let neutral = match reduction {
            "add" | "xor" => ty.zero(),
            "fadd" => ty.real(-0.0),
            // The rest ignore a value that they have met.
            _ => builder.extract_lane(values, self.first_lane(self.mask)),
        };
        let active = self.mask.map_or(values, |mask| builder.select(mask, values, self.splat(neutral)));
        let arguments = if reduction == "fadd" { vec![neutral, active] } else { vec![active] };
        builder
            .intrinsic(&format!("llvm.vector.reduce.{reduction}"), &[values.ty()], &arguments)
            .with_fast_math(FastMath::REASSOCIATE)
    }

    /// One addition or subtraction for the wave; each lane gets what it would have found after the lanes below it.
    fn ticket(&mut self, atomic: Value, update: impl Fn(&Self, &[Value]) -> Value) -> Value {
        let (builder, width, values) = (self.builder, self.lanes.width, self.vector(atomic.operand(1)));
        let zero = values.ty().zero();
        let own = self.mask.map_or(values, |mask| builder.select(mask, values, zero));
        let sums = (0..width.ilog2()).fold(own, |sums, step| {
            builder.add(
                sums,
                builder.shuffle(sums, zero, (0..width).map(|lane| lane.checked_sub(1 << step).unwrap_or(width))),
            )
        });
        let operands = [self.held(atomic.operand(0)), builder.extract(sums, width - 1)];
        let (found, below) = (self.splat(update(self, &operands)), builder.sub(sums, own));
        if atomic.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpSub {
            builder.sub(found, below)
        } else {
            builder.add(found, below)
        }
    }
}
