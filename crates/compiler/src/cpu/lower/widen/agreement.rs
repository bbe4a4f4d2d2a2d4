//! Tests whether all lanes take a branch the same way, with scalars where the condition compares a strided value.
//!
//! A test may miss an agreement, which only sends the wave down the masked path.

use super::Widener;
use crate::analysis::Shape;
use crate::llvm::{IntPredicate, Opcode, Value};

/// How deeply conditions may nest. A part that is used twice is tested twice.
const MAX_DEPTH: u32 = 7;

/// A condition as `first && second`, or as `first || second` if the flag is false.
fn logic(condition: Value) -> Option<(bool, [Value; 2])> {
    match (condition.opcode()?, &condition.operands()[..]) {
        (Opcode::LLVMAnd, &[first, second]) => Some((true, [first, second])),
        (Opcode::LLVMOr, &[first, second]) => Some((false, [first, second])),
        (Opcode::LLVMSelect, &[first, second, otherwise]) if otherwise.is_zero() => Some((true, [first, second])),
        (Opcode::LLVMSelect, &[first, then, second]) if then == Value::bool(true) => Some((false, [first, second])),
        _ => None,
    }
}

/// Whether a test of this condition may look at its operands.
pub fn is_transparent(condition: Value) -> bool {
    condition.is_instruction()
        && condition.ty().int_bits() == Some(1)
        && (condition.is(Opcode::LLVMICmp) || logic(condition).is_some())
}

impl Widener<'_> {
    /// Whether a condition surely has this outcome in every lane.
    pub(super) fn agree(&mut self, condition: Value, outcome: bool) -> Value {
        let builder = self.builder;
        let as_wanted = |value: Value| if outcome { value } else { builder.not(value) };
        if self.shape(condition).is_flat() {
            return self.in_every_row(|this, row| {
                let base = this.base(condition, row);
                as_wanted(this.freeze(base))
            });
        }
        if self.is_scalar_test(condition, MAX_DEPTH) {
            let Some((is_and, parts)) = logic(condition) else {
                return self.in_every_row(|this, row| this.row_agrees(condition, row, outcome));
            };
            let [first, second] = parts.map(|part| self.agree(part, outcome));
            return if is_and == outcome { builder.and(first, second) } else { builder.or(first, second) };
        }
        let lanes = self.vector(condition);
        self.all(as_wanted(self.freeze(lanes)))
    }

    fn is_scalar_test(&self, condition: Value, depth: u32) -> bool {
        if depth == 0 || !is_transparent(condition) {
            return false;
        }
        if let Some((_, parts)) = logic(condition) {
            return parts.iter().all(|&part| self.shape(part).is_flat() || self.is_scalar_test(part, depth - 1));
        }
        let shapes = [0, 1].map(|index| self.shape(condition.operand(index)));
        let rises = |shape: &Shape| matches!(shape, Shape::Strided { stride: 1..=0xffff, .. });
        let is_wide = condition.operand(0).ty().int_bits().is_some_and(|bits| bits >= 32);
        is_wide && shapes.iter().any(rises) && shapes.iter().any(|shape| shape.is_flat())
    }

    fn in_every_row(&mut self, mut test: impl FnMut(&mut Self, u32) -> Value) -> Value {
        let first = test(self, 0);
        (1..self.lanes.rows()).fold(first, |all, row| self.builder.and(all, test(self, row)))
    }

    /// A rising value that does not wrap along the row lies between its ends.
    fn row_agrees(&mut self, comparison: Value, row: u32, outcome: bool) -> Value {
        use IntPredicate::*;
        let (builder, predicate) = (self.builder, comparison.int_predicate());
        let rising = usize::from(self.shape(comparison.operand(0)).is_flat());
        let [first, last] = [0, self.lanes.row_length - 1].map(|lane| {
            [0, 1].map(|index| {
                let operand = self.in_lane(comparison.operand(index), row, Value::i32(lane));
                self.freeze(operand)
            })
        });
        if matches!(predicate, LLVMIntEQ | LLVMIntNE) {
            let misses =
                builder.below(builder.sub(last[rising], first[rising]), builder.sub(first[1 - rising], first[rising]));
            return if (predicate == LLVMIntNE) == outcome { misses } else { Value::bool(false) };
        }
        let is_signed = matches!(predicate, LLVMIntSLT | LLVMIntSLE | LLVMIntSGT | LLVMIntSGE);
        let unwrapped = if self.shape(comparison.operand(rising as u32)).lane_bits(self.lanes).is_some() {
            Value::bool(true)
        } else {
            builder.compare(if is_signed { LLVMIntSLT } else { LLVMIntULT }, first[rising], last[rising])
        };
        let holds_when_low = matches!(predicate, LLVMIntSLT | LLVMIntSLE | LLVMIntULT | LLVMIntULE) == (rising == 0);
        let [left, right] = if holds_when_low == outcome { last } else { first };
        builder.and(unwrapped, builder.equal(builder.compare(predicate, left, right), Value::bool(outcome)))
    }
}
