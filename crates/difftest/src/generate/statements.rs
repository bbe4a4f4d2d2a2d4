//! Random functions and their statements.

use super::exchanges::Permission;
use super::expressions::{AFFINE, COUNTERS, Expressions, Sources, UNIFORM, VARYING};
use crate::tree::{
    Array, Atomic, Body, Builtin, Expression, Function, Int, Jump, LoopForm, Operator, Pastime, Poll, REALS,
    RealOperation, Relay, Room, Route, SUMS, Scope, Statement, WaveOperation,
};

const ATOMICS: [Atomic; 5] = [Atomic::Add, Atomic::Xor, Atomic::Max, Atomic::Or, Atomic::Multiply];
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
    nesting: u32,
}

impl Place {
    fn permitting(self, strips: Permission) -> Self {
        Self { sources: Sources { strips, ..self.sources }, ..self }
    }
}

/// A function, and what its callers must know of it.
#[derive(Clone, Copy)]
pub struct Callee {
    pub index: usize,
    /// It may have barriers, so the whole block must call it.
    pub is_block_wide: bool,
    pub strips: Permission,
}

pub struct Generator<'a> {
    pub expressions: Expressions<'a>,
    pub callees: Vec<Callee>,
    wave_size: u32,
    budget: u32,
    /// Some threads may have left the current function by now.
    may_have_returned: bool,
}

impl<'a> Generator<'a> {
    pub fn new(expressions: Expressions<'a>, wave_size: u32) -> Self {
        Self { expressions, callees: Vec::new(), wave_size, budget: 0, may_have_returned: false }
    }

    /// Makes a function of about `budget` statements. The one with index 0 is the kernel's own body.
    pub fn function(&mut self, callee: Callee, budget: u32) -> Function {
        let e = &mut self.expressions;
        let in_kernel = callee.index == 0;
        e.in_kernel = in_kernel;
        e.extra_variables = if in_kernel && e.features.large { e.random.usize(8..32) } else { 0 };
        let extra = COUNTERS.end..COUNTERS.end + e.extra_variables;
        let mut variables = vec![Int::I32; extra.end];
        for index in VARYING.chain(UNIFORM).chain(extra.clone()) {
            variables[index] = e.int();
        }

        let sources = Sources { tile: e.features.barriers, strips: callee.strips, ..Sources::default() };
        let mut body = if in_kernel { e.fill_strip() } else { Vec::new() };
        body.extend((1..4).chain(extra).map(|index| Statement::Assign(index, e.value(sources, 2))));
        body.push(Statement::Assign(UNIFORM.start, e.value(Sources { uniform: true, ..sources }, 1)));
        body.push(Statement::Assign(AFFINE.start, e.affine(sources)));

        let place = Place {
            sources,
            together: callee.is_block_wide,
            in_lockstep: true,
            can_continue: None,
            can_break: false,
            can_return: in_kernel || !callee.is_block_wide,
            nesting: 0,
        };
        self.budget = budget;
        self.may_have_returned = false;
        while self.budget > 0 {
            self.statement(place, &mut body);
        }
        if in_kernel {
            body.extend(self.expressions.read_strip());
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

    /// Returns the place on each side of a branch. Divergent sides run in no known order, so if one of them may write to
    /// the strips then no other may use them.
    fn sides(&mut self, inner: Place, is_uniform: bool, count: usize) -> Vec<Place> {
        if is_uniform || count == 1 || inner.sources.strips != Permission::Write {
            return vec![inner; count];
        }
        if self.expressions.chance(20) {
            return vec![inner.permitting(Permission::Read); count];
        }
        let mut sides = vec![inner.permitting(Permission::Nothing); count];
        sides[self.expressions.random.usize(..count)] = inner;
        sides
    }

    fn statement(&mut self, place: Place, body: &mut Body) {
        let budget = self.budget;
        self.budget = budget.saturating_sub(1);
        let features = self.expressions.features;
        let in_kernel = self.expressions.in_kernel;
        let can_nest = self.budget > 0 && place.nesting < MAX_NESTING;
        let can_loop = can_nest && place.sources.loops < COUNTERS.len();
        let can_relay = in_kernel && place.together && !self.may_have_returned;
        let statement = match self.expressions.random.u32(..68) {
            0..=5 if can_nest => self.conditional(place),
            6..=9 if can_loop => self.repetition(place),
            10 if can_loop => self.striding_loop(place),
            11 if can_loop => self.maze(place),
            12 if can_nest => self.switch(place),
            13..=17 if place.nesting > 0 || self.expressions.chance(30) => self.jump(place),
            18..=22 if features.waves && place.in_lockstep => self.wave(place.sources),
            23..=27 if features.barriers && place.together => {
                body.extend([Statement::Barrier, self.tile_update(place.sources)]);
                Statement::Barrier
            }
            28..=30 if place.in_lockstep => self.call(place),
            31..=34 => self.write(place.sources),
            35 => return body.extend(self.replacement(place.sources)),
            0..=39 => self.assignment(place),
            40..=46 if place.sources.strips == Permission::Write => {
                return body.extend(self.expressions.exchange(place.sources));
            }
            47..=54 if features.spins && can_relay => self.relay(place),
            55 if features.spins => Statement::LockedAdd(self.expressions.value(place.sources, 1)),
            56..=63 if features.reals && in_kernel => self.real(place),
            64..=66 if features.unrolling && in_kernel && can_loop => self.unrolled_loop(place),
            67 if features.large => {
                // A long stretch that needs no other lane.
                let length = self.expressions.random.u32(6..20);
                return body.extend((0..length).map(|_| self.assignment(place)));
            }
            _ => {
                // The kernel has no such statements, so this draw does not count.
                self.budget = budget;
                return self.statement(place, body);
            }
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
            3 => Statement::Assign(e.varying(), e.value(Sources { uniform: true, ..place.sources }, 1)),
            _ => {
                let (variable, value) = (e.varying(), e.value(place.sources, 2));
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

    /// Returns a load into a variable, and a store over what it read.
    fn replacement(&mut self, sources: Sources) -> [Statement; 2] {
        let e = &mut self.expressions;
        let (array, index) = match e.chance(70) {
            true => (Array::Cells, e.cell_index(Sources { uniform: true, ..sources })),
            false => (Array::Local, e.local_index(sources)),
        };
        let load = Expression::Load(array, Box::new(index.clone()));
        [Statement::Assign(e.varying(), load), Statement::Store { array, index, value: e.value(sources, 1) }]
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
        let condition = self.expressions.condition(sources);
        let count = if self.expressions.chance(45) { 2 } else { 1 };
        let sides = self.sides(inner, sources.uniform, count);
        let then = self.body(sides[0]);
        let otherwise = sides.get(1).map_or_else(Vec::new, |&side| self.body(side));
        Statement::If { condition, then, otherwise }
    }

    fn switch(&mut self, place: Place) -> Statement {
        let (sources, inner) = self.branch(place);
        let mut inner = Place { can_break: false, ..inner };
        let mut count = self.expressions.random.usize(2..6);
        if self.expressions.features.large && self.expressions.chance(50) {
            count = self.expressions.random.usize(6..24);
            inner.nesting = MAX_NESTING;
        }
        let sides = self.sides(inner, sources.uniform, count);
        let cases = sides.into_iter().map(|side| (self.body(side), self.expressions.chance(25))).collect();
        Statement::Switch { value: self.expressions.value(sources, 1), cases }
    }

    /// The place inside a loop with the next counter.
    fn enter_loop(mut inner: Place) -> (usize, Place) {
        let counter = COUNTERS.start + inner.sources.loops;
        inner.sources.uniform_counters |= u32::from(inner.together) << counter;
        inner.sources.loops += 1;
        (counter, inner)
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
        let form = match self.expressions.random.u32(..4) {
            0 => LoopForm::DoWhile,
            1 if self.expressions.features.unrolling => LoopForm::Unrolled,
            _ => LoopForm::For,
        };
        Statement::Loop { counter, start: Expression::Constant(0), step: 1, bound, form, body: self.body(inner) }
    }

    /// One loop or two with constant bounds, which update the accumulators.
    fn unrolled_loop(&mut self, place: Place) -> Statement {
        let (counter, inner) =
            Self::enter_loop(Place { can_continue: Some(!place.together), can_break: true, ..place });
        let e = &mut self.expressions;
        let (trips, body) = if inner.sources.loops == 1 && e.chance(35) {
            (e.pick(&[2, 4]), vec![self.unrolled_loop(inner)])
        } else {
            let index = e.accumulator_index(inner.sources);
            let old = Expression::Load(Array::Accumulators, Box::new(index.clone()));
            let scaled = Expression::binary(Operator::Multiply, Int::U32, old, Expression::Constant(3));
            let value = Expression::binary(Operator::Add, Int::U32, scaled, e.value(inner.sources, 2));
            let update = vec![Statement::Store { array: Array::Accumulators, index, value }];
            if e.random.bool() {
                (e.pick(&[4, 8, 16]), update)
            } else {
                (e.pick(&[2, 4, 8]), [update, self.body(Place { nesting: MAX_NESTING - 1, ..inner })].concat())
            }
        };
        let [start, bound] = [0, trips].map(Expression::Constant);
        Statement::Loop { counter, start, step: 1, bound, form: LoopForm::Unrolled, body }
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
        Statement::Loop { counter, start: Expression::Builtin(first), step, bound, form: LoopForm::For, body }
    }

    fn maze(&mut self, place: Place) -> Statement {
        let (sources, inner) = self.branch(place);
        let inner = inner.permitting(inner.sources.strips.min(Permission::Read));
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
        self.may_have_returned |= jump == Jump::Return;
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
        Statement::Wave { operation, result: e.varying(), value, lane }
    }

    fn relay(&mut self, place: Place) -> Statement {
        let e = &mut self.expressions;
        // Behind a branch, blocks may go different ways.
        let between_blocks = place.nesting == 0 && e.random.bool();
        let relay = Relay {
            scope: if between_blocks { Scope::Blocks } else { e.pick(&[Scope::SharedWaves, Scope::GlobalWaves]) },
            route: e.pick(&[Route::Upwards, Route::Downwards, Route::Downwards, Route::Everyone]),
            poll: e.pick(&[Poll::Volatile, Poll::AtomicLoad, Poll::AtomicAdd, Poll::CompareAndSwap, Poll::FencedLoad]),
            pastime: e.pick(&[Pastime::Nothing, Pastime::Count, Pastime::Store, Pastime::GiveUp, Pastime::Sleep]),
            all_wait: e.random.bool(),
            inline: e.chance(75),
        };
        Statement::Relay { relay, result: e.varying() }
    }

    fn real(&mut self, place: Place) -> Statement {
        use RealOperation::*;
        let e = &mut self.expressions;
        let operation = if e.features.waves && place.in_lockstep && e.chance(15) {
            Shuffle
        } else {
            let common = [Product, Product, Sum, Difference, Accumulate, ProductPlus, TwoProducts];
            if e.chance(85) { e.pick(&common) } else { e.pick(&[CalledProductPlus, Quotient]) }
        };
        let variables = [(); 3].map(|()| e.random.usize(..REALS));
        Statement::Real { operation, variables, operand: e.value(place.sources, 1) }
    }

    fn call(&mut self, place: Place) -> Statement {
        let e = &mut self.expressions;
        let callable = |is_block_wide: bool, most: Permission| -> Vec<usize> {
            let fits = |callee: &&Callee| callee.is_block_wide == is_block_wide && callee.strips <= most;
            self.callees.iter().filter(fits).map(|callee| callee.index).collect()
        };
        let block_wide = callable(true, place.sources.strips);
        let direct = callable(false, place.sources.strips);
        // The targets of an indirect call are the sides of a branch.
        let indirect = callable(false, place.sources.strips.min(Permission::Read));
        let targets = if place.together && !block_wide.is_empty() {
            block_wide
        } else if direct.is_empty() {
            return self.assignment(place);
        } else if indirect.len() > 1 && e.chance(40) {
            indirect
        } else {
            vec![e.pick(&direct)]
        };
        let choice = if targets.len() > 1 { e.value(place.sources, 1) } else { Expression::Constant(0) };
        Statement::Call { result: e.varying(), targets, choice, argument: e.value(place.sources, 1) }
    }
}
