//! Accesses by which the lanes of a wave pass values through memory, with nothing to mark that they do.
//!
//! The strips are two arrays of one layout: the block's `strip` in shared memory and its `field` in global memory. Each
//! thread has an element of its own there, and each wave keeps to its threads' elements and some spare ones. So waves
//! never race, and the order of a wave's own accesses decides the result.

use fastrand::Rng;

use super::expressions::{AFFINE, COUNTERS, Expressions, Sources, exact_product, exact_sum};
use crate::tree::Expression::Constant;
use crate::tree::{Array, Atomic, Body, Builtin, Expression, Int, LoopForm, Operator, Statement};

/// What the code at some place may do with the strips.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permission {
    #[default]
    Nothing,
    Read,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// The threads' elements are in order, this many words apart.
    Dense(i64),
    /// Each wave has a wave's width of spare elements on both sides of its own.
    Padded,
    /// The block's rows lie across memory. Only a block whose waves hold whole rows has this.
    Columns,
}

#[derive(Clone, Copy)]
pub struct Strips {
    layout: Layout,
    arrays: &'static [Array],
    /// How often an access that could go to another lane's element does. With few, one missed exchange shows.
    crossing_percent: u32,
    block: [i64; 3],
    wave_size: i64,
}

/// An index, and the condition under which it stays within the wave's elements.
struct Target {
    index: Expression,
    guard: Option<Expression>,
}

fn unsigned(operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::binary(operator, Int::U32, left, right)
}

fn thread() -> Expression {
    Expression::Builtin(Builtin::Thread)
}

fn thread_index(axis: usize) -> Expression {
    Expression::Builtin(Builtin::ThreadIdx(axis))
}

fn guarded(guard: Option<Expression>, statement: Statement) -> Statement {
    match guard {
        Some(condition) => Statement::If { condition, then: vec![statement], otherwise: Vec::new() },
        None => statement,
    }
}

fn add_to(variable: usize, value: Expression) -> Statement {
    Statement::Assign(variable, unsigned(Operator::Add, Expression::Variable(variable), value))
}

impl Strips {
    pub fn choose(random: &mut Rng, block: [u32; 3], wave_size: u32, is_used: bool) -> Self {
        let arrays: [&[Array]; 4] = [&[Array::Strip], &[Array::Strip], &[Array::Field], &[Array::Strip, Array::Field]];
        let mut strips = Self {
            layout: [Layout::Dense(1), Layout::Dense(1), Layout::Dense(2), Layout::Padded][random.usize(..4)],
            arrays: if is_used { arrays[random.usize(..arrays.len())] } else { &[] },
            crossing_percent: [25, 60, 90][random.usize(..3)],
            block: block.map(i64::from),
            wave_size: wave_size.into(),
        };
        if strips.has_whole_rows() && strips.rows() > 1 && random.u32(..3) == 0 {
            strips.layout = Layout::Columns;
        }
        strips
    }

    pub fn words(&self) -> i64 {
        let lanes = (self.threads() + self.wave_size - 1) / self.wave_size * self.wave_size;
        match self.layout {
            _ if self.arrays.is_empty() => 1,
            Layout::Dense(stride) => lanes * stride,
            Layout::Padded => lanes * 3,
            Layout::Columns => self.threads(),
        }
    }

    fn rows(&self) -> i64 {
        self.block[1] * self.block[2]
    }

    fn threads(&self) -> i64 {
        self.block[0] * self.rows()
    }

    fn has_whole_rows(&self) -> bool {
        self.wave_size % self.block[0] == 0
    }

    fn lane(&self) -> Expression {
        thread().masked(self.wave_size - 1)
    }

    fn first_of_wave(&self) -> Expression {
        thread().masked(-self.wave_size)
    }

    /// Returns the element of the thread in this one's row and the given column.
    fn in_row(&self, column: Expression) -> Expression {
        let scaled = |value, factor| unsigned(Operator::Multiply, value, Constant(factor));
        let row = match self.block[2] {
            1 => thread_index(1),
            _ => unsigned(Operator::Add, thread_index(1), scaled(thread_index(2), self.block[1])),
        };
        match self.layout {
            Layout::Columns => unsigned(Operator::Add, scaled(column, self.rows()), row),
            _ => self.in_wave(unsigned(Operator::Add, scaled(row, self.block[0]), column)),
        }
    }

    /// Returns the element of a thread of this wave, which is counted through the block.
    fn in_wave(&self, thread: Expression) -> Expression {
        match self.layout {
            Layout::Dense(stride) if stride > 1 => exact_product(thread, stride),
            Layout::Padded => {
                exact_sum(thread, exact_sum(exact_product(self.first_of_wave(), 2), Constant(self.wave_size)))
            }
            _ => thread,
        }
    }

    fn own(&self) -> Expression {
        if self.layout == Layout::Columns { self.in_row(thread_index(0)) } else { self.in_wave(thread()) }
    }
}

impl Expressions<'_> {
    /// Returns the statements that give the shared strip its first values.
    pub fn fill_strip(&self) -> Body {
        let strips = self.strips;
        let fill = |index: Expression| Statement::Store { array: Array::Strip, index: index.clone(), value: index };
        if !strips.arrays.contains(&Array::Strip) {
            return Vec::new();
        }
        if strips.words() == strips.threads() {
            return vec![fill(strips.own())];
        }
        let counter = AFFINE.end - 1;
        let body = vec![fill(Expression::Variable(counter))];
        let (step, bound) = (strips.threads(), Constant(strips.words()));
        vec![Statement::Loop { counter, start: thread(), step, bound, form: LoopForm::For, body }, Statement::Barrier]
    }

    /// Returns a statement that brings what is left in the shared strip into the result.
    pub fn read_strip(&self) -> Option<Statement> {
        let own = Expression::Load(Array::Strip, Box::new(self.strips.own()));
        self.strips.arrays.contains(&Array::Strip).then(|| add_to(0, own))
    }

    /// Returns a store, a load, an atomic, or two of them that depend on each other's order.
    pub fn exchange(&mut self, sources: Sources) -> Body {
        let array = self.pick(self.strips.arrays);
        let own = self.own_target();
        let result = self.varying();
        match self.random.u32(..9) {
            0 | 1 => vec![self.store(array, own, sources), add_to(result, self.load_any(array, sources))],
            2 => vec![add_to(result, self.load_any(array, sources)), self.store(array, own, sources)],
            3 => {
                let other = self.distinct_target(sources);
                vec![self.store(array, own, sources), self.store(array, other, sources)]
            }
            4 => {
                // An update in place, as in a scan.
                let Target { index, guard } = if self.random.bool() { own } else { self.distinct_target(sources) };
                let old = Expression::Load(array, Box::new(index.clone()));
                let addend = if self.random.bool() { self.load_any(array, sources) } else { self.leaf(sources) };
                let value = unsigned(Operator::Add, unsigned(Operator::Multiply, old, Constant(3)), addend);
                vec![guarded(guard, Statement::Store { array, index, value })]
            }
            5 => {
                let Target { index, guard } = self.any_target(sources);
                let operation = self.pick(&[Atomic::Add, Atomic::Add, Atomic::Xor, Atomic::Max]);
                vec![guarded(guard, Statement::Atomic { operation, array, index, value: self.value(sources, 1) })]
            }
            6 => {
                let lane = self.random.i64(0..self.strips.wave_size.min(self.block_threads));
                let lane = Constant(if self.random.bool() { 0 } else { lane });
                let target = self.any_target(sources);
                let store = self.store(array, target, sources);
                vec![guarded(Some(unsigned(Operator::Equal, self.strips.lane(), lane)), store)]
            }
            _ => {
                let target = self.distinct_target(sources);
                vec![self.store(array, target, sources)]
            }
        }
    }

    pub fn strip_load(&mut self, sources: Sources) -> Expression {
        let array = self.pick(self.strips.arrays);
        self.load_any(array, sources)
    }

    fn load_any(&mut self, array: Array, sources: Sources) -> Expression {
        let Target { index, guard } = self.any_target(sources);
        let load = if array == Array::Strip && self.chance(10) {
            // The second form has a byte for each lane, but not within the lane's own word.
            let (word, byte) = match self.strips.layout {
                Layout::Columns => (index, Constant(1)),
                _ if self.random.bool() => (index, Constant(self.random.i64(0..4))),
                _ => (self.strips.in_wave(self.strips.first_of_wave()), self.strips.lane()),
            };
            Expression::Load(Array::StripBytes, Box::new(exact_sum(exact_product(word, 4), byte)))
        } else {
            Expression::Load(array, Box::new(self.written(array, index)))
        };
        match guard {
            Some(guard) => Expression::Select(Int::U32, Box::new([guard, load, Constant(0)])),
            None => load,
        }
    }

    fn store(&mut self, array: Array, Target { index, guard }: Target, sources: Sources) -> Statement {
        // With the thread's index in it, a value from the wrong lane shows.
        let value = unsigned(Operator::Add, self.value(sources, 1), Expression::Builtin(Builtin::Global));
        guarded(guard, Statement::Store { array, index: self.written(array, index), value })
    }

    /// Returns the index as the source has it.
    fn written(&mut self, array: Array, index: Expression) -> Expression {
        if array == Array::Strip { self.rebased(index, self.strips.words()) } else { index }
    }

    fn own_target(&mut self) -> Target {
        let mut index = if self.chance(30) { self.strips.in_row(thread_index(0)) } else { self.strips.own() };
        if self.strips.layout == Layout::Dense(2) && self.chance(30) {
            index = exact_sum(index, Constant(1));
        }
        Target { index, guard: None }
    }

    /// Returns a number below `limit`, a power of two, that is the same in all lanes that are here together.
    fn distance(&mut self, sources: Sources, limit: i64) -> Expression {
        match self.random.u32(..6) {
            0 | 1 if sources.loops > 0 => Expression::Variable(COUNTERS.start + sources.loops - 1).masked(limit - 1),
            2 => self.value(Sources { uniform: true, ..sources }, 1).masked(limit - 1),
            3 => Constant(self.random.i64(0..limit)),
            _ => Constant(self.pick(&[1, 1, 2, 4, 8, 16, 32]).min(limit / 2)),
        }
    }

    fn stays_in_row(&mut self) -> bool {
        self.strips.layout == Layout::Columns || self.strips.has_whole_rows() && self.chance(35)
    }

    /// Returns an element that differs from lane to lane, so that all may store to theirs at once.
    fn distinct_target(&mut self, sources: Sources) -> Target {
        use Operator::*;
        let strips = self.strips;
        if !self.chance(strips.crossing_percent) {
            return self.own_target();
        }
        let in_row = self.stays_in_row();
        let (own, position, width) = match in_row {
            true => (thread_index(0), thread_index(0), strips.block[0]),
            false => (thread(), strips.lane(), strips.wave_size),
        };
        let distance = self.distance(sources, width);
        let ahead = exact_sum(position.clone(), distance.clone());
        let is_padded = strips.layout == Layout::Padded && !in_row;
        let (other, guard) = match self.random.u32(..6) {
            0 => (unsigned(Xor, own, distance), None),
            1 => (exact_sum(own.masked(-width), ahead.masked(width - 1)), None),
            2 | 3 => (exact_sum(own, distance), (!is_padded).then(|| unsigned(Less, ahead, Constant(width)))),
            _ => {
                let fits = unsigned(Less, distance.clone(), exact_sum(position, Constant(1)));
                (exact_sum(own, exact_product(distance, -1)), (!is_padded).then_some(fits))
            }
        };
        Target { index: if in_row { strips.in_row(other) } else { strips.in_wave(other) }, guard }
    }

    /// Returns an element that several lanes may share.
    fn any_target(&mut self, sources: Sources) -> Target {
        let strips = self.strips;
        if self.chance(60) || !self.chance(strips.crossing_percent) {
            return self.distinct_target(sources);
        }
        let in_row = self.stays_in_row();
        let (own, width) = if in_row { (thread_index(0), strips.block[0]) } else { (thread(), strips.wave_size) };
        let anywhere = self.value(Sources { strips: Permission::Nothing, ..sources }, 1).masked(width - 1);
        let other = match self.random.u32(..4) {
            0 => own.masked(-self.pick(&[2, 4, 16]).min(width)),
            1 => exact_sum(own.masked(-width), self.distance(sources, width)),
            // The thread's index is a term of this one, and yet lanes may meet.
            2 if strips.layout == Layout::Padded && !in_row => exact_sum(own, anywhere),
            _ => exact_sum(own.masked(-width), anywhere),
        };
        Target { index: if in_row { strips.in_row(other) } else { strips.in_wave(other) }, guard: None }
    }
}
