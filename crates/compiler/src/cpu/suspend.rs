//! Makes a wave resumable. At each barrier or poll it returns a resume point, and its live values wait in memory.
//!
//! A value that is cheap to work out from the context is not saved. One that all waves of the block share is saved once,
//! where the block's waves provably move in step.

use std::mem::offset_of;

use anyhow::Result;
use rosehip_abi::kernel::{Services, Suspension};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{self, Context, SUSPEND, Stop};
use crate::analysis::{Divergence, Flow, Lanes, Shape};
use crate::llvm::{Block, Builder, Module, Opcode, Type, Value};

/// The most instructions that are run again in place of a load.
const MAX_RECOMPUTED: usize = 24;
/// Each region gets its own copy of the code that it can reach, unless the copies add up to this many times the whole.
const MAX_REGION_GROWTH: usize = 4;

pub struct Schedule {
    pub kind: Kind,
    /// What one wave takes of [`Step::Saved`].
    pub saved_bytes: u64,
    pub polls: bool,
}

/// The widened kernel's parameters after the [`Context`].
#[derive(Clone, Copy)]
pub enum Step {
    /// The resume point to start from.
    From,
    /// The block's common values, as they were before this region and as they will be after it.
    CommonBefore,
    CommonAfter,
    /// An array for each saved value, with an element for each wave of the team.
    Saved,
    /// This wave's place in those arrays.
    Rank,
}

impl Step {
    pub fn types() -> [Type; 5] {
        [Type::int(32), Type::pointer(), Type::pointer(), Type::pointer(), Type::int(64)]
    }

    fn parameter(self, function: Value) -> Value {
        function.parameter(Context::ALL.len() as u32 + self as u32)
    }
}

pub enum Kind {
    /// All waves always stop at the same barrier, so the code up to the next one is a plain loop over waves.
    InStep {
        /// For the start and then each resume point, the resume points that may come next.
        regions: Vec<(u32, Vec<u32>)>,
        /// The struct of the values that the waves share.
        common: Type,
    },
    /// Each wave keeps a resume point of its own.
    Independent,
    /// Waves wait inside calls, so each has a stack.
    OnStacks,
}

/// The resume point that starts a wave. The others are odd after a barrier and even otherwise.
pub const START: u32 = 0;

/// Starts the names of such variables, and of the parts that SROA cuts them into.
const LASTING: &str = "lasting";

/// A variable that keeps its value across a suspension, even if SROA leaves it in memory, as it does an array of one bit.
pub fn lasting_variable(builder: &Builder, ty: Type) -> Value {
    let variable = builder.local(ty);
    variable.set_name(LASTING);
    variable
}

struct Point {
    number: u32,
    /// Where the wave goes on.
    resume: Block,
    live: Vec<Value>,
}

/// At most `waves` waves are part done at once. With `on_stacks`, a wave keeps its stack while it waits.
pub fn run(module: &Module, function: Value, waves: u32, on_stacks: bool) -> Result<Schedule> {
    let calls = module.function(SUSPEND).map(Value::users).unwrap_or_default();
    let stops = Stop::all_in(module);
    let (polls, takes_turns) = (stops.contains(&Stop::Poll), stops.contains(&Stop::Turn));
    let schedule = |kind, bytes: u64| Ok(Schedule { kind, saved_bytes: bytes.next_multiple_of(64), polls });
    let alone = waves == 1 && !takes_turns;
    if alone || calls.iter().any(|call| on_stacks || call.block().function() != function) {
        calls.into_iter().for_each(|call| ask_runtime(call, alone));
        let direct = Kind::InStep { regions: vec![(START, Vec::new())], common: Type::structure(&[]) };
        return schedule(if alone { direct } else { Kind::OnStacks }, 0);
    }

    // Splitting a block loses its instructions' names.
    let is_lasting = |local: &Value| local.is(Opcode::LLVMAlloca) && local.name().starts_with(LASTING);
    let lasting = function.entry_block().instructions().into_iter().filter(is_lasting).collect();
    module.run_passes("function(loop-simplify,lcssa)", None)?;
    let calls: Vec<Value> = function.instructions().into_iter().filter(|&call| context::calls(call, SUSPEND)).collect();
    for &call in &calls {
        Builder::split_before(call).jump(call.block());
    }
    let number = |(index, call): (u32, &Value)| Point {
        number: 2 * index + u32::from(Stop::of(*call) == Some(Stop::Barrier)),
        resume: call.block(),
        live: Vec::new(),
    };
    let mut points: Vec<Point> = (1..).zip(&calls).map(number).collect();
    calls.into_iter().for_each(Value::erase);
    find_live_values(function, &mut points);

    let in_step = if polls || takes_turns { None } else { move_in_step(module, function, &points) };
    let (common, regions) = in_step.map_or((FxHashSet::default(), None), |(common, regions)| (common, Some(regions)));
    let saver = Saver { module, function, waves, lasting, is_common: common, common: Vec::new(), saved_bytes: 0 };
    let (saved_bytes, common) = saver.run(&points);
    module.run_passes("function(sroa)", None)?;
    schedule(regions.map_or(Kind::Independent, |regions| Kind::InStep { regions, common }), saved_bytes)
}

/// A block of one wave has nobody to wait for at a barrier.
fn ask_runtime(call: Value, alone: bool) {
    let (builder, launch) = (Builder::before(call), Context::Launch.parameter(call.block().function()));
    let reason = if Stop::of(call) == Some(Stop::Barrier) { Suspension::Barrier } else { Suspension::Poll };
    if !alone {
        context::call_service(
            &builder,
            launch,
            offset_of!(Services, suspend_wave),
            Type::void(),
            &[Value::i32(reason as u32)],
        );
    } else if reason == Suspension::Poll {
        context::call_service(&builder, launch, offset_of!(Services, pause), Type::void(), &[]);
    }
    call.erase();
}

fn find_live_values(function: Value, points: &mut [Point]) {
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

type Regions = Vec<(u32, Vec<u32>)>;

/// If every wave reaches each barrier together: the live values that they share, and the regions between barriers.
fn move_in_step(module: &Module, function: Value, points: &[Point]) -> Option<(FxHashSet<Value>, Regions)> {
    if points.is_empty() {
        return Some((FxHashSet::default(), vec![(START, Vec::new())]));
    }
    // The same analysis as for the lanes of a wave, now for the waves of a block.
    let sources = |value: Value, _: &Divergence| {
        let differs = match value.opcode() {
            None => [Context::Wave, Context::WaveFrame].iter().any(|part| part.parameter(function) == value),
            Some(Opcode::LLVMLoad) => !context::is_fixed_load(value),
            Some(_) => !is_recomputable(value) && !value.is(Opcode::LLVMPHI) && !value.is(Opcode::LLVMFreeze),
        };
        differs.then_some(Shape::Varying)
    };
    let flow = Flow::of(function).ok()?;
    let divergence = Divergence::of(function, &flow, Lanes { width: 2, row_length: 2 }, module.layout(), &sources);
    let partial = divergence.partial_blocks(&flow);
    let numbers: FxHashMap<usize, u32> =
        points.iter().map(|p| Some((flow.number(p.resume)?, p.number))).collect::<Option<_>>()?;
    if numbers.keys().any(|&block| partial[block]) {
        return None;
    }
    let sizes: Vec<usize> = flow.blocks.iter().map(|block| block.instructions().len()).collect();
    let mut copied = 0;
    let mut region = |start: usize| {
        let (mut next, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![start]);
        while let Some(block) = pending.pop() {
            copied += sizes[block];
            for &successor in flow.successors[block].iter().filter(|&&successor| seen.insert(successor)) {
                match numbers.get(&successor) {
                    Some(&number) => next.push(number),
                    None => pending.push(successor),
                }
            }
        }
        next
    };
    let mut regions = vec![(START, region(0))];
    regions.extend(points.iter().filter_map(|point| Some((point.number, region(flow.number(point.resume)?)))));
    let is_common = |value: &Value| {
        divergence.shape(*value).is_uniform() && flow.number(value.block()).is_some_and(|b| !partial[b])
    };
    let common = points.iter().flat_map(|point| point.live.iter().copied()).filter(is_common).collect();
    (copied <= MAX_REGION_GROWTH * sizes.iter().sum::<usize>()).then_some((common, regions))
}

/// Whether running an instruction again on the same operands gives the same value, and does nothing else.
fn is_recomputable(instruction: Value) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Some(LLVMLoad) => context::is_fixed_load(instruction),
        Some(LLVMCall) => instruction.is_pure_call() && instruction.called().is_intrinsic(),
        Some(LLVMPHI | LLVMAlloca | LLVMAtomicRMW | LLVMAtomicCmpXchg) => false,
        _ => true,
    }
}

struct Saver<'a> {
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
    Own(Slot),
    /// By its place among the common values.
    Common(u32),
}

#[derive(Clone, Copy)]
struct Slot {
    offset: u64,
    bytes: u64,
}

impl Saver<'_> {
    /// Returns what a wave saves, and the type of the common values.
    fn run(mut self, points: &[Point]) -> (u64, Type) {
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
        let recoveries: Vec<(Value, Recovery)> = live.iter().map(|&value| (value, self.plan(value))).collect();
        let common = Type::structure(&self.common);
        // Common values change places between regions, so each is carried in a variable from where the wave resumes.
        let variables: FxHashMap<Value, (u32, Value)> = recoveries
            .iter()
            .filter_map(|(value, recovery)| match *recovery {
                Recovery::Common(index) => Some((*value, (index, dispatch.alloca(value.ty())))),
                _ => None,
            })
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
                    Recovery::Common(_) => builder.load(value.ty(), variables[&value].1),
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
                Recovery::Common(index) => {
                    builder.store(value, variables[&value].1);
                    builder.store(value, common_address(builder, Step::CommonAfter, index)).set_alignment(1);
                }
            }
        }

        let mut cases = Vec::new();
        for point in points {
            for stop in point.resume.predecessors() {
                Builder::before(stop.terminator()).ret(Some(Value::i32(point.number)));
                stop.terminator().erase();
            }
            let builder = &Builder::at_end(self.function.append_block("resume"));
            for (value, &(index, variable)) in point.live.iter().filter_map(|v| Some((v, variables.get(v)?))) {
                let address = common_address(builder, Step::CommonBefore, index);
                builder.store(builder.load(value.ty(), address).set_alignment(1), variable);
            }
            builder.jump(point.resume);
            cases.push((Value::i32(point.number), builder.block()));
        }
        dispatch.switch(Step::From.parameter(self.function), start, &cases);
        (self.saved_bytes, common)
    }

    fn plan(&mut self, value: Value) -> Recovery {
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
