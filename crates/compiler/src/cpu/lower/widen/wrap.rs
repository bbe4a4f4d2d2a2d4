//! Keeps dense accesses right where a 32-bit index wraps.
//!
//! `ring[head + threadIdx.x]` is dense, unless the unsigned sum passes 2^32 within a row. That can happen only in an
//! allocation of 4 GiB or more, but a kernel cannot know that it has none. So each such access has a proof or a test:
//!
//! - The proof is that every step of the index promises not to wrap, with `nuw` or `nsw`. Most signed indices have it.
//! - The test compares one lane's index for each row with a constant. If it fails, a cold loop takes the lanes one by one.
//!
//! The same goes for accesses that one thread makes together, such as those to `p[3 * i]` and `p[3 * i + 1]`. A block's
//! own memory needs neither, since its offsets are meant to wrap.

use rustc_hash::FxHashSet;

use super::Widener;
use crate::analysis::{Shape, Sum};
use crate::cpu::context::is_block_local;
use crate::llvm::{IntPredicate, Opcode, Type, Value};

/// The 32-bit index in which the addresses of a group's members differ, by constants, if it may wrap between them.
#[derive(Clone)]
pub struct SharedIndex {
    /// For each member, the instruction that extends its index, and how far that index is from the first member's.
    extensions: Vec<(Value, i64)>,
    /// What a step of the index adds to an address, in bytes.
    scale: i64,
}

/// Whether addresses that are neighbours modulo 2^32 really are.
pub enum Neighbours {
    Always,
    UnlessItWraps(SharedIndex),
    Unknown,
}

/// Whether it extends a 32-bit index.
pub fn is_extension(value: Value) -> bool {
    matches!(value.opcode(), Some(Opcode::LLVMSExt | Opcode::LLVMZExt))
        && value.is_instruction()
        && value.operand(0).ty().int_bits() == Some(32)
}

fn is_never_negative(extension: Value) -> bool {
    extension.is(Opcode::LLVMZExt) && extension.is_non_negative()
}

/// Whether an instruction's result is what arithmetic without bounds would give, from signed or unsigned operands.
fn promises_no_wrap(step: Value, signed: bool) -> bool {
    match step.opcode().filter(|_| step.is_instruction()) {
        Some(Opcode::LLVMOr) => step.is_disjoint() && (signed || !is_negative(step.operand(1))),
        Some(Opcode::LLVMAdd | Opcode::LLVMSub | Opcode::LLVMMul | Opcode::LLVMShl) if signed => {
            step.has_no_signed_wrap()
        }
        Some(Opcode::LLVMAdd | Opcode::LLVMSub | Opcode::LLVMMul | Opcode::LLVMShl) => {
            step.has_no_unsigned_wrap() && !is_negative(step.operand(1))
        }
        _ => false,
    }
}

fn is_negative(value: Value) -> bool {
    value.as_signed().is_some_and(|constant| constant < 0)
}

fn has_same_terms(first: &Sum, second: &Sum) -> bool {
    first.terms.len() == second.terms.len() && first.terms.iter().all(|term| second.terms.contains(term))
}

impl Widener<'_> {
    /// Whether a row of an address that has a stride may still be in two pieces.
    pub(super) fn may_wrap(&self, address: Value) -> bool {
        self.is_wrapping(address) && !is_block_local(address) && !self.is_unbroken(address, &mut FxHashSet::default())
    }

    fn is_wrapping(&self, value: Value) -> bool {
        matches!(self.shape(value), Shape::Wrapping { .. })
    }

    /// Whether a 64-bit value provably has its stride from each active lane of a row to the next.
    fn is_unbroken(&self, value: Value, seen: &mut FxHashSet<(Value, bool)>) -> bool {
        if !self.is_wrapping(value) || !seen.insert((value, false)) {
            true
        } else if is_extension(value) {
            is_never_negative(value) || self.stays_in_range(value.operand(0), value.is(Opcode::LLVMSExt), seen)
        } else {
            !self.starts_wrap(value) && value.operands().into_iter().all(|operand| self.is_unbroken(operand, seen))
        }
    }

    /// Whether a value may wrap though its operands do not.
    fn starts_wrap(&self, value: Value) -> bool {
        is_extension(value) || matches!(value.opcode(), Some(Opcode::LLVMAnd | Opcode::LLVMLShr | Opcode::LLVMAShr))
    }

    /// Whether a 32-bit index provably does not pass the end of its range between two active lanes of a row.
    fn stays_in_range(&self, index: Value, signed: bool, seen: &mut FxHashSet<(Value, bool)>) -> bool {
        let shape = self.shape(index);
        if shape.is_flat() || shape.lane_bits(self.lanes).is_some_and(|bits| bits < 32) || !seen.insert((index, signed))
        {
            return true;
        }
        let is_choice = index.is(Opcode::LLVMPHI) || index.is(Opcode::LLVMSelect);
        (is_choice || promises_no_wrap(index, signed))
            && index.operands().into_iter().all(|operand| self.stays_in_range(operand, signed, seen))
    }

    /// Returns whether the active lanes of every row really have the address's stride.
    pub(super) fn test_rows(&mut self, address: Value) -> Value {
        if !self.may_wrap(address) {
            return Value::bool(true);
        }
        // A sum has only one term that wraps, so the test can be made where the wrap starts.
        let mut source = address;
        while !self.starts_wrap(source)
            && !source.is(Opcode::LLVMPHI)
            && let operands = source.operands().into_iter().filter(|&operand| self.is_wrapping(operand))
            && let [only] = operands.collect::<Vec<_>>()[..]
            && !source.is(Opcode::LLVMSelect)
        {
            source = only;
        }
        let builder = self.builder;
        let stride = self.shape(source).stride().unwrap_or(0);
        let mut holds = Value::bool(true);
        for row in 0..self.lanes.rows() {
            let pivot = self.pivot(row);
            let in_row = if is_extension(source) {
                let index = self.in_lane(source.operand(0), row, pivot);
                self.test_row(source, index, stride)
            } else {
                let last = self.last_in_row(row);
                let [at_pivot, at_last] = [pivot, last].map(|lane| self.in_lane(source, row, lane));
                let expected = self.advance(at_pivot, builder.sub(last, pivot), stride);
                self.freeze(builder.equal(at_last, expected))
            };
            holds = builder.and(in_row, holds);
        }
        holds
    }

    /// The last active lane of a row, if any is active.
    fn last_in_row(&self, row: u32) -> Value {
        let builder = self.builder;
        let last = Value::i32(self.lanes.row_length - 1);
        let Some(bits) = self.mask.map(|mask| self.bits(self.row(mask, row))) else { return last };
        let above = builder.intrinsic("llvm.ctlz", &[bits.ty()], &[bits, Value::bool(false)]);
        builder.and(builder.sub(last, builder.resize(above, Type::int(32))), last)
    }

    /// Returns whether an extension's operand, which is `index` in a row's first active lane, ends the row unwrapped.
    pub(super) fn test_row(&self, extension: Value, index: Value, stride: i64) -> Value {
        if is_never_negative(extension) {
            return Value::bool(true);
        }
        let span = stride.saturating_mul((self.lanes.row_length - 1).into());
        self.has_room(extension, index, span.min(0), span.max(0))
    }

    /// Returns whether `index`, a scalar or a vector, can move that far down and up within an extension's range.
    fn has_room(&self, extension: Value, index: Value, down: i64, up: i64) -> Value {
        let least = if extension.is(Opcode::LLVMSExt) { i32::MIN.into() } else { 0 };
        let Ok(room) = u32::try_from(i64::from(u32::MAX).saturating_sub(up).saturating_add(down)) else {
            return Type::int(1).zero();
        };
        let lowest = self.builder.add(self.freeze(index), index.ty().constant(down - least));
        self.builder.compare(IntPredicate::LLVMIntULE, lowest, index.ty().constant(room.into()))
    }

    /// For accesses of one family.
    pub(super) fn neighbours(&self, accesses: &[Value]) -> Neighbours {
        let addresses: Vec<Value> = accesses.iter().filter_map(|access| access.address()).collect();
        let sums: Vec<Sum> = addresses.iter().map(|&address| Sum::of(address, self.layout, false)).collect();
        if is_block_local(addresses[0]) || sums.iter().all(|sum| has_same_terms(sum, &sums[0])) {
            return Neighbours::Always;
        }
        let mut own_terms = Vec::new();
        for sum in &sums {
            let is_own = |term: &&(Value, i64)| !sums.iter().all(|other| other.terms.contains(term));
            match sum.terms.iter().filter(is_own).collect::<Vec<_>>()[..] {
                [&(extension, scale)] if is_extension(extension) => own_terms.push((extension, scale)),
                _ => return Neighbours::Unknown,
            }
        }
        let (extensions, scales): (Vec<Value>, Vec<i64>) = own_terms.into_iter().unzip();
        let signed = extensions.iter().any(|extension| extension.is(Opcode::LLVMSExt));
        let agrees = |&extension: &Value| !signed || extension.is(Opcode::LLVMSExt) || is_never_negative(extension);
        if !extensions.iter().all(agrees) || scales.iter().any(|&scale| scale != scales[0]) {
            return Neighbours::Unknown;
        }
        let index = |extension: &Value, is_open: &dyn Fn(Value) -> bool| {
            Sum::within(extension.operand(0), self.layout, true, is_open)
        };
        let exact: Vec<Sum> = extensions.iter().map(|e| index(e, &|step| promises_no_wrap(step, signed))).collect();
        if extensions.iter().all(|&e| is_never_negative(e)) || exact.iter().all(|sum| has_same_terms(sum, &exact[0])) {
            return Neighbours::Always;
        }
        if extensions.iter().any(|extension| extension.is(Opcode::LLVMSExt) != signed) {
            return Neighbours::Unknown;
        }
        let constants: Vec<i64> = extensions.iter().map(|extension| index(extension, &|_| true).constant).collect();
        let distances = constants.iter().map(|constant| i64::from(constant.wrapping_sub(constants[0]) as i32));
        Neighbours::UnlessItWraps(SharedIndex {
            extensions: extensions.into_iter().zip(distances).collect(),
            scale: scales[0],
        })
    }

    /// Returns whether a group's index wraps in no active lane. `member` is the access that has been reached.
    pub(super) fn test_members(&mut self, shared: &SharedIndex, member: usize) -> Value {
        let builder = self.builder;
        let (extension, own) = shared.extensions[member];
        let distances = || shared.extensions.iter().map(|&(_, distance)| distance - own);
        let down = distances().min().unwrap_or(0);
        let up = distances().max().unwrap_or(0);
        let index = extension.operand(0);
        let Some(stride) = self.shape(index).stride().filter(|_| self.shape(index).is_exact()) else {
            let indices = self.vector(index);
            let wraps = builder.not(self.has_room(extension, indices, down, up));
            return builder.not(self.any(builder.and(wraps, self.mask_vector(self.mask))));
        };
        let span = stride * i64::from(self.lanes.row_length - 1);
        let mut holds = Value::bool(true);
        for row in 0..self.lanes.rows() {
            let first = self.base(index, row);
            holds = builder.and(self.has_room(extension, first, down + span.min(0), up + span.max(0)), holds);
        }
        holds
    }

    /// Makes accesses by `plain` where `holds`, and else lane by lane. Returns what each loads.
    ///
    /// The accesses are neighbours in the order of their addresses, and only that of `member` need have been worked out.
    pub(super) fn unless_wrapped(
        &mut self,
        holds: Value,
        (accesses, member): (&[Value], usize),
        shared: Option<&SharedIndex>,
        plain: &dyn Fn(&mut Self) -> Vec<Value>,
    ) -> Vec<Value> {
        if holds == Value::bool(true) {
            return plain(self);
        }
        let builder = self.builder;
        let [dense, wrapped, after] = ["dense", "wrapped", ""].map(|name| builder.new_block(name));
        builder.branch(holds, dense, wrapped).expect_taken();
        let mut side = |block, emit: &dyn Fn(&mut Self) -> Vec<Value>| {
            builder.move_to_end(block);
            let results = self.aside(emit);
            builder.jump(after);
            (results, builder.block())
        };
        let (usual, usual_end) = side(dense, plain);
        let (rare, rare_end) = side(wrapped, &|this| this.wrapped_accesses(accesses, member, shared));
        builder.move_to_end(after);
        let join = |(usual, rare): (Value, Value)| builder.phi(usual.ty(), &[(usual, usual_end), (rare, rare_end)]);
        usual.into_iter().zip(rare).map(join).collect()
    }

    fn wrapped_accesses(&mut self, accesses: &[Value], member: usize, shared: Option<&SharedIndex>) -> Vec<Value> {
        let builder = self.builder;
        let reached = accesses[member];
        let bytes = self.layout.size(reached.accessed_type()) as i64;
        let mut inputs = Vec::from_iter(reached.address());
        inputs.extend(shared.map(|shared| shared.extensions[member].0.operand(0)));
        self.access_in_cold_loop(accesses, reached, &inputs, |this, inputs, other| {
            let mut offset = Type::int(64).constant((other as i64 - member as i64) * bytes);
            if let Some(SharedIndex { extensions, scale }) = shared {
                let (extension, own) = extensions[member];
                let distance = extensions[other].1 - own;
                let [here, there] = [0, distance].map(|added| {
                    this.scalar_operation(extension, &[builder.add(inputs[1], Type::int(32).constant(added))])
                });
                let jump = builder.sub(builder.sub(there, here), here.ty().constant(distance));
                offset = builder.add(builder.mul(jump, jump.ty().constant(*scale)), offset);
            }
            builder.offset(inputs[0], offset)
        })
    }
}
