//! Builds the kernel's [`rosehip_abi::kernel::Entry`]: a loop over teams of blocks, each of which runs its waves.

use std::collections::BTreeSet;
use std::mem::offset_of;

use rosehip_abi::architecture::MAX_SHARED_BYTES;
use rosehip_abi::compile::Pauses;
use rosehip_abi::kernel::{Launch, SCRATCH_ALIGNMENT, Services};
use rustc_hash::FxHashMap;

use super::bind::BlockMemory;
use super::resume_points::ResumePoints;
use super::suspend::{Kind, Region, START, Schedule};
use super::widen::Wave;
use crate::cpu::context::{self, Context};
use crate::cpu::geometry::Geometry;
use crate::cpu::tune::locality::Order;
use crate::llvm::{Block, Builder, Linkage, Module, Opcode, Ordering, Place, Type, Value};

/// Blocks that take turns have at most this much shared memory together, unless one alone has more. It is in `frames`.
const TEAM_SHARED_BYTES: u64 = 128 << 10;
/// Real programs read a little outside their shared memory, which a GPU allows, and so do inactive lanes.
const SLACK_BYTES: u64 = 16 << 10;
const SAVED_ON_STACK_BYTES: u64 = 32 << 10;

/// Blocks that are neighbours along x, and run together.
struct Team<'a> {
    builder: &'a Builder,
    step: Value,
    /// The first wave's [`Context`], up to its number.
    context: Vec<Value>,
    order: Order,
    blocks: Value,
    waves: Value,
    /// From one block's shared memory and frame to the next block's, and from one wave's frame to the next wave's.
    strides: [Value; 3],
    saved: Value,
}

/// Returns the bytes that the entry needs at `frames`.
pub fn build(
    module: &Module,
    symbol: &str,
    wave: &Wave,
    schedule: &Schedule,
    geometry: &Geometry,
    memory: &BlockMemory,
    order: Order,
) -> u64 {
    let (pointer, word) = (Type::pointer(), Type::int(32));
    let entry = module.add_function(symbol, Type::void().function(&[pointer, pointer, pointer, Type::int(64), word]));
    entry.add_attribute(Place::Function, "nounwind");
    if !matches!(schedule.kind, Kind::OnStacks) {
        (0..3).for_each(|index| entry.add_attribute(Place::Parameter(index), "noalias"));
    }
    (1..3).for_each(|index| entry.add_number_attribute(Place::Parameter(index), "align", 64));
    wave.function.set_linkage(Linkage::LLVMInternalLinkage);
    if !wave.function.has_attribute(Place::Function, "noinline") {
        wave.function.add_attribute(Place::Function, "alwaysinline");
    }
    let builder = &start_function(module, entry, wave);
    let [launch, mut shared, frames, first, count] = [0, 1, 2, 3, 4].map(|index| entry.parameter(index));

    let mut frame_bytes = 0_u64;
    let mut reserve = |bytes: u64| {
        let start = frame_bytes.next_multiple_of(SCRATCH_ALIGNMENT as u64);
        frame_bytes = start + bytes;
        builder.offset(frames, Value::i64(start))
    };
    let resident_blocks = order.resident_blocks();
    let runs_to_end =
        matches!(&schedule.kind, Kind::InStep { regions, .. } if regions.len() == 1 && !regions[0].yields);
    let resident_waves = if runs_to_end { 1 } else { resident_blocks * geometry.max_waves() };
    let mut team_limit = Value::i32(if order == Order::Rows { u32::MAX } else { resident_blocks });
    let mut shared_stride = Value::i32(0);
    if let (Order::Turns(_), Some(fixed)) = (order, memory.static_shared) {
        let dynamic = context::load_fixed(builder, word, launch, offset_of!(Launch, dynamic_shared_bytes));
        let unit = memory.shared_alignment.clamp(256, SCRATCH_ALIGNMENT as u64) as u32;
        shared_stride = builder.and(builder.add(dynamic, Value::i32(fixed as u32 + unit)), Value::i32(!(unit - 1)));
        let counted = least(builder, shared_stride, Value::i32(TEAM_SHARED_BYTES as u32));
        team_limit = least(builder, team_limit, builder.udiv(Value::i32(TEAM_SHARED_BYTES as u32), counted));
        shared = builder.offset(reserve(MAX_SHARED_BYTES as u64 + 2 * SLACK_BYTES), Value::i64(SLACK_BYTES));
    }
    let saved = match schedule.saved_bytes * u64::from(resident_waves) {
        // LLVM sees when these are dead, and where it unrolls the loops over waves it need not store them at all.
        bytes @ ..=SAVED_ON_STACK_BYTES => builder.local(Type::int(8).array(bytes)).set_alignment(64),
        bytes => reserve(bytes),
    };
    let private_bytes = wave.private_bytes;
    let bases = [
        launch,
        shared,
        reserve(memory.frame * u64::from(resident_blocks)),
        reserve(private_bytes * u64::from(resident_waves)),
    ];
    let strides = [shared_stride, Value::i64(memory.frame), Value::i64(if runs_to_end { 0 } else { private_bytes })];
    let waves = geometry.waves(builder, launch);
    let axes = if geometry.exchanges_axes { [1, 0, 2] } else { [0, 1, 2] };
    let grid = axes.map(|axis| context::grid_size(builder, launch, axis));
    let unstarted = match schedule.pauses {
        Pauses::Never => builder.local(word),
        _ => context::load_fixed(builder, pointer, launch, offset_of!(Launch, unstarted_blocks)),
    };
    builder.store(count, unstarted);
    for_each_team(builder, grid, [first, unstarted, team_limit], |position, blocks| {
        let team = Team {
            builder,
            step: wave.function,
            context: [&bases[..], &position].concat(),
            order,
            blocks,
            waves,
            strides,
            saved,
        };
        match &schedule.kind {
            Kind::InStep { regions, common } => team.in_step(regions, *common, resident_waves),
            Kind::Independent => team.independently(resident_waves, schedule.pauses != Pauses::Never),
            Kind::OnStacks => team.on_stacks(module, wave),
        }
    });
    if module.instructions().any(|store| store.has_metadata("nontemporal")) {
        builder.fence(Ordering::LLVMAtomicOrderingSequentiallyConsistent, "");
    }
    builder.ret(None);
    frame_bytes + SLACK_BYTES
}

fn start_function(module: &Module, function: Value, wave: &Wave) -> Builder {
    let builder = Builder::at_end(function.append_block("entry"));
    if wave.function.instructions().iter().any(|instruction| instruction.location().is_some()) {
        builder.set_location(Some(module.describe_generated(function)));
    }
    builder
}

fn least(builder: &Builder, first: Value, second: Value) -> Value {
    builder.intrinsic("llvm.umin", &[first.ty()], &[first, second])
}

/// Gives `body` each team's first block and its number of blocks. `unstarted` points to how many are left.
fn for_each_team(
    builder: &Builder,
    sizes: [Value; 3],
    [first, unstarted, limit]: [Value; 3],
    body: impl FnOnce([Value; 3], Value),
) {
    let word = Type::int(32);
    let variable = |value: Value| {
        let variable = builder.local(word);
        builder.store(value, variable);
        variable
    };
    let mut rest = first;
    let coordinates = sizes.map(|size| {
        let size = builder.resize(size, first.ty());
        let coordinate = variable(builder.resize(builder.urem(rest, size), word));
        rest = builder.udiv(rest, size);
        coordinate
    });
    let (test, team, done) = (builder.new_block("next_team"), builder.new_block("team"), builder.new_block("done"));
    builder.jump(test);
    builder.move_to_end(test);
    let left = builder.load(word, unstarted);
    builder.branch(builder.non_zero(left), team, done);
    builder.move_to_end(team);
    let position = coordinates.map(|coordinate| builder.load(word, coordinate));
    let in_row = builder.sub(sizes[0], position[0]);
    let blocks =
        if limit.as_unsigned() == Some(1) { limit } else { least(builder, least(builder, left, limit), in_row) };
    builder.store(builder.sub(left, blocks), unstarted);
    body(position, blocks);
    (0..3).fold(blocks, |carry, axis| {
        let next = builder.add(position[axis], carry);
        let wraps = builder.equal(next, sizes[axis]);
        builder.store(builder.select(wraps, Value::i32(0), next), coordinates[axis]);
        builder.cast(Opcode::LLVMZExt, wraps, word)
    });
    builder.jump(test);
    builder.move_to_end(done);
}

impl Team<'_> {
    /// Gives `body` each wave's block within the team, and its number within that block.
    fn for_each_wave(&self, mut body: impl FnMut(Value, Value)) {
        let builder = self.builder;
        match self.order {
            Order::Blocks => builder.repeat(self.waves, |wave| body(Value::i32(0), wave)),
            Order::Rows => {
                builder.repeat(self.waves, |wave| _ = builder.repeat(self.blocks, |block| body(block, wave)))
            }
            Order::Turns(_) => {
                builder.repeat(self.blocks, |block| _ = builder.repeat(self.waves, |wave| body(block, wave)))
            }
        };
    }

    fn rank(&self, block: Value, wave: Value) -> Value {
        self.builder.add(self.builder.mul(block, self.waves), wave)
    }

    /// Runs a wave from one resume point, and gives the next.
    fn step(&self, block: Value, wave: Value, from: Value, common: [Value; 2]) -> Value {
        let builder = self.builder;
        let rank = builder.resize(self.rank(block, wave), Type::int(64));
        let mut arguments = [&self.context[..], &[wave, from], &common, &[self.saved, rank]].concat();
        let places = [(Context::Shared, block), (Context::BlockFrame, block), (Context::WaveFrame, rank)];
        for ((part, index), stride) in places.into_iter().zip(self.strides) {
            let [index, stride] = [index, stride].map(|number| builder.resize(number, Type::int(64)));
            arguments[part as usize] = builder.offset(arguments[part as usize], builder.mul(index, stride));
        }
        arguments[Context::BlockX as usize] = builder.add(arguments[Context::BlockX as usize], block);
        builder.call(self.step, &arguments)
    }

    fn in_step(&self, regions: &[Region], common: Type, max_waves: u32) {
        let builder = self.builder;
        let (before, after) = (builder.local(common), builder.local(common));
        let points = ResumePoints::new(builder, max_waves);
        let labels: FxHashMap<u32, _> = regions.iter().map(|r| (r.from, builder.new_block("region"))).collect();
        let done = builder.new_block("team_done");
        let go_on = |next: Value, may_follow: &[u32]| {
            builder.store(builder.load(common, after), before);
            builder.switch(next, done, &may_follow.iter().map(|to| (Value::i32(*to), labels[to])).collect::<Vec<_>>());
        };
        let catch_up = regions.iter().any(|region| region.yields).then(|| builder.new_block("catch_up"));
        let branch_if_any_yielded = |catch_up: Block| {
            let met = builder.new_block("met");
            builder.branch(points.can_run(points.agreed()), catch_up, met);
            builder.move_to_end(met);
        };
        builder.jump(labels[&START]);
        for region in regions {
            builder.move_to_end(labels[&region.from]);
            let mut next = Value::i32(Wave::DONE);
            points.forget_agreement();
            self.for_each_wave(|block, wave| {
                next = self.step(block, wave, Value::i32(region.from), [before, after]);
                if region.yields {
                    points.set(self.rank(block, wave), next);
                }
            });
            if let Some(catch_up) = catch_up.filter(|_| region.yields) {
                branch_if_any_yielded(catch_up);
            }
            go_on(next, &region.may_follow);
        }
        if let Some(catch_up) = catch_up {
            builder.move_to_end(catch_up);
            self.service(offset_of!(Services, pause), &[]);
            points.forget_agreement();
            self.for_each_wave(|block, wave| self.resume(&points, block, wave, Value::bool(false), [before, after]));
            branch_if_any_yielded(catch_up);
            let yielding = regions.iter().filter(|region| region.yields);
            let may_follow: BTreeSet<u32> = yielding.flat_map(|region| region.may_follow.iter().copied()).collect();
            go_on(points.agreed(), &Vec::from_iter(may_follow));
        }
        builder.move_to_end(done);
    }

    /// Runs a wave to its next stop, unless it is done, or at a barrier that is not `released`.
    fn resume(&self, points: &ResumePoints, block: Value, wave: Value, released: Value, common: [Value; 2]) {
        let builder = self.builder;
        let rank = self.rank(block, wave);
        let from = points.get(rank);
        builder.when(builder.and(points.is_live(from), builder.or(released, points.can_run(from))), || {
            builder.store(self.step(block, wave, from, common), points.address(rank));
        });
        points.agree_with(points.get(rank));
    }

    /// Goes round the waves. Those at a barrier go on after a round that left none of their block able to run.
    fn independently(&self, max_waves: u32, pauses: bool) {
        let builder = self.builder;
        let waves = ResumePoints::new(builder, max_waves);
        // A block's point is what its waves agreed on in the last round.
        let blocks = ResumePoints::new(builder, self.order.resident_blocks());
        let for_each_block = |body: &dyn Fn(Value)| match self.order {
            Order::Blocks => body(Value::i32(0)),
            Order::Rows | Order::Turns(_) => _ = builder.repeat(self.blocks, body),
        };
        waves.forget_agreement();
        blocks.forget_agreement();
        self.for_each_wave(|block, wave| waves.set(self.rank(block, wave), Value::i32(START)));
        for_each_block(&|block| blocks.set(block, Value::i32(START)));

        let (round, done) = (builder.new_block("round"), builder.new_block("team_done"));
        builder.jump(round);
        builder.move_to_end(round);
        blocks.forget_agreement();
        for_each_block(&|block| {
            let released = builder.not(blocks.can_run(blocks.get(block)));
            waves.forget_agreement();
            builder
                .repeat(self.waves, |wave| self.resume(&waves, block, wave, released, [Type::pointer().poison(); 2]));
            blocks.set(block, waves.agreed());
        });
        let outcome = blocks.agreed();
        if pauses {
            builder.when(blocks.can_run(outcome), || self.service(offset_of!(Services, pause), &[]));
        }
        builder.branch(blocks.is_live(outcome), round, done);
        builder.move_to_end(done);
    }

    fn on_stacks(&self, module: &Module, wave: &Wave) {
        let ty = Type::structure(&self.context.iter().map(|part| part.ty()).collect::<Vec<_>>());
        let whole_wave =
            module.add_function("cpu.whole_wave", Type::void().function(&[Type::pointer(), Type::int(32)]));
        whole_wave.set_linkage(Linkage::LLVMInternalLinkage);
        let builder = &start_function(module, whole_wave, wave);
        let packed = builder.load(ty, whole_wave.parameter(0));
        let context = (0..ty.member_count()).map(|index| builder.extract(packed, index)).collect();
        let team = Team { builder, context, waves: Value::i32(0), saved: Type::pointer().poison(), ..*self };
        team.step(Value::i32(0), whole_wave.parameter(1), Value::i32(START), [Type::pointer().poison(); 2]);
        builder.ret(None);

        let block = self.builder.local(ty);
        self.builder.store(self.builder.compose(ty, &self.context), block);
        self.service(offset_of!(Services, run_waves), &[whole_wave, block, self.waves]);
    }

    fn service(&self, member: usize, arguments: &[Value]) {
        context::call_service(self.builder, self.context[Context::Launch as usize], member, Type::void(), arguments);
    }
}
