//! Integers and addresses as polynomials.
//!
//! Each variable is a [`Symbol`]: a value that we do not look into, or the number of trips that a loop has made. Each
//! coefficient has a number for every thread of the block. In a grid-stride loop over floats, with 256 threads in a
//! block, `&y[i]` is `y + 1024·blockIdx + 1024·gridDim·trips + [0, 4, 8, ...]`.

mod arithmetic;
mod translation;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::interval::Interval;
use super::threads::{PerThread, Threads};
use crate::analysis::{Divergence, Flow, Lanes, LoopId, Shape};
use crate::llvm::{Layout, Opcode, Value};
use crate::primitive::Primitive;

pub type SymbolId = usize;

/// A product of symbols, in their order.
pub type Monomial = Vec<SymbolId>;

#[derive(Clone, Copy)]
pub struct Symbol {
    /// Whether it is the same in all the lanes of a wave that compute it together.
    pub is_uniform: bool,
    /// The innermost loop whose trips may change it.
    pub home: LoopId,
    pub range: Interval,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    pub constant: PerThread,
    /// In the order of the monomials, none of which is empty.
    pub terms: Rc<[(Monomial, PerThread)]>,
}

impl Form {
    pub fn per_thread(constant: PerThread) -> Self {
        Self { constant, terms: Rc::new([]) }
    }

    pub fn number(value: i64) -> Self {
        Self::per_thread(PerThread::constant(value))
    }

    fn symbol(symbol: SymbolId) -> Self {
        Self { constant: PerThread::constant(0), terms: Rc::new([(vec![symbol], PerThread::constant(1))]) }
    }

    pub fn as_per_thread(&self) -> Option<PerThread> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn offset(&self, by: i64) -> Self {
        Self { constant: self.constant.offset(by), terms: self.terms.clone() }
    }

    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.terms.iter().flat_map(|(monomial, _)| monomial).copied()
    }

    pub fn coefficient(&self, monomial: &[SymbolId]) -> PerThread {
        self.terms.iter().find(|(own, _)| own == monomial).map_or(PerThread::constant(0), |term| term.1)
    }
}

/// What a symbol stands for, where several instructions may give the same.
#[derive(PartialEq, Eq, Hash)]
enum Meaning {
    Value(Value),
    /// The name of a primitive, and its axis.
    Coordinate(&'static str, u64),
    /// What constant memory holds at an address, in so many bits.
    Contents(Form, u64),
}

/// The forms of one function's values.
pub struct Forms<'a> {
    pub flow: &'a Flow,
    pub divergence: Divergence,
    pub threads: Threads,
    /// The first count the trips of the loops, and have the loops' numbers.
    pub symbols: Vec<Symbol>,
    layout: Layout,
    meanings: FxHashMap<Meaning, SymbolId>,
    known: FxHashMap<Value, Form>,
    depth: u32,
}

impl<'a> Forms<'a> {
    pub fn new(function: Value, flow: &'a Flow, layout: Layout, threads: Threads) -> Self {
        let lanes = Lanes { width: threads.wave.size, row_length: threads.wave.size };
        let divergence = Divergence::of(function, flow, lanes, layout, &|value, _| source(function, value, &threads));
        let trips = |home| Symbol { is_uniform: true, home, range: Interval::at_least(0) };
        let symbols = (0..flow.loops.len()).map(trips).collect();
        let (meanings, known) = Default::default();
        Self { flow, divergence, threads, symbols, layout, meanings, known, depth: 0 }
    }

    /// Whether the first loop is the second, or has it inside.
    pub fn encloses(&self, outer: LoopId, inner: LoopId) -> bool {
        let (outer, inner) = (&self.flow.loops[outer], &self.flow.loops[inner]);
        outer.depth <= inner.depth && outer.blocks.contains(&inner.blocks.start)
    }

    pub fn range(&self, form: &Form) -> Interval {
        let mut range = self.threads.range(form.constant);
        for (monomial, coefficient) in form.terms.iter() {
            range = range.plus(self.monomial_range(monomial).times(self.threads.range(*coefficient)));
        }
        range
    }

    pub fn monomial_range(&self, monomial: &[SymbolId]) -> Interval {
        monomial.iter().fold(Interval::exactly(1), |product, &symbol| product.times(self.symbols[symbol].range))
    }

    /// The symbol for `blockDim.x`, if that is not known and every thread's number is below it.
    pub fn thread_limit(&self) -> Option<SymbolId> {
        let meaning = Meaning::Coordinate(Primitive::BlockSize.name(), 0);
        self.meanings.get(&meaning).copied().filter(|_| !self.threads.has_rows)
    }

    fn symbol_for(&mut self, meaning: Meaning, symbol: Symbol) -> Form {
        let id = *self.meanings.entry(meaning).or_insert(self.symbols.len());
        if id == self.symbols.len() {
            self.symbols.push(symbol);
        }
        Form::symbol(id)
    }

    /// A symbol of the value's own.
    fn opaque(&mut self, value: Value, range: Interval) -> Form {
        let block = value.is_instruction().then(|| self.flow.number(value.block())).flatten();
        let home = block.map_or(0, |block| self.flow.loop_of[block]);
        let is_uniform = matches!(self.divergence.shape(value), Shape::Uniform { .. });
        self.symbol_for(Meaning::Value(value), Symbol { is_uniform, home, range })
    }
}

/// Where differences between the lanes of a wave come from.
fn source(function: Value, value: Value, threads: &Threads) -> Option<Shape> {
    use Primitive::*;
    let size = threads.wave.size;
    let counting = Shape::Strided { stride: 1, zeros: size.ilog2() as u8 };
    let is_uniform = match value.opcode() {
        None => !function.is_used(),
        Some(Opcode::LLVMCall) => match Primitive::called_by(value) {
            Some(ThreadId) => match (threads.wave.block, value.operand(0).as_unsigned()) {
                (Some([x, y, z]), Some(0)) if x.is_multiple_of(size) || y * z == 1 => return Some(counting),
                (None, Some(0)) if !threads.has_rows => return Some(counting),
                (Some(block), Some(axis @ 1..3)) => block[..axis as usize].iter().product::<u32>().is_multiple_of(size),
                _ => false,
            },
            Some(LaneId) => return Some(counting),
            Some(Ballot | ReadLane | ReadFirstLane) => true,
            Some(primitive) if primitive.is_pure() => return None,
            None if value.is_pure_call() && value.called().is_declaration() => return None,
            _ => false,
        },
        // Each lane may read at its own time, so even one address may give several values.
        Some(opcode) if opcode == Opcode::LLVMAlloca || value.is_atomic() || value.is_volatile() => false,
        Some(_) => return None,
    };
    Some(if is_uniform { Shape::UNIFORM } else { Shape::Varying })
}
