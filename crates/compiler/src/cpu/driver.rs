//! Builds the kernel's [`rosehip_abi::kernel::Entry`]: a loop over blocks, each of which runs its waves.

use std::mem::offset_of;

use rosehip_abi::kernel::Services;
use rustc_hash::FxHashMap;

use super::context::{self, Context};
use super::geometry::Geometry;
use super::suspend::{Kind, START, Schedule};
use super::widen::Wave;
use crate::llvm::{Builder, Linkage, Module, Opcode, Place, Type, Value};

struct BlockRunner<'a> {
    builder: &'a Builder,
    step: Value,
    /// The [`Context`] up to the wave's number, with the first wave's frame.
    context: Vec<Value>,
    waves: Value,
    /// From one wave's frame to the next.
    frame_stride: u64,
}

/// Returns the bytes that the entry needs at `frames`.
pub fn build(
    module: &Module,
    symbol: &str,
    wave: &Wave,
    schedule: &Schedule,
    geometry: &Geometry,
    block_bytes: u64,
) -> u64 {
    let (pointer, word) = (Type::pointer(), Type::int(32));
    let entry = module.add_function(symbol, Type::void().function(&[pointer, pointer, pointer, Type::int(64), word]));
    entry.add_attribute(Place::Function, "nounwind");
    if !matches!(schedule.kind, Kind::OnStacks) {
        (0..3).for_each(|index| entry.add_attribute(Place::Parameter(index), "noalias"));
    }
    (1..3).for_each(|index| entry.add_number_attribute(Place::Parameter(index), "align", 64));
    wave.function.set_linkage(Linkage::LLVMInternalLinkage);
    wave.function.add_attribute(Place::Function, "alwaysinline");
    let builder = &start_function(module, entry, wave);
    let [launch, shared, frames, first, count] = [0, 1, 2, 3, 4].map(|index| entry.parameter(index));

    let block_bytes = block_bytes.next_multiple_of(64);
    let runs_to_end = matches!(&schedule.kind, Kind::InStep { regions, .. } if regions.len() == 1);
    let frame_stride = if runs_to_end { 0 } else { schedule.frame_bytes };
    let waves = geometry.waves(builder, launch);
    for_each_block(builder, launch, first, count, |position| {
        let context =
            [&[launch, shared, frames, builder.offset(frames, Value::i64(block_bytes))][..], &position].concat();
        let block = BlockRunner { builder, step: wave.function, context, waves, frame_stride };
        match &schedule.kind {
            Kind::InStep { regions, common } => block.in_step(regions, *common),
            Kind::Independent => block.independently(geometry.max_waves(), schedule.polls),
            Kind::OnStacks => block.on_stacks(module, wave),
        }
    });
    builder.ret(None);
    block_bytes + schedule.frame_bytes + frame_stride * u64::from(geometry.max_waves() - 1)
}

fn start_function(module: &Module, function: Value, wave: &Wave) -> Builder {
    let builder = Builder::at_end(function.append_block("entry"));
    if wave.function.instructions().iter().any(|instruction| instruction.location().is_some()) {
        builder.set_location(Some(module.describe_generated(function)));
    }
    builder
}

fn for_each_block(builder: &Builder, launch: Value, first: Value, count: Value, body: impl FnOnce([Value; 3])) {
    let sizes = [0, 1, 2].map(|axis| context::grid_size(builder, launch, axis));
    let mut rest = first;
    let variables = sizes.map(|size| {
        let (variable, size) = (builder.local(size.ty()), builder.resize(size, first.ty()));
        builder.store(builder.resize(builder.urem(rest, size), Type::int(32)), variable);
        rest = builder.udiv(rest, size);
        variable
    });
    builder.when(builder.non_zero(count), || {
        builder.repeat(count, |_| {
            let position = variables.map(|variable| builder.load(Type::int(32), variable));
            body(position);
            let mut carry = Value::bool(true);
            for axis in 0..3 {
                let next = builder.add(position[axis], builder.cast(Opcode::LLVMZExt, carry, Type::int(32)));
                carry = builder.equal(next, sizes[axis]);
                builder.store(builder.select(carry, Value::i32(0), next), variables[axis]);
            }
        });
    });
}

impl BlockRunner<'_> {
    /// Runs a wave from one resume point, and gives the next.
    fn step(&self, wave: Value, from: Value, common: [Value; 2]) -> Value {
        let builder = self.builder;
        let mut arguments = [&self.context[..], &[wave, from], &common].concat();
        let frame = &mut arguments[Context::WaveFrame as usize];
        *frame =
            builder.offset(*frame, builder.mul(builder.resize(wave, Type::int(64)), Value::i64(self.frame_stride)));
        builder.call(self.step, &arguments)
    }

    fn in_step(&self, regions: &[(u32, Vec<u32>)], common: Type) {
        let builder = self.builder;
        let (before, after) = (builder.local(common), builder.local(common));
        let labels: FxHashMap<u32, _> = regions.iter().map(|&(from, _)| (from, builder.new_block("region"))).collect();
        let done = builder.new_block("block_done");
        builder.jump(labels[&START]);
        for (from, may_follow) in regions {
            builder.move_to_end(labels[from]);
            let mut next = Value::i32(Wave::DONE);
            builder.repeat(self.waves, |wave| next = self.step(wave, Value::i32(*from), [before, after]));
            builder.store(builder.load(common, after), before);
            builder.switch(next, done, &may_follow.iter().map(|to| (Value::i32(*to), labels[to])).collect::<Vec<_>>());
        }
        builder.move_to_end(done);
    }

    /// Goes round the waves. Those at a barrier go on after a round in which none was polling.
    fn independently(&self, max_waves: u32, polls: bool) {
        let (builder, word, flag) = (self.builder, Type::int(32), Type::int(1));
        let points = builder.local(word.array(max_waves.into()));
        let (polling, live) = (builder.local(flag), builder.local(flag));
        let point_of = |wave| builder.gep(word, points, &[wave]);
        let is_polling = |point| builder.not(builder.resize(point, flag));
        let is_live = |point| builder.not(builder.equal(point, Value::i32(Wave::DONE)));
        let raise = |variable, value| builder.store(builder.or(builder.load(flag, variable), value), variable);
        builder.repeat(self.waves, |wave| _ = builder.store(Value::i32(START), point_of(wave)));
        builder.store(flag.zero(), polling);

        let (round, done) = (builder.new_block("round"), builder.new_block("block_done"));
        builder.jump(round);
        builder.move_to_end(round);
        let released = if polls { builder.not(builder.load(flag, polling)) } else { Value::bool(true) };
        builder.store(flag.zero(), polling);
        builder.store(flag.zero(), live);
        builder.repeat(self.waves, |wave| {
            let from = builder.load(word, point_of(wave));
            builder.when(builder.and(is_live(from), builder.or(released, is_polling(from))), || {
                builder.store(self.step(wave, from, [Type::pointer().poison(); 2]), point_of(wave));
            });
            let next = builder.load(word, point_of(wave));
            raise(polling, is_polling(next));
            raise(live, is_live(next));
        });
        if polls {
            builder.when(builder.load(flag, polling), || self.service(offset_of!(Services, pause), &[]));
        }
        builder.branch(builder.load(flag, live), round, done);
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
        BlockRunner { builder, context, ..*self }.step(
            whole_wave.parameter(1),
            Value::i32(START),
            [Type::pointer().poison(); 2],
        );
        builder.ret(None);

        let block = self.builder.local(ty);
        self.builder.store(self.builder.compose(ty, &self.context), block);
        self.service(offset_of!(Services, run_waves), &[whole_wave, block, self.waves]);
    }

    fn service(&self, member: usize, arguments: &[Value]) {
        context::call_service(self.builder, self.context[Context::Launch as usize], member, Type::void(), arguments);
    }
}
