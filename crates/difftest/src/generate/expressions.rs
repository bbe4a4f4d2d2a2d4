//! Random expressions.

use std::ops::Range;

use fastrand::Rng;

use super::Features;
use super::exchanges::{Permission, Strips};
use crate::tree::Expression::Constant;
use crate::tree::{ACCUMULATORS, Array, Builtin, CELLS_PER_THREAD, Expression, INPUT_REACH, Int, LOCALS, Operator};

/// Each function's variables: any value, the same in the whole block, linear in the thread's index, loop counters.
/// A large kernel has more of the first kind after those.
pub const VARYING: Range<usize> = 0..4;
pub const UNIFORM: Range<usize> = 4..6;
pub const AFFINE: Range<usize> = 6..8;
pub const COUNTERS: Range<usize> = 8..11;

/// What the code at some place may use.
#[derive(Clone, Copy, Default)]
pub struct Sources {
    /// Only what is the same in the whole block.
    pub uniform: bool,
    /// A bit for each variable that is a counter of a block-wide loop.
    pub uniform_counters: u32,
    /// How many loops with a counter lie round this place.
    pub loops: usize,
    pub tile: bool,
    pub strips: Permission,
}

pub struct Expressions<'a> {
    pub random: &'a mut Rng,
    pub block_threads: i64,
    pub threads: i64,
    /// Which of the ways to share out the cells this kernel has.
    pub cell_layout: u32,
    pub features: Features,
    pub strips: Strips,
    /// The function that is being made is the kernel's own body.
    pub in_kernel: bool,
    /// How many variables that function has after its counters.
    pub extra_variables: usize,
}

pub fn exact_sum(left: Expression, right: Expression) -> Expression {
    Expression::binary(Operator::ExactAdd, Int::I32, left, right)
}

pub fn exact_product(left: Expression, factor: i64) -> Expression {
    Expression::binary(Operator::ExactMultiply, Int::I32, left, Constant(factor))
}

impl Expressions<'_> {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    pub fn int(&mut self) -> Int {
        Int { bits: self.pick(&[8, 16, 32, 32, 32, 32, 64]), signed: self.random.bool() }
    }

    /// Returns a variable that may hold any value.
    pub fn varying(&mut self) -> usize {
        let choice = self.random.usize(..VARYING.len() + self.extra_variables);
        if choice < VARYING.end { choice } else { COUNTERS.end + choice - VARYING.end }
    }

    fn constant(&mut self) -> Expression {
        Constant(match self.random.u32(..8) {
            0 => self.pick(&[-1, 127, 255, 32_767, 65_535, i32::MAX.into(), u32::MAX.into()]) - self.random.i64(0..4),
            1 => self.random.i64(i64::MIN + 1..),
            _ => self.random.i64(0..40),
        })
    }

    pub fn leaf(&mut self, sources: Sources) -> Expression {
        let (axis, counter) = (self.pick(&[0, 0, 0, 1, 2]), self.random.usize(COUNTERS));
        match self.random.u32(..if sources.uniform { 6 } else { 16 }) {
            0 => Expression::Builtin(self.pick(&[Builtin::BlockIdx(axis), Builtin::BlockDim(axis)])),
            1 => Expression::Builtin(Builtin::Opaque),
            2 => Expression::Variable(self.random.usize(UNIFORM)),
            3 | 4 if !sources.uniform || sources.uniform_counters >> counter & 1 == 1 => Expression::Variable(counter),
            3..=5 => self.constant(),
            6..=8 => self.thread_index(),
            _ => Expression::Variable(self.varying()),
        }
    }

    fn thread_index(&mut self) -> Expression {
        match self.random.u32(..8) {
            0 | 1 => Expression::Variable(self.random.usize(AFFINE)),
            2..=4 => Expression::Builtin(Builtin::ThreadIdx(self.pick(&[0, 0, 0, 1, 2]))),
            _ => Expression::Builtin(self.pick(&[Builtin::Thread, Builtin::Global])),
        }
    }

    pub fn value(&mut self, sources: Sources, depth: u32) -> Expression {
        use Operator::*;
        if depth == 0 {
            return self.leaf(sources);
        }
        let ty = self.int();
        match self.random.u32(..20) {
            0..=2 => self.leaf(sources),
            3 => Expression::Cast(ty, Box::new(self.value(sources, depth - 1))),
            4 | 5 => {
                let parts = [self.condition(sources), self.value(sources, depth - 1), self.value(sources, depth - 1)];
                Expression::Select(ty, Box::new(parts))
            }
            10 if self.features.overflow && !sources.uniform => self.overflowing_hash(),
            6..=9 => self.load(sources, depth - 1),
            _ => {
                let common = [Add, Add, Add, Subtract, Multiply, Xor, Xor, And, Or, ShiftLeft, ShiftRight];
                let rare = [Divide, Remainder, Minimum, Less, Equal, FloatMultiply, Distance];
                let operator = if self.chance(75) { self.pick(&common) } else { self.pick(&rare) };
                Expression::binary(operator, ty, self.value(sources, depth - 1), self.value(sources, depth - 1))
            }
        }
    }

    /// A spatial hash whose signed arithmetic overflows.
    ///
    /// AMD's compiler also takes facts from the absence of overflow, so not every such expression wraps there. These
    /// do, because it cannot know the sign of any coordinate, and no term is compared or extended by itself.
    fn overflowing_hash(&mut self) -> Expression {
        use Operator::*;
        let signed = |operator, left, right| Expression::binary(operator, Int::I32, left, right);
        let coordinate = |axis| {
            let [block, size, thread] =
                [Builtin::BlockIdx(axis), Builtin::BlockDim(axis), Builtin::ThreadIdx(axis)].map(Expression::Builtin);
            Expression::binary(Add, Int::U32, Expression::binary(Multiply, Int::U32, block, size), thread)
        };
        let x = if self.chance(70) { coordinate(0) } else { Expression::Builtin(Builtin::Global) };
        let y = if self.chance(70) { coordinate(1) } else { Expression::Builtin(Builtin::Opaque) };
        let factors = [73_856_093, 19_349_663, 83_492_791, 1_103_515_245, 1_664_525_007];
        let first = signed(OverflowingMultiply, x.clone(), Constant(self.pick(&factors)));
        let second = signed(OverflowingMultiply, y, Constant(self.pick(&factors)));
        let near_limit = signed(OverflowingAdd, x, Constant(i64::from(i32::MAX) - self.random.i64(0..40)));
        let (hash, is_xor) = match self.random.u32(..5) {
            0 => (first, false),
            1 => (signed(OverflowingAdd, first, second), false),
            2 => (signed(Xor, near_limit, second), true),
            _ => (signed(Xor, first, second), true),
        };
        match self.random.u32(..if is_xor { 6 } else { 4 }) {
            0 | 1 => signed(Remainder, hash, Constant(self.pick(&[1009, 1024, 7919]))),
            2 => signed(Divide, hash, Constant(self.pick(&[1009, 1024]))),
            3 => signed(ShiftRight, hash, Constant(self.random.i64(1..24))),
            4 => signed(Less, hash, Constant(0)),
            _ => Expression::binary(ShiftRight, Int { bits: 64, signed: true }, hash, Constant(20)),
        }
    }

    /// Sometimes has an index into shared or private memory written so that its address wraps.
    ///
    /// The index must depend on the thread, or AMD's compiler sees a constant address that is out of bounds. A called
    /// function gets no such index, because its pointers may be generic ones of 64 bits.
    pub fn rebased(&mut self, index: Expression, length: i64) -> Expression {
        if !(self.features.wrapping && self.in_kernel && self.chance(50)) {
            return index;
        }
        let base = match self.random.u32(..4) {
            0 | 1 => Constant(1),
            2 => Constant(self.random.i64(1..=length)),
            _ => {
                let row = exact_sum(Expression::Builtin(Builtin::ThreadIdx(1)), Constant(1));
                Expression::binary(Operator::Minimum, Int::U32, row, Constant(length))
            }
        };
        Expression::binary(Operator::Rebase, Int::U32, base, index)
    }

    /// A small multiple of a thread's index, plus something small that may change with a loop.
    pub fn affine(&mut self, sources: Sources) -> Expression {
        let offset = match self.random.u32(..3) {
            0 => exact_product(Expression::Variable(self.random.usize(COUNTERS)), self.pick(&[1, self.block_threads])),
            _ => self.value(Sources { uniform: true, ..sources }, 1).masked(63),
        };
        exact_sum(exact_product(self.thread_index(), self.pick(&[1, 1, 1, 1, -1, 2, 3, 4])), offset)
    }

    /// An index that wraps, often within a wave.
    fn wrapping_index(&mut self, sources: Sources) -> Expression {
        let add = |ty, left, right| Expression::binary(Operator::Add, ty, left, right);
        let (start, short_of) = (self.affine(sources), self.random.i64(0..70));
        if self.chance(70) {
            let ty = Int { bits: self.pick(&[8, 16]), signed: self.random.bool() };
            return add(ty, start, Constant((1 << (ty.bits - u32::from(ty.signed))) - short_of));
        }
        // Wraps in 32 bits, and comes back into range in 64.
        let wrapped = add(Int::U32, start, Constant(-short_of));
        if self.random.bool() {
            Expression::Cast(Int::I32, Box::new(wrapped))
        } else {
            Expression::binary(Operator::Remainder, Int::U64, wrapped, Constant(self.pick(&[1021, 4096])))
        }
    }

    fn load(&mut self, sources: Sources, depth: u32) -> Expression {
        if !sources.uniform && sources.strips != Permission::Nothing && self.chance(15) {
            return self.strip_load(sources);
        }
        let input = self.pick(&[Array::Words, Array::Words, Array::Bytes]);
        let (array, index) = match self.random.u32(..if sources.uniform { 1 } else { 13 }) {
            1..=3 => (input, self.affine(sources)),
            4 | 5 => (input, self.wrapping_index(sources)),
            6 => (Array::Local, self.local_index(sources)),
            7 => (Array::Cells, self.cell_index(sources)),
            8 | 9 if sources.tile => (Array::Tile, self.tile_index(sources)),
            11 if self.in_kernel && self.features.unrolling => (Array::Accumulators, self.accumulator_index(sources)),
            10 => {
                // The lanes that skip this load have wild addresses.
                let index = Expression::Cast(Int::U32, Box::new(self.value(sources, depth)));
                let fits = Expression::binary(Operator::Less, Int::U32, index.clone(), Constant(INPUT_REACH));
                let parts = [fits, Expression::Load(input, Box::new(index)), self.leaf(sources)];
                return Expression::Select(Int::U32, Box::new(parts));
            }
            _ => (input, self.value(sources, depth).masked(1023)),
        };
        Expression::Load(array, Box::new(index))
    }

    /// Below a power of two, and often the same in all lanes.
    pub fn small(&mut self, sources: Sources, limit: i64) -> Expression {
        let uniform = sources.uniform || self.chance(40);
        self.value(Sources { uniform, ..sources }, 1).masked(limit - 1)
    }

    pub fn local_index(&mut self, sources: Sources) -> Expression {
        let index = self.small(sources, LOCALS);
        if !self.features.wrapping {
            return index;
        }
        self.rebased(Self::per_thread(index).masked(LOCALS - 1), LOCALS)
    }

    /// An index that is constant once the loops round it are unrolled.
    pub fn accumulator_index(&mut self, sources: Sources) -> Expression {
        let mut index = Constant(self.random.i64(0..ACCUMULATORS));
        for (counter, factor) in COUNTERS.take(sources.loops).rev().zip([1, 4]) {
            index = exact_sum(index, exact_product(Expression::Variable(counter), factor));
        }
        index.masked(ACCUMULATORS - 1)
    }

    fn per_thread(value: Expression) -> Expression {
        let thread = Expression::binary(Operator::Xor, Int::U32, Expression::Builtin(Builtin::Opaque), value);
        Expression::binary(Operator::Add, Int::U32, Expression::Builtin(Builtin::ThreadIdx(0)), thread)
    }

    /// One of the thread's own cells.
    pub fn cell_index(&mut self, sources: Sources) -> Expression {
        let (global, cell) = (Expression::Builtin(Builtin::Global), self.small(sources, CELLS_PER_THREAD));
        match self.cell_layout {
            0 => exact_sum(exact_product(global, CELLS_PER_THREAD), cell),
            1 => exact_sum(
                exact_sum(exact_product(global, -1), Constant(self.threads - 1)),
                exact_product(cell, self.threads),
            ),
            _ => exact_sum(global, exact_product(cell, self.threads)),
        }
    }

    pub fn tile_index(&mut self, sources: Sources) -> Expression {
        let index = if self.random.bool() { self.affine(sources) } else { self.value(sources, 1) };
        let index = if self.features.wrapping { Self::per_thread(index) } else { index };
        let index = Expression::binary(Operator::Remainder, Int::U32, index, Constant(self.block_threads));
        self.rebased(index, self.block_threads)
    }

    /// A different element for each thread.
    pub fn own_tile_index(&mut self) -> Expression {
        let thread = Expression::Builtin(Builtin::Thread);
        match self.random.u32(..4) {
            0 => exact_sum(exact_product(thread, -1), Constant(self.block_threads - 1)),
            1 => {
                let shifted = exact_sum(thread, Constant(self.random.i64(1..70)));
                Expression::binary(Operator::Remainder, Int::I32, shifted, Constant(self.block_threads))
            }
            _ => self.rebased(thread, self.block_threads),
        }
    }

    pub fn condition(&mut self, sources: Sources) -> Expression {
        let less = |left, right| Expression::binary(Operator::Less, Int::I32, left, right);
        match self.random.u32(..10) {
            0 | 1 if !sources.uniform => {
                less(self.thread_index(), Constant(self.random.i64(1..self.block_threads + 9)))
            }
            2 => {
                let mut parts = [self.condition(sources), self.condition(sources), Constant(0)];
                if self.random.bool() {
                    parts[2] = std::mem::replace(&mut parts[1], Constant(1));
                }
                Expression::Select(Int::I32, Box::new(parts))
            }
            _ => {
                let sixteenths = self.random.i64(2..15);
                self.unpredictable(sources, sixteenths)
            }
        }
    }

    /// True this often, and never known to the compiler.
    pub fn unpredictable(&mut self, sources: Sources, sixteenths: i64) -> Expression {
        let seed =
            Expression::binary(Operator::Add, Int::U32, Expression::Builtin(Builtin::Opaque), self.value(sources, 1));
        let mixed =
            Expression::binary(Operator::Multiply, Int::U32, seed, Constant(i64::from(self.random.u32(..) | 1)));
        Expression::binary(Operator::Less, Int::U32, mixed, Constant(sixteenths << 28))
    }
}
