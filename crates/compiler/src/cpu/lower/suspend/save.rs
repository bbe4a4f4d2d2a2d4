//! Carries a wave's live values across its resume points.
//!
//! A value that is cheap to work out from the context is not saved. One that all waves of the block share is saved once,
//! where the block's waves provably move in step. One that only has to outlast a yield stays in its register, and goes to
//! memory only when the yield is taken.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Point, Step, is_recomputable};
use crate::llvm::{Block, Builder, Module, Opcode, Type, Value};

/// The most instructions that are run again in place of a load.
const MAX_RECOMPUTED: usize = 24;
/// Each value that is spilled at a rare stop needs a phi at every join after it. Past this many, no stop counts as rare.
const MAX_SPILLS: usize = 200;

pub fn find_live_values(function: Value, points: &mut [Point]) {
    if points.is_empty() {
        return;
    }
    let numbers: FxHashMap<Block, usize> = points.iter().map(|point| point.resume).zip(0..).collect();
    let predecessors: FxHashMap<Block, Vec<Block>> =
        function.blocks().into_iter().map(|b| (b, b.predecessors())).collect();
    for value in function.instructions() {
        let mut pending: Vec<Block> = uses(value).into_iter().map(|(_, _, before)| before.block()).collect();
        let mut seen = FxHashSet::from_iter([value.block()]);
        while let Some(block) = pending.pop() {
            if seen.insert(block) {
                numbers.get(&block).into_iter().for_each(|&point| points[point].live.push(value));
                pending.extend(&predecessors[&block]);
            }
        }
    }
}

/// Each use of a value: the user, which operand it is, and the instruction before which it must be at hand.
fn uses(value: Value) -> Vec<(Value, u32, Value)> {
    let mut users = value.users();
    let mut seen = FxHashSet::default();
    users.retain(|&user| seen.insert(user));
    let operands = |user: Value| {
        let place = move |index: u32| {
            if user.is(Opcode::LLVMPHI) { user.incoming()[index as usize].1.terminator() } else { user }
        };
        (0..)
            .zip(user.operands())
            .filter(move |&(_, operand)| operand == value)
            .map(move |(index, _)| (user, index, place(index)))
    };
    users.into_iter().flat_map(operands).collect()
}

pub struct Saver<'a> {
    module: &'a Module,
    function: Value,
    waves: u32,
    lasting: FxHashSet<Value>,
    is_common: FxHashSet<Value>,
    common: Vec<Type>,
    saved_bytes: u64,
}

/// How a live value comes back.
enum Recovery {
    /// These instructions, in order, compute it.
    Recompute(Vec<Value>),
    /// It is stored where it is computed, and loaded where it is used.
    Own(Slot),
    /// It is stored where the wave stops, and loaded where it goes on.
    Spilled(Slot),
    /// By its place among the common values.
    Common(u32),
}

#[derive(Clone, Copy)]
struct Slot {
    offset: u64,
    bytes: u64,
}

impl<'a> Saver<'a> {
    pub fn new(
        module: &'a Module,
        function: Value,
        waves: u32,
        lasting: FxHashSet<Value>,
        is_common: FxHashSet<Value>,
    ) -> Self {
        Self { module, function, waves, lasting, is_common, common: Vec::new(), saved_bytes: 0 }
    }

    /// Returns what a wave saves, and the type of the common values.
    pub fn run(mut self, points: &[Point]) -> (u64, Type) {
        let start = self.function.entry_block();
        let dispatch = Builder::at_end(self.function.append_block("dispatch"));
        dispatch.block().move_before(start);
        let mut live: Vec<Value> = points.iter().flat_map(|point| point.live.iter().copied()).collect();
        let mut seen = FxHashSet::default();
        live.retain(|&value| !value.is(Opcode::LLVMAlloca) && seen.insert(value));
        for local in start.instructions().into_iter().filter(|instruction| instruction.is(Opcode::LLVMAlloca)) {
            if self.lasting.contains(&local) {
                let slot = self.slot(local.allocated_type());
                local.replace_with(self.address(&dispatch, slot));
            } else {
                dispatch.insert(local.detach());
            }
        }
        let spills: usize = points.iter().filter(|point| point.is_rare).map(|point| point.live.len()).sum();
        let certain_stops = points.iter().filter(|point| !point.is_rare || spills > MAX_SPILLS);
        let outlasts_certain_stop: FxHashSet<Value> =
            certain_stops.flat_map(|point| point.live.iter().copied()).collect();
        let recoveries: Vec<(Value, Recovery)> =
            live.iter().map(|&value| (value, self.plan(value, outlasts_certain_stop.contains(&value)))).collect();
        let common = Type::structure(&self.common);
        // Common values change places between regions, so each is carried in a variable from where the wave resumes.
        let variables: FxHashMap<Value, (&Recovery, Value)> = recoveries
            .iter()
            .filter(|(_, recovery)| matches!(recovery, Recovery::Common(_) | Recovery::Spilled(_)))
            .map(|(value, recovery)| (*value, (recovery, dispatch.alloca(value.ty()))))
            .collect();
        let common_address = |builder: &Builder, copy: Step, index: u32| {
            builder.gep(common, copy.parameter(self.function), &[Value::i32(0), Value::i32(index)])
        };

        // The others come back where they are used. Carried from each resume point, they would need a phi at every join.
        let mut replacements = Vec::new();
        let mut recomputed: FxHashMap<Block, (Builder, FxHashMap<Value, Value>)> = FxHashMap::default();
        let all_uses: Vec<_> = live.iter().map(|&value| uses(value)).collect();
        for (&(value, ref recovery), uses) in recoveries.iter().zip(all_uses) {
            let mut recovered = FxHashMap::default();
            for (user, index, before) in uses.into_iter().filter(|(_, _, before)| before.block() != value.block()) {
                let builder = &Builder::before(before);
                let recover = || match recovery {
                    Recovery::Recompute(steps) => {
                        let start = || (Builder::before(before.block().first_ordinary()), FxHashMap::default());
                        let (builder, copies) = recomputed.entry(before.block()).or_insert_with(start);
                        recompute(builder, steps, copies)
                    }
                    &Recovery::Own(slot) => builder.load(value.ty(), self.address(builder, slot)).set_alignment(1),
                    Recovery::Common(_) | Recovery::Spilled(_) => builder.load(value.ty(), variables[&value].1),
                };
                replacements.push((user, index, *recovered.entry(before).or_insert_with(recover)));
            }
        }
        replacements.into_iter().for_each(|(user, index, recovered)| user.set_operand(index, recovered));
        for &(value, ref recovery) in &recoveries {
            let after = value.next().filter(|_| !value.is(Opcode::LLVMPHI)).unwrap_or(value.block().first_ordinary());
            let builder = &Builder::before(after);
            match *recovery {
                Recovery::Recompute(_) => {}
                Recovery::Own(slot) => _ = builder.store(value, self.address(builder, slot)).set_alignment(1),
                Recovery::Spilled(_) => _ = builder.store(value, variables[&value].1),
                Recovery::Common(index) => {
                    builder.store(value, variables[&value].1);
                    builder.store(value, common_address(builder, Step::CommonAfter, index)).set_alignment(1);
                }
            }
        }

        let mut cases = Vec::new();
        for point in points {
            let carried = || point.live.iter().filter_map(|value| Some((value, *variables.get(value)?)));
            for stop in point.resume.predecessors() {
                let builder = &Builder::before(stop.terminator());
                for (value, (recovery, variable)) in carried() {
                    if let Recovery::Spilled(slot) = *recovery {
                        builder.store(builder.load(value.ty(), variable), self.address(builder, slot)).set_alignment(1);
                    }
                }
                builder.ret(Some(Value::i32(point.number)));
                stop.terminator().erase();
            }
            let builder = &Builder::at_end(self.function.append_block("resume"));
            for (value, (recovery, variable)) in carried() {
                let address = match *recovery {
                    Recovery::Common(index) => common_address(builder, Step::CommonBefore, index),
                    Recovery::Spilled(slot) => self.address(builder, slot),
                    Recovery::Recompute(_) | Recovery::Own(_) => continue,
                };
                builder.store(builder.load(value.ty(), address).set_alignment(1), variable);
            }
            builder.jump(point.resume);
            cases.push((Value::i32(point.number), builder.block()));
        }
        dispatch.switch(Step::From.parameter(self.function), start, &cases);
        (self.saved_bytes, common)
    }

    fn plan(&mut self, value: Value, outlasts_certain_stop: bool) -> Recovery {
        if !outlasts_certain_stop {
            return Recovery::Spilled(self.slot(value.ty()));
        }
        let mut steps = Vec::new();
        if collect_steps(value, &mut steps, 0) {
            return Recovery::Recompute(steps);
        }
        if self.is_common.contains(&value) {
            self.common.push(value.ty());
            return Recovery::Common(self.common.len() as u32 - 1);
        }
        Recovery::Own(self.slot(value.ty()))
    }

    fn slot(&mut self, ty: Type) -> Slot {
        let bytes = self.module.layout().size(ty);
        let offset = self.saved_bytes.next_multiple_of(bytes.next_power_of_two().min(64));
        self.saved_bytes = offset + bytes;
        Slot { offset, bytes }
    }

    fn address(&self, builder: &Builder, Slot { offset, bytes }: Slot) -> Value {
        let array = builder.offset(Step::Saved.parameter(self.function), Value::i64(offset * u64::from(self.waves)));
        builder.gep(Type::int(8).array(bytes), array, &[Step::Rank.parameter(self.function)])
    }
}

/// Lists what computes a value from the context alone, operands first, if that is little.
fn collect_steps(value: Value, steps: &mut Vec<Value>, depth: usize) -> bool {
    if !value.is_instruction() || steps.contains(&value) {
        return true;
    }
    let is_cheap = is_recomputable(value)
        && !(value.ty().is_vector() && matches!(value.opcode(), Some(Opcode::LLVMFDiv | Opcode::LLVMCall)));
    let found = is_cheap
        && depth < MAX_RECOMPUTED
        && value.operands().into_iter().all(|operand| collect_steps(operand, steps, depth + 1));
    steps.push(value);
    found && steps.len() <= MAX_RECOMPUTED
}

fn recompute(builder: &Builder, steps: &[Value], copies: &mut FxHashMap<Value, Value>) -> Value {
    for &step in steps {
        if !copies.contains_key(&step) {
            let copy = step.duplicate();
            for (index, operand) in (0..).zip(step.operands()) {
                copy.set_operand(index, copies.get(&operand).copied().unwrap_or(operand));
            }
            copies.insert(step, builder.insert(copy));
        }
    }
    copies[&steps[steps.len() - 1]]
}
