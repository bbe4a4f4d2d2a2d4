//! Random kernels. Most have a defined result, and the interpreter refuses the rest.

use fastrand::Rng;

use crate::Style;
use crate::expressions::{AFFINE, COUNTERS, Expressions, Sources, UNIFORM, VARYING};
use crate::tree::{
    Array, Atomic, Body, Builtin, Expression, Function, Int, Jump, Kernel, Operator, Room, SUMS, Statement,
    WaveOperation,
};

const BLOCKS: [[u32; 3]; 16] = [
    [1, 1, 1],
    [7, 1, 1],
    [32, 1, 1],
    [33, 1, 1],
    [64, 1, 1],
    [64, 1, 1],
    [100, 1, 1],
    [128, 1, 1],
    [256, 1, 1],
    [8, 8, 1],
    [16, 16, 1],
    [32, 3, 1],
    [1, 40, 2],
    [5, 3, 7],
    [4, 4, 4],
    [48, 2, 2],
];
const GRIDS: [[u32; 3]; 7] = [[1, 1, 1], [2, 1, 1], [3, 1, 1], [11, 1, 1], [5, 3, 1], [2, 2, 1], [1, 1, 2]];
const ATOMICS: [Atomic; 4] = [Atomic::Add, Atomic::Xor, Atomic::Max, Atomic::Or];
const MAX_NESTING: u32 = 4;

/// What a statement may do at some place.
#[derive(Clone, Copy)]
struct Place {
    sources: Sources,
    /// All of the block's remaining threads are here together.
    together: bool,
    /// Which lanes run together is defined.
    in_lockstep: bool,
    /// Whether there is a loop to leave, and whether single threads may.
    can_continue: Option<bool>,
    can_break: bool,
    can_return: bool,
    loops: usize,
    nesting: u32,
}

struct Generator<'a> {
    expressions: Expressions<'a>,
    wave_size: u32,
    /// Kernels without these take other paths through the compiler.
    has_waves: bool,
    has_barriers: bool,
    /// The functions that may be called anywhere, and one that needs the whole block.
    callable: Vec<usize>,
    block_wide: Option<usize>,
    budget: u32,
}

pub fn kernel(random: &mut Rng, Style { wave_size, statements }: Style) -> Kernel {
    let (block, grid) = (BLOCKS[random.usize(..BLOCKS.len())], GRIDS[random.usize(..GRIDS.len())]);
    let mut kernel = Kernel { wave_size, grid, block, functions: Vec::new() };
    let (block_threads, threads) = (kernel.block_threads() as i64, kernel.threads() as i64);
    let (has_waves, has_barriers, cell_layout) = (random.bool(), random.bool(), random.u32(..4));
    let helpers = random.usize(..6).saturating_sub(2);
    let expressions = Expressions { random, block_threads, threads, cell_layout };
    let mut generator = Generator {
        expressions,
        wave_size,
        has_waves,
        has_barriers,
        callable: Vec::new(),
        block_wide: None,
        budget: 0,
    };

    for index in 1..=helpers {
        let is_block_wide = has_barriers && index == helpers && generator.expressions.chance(50);
        let is_recursive = generator.expressions.chance(35);
        let offer = |generator: &mut Generator| match is_block_wide {
            true => generator.block_wide = Some(index),
            false => generator.callable.push(index),
        };
        if is_recursive {
            offer(&mut generator);
        }
        kernel.functions.push(generator.function(is_block_wide, !is_block_wide, statements / 5));
        if !is_recursive {
            offer(&mut generator);
        }
    }
    let budget = generator.expressions.random.u32(statements / 5..statements);
    kernel.functions.insert(0, generator.function(true, true, budget));
    kernel
}

impl Generator<'_> {
    fn function(&mut self, together: bool, can_return: bool, budget: u32) -> Function {
        let mut variables = vec![Int::I32; COUNTERS.end];
        VARYING.chain(UNIFORM).for_each(|index| variables[index] = self.expressions.int());
        let sources = Sources { tile: self.has_barriers, ..Sources::default() };
        let place = Place {
            sources,
            together,
            in_lockstep: true,
            can_continue: None,
            can_break: false,
            can_return,
            loops: 0,
            nesting: 0,
        };
        let mut body: Body = (1..4).map(|index| Statement::Assign(index, self.expressions.value(sources, 2))).collect();
        body.push(Statement::Assign(UNIFORM.start, self.expressions.value(Sources { uniform: true, ..sources }, 1)));
        body.push(Statement::Assign(AFFINE.start, self.expressions.affine(sources)));
        self.budget = budget;
        while self.budget > 0 {
            self.statement(place, &mut body);
        }
        Function { variables, inline: self.expressions.chance(40), body }
    }

    fn body(&mut self, place: Place) -> Body {
        let mut body = Vec::new();
        for _ in 0..self.expressions.random.u32(1..5) {
            self.statement(Place { nesting: place.nesting + 1, ..place }, &mut body);
        }
        body
    }

    /// Sources for a branch's condition, and the place behind that branch.
    fn branch(&mut self, place: Place) -> (Sources, Place) {
        let uniform = self.expressions.chance(if place.together { 45 } else { 25 });
        (Sources { uniform, ..place.sources }, Place { together: place.together && uniform, ..place })
    }

    fn statement(&mut self, place: Place, body: &mut Body) {
        self.budget = self.budget.saturating_sub(1);
        let can_nest = self.budget > 0 && place.nesting < MAX_NESTING;
        let can_loop = can_nest && place.loops < COUNTERS.len();
        let statement = match self.expressions.random.u32(..40) {
            0..=5 if can_nest => self.conditional(place),
            6..=9 if can_loop => self.repetition(place),
            10 if can_loop => self.striding_loop(place),
            11 if can_loop => self.maze(place),
            12 if can_nest => self.switch(place),
            13..=17 if place.nesting > 0 || self.expressions.chance(30) => self.jump(place),
            18..=22 if self.has_waves && place.in_lockstep => self.wave(place.sources),
            23..=27 if self.has_barriers && place.together => {
                body.extend([Statement::Barrier, self.tile_update(place.sources)]);
                Statement::Barrier
            }
            28..=30 if place.in_lockstep => self.call(place),
            31..=34 => self.write(place.sources),
            _ => self.assignment(place),
        };
        body.push(statement);
    }

    fn assignment(&mut self, place: Place) -> Statement {
        let e = &mut self.expressions;
        match e.random.u32(..8) {
            0 | 1 if place.together => {
                Statement::Assign(e.random.usize(UNIFORM), e.value(Sources { uniform: true, ..place.sources }, 2))
            }
            2 => Statement::Assign(e.random.usize(AFFINE), e.affine(place.sources)),
            // A value that varies only because of who assigns it.
            3 => Statement::Assign(e.random.usize(VARYING), e.value(Sources { uniform: true, ..place.sources }, 1)),
            _ => {
                let (variable, value) = (e.random.usize(VARYING), e.value(place.sources, 2));
                let operator = e.pick(&[Operator::Add, Operator::Xor]);
                Statement::Assign(
                    variable,
                    Expression::binary(operator, e.int(), Expression::Variable(variable), value),
                )
            }
        }
    }

    fn write(&mut self, sources: Sources) -> Statement {
        let e = &mut self.expressions;
        let uniform = e.chance(20);
        let value = e.value(Sources { uniform, ..sources }, 2);
        match e.random.u32(..10) {
            0..=2 => Statement::Store { array: Array::Local, index: e.local_index(sources), value },
            3..=6 => Statement::Store { array: Array::Cells, index: e.cell_index(sources), value },
            7 => Statement::Ticket,
            _ => {
                // Each operation has its own part of the array, since different ones do not commute.
                let (part, size) = (e.random.usize(..ATOMICS.len()), SUMS / ATOMICS.len() as i64);
                let start = Expression::Constant(part as i64 * size);
                let index = Expression::binary(Operator::Add, Int::I32, start, e.small(sources, size));
                Statement::Atomic { operation: ATOMICS[part], array: Array::Sums, index, value }
            }
        }
    }

    fn tile_update(&mut self, sources: Sources) -> Statement {
        let (e, sources, array) = (&mut self.expressions, Sources { tile: false, ..sources }, Array::Tile);
        let value = e.value(sources, 2);
        let (condition, update) = match e.random.u32(..5) {
            0 => {
                let (operation, index) = (e.pick(&ATOMICS), e.tile_index(sources));
                (e.condition(sources), Statement::Atomic { operation, array, index, value })
            }
            1 => {
                let [thread, index] = [(); 2].map(|()| Expression::Constant(e.random.i64(0..e.block_threads)));
                let is_chosen =
                    Expression::binary(Operator::Equal, Int::I32, Expression::Builtin(Builtin::Thread), thread);
                (is_chosen, Statement::Store { array, index, value })
            }
            2 => (e.condition(sources), Statement::Store { array, index: e.own_tile_index(), value }),
            _ => return Statement::Store { array, index: e.own_tile_index(), value },
        };
        Statement::If { condition, then: vec![update], otherwise: Vec::new() }
    }

    fn conditional(&mut self, place: Place) -> Statement {
        let (sources, inner) = self.branch(place);
        let (condition, then) = (self.expressions.condition(sources), self.body(inner));
        Statement::If {
            condition,
            then,
            otherwise: if self.expressions.chance(45) { self.body(inner) } else { vec![] },
        }
    }

    fn switch(&mut self, place: Place) -> Statement {
        let (sources, inner) = self.branch(place);
        let inner = Place { can_break: false, ..inner };
        let count = self.expressions.random.u32(2..6);
        let cases = (0..count).map(|_| (self.body(inner), self.expressions.chance(25))).collect();
        Statement::Switch { value: self.expressions.value(sources, 1), cases }
    }

    /// The place inside a loop with the next counter.
    fn enter_loop(mut inner: Place) -> (usize, Place) {
        let counter = COUNTERS.start + inner.loops;
        inner.sources.uniform_counters |= u32::from(inner.together) << counter;
        (counter, Place { loops: inner.loops + 1, ..inner })
    }

    fn repetition(&mut self, place: Place) -> Statement {
        let (sources, mut inner) = self.branch(place);
        inner.together &= self.expressions.chance(70);
        let (counter, inner) =
            Self::enter_loop(Place { can_continue: Some(!inner.together), can_break: true, ..inner });
        let bound = match self.expressions.random.u32(..4) {
            0 => Expression::Constant(self.expressions.random.i64(2..6)),
            _ => self.expressions.value(sources, 1).masked(self.expressions.pick(&[3, 5, 7])),
        };
        let start = Expression::Constant(0);
        Statement::Loop {
            counter,
            start,
            step: 1,
            bound,
            test_first: self.expressions.chance(75),
            body: self.body(inner),
        }
    }

    /// Over some elements, with a step of the grid's or the block's size.
    fn striding_loop(&mut self, place: Place) -> Statement {
        let e = &mut self.expressions;
        let (first, step) = e.pick(&[(Builtin::Global, e.threads), (Builtin::Thread, e.block_threads)]);
        let length = Expression::Constant(e.random.i64(0..3 * step));
        let bound = Expression::binary(Operator::Add, Int::I32, Expression::Builtin(Builtin::Opaque), length);
        let counter = e.random.usize(AFFINE);
        let element = Expression::Load(e.pick(&[Array::Words, Array::Bytes]), Box::new(Expression::Variable(counter)));
        let sum = Expression::binary(Operator::Add, Int::U32, Expression::Variable(0), element);
        let inner = Place { together: false, can_continue: Some(true), can_break: true, ..place };
        let body = [vec![Statement::Assign(0, sum)], self.body(inner)].concat();
        Statement::Loop { counter, start: Expression::Builtin(first), step, bound, test_first: true, body }
    }

    fn maze(&mut self, place: Place) -> Statement {
        let (sources, inner) = self.branch(place);
        let (counter, inner) = Self::enter_loop(Place { in_lockstep: inner.together, can_continue: None, ..inner });
        let count = self.expressions.random.usize(2..4);
        let room = |index| Room {
            body: self.body(inner),
            condition: self.expressions.condition(sources),
            next: [(index + 1) % count, self.expressions.random.usize(..count)],
        };
        let rooms = (0..count).map(room).collect();
        let (fuel, entry) = (self.expressions.random.i64(2..7), self.expressions.value(sources, 1));
        Statement::Maze { counter, fuel, entry, rooms }
    }

    fn jump(&mut self, place: Place) -> Statement {
        let e = &mut self.expressions;
        let (jump, may_diverge) = match (place.can_continue, e.random.u32(..5)) {
            (Some(may_diverge), 0 | 1) if place.can_break => (Jump::Break, may_diverge),
            (Some(may_diverge), 0..=3) => (Jump::Continue, may_diverge),
            _ if place.can_return => (Jump::Return, true),
            _ => return self.assignment(place),
        };
        if !may_diverge && !place.together {
            return self.assignment(place);
        }
        let (uniform, sixteenths) = (!may_diverge || e.chance(20), e.random.i64(1..6));
        Statement::JumpIf(e.unpredictable(Sources { uniform, ..place.sources }, sixteenths), jump)
    }

    fn wave(&mut self, sources: Sources) -> Statement {
        use WaveOperation::*;
        let e = &mut self.expressions;
        let width = self.wave_size >> e.pick(&[0, 0, 0, 1, 2]);
        let shuffles = [Shuffle(width), ShuffleUp(width), ShuffleDown(width), ShuffleXor(width), FirstLane, Exchange];
        let (operation, value) = match e.chance(40) {
            true => (e.pick(&[Ballot, Ballot, Any, All]), e.condition(sources)),
            false => (e.pick(&shuffles), Expression::Cast(e.int(), Box::new(e.value(sources, 1)))),
        };
        let lane = if e.random.bool() { Expression::Constant(e.random.i64(0..18)) } else { e.value(sources, 1) };
        Statement::Wave { operation, result: e.random.usize(VARYING), value, lane }
    }

    fn call(&mut self, place: Place) -> Statement {
        let e = &mut self.expressions;
        let targets = match self.block_wide {
            Some(function) if place.together => vec![function],
            _ if self.callable.is_empty() => return self.assignment(place),
            _ if e.chance(30) => self.callable.clone(),
            _ => vec![e.pick(&self.callable)],
        };
        let choice = if targets.len() > 1 { e.value(place.sources, 1) } else { Expression::Constant(0) };
        Statement::Call { result: e.random.usize(VARYING), targets, choice, argument: e.value(place.sources, 1) }
    }
}
