//! The value of an expression in one thread. `None` is undefined behaviour.

use crate::memory::Memory;
use crate::tree::{Builtin, Expression, Int, Kernel, OPAQUE, Operator};

pub struct Thread<'a> {
    pub kernel: &'a Kernel,
    pub block: usize,
    /// Within the block.
    pub index: usize,
    pub variables: &'a [i64],
}

fn coordinate(index: usize, extent: [u32; 3], axis: usize) -> i64 {
    i64::from(index as u32 / extent[..axis].iter().product::<u32>() % extent[axis])
}

impl Thread<'_> {
    fn global(&self) -> usize {
        self.block * self.kernel.block_threads() + self.index
    }

    pub fn evaluate(&self, expression: &Expression, memory: &mut Memory) -> Option<i64> {
        Some(match expression {
            Expression::Constant(value) => *value,
            Expression::Variable(index) => self.variables[*index],
            Expression::Builtin(builtin) => match *builtin {
                Builtin::ThreadIdx(axis) => coordinate(self.index, self.kernel.block, axis),
                Builtin::BlockIdx(axis) => coordinate(self.block, self.kernel.grid, axis),
                Builtin::BlockDim(axis) => self.kernel.block[axis].into(),
                Builtin::Thread => self.index as i64,
                Builtin::Global => self.global() as i64,
                Builtin::Opaque => OPAQUE,
            },
            Expression::Cast(ty, value) => ty.wrap(self.evaluate(value, memory)?),
            Expression::Binary(operator, ty, sides) => {
                let (left, right) = (self.evaluate(&sides[0], memory)?, self.evaluate(&sides[1], memory)?);
                apply(*operator, *ty, ty.wrap(left), ty.wrap(right))?
            }
            Expression::Select(ty, parts) => {
                let chosen = if self.evaluate(&parts[0], memory)? != 0 { &parts[1] } else { &parts[2] };
                ty.wrap(self.evaluate(chosen, memory)?)
            }
            Expression::Load(array, index) => {
                let index = self.evaluate(index, memory)?;
                memory.load(self.global(), *array, index)?.into()
            }
        })
    }
}

fn apply(operator: Operator, ty: Int, left: i64, right: i64) -> Option<i64> {
    let number = |value: i64| if ty.signed { i128::from(value) } else { i128::from(value as u64) };
    let exact = |value: i128| (number(ty.wrap(value as i64)) == value).then_some(value);
    let (left, right) = (number(left), number(right));
    let shift = right as u32 % ty.bits;
    let value = match operator {
        Operator::Add | Operator::OverflowingAdd => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply | Operator::OverflowingMultiply => left.wrapping_mul(right),
        Operator::ExactAdd => exact(left + right)?,
        Operator::ExactMultiply => exact(left.checked_mul(right)?)?,
        Operator::Divide | Operator::Remainder if right == 0 => left,
        Operator::Divide => exact(left / right)?,
        Operator::Remainder => left - exact(left / right)? * right,
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        Operator::ShiftLeft => left << shift,
        Operator::ShiftRight => left >> shift,
        Operator::Minimum => left.min(right),
        Operator::Less => (left < right).into(),
        Operator::Equal => (left == right).into(),
        Operator::FloatMultiply => (left & 1023) * (right & 1023),
        Operator::Distance => ((left ^ right) as u64).count_ones().into(),
        Operator::Rebase => right,
    };
    Some(ty.wrap(value as i64))
}
