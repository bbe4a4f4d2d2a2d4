//! The reference. It runs each statement for one thread after another, and threads meet again where the source does.

use crate::evaluate::Thread;
use crate::memory::Memory;
use crate::tree::{
    ACCUMULATORS, Array, Atomic, CALL_DEPTH, Expression, Function, Int, Jump, Kernel, LOCALS, LoopForm, ROUNDS, Relay,
    Room, Route, Scope, Statement, WaveOperation, switch_range,
};

/// Statements, times the threads that run them.
const FUEL: usize = 400_000;

/// Indices within the block, ascending.
type Threads = Vec<usize>;

fn union(mut first: Threads, second: Threads) -> Threads {
    first.extend(second);
    first.sort_unstable();
    first
}

/// What the kernel leaves in its writable buffer, unless that is undefined or takes too long.
pub fn run(kernel: &Kernel) -> Option<Vec<u32>> {
    let count = kernel.block_threads();
    let memory = Memory::new(kernel);
    let mut machine = Machine { kernel, memory, block: 0, exited: 0, relays: Default::default(), fuel: FUEL };
    let private = private_words(kernel);
    let mut first_blocks_routes = None;
    for block in 0..kernel.blocks() {
        machine.block = block;
        machine.exited = 0;
        machine.memory.start_block();
        let arguments: Vec<i64> = (block * count..).take(count).map(|global| global as i64).collect();
        let results = machine.call(0, CALL_DEPTH, &(0..count).collect::<Vec<_>>(), &arguments)?;
        for (global, result) in (block * count..).zip(results) {
            let mut words = private.iter().map(|&(array, index)| machine.memory.load(global, array, index));
            machine.memory.results[global] = words.try_fold(result, |hash, word| Some(mix(hash, word?.into())))?;
        }
        // Blocks that disagree about their relays would wait for ever.
        let routes = std::mem::take(&mut machine.relays)[Scope::Blocks as usize].clone();
        if *first_blocks_routes.get_or_insert_with(|| routes.clone()) != routes {
            return None;
        }
    }
    Some(machine.memory.finish())
}

/// Returns the elements of private arrays that go into a thread's result.
pub fn private_words(kernel: &Kernel) -> Vec<(Array, i64)> {
    let accumulators = if kernel.uses(Array::Accumulators) { ACCUMULATORS } else { 0 };
    let locals = (0..LOCALS).map(|index| (Array::Local, index));
    locals.chain((0..accumulators).map(|index| (Array::Accumulators, index))).collect()
}

/// The same as in the generated program.
pub fn mix(hash: u32, value: i64) -> u32 {
    hash.wrapping_mul(31).wrapping_add(value as u32).wrapping_add(((value >> 32) as u32).wrapping_mul(7))
}

struct Machine<'a> {
    kernel: &'a Kernel,
    memory: Memory,
    block: usize,
    /// How many of the block's threads have left the kernel.
    exited: usize,
    /// For each scope, the routes of the relays that this block has taken part in.
    relays: [Vec<Route>; 3],
    fuel: usize,
}

struct Frame<'a> {
    function: &'a Function,
    depth: u32,
    /// For each thread of the block.
    variables: Vec<Vec<i64>>,
    /// For each enclosing loop, the threads that broke and those that continued.
    loops: Vec<[Threads; 2]>,
}

impl Frame<'_> {
    fn set(&mut self, thread: usize, variable: usize, value: i64) {
        self.variables[thread][variable] = self.function.variables[variable].wrap(value);
    }

    fn add(&mut self, thread: usize, variable: usize, value: i64) {
        self.set(thread, variable, self.variables[thread][variable].wrapping_add(value));
    }
}

impl Machine<'_> {
    fn call(&mut self, function: usize, depth: u32, threads: &[usize], arguments: &[i64]) -> Option<Vec<u32>> {
        let function = &self.kernel.functions[function];
        let variables = vec![vec![0; function.variables.len()]; self.kernel.block_threads()];
        let mut frame = Frame { function, depth, variables, loops: Vec::new() };
        threads.iter().zip(arguments).for_each(|(&thread, &argument)| frame.set(thread, 0, Int::U32.wrap(argument)));
        self.body(&function.body, &mut frame, threads.to_vec())?;
        Some(threads.iter().map(|&thread| frame.variables[thread].iter().copied().fold(0, mix)).collect())
    }

    fn values(&mut self, expression: &Expression, frame: &Frame, threads: &[usize]) -> Option<Vec<i64>> {
        self.memory.order.step();
        let (kernel, block) = (self.kernel, self.block);
        let thread = |index: usize| Thread { kernel, block, index, variables: &frame.variables[index] };
        threads.iter().map(|&index| thread(index).evaluate(expression, &mut self.memory)).collect()
    }

    /// Sorts threads into `count` groups by a value of theirs.
    fn split(
        &mut self,
        value: &Expression,
        frame: &Frame,
        threads: Threads,
        count: usize,
        group: impl Fn(usize, i64) -> usize,
    ) -> Option<Vec<Threads>> {
        let mut groups = vec![Vec::new(); count];
        let values = self.values(value, frame, &threads)?;
        threads.into_iter().zip(values).for_each(|(thread, value)| groups[group(thread, value)].push(thread));
        Some(groups)
    }

    /// The threads for which it is false, and those for which it is true.
    fn test(&mut self, condition: &Expression, frame: &Frame, threads: Threads) -> Option<[Threads; 2]> {
        self.split(condition, frame, threads, 2, |_, value| usize::from(value != 0))?.try_into().ok()
    }

    /// Gives the threads that reach the end.
    fn body(&mut self, body: &[Statement], frame: &mut Frame, threads: Threads) -> Option<Threads> {
        body.iter().try_fold(threads, |threads, statement| {
            self.fuel = self.fuel.checked_sub(threads.len())?;
            if threads.is_empty() { Some(threads) } else { self.statement(statement, frame, threads) }
        })
    }

    fn statement(&mut self, statement: &Statement, frame: &mut Frame, threads: Threads) -> Option<Threads> {
        match statement {
            Statement::Assign(variable, value) => self.assign(*variable, value, frame, &threads)?,
            Statement::Store { array, index, value } => self.update(*array, index, value, None, frame, &threads)?,
            Statement::Atomic { operation, array, index, value } => {
                self.update(*array, index, value, Some(*operation), frame, &threads)?;
            }
            Statement::Ticket => self.memory.tickets += threads.len() as u32,
            Statement::LockedAdd(value) => {
                for (thread, value) in threads.iter().zip(self.values(value, frame, &threads)?) {
                    if thread % self.kernel.wave_size as usize == 0 {
                        self.memory.locked_total = self.memory.locked_total.wrapping_add(value as u32);
                    }
                }
            }
            Statement::Relay { relay, result } => self.relay(*relay, *result, frame, &threads)?,
            Statement::Real { operand, .. } => drop(self.values(operand, frame, &threads)?),
            Statement::If { condition, then, otherwise } => {
                let [others, taken] = self.test(condition, frame, threads)?;
                self.memory.order.fork();
                let taken = self.body(then, frame, taken)?;
                self.memory.order.next_side();
                let others = self.body(otherwise, frame, others)?;
                self.memory.order.join();
                return Some(union(taken, others));
            }
            Statement::Switch { value, cases } => {
                let range = switch_range(cases.len());
                let mut groups = self.split(value, frame, threads, range, |_, v| v as usize % range)?.into_iter();
                let (mut falling, mut done) = (Vec::new(), Vec::new());
                self.memory.order.fork();
                for ((body, falls_through), group) in cases.iter().zip(&mut groups) {
                    falling = self.body(body, frame, union(falling, group))?;
                    self.memory.order.next_side();
                    if !falls_through {
                        done.append(&mut falling);
                    }
                }
                self.memory.order.join();
                return Some(groups.fold(union(done, falling), union));
            }
            Statement::Loop { counter, start, step, bound, form, body } => {
                self.assign(*counter, start, frame, &threads)?;
                return self.repeat((*counter, *step), bound, *form != LoopForm::DoWhile, body, frame, threads);
            }
            Statement::Maze { counter, fuel, entry, rooms } => {
                self.memory.order.scatter();
                let threads = self.wander(*counter, *fuel, entry, rooms, frame, threads);
                self.memory.order.join();
                return threads;
            }
            Statement::JumpIf(condition, jump) => {
                let [staying, jumping] = self.test(condition, frame, threads)?;
                match jump {
                    Jump::Break => frame.loops.last_mut()?[0].extend(jumping),
                    Jump::Continue => frame.loops.last_mut()?[1].extend(jumping),
                    Jump::Return if frame.depth == CALL_DEPTH => self.exited += jumping.len(),
                    Jump::Return => {}
                }
                return Some(staying);
            }
            Statement::Barrier if threads.len() + self.exited != self.kernel.block_threads() => return None,
            Statement::Barrier => self.memory.order.barrier(),
            Statement::Wave { operation, result, value, lane } => {
                let wave_size = self.kernel.wave_size as usize;
                for wave in threads.chunk_by(|a, b| a / wave_size == b / wave_size) {
                    let lanes = wave.iter().map(|thread| thread % wave_size);
                    let values: Vec<_> = lanes.zip(self.values(value, frame, wave)?).collect();
                    for (&thread, other) in wave.iter().zip(self.values(lane, frame, wave)?) {
                        let other = other as u32 as usize % wave_size;
                        frame.add(thread, *result, across_lanes(*operation, &values, thread % wave_size, other));
                    }
                }
            }
            Statement::Call { .. } if frame.depth == 0 => {}
            Statement::Call { result, targets, choice, argument } => {
                let pick = |_, value: i64| targets[value as u32 as usize % targets.len()];
                let groups = self.split(choice, frame, threads.clone(), self.kernel.functions.len(), pick)?;
                self.memory.order.fork();
                for (function, group) in groups.iter().enumerate().filter(|(_, group)| !group.is_empty()) {
                    let arguments = self.values(argument, frame, group)?;
                    for (&thread, value) in group.iter().zip(self.call(function, frame.depth - 1, group, &arguments)?) {
                        frame.add(thread, *result, value.into());
                    }
                    self.memory.order.next_side();
                }
                self.memory.order.join();
            }
        }
        Some(threads)
    }

    fn assign(&mut self, variable: usize, value: &Expression, frame: &mut Frame, threads: &[usize]) -> Option<()> {
        let values = self.values(value, frame, threads)?;
        threads.iter().zip(values).for_each(|(&thread, value)| frame.set(thread, variable, value));
        Some(())
    }

    fn update(
        &mut self,
        array: Array,
        index: &Expression,
        value: &Expression,
        operation: Option<Atomic>,
        frame: &Frame,
        threads: &[usize],
    ) -> Option<()> {
        let (indices, values) = (self.values(index, frame, threads)?, self.values(value, frame, threads)?);
        self.memory.order.step();
        for ((thread, index), value) in threads.iter().zip(indices).zip(values) {
            let global = self.block * self.kernel.block_threads() + thread;
            match operation {
                None => self.memory.store(global, array, index, value as u32)?,
                Some(operation) => self.memory.atomic(global, array, index, operation, value as u32)?,
            }
        }
        Some(())
    }

    /// Nothing waits here: the numbers that are passed on depend only on who sends them.
    fn relay(&mut self, relay: Relay, result: usize, frame: &mut Frame, threads: &[usize]) -> Option<()> {
        let rounds = &mut self.relays[relay.scope as usize];
        rounds.push(relay.route);
        if rounds.len() > ROUNDS || threads.len() != self.kernel.block_threads() {
            return None;
        }
        let wave_size = self.kernel.wave_size as usize;
        for &thread in threads {
            let (own, count, is_first) = match relay.scope {
                Scope::Blocks => (self.block, self.kernel.blocks(), thread == 0),
                _ => (thread / wave_size, self.kernel.waves_per_block(), thread % wave_size == 0),
            };
            if is_first || relay.all_wait {
                frame.add(thread, result, received(relay.route, own, count).into());
            }
        }
        Some(())
    }

    fn repeat(
        &mut self,
        (counter, step): (usize, i64),
        bound: &Expression,
        mut must_test: bool,
        body: &[Statement],
        frame: &mut Frame,
        mut inside: Threads,
    ) -> Option<Threads> {
        let mut outside = Vec::new();
        while !inside.is_empty() {
            self.fuel = self.fuel.checked_sub(inside.len())?;
            if must_test {
                let is_below =
                    |thread: usize, bound| usize::from(frame.variables[thread][counter] < Int::I32.wrap(bound));
                let [finished, staying] = self.split(bound, frame, inside, 2, is_below)?.try_into().ok()?;
                (outside, inside) = (union(outside, finished), staying);
            }
            must_test = true;
            frame.loops.push(Default::default());
            let reached_end = self.body(body, frame, inside)?;
            let [broke, continued] = frame.loops.pop()?;
            (outside, inside) = (union(outside, broke), union(reached_end, continued));
            for &thread in &inside {
                frame.set(thread, counter, i32::try_from(frame.variables[thread][counter] + step).ok()?.into());
            }
        }
        Some(outside)
    }

    fn wander(
        &mut self,
        counter: usize,
        fuel: i64,
        entry: &Expression,
        rooms: &[Room],
        frame: &mut Frame,
        threads: Threads,
    ) -> Option<Threads> {
        let mut groups = self.split(entry, frame, threads, rooms.len(), |_, v| v as u32 as usize % rooms.len())?;
        groups.iter().flatten().for_each(|&thread| frame.set(thread, counter, 0));
        for step in 1..=fuel {
            let mut next_groups = vec![Vec::new(); rooms.len()];
            for (room, group) in rooms.iter().zip(groups) {
                let group = self.body(&room.body, frame, group)?;
                group.iter().for_each(|&thread| frame.add(thread, counter, 1));
                let sides = if step == fuel { [group, Vec::new()] } else { self.test(&room.condition, frame, group)? };
                for (next, side) in room.next.into_iter().zip(sides) {
                    next_groups[next] = union(std::mem::take(&mut next_groups[next]), side);
                }
            }
            groups = next_groups;
        }
        Some(groups.into_iter().fold(Vec::new(), union))
    }
}

/// Returns the number that reaches one of a relay's `count` members.
fn received(route: Route, own: usize, count: usize) -> u32 {
    let pass_on = |number, sender: usize| mix(number, sender as i64 + 1);
    match route {
        Route::Upwards => (0..own).fold(0, pass_on),
        Route::Downwards => (own + 1..count).rev().fold(0, pass_on),
        Route::Everyone => pass_on(0, (own + 1) % count),
    }
}

/// `values` has the active lanes of one wave.
fn across_lanes(operation: WaveOperation, values: &[(usize, i64)], own: usize, other: usize) -> i64 {
    let read = |source: usize| values.iter().find(|(lane, _)| *lane == source).map_or(0, |(_, value)| *value);
    let place = |width: u32| (own % width as usize, width as usize);
    match operation {
        WaveOperation::Ballot => values.iter().fold(0, |bits, &(lane, value)| bits | i64::from(value != 0) << lane),
        WaveOperation::Any => values.iter().any(|&(_, value)| value != 0).into(),
        WaveOperation::All => values.iter().all(|&(_, value)| value != 0).into(),
        WaveOperation::FirstLane => Int::U32.wrap(values[0].1),
        WaveOperation::Exchange => Int::U32.wrap(read(other)),
        WaveOperation::Shuffle(width) => {
            let (offset, width) = place(width);
            read(own - offset + other % width)
        }
        WaveOperation::ShuffleUp(width) => read(if other <= place(width).0 { own - other } else { own }),
        WaveOperation::ShuffleDown(width) => {
            let (offset, width) = place(width);
            read(if offset + other < width { own + other } else { own })
        }
        WaveOperation::ShuffleXor(width) => {
            let (offset, width) = place(width);
            read(if own ^ other < own - offset + width { own ^ other } else { own })
        }
    }
}
