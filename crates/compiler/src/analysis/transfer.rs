//! The shape of an instruction's result, given those of its operands.
//!
//! A `Uniform` or `Strided` result promises that the same instruction, applied to each row's bases, gives the row's
//! new base; that must hold even where a row's first lane is inactive.

use super::{Lanes, Shape};
use crate::llvm::{IntPredicate, Layout, Opcode, Value};

/// A row that reaches less far wraps once at most, and seldom does.
const MAX_WRAPPING_SPAN: u64 = 1 << 20;

pub struct Transfer<'a> {
    pub lanes: Lanes,
    pub layout: Layout,
    pub shape: &'a dyn Fn(Value) -> Shape,
}

impl Transfer<'_> {
    /// For an instruction whose result depends on its operands alone.
    pub fn pure(&self, instruction: Value) -> Shape {
        let operands: Vec<Shape> = instruction.operands().into_iter().map(self.shape).collect();
        let ty = instruction.ty();
        let is_number = ty.is_pointer() || ty.int_bits().is_some_and(|bits| bits <= 64);
        if operands.iter().all(|shape| shape.is_uniform()) {
            Shape::Uniform { zeros: if is_number { self.zeros(instruction) } else { 0 } }
        } else if !is_number {
            Shape::Varying
        } else if operands.iter().all(|shape| shape.is_flat()) {
            Shape::strided(0, self.zeros(instruction), self.lanes)
        } else {
            self.strided(instruction).unwrap_or(Shape::Varying)
        }
    }

    /// The clear low bits of the result's bases.
    fn zeros(&self, instruction: Value) -> u8 {
        use Opcode::*;
        let zeros = |index: u32| (self.shape)(instruction.operand(index)).zeros();
        let constant = || instruction.operand(1).as_unsigned();
        let count = match instruction.opcode() {
            Some(LLVMAdd | LLVMSub | LLVMOr | LLVMXor | LLVMURem | LLVMSRem) => zeros(0).min(zeros(1)),
            Some(LLVMMul) => zeros(0) + zeros(1),
            Some(LLVMAnd) => zeros(0).max(zeros(1)),
            Some(LLVMShl) => zeros(0) + constant().unwrap_or(0).min(64) as u8,
            Some(LLVMLShr | LLVMAShr) => constant().map_or(0, |by| zeros(0).saturating_sub(by.min(64) as u8)),
            Some(LLVMSelect) => zeros(1).min(zeros(2)),
            Some(LLVMZExt | LLVMSExt | LLVMTrunc | LLVMFreeze) => zeros(0),
            _ => 0,
        };
        count.min(self.bits(instruction) as u8)
    }

    fn bits(&self, value: Value) -> u32 {
        self.layout.bits(value.ty()) as u32
    }

    /// The bits of [`Shape::lane_bits`], if they leave out the sign.
    fn lane_bits(&self, value: Value) -> Option<u32> {
        (self.shape)(value).lane_bits(self.lanes).filter(|&bits| bits < self.bits(value))
    }

    fn result(&self, instruction: Value, stride: i64, exact: bool) -> Option<Shape> {
        let spare = 64 - self.bits(instruction);
        let stride = stride << spare >> spare;
        if exact {
            Some(Shape::strided(stride, self.zeros(instruction), self.lanes))
        } else {
            let span = stride.unsigned_abs().saturating_mul(self.lanes.row_length.into());
            (spare <= 32 && span < MAX_WRAPPING_SPAN).then_some(Shape::Wrapping { stride })
        }
    }

    /// A sum of values, each times a constant.
    fn sum(&self, instruction: Value, terms: &[(Value, i64)]) -> Option<Shape> {
        let (mut stride, mut exact) = (0_i64, true);
        for &(value, factor) in terms {
            let shape = (self.shape)(value);
            stride = stride.wrapping_add(shape.stride()?.wrapping_mul(factor));
            if !exact && !shape.is_exact() {
                // Two wraps could cancel at the row's end, where they are tested for.
                return None;
            }
            exact &= shape.is_exact();
        }
        self.result(instruction, stride, exact)
    }

    fn strided(&self, instruction: Value) -> Option<Shape> {
        use Opcode::*;
        let first = instruction.operand(0);
        let second = || instruction.operand(1);
        if first.ty().is_composite() || self.bits(first) > 64 {
            return None;
        }
        match instruction.opcode()? {
            LLVMAdd => self.sum(instruction, &[(first, 1), (second(), 1)]),
            LLVMOr if instruction.is_disjoint() => self.sum(instruction, &[(first, 1), (second(), 1)]),
            LLVMSub => self.sum(instruction, &[(first, 1), (second(), -1)]),
            LLVMXor if second().as_signed() == Some(-1) => self.sum(instruction, &[(first, -1)]),
            LLVMMul => self.sum(instruction, &[(first, second().as_signed()?)]),
            LLVMShl => self.sum(instruction, &[(first, 1_i64.checked_shl(second().as_unsigned()? as u32)?)]),
            LLVMTrunc | LLVMFreeze | LLVMPtrToInt => self.sum(instruction, &[(first, 1)]),
            LLVMIntToPtr if self.bits(first) == 64 => self.sum(instruction, &[(first, 1)]),
            LLVMGetElementPtr => {
                let mut terms = self.layout.offsets(instruction).1;
                terms.push((first, 1));
                let is_whole = |&(index, _): &(Value, i64)| self.bits(index) == 64 || (self.shape)(index).is_flat();
                terms.iter().all(is_whole).then(|| self.sum(instruction, &terms))?
            }
            LLVMZExt | LLVMSExt => {
                let exact = self.lane_bits(first).is_some();
                (exact || self.bits(first) >= 32)
                    .then(|| self.result(instruction, (self.shape)(first).stride()?, exact))?
            }
            LLVMSelect if (self.shape)(first).is_flat() => {
                let either = (self.shape)(second()).join((self.shape)(instruction.operand(2)));
                self.result(instruction, either.stride()?, either.is_exact())
            }
            LLVMAnd if second().as_unsigned() == Some(u32::MAX.into()) && self.lane_bits(first).is_none() => {
                self.result(instruction, (self.shape)(first).stride()?, false)
            }
            LLVMLShr | LLVMAShr => self.shifted_right(instruction),
            _ => self.above_lane_bits(instruction),
        }
    }

    fn shifted_right(&self, instruction: Value) -> Option<Shape> {
        let (value, by) = (instruction.operand(0), instruction.operand(1).as_unsigned().filter(|&by| by < 64)? as u32);
        let shape = (self.shape)(value);
        let stride = shape.stride()?;
        let divides = stride.trailing_zeros() >= by;
        match self.lane_bits(value) {
            Some(bits) if bits <= by => self.result(instruction, 0, true),
            Some(_) if divides => self.result(instruction, stride >> by, true),
            // LLVM spells a 32-bit value's extension as a shift left and then right.
            _ if divides && shape.is_exact() && self.bits(value) >= by + 32 => {
                self.result(instruction, stride >> by, false)
            }
            _ => None,
        }
    }

    /// Operations whose other operand is the same along the row, and leaves the lane's own bits whole or drops them.
    fn above_lane_bits(&self, instruction: Value) -> Option<Shape> {
        use {IntPredicate::*, Opcode::*};
        let opcode = instruction.opcode()?;
        if !matches!(opcode, LLVMAnd | LLVMOr | LLVMXor | LLVMUDiv | LLVMURem | LLVMICmp) {
            return None;
        }
        let (value, other) = (instruction.operand(0), instruction.operand(1));
        let (bits, stride) = (self.lane_bits(value)?, (self.shape)(value).stride()?);
        let all_clear = (self.shape)(other).is_flat() && u32::from((self.shape)(other).zeros()) >= bits;
        let all_set = other.as_signed().is_some_and(|constant| constant.trailing_ones() >= bits);
        let divisible = all_clear && other.as_unsigned().is_some_and(|divisor| divisor != 0);
        let kept = match opcode {
            LLVMAnd if all_set || all_clear => all_set,
            LLVMOr | LLVMXor if all_clear => true,
            LLVMUDiv | LLVMURem if divisible => opcode == LLVMURem,
            LLVMICmp => match instruction.int_predicate() {
                LLVMIntULT | LLVMIntUGE | LLVMIntSLT | LLVMIntSGE if all_clear => false,
                LLVMIntULE | LLVMIntUGT | LLVMIntSLE | LLVMIntSGT if all_set => false,
                _ => return None,
            },
            _ => return None,
        };
        self.result(instruction, if kept { stride } else { 0 }, true)
    }
}
