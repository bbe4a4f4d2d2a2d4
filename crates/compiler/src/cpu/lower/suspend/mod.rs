//! Makes a wave resumable. At each barrier or poll it returns a resume point, and its live values wait in memory.

mod fuel;
mod in_step;
mod save;

use std::mem::offset_of;

use anyhow::Result;
use rosehip_abi::compile::Pauses;
use rosehip_abi::kernel::{Services, Suspension};
use rustc_hash::FxHashSet;

use self::in_step::move_in_step;
use self::save::{Saver, find_live_values};
use crate::cpu::context::{self, Context, SUSPEND, Stop};
use crate::llvm::{Block, Builder, Module, Opcode, Place, Type, Value};

/// With more resume points, the driver calls the wave from one loop. Inlined, each would give it a loop of its own or
/// something to hoist, and LLVM's time grows with the square of their number.
const MAX_INLINED_POINTS: usize = 48;

pub struct Schedule {
    pub kind: Kind,
    /// What one wave takes of [`Step::Saved`].
    pub saved_bytes: u64,
    pub pauses: Pauses,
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
        /// From the start, and then from each barrier.
        regions: Vec<Region>,
        /// The struct of the values that the waves share.
        common: Type,
    },
    /// Each wave keeps a resume point of its own.
    Independent,
    /// Waves wait inside calls, so each has a stack.
    OnStacks,
}

/// The code that a wave can reach from one resume point without passing a barrier.
pub struct Region {
    pub from: u32,
    /// The resume points of the barriers that may end it.
    pub may_follow: Vec<u32>,
    /// Whether a wave may stop short of those, at a [`Stop::Yield`].
    pub yields: bool,
}

impl Region {
    /// That of a kernel whose waves never return before their end.
    const WHOLE: Self = Self { from: START, may_follow: Vec::new(), yields: false };
}

/// The resume point that starts a wave. The others are odd after a barrier and even otherwise.
pub const START: u32 = 0;

/// Starts the names of those that [`lasting_variable`] makes, and of the parts that SROA cuts them into.
const LASTING: &str = "lasting";

/// A variable that keeps its value across a suspension, even if SROA leaves it in memory, as it does an array of one bit.
pub fn lasting_variable(builder: &Builder, ty: Type) -> Value {
    let variable = builder.local(ty);
    variable.set_name(LASTING);
    variable
}

struct Point {
    number: u32,
    /// Whether it is that of a [`Stop::Yield`].
    is_rare: bool,
    /// Where the wave goes on.
    resume: Block,
    live: Vec<Value>,
}

impl Point {
    fn is_barrier(&self) -> bool {
        self.number % 2 == 1
    }
}

/// At most `waves` waves are part done at once. With `on_stacks`, a wave keeps its stack while it waits.
pub fn run(module: &Module, function: Value, waves: u32, on_stacks: bool, is_tuned: bool) -> Result<Schedule> {
    fuel::ration_yields(module);
    let calls = module.function(SUSPEND).map(Value::users).unwrap_or_default();
    let stops = Stop::all_in(module);
    let (polls, takes_turns) = (stops.contains(&Stop::Poll), stops.contains(&Stop::Turn));
    let pauses = if polls {
        Pauses::Often
    } else if stops.contains(&Stop::Yield) {
        Pauses::Rarely
    } else {
        Pauses::Never
    };
    let schedule = |kind, bytes: u64| Ok(Schedule { kind, saved_bytes: bytes.next_multiple_of(64), pauses });
    let alone = waves == 1 && !takes_turns;
    if alone || calls.iter().any(|call| on_stacks || call.block().function() != function) {
        calls.into_iter().for_each(|call| ask_runtime(call, alone));
        let direct = Kind::InStep { regions: vec![Region::WHOLE], common: Type::structure(&[]) };
        return schedule(if alone { direct } else { Kind::OnStacks }, 0);
    }

    // Splitting a block loses its instructions' names.
    let is_lasting = |local: &Value| local.is(Opcode::LLVMAlloca) && local.name().starts_with(LASTING);
    let lasting = function.entry_block().instructions().into_iter().filter(is_lasting).collect();
    let is_called = calls.len() > if is_tuned { MAX_INLINED_POINTS } else { 0 };
    if is_called {
        function.add_attribute(Place::Function, "noinline");
    }
    let may_move_in_step = !(polls || takes_turns || is_called);
    if may_move_in_step {
        // Only that proof needs LCSSA, whose phis would all have to be saved.
        module.run_passes("function(loop-simplify,lcssa)", None)?;
    }
    let calls: Vec<Value> = function.instructions().into_iter().filter(|&call| context::calls(call, SUSPEND)).collect();
    for &call in &calls {
        Builder::split_before(call).jump(call.block());
    }
    let number = |(index, call): (u32, &Value)| Point {
        number: 2 * index + u32::from(Stop::of(*call) == Some(Stop::Barrier)),
        is_rare: Stop::of(*call) == Some(Stop::Yield),
        resume: call.block(),
        live: Vec::new(),
    };
    let mut points: Vec<Point> = (1..).zip(&calls).map(number).collect();
    calls.into_iter().for_each(Value::erase);
    find_live_values(function, &mut points);

    let in_step = if may_move_in_step { move_in_step(module, function, &points) } else { None };
    let (common, regions) = in_step.map_or((FxHashSet::default(), None), |(common, regions)| (common, Some(regions)));
    let (saved_bytes, common) = Saver::new(module, function, waves, lasting, common).run(&points);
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
