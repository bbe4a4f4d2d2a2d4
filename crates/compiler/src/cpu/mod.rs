//! The CPU back end: a wave becomes a vector, and a block a loop over its waves.

mod check;
mod context;
pub mod fingerprint;
mod geometry;
mod lower;
mod passes;
mod processor;
mod tier;
mod tune;
mod verify;
mod x86;

use anyhow::Result;
use rosehip_abi::compile::{CpuKernel, Tier, Variant};

use self::geometry::Geometry;
use self::lower::debugging::{self, Debugging};
use self::lower::flushing::Flushing;
use self::lower::{
    addresses, bind, calls, driver, extract, lanes, legalize, normalize, offsets, points, polling, private, rounding,
    slice, suspend, widen,
};
use self::passes::Pass;
use self::processor::Processor;
use self::tune::{axes, locality, unroll, walks, width};
use self::x86::avx512;
use crate::amdgcn::{PRIVATE_SPACE, SHARED_SPACE};
use crate::llvm::Module;
use crate::pipeline::Pipeline;
use crate::semantics::{self, narrow_pointers};
use crate::{Source, library, order, pins};

/// See [`Pipeline::on_accepted`].
pub fn compile(source: &Source, kernel: &str, variant: &Variant, on_accepted: fn()) -> Result<CpuKernel> {
    let pipeline = Pipeline { verify: cfg!(debug_assertions), on_accepted: Some(on_accepted), ..Pipeline::default() };
    // Source lines slow every pass down, so they are loaded only when wanted, or to explain a failure.
    let attempt = |with_lines| run(source, kernel, variant, with_lines, &pipeline);
    if source.options.debug { attempt(true) } else { attempt(false).or_else(|_| attempt(true)) }
}

/// See [`rosehip_abi::compile::Job::Lines`].
pub fn lines(source: &Source) -> Result<CpuKernel> {
    let (processor, symbol) = (Processor::new(&Variant::default())?, String::from("cpu.no_kernel"));
    let module = Module::from_bitcode(source.bitcode)?;
    debugging::keep_only_lines(&module, &symbol);
    module.run_passes("globaldce", None)?;
    processor.optimize(&module, false)?;
    Ok(CpuKernel { symbol, shared_object: processor.link(&module, false)?, ..CpuKernel::default() })
}

pub fn run(source: &Source, name: &str, variant: &Variant, with_lines: bool, pipeline: &Pipeline) -> Result<CpuKernel> {
    let processor = Processor::new(variant)?;

    let (module, thread) = pipeline.make(Pass::Extract, || {
        let module = extract::kernel(source.bitcode, name, with_lines || variant.checked)?;
        let module = narrow_pointers::store_as_integers(module, &[SHARED_SPACE, PRIVATE_SPACE])?;
        semantics::define_arithmetic(&module);
        library::link(&module, library::Target::Cpu)?;
        semantics::allow_unset_values(&module);
        avx512::resolve(&module, &processor);
        extract::thread_function(module, name)
    })?;
    let module = &module;

    let flushing = Flushing::of(module, thread);
    let debugging = variant.debuggable.then(|| Debugging::mark(module));
    let sites = pipeline.run(Pass::Inline, module, || {
        calls::make_direct(module);
        let sites = if variant.checked {
            Some(check::inline_and_instrument(module, thread, source.wave_size, with_lines)?)
        } else {
            calls::inline(module, thread).map(|()| None)?
        };
        if source.options.unoptimized {
            polling::keep_plain_reads(module)?;
        }
        geometry::substitute_constants(module, source.wave_size, variant);
        Ok(sites)
    })?;
    pipeline.run(Pass::Offsets, module, || offsets::wrap_steps(module))?;
    pipeline.run(Pass::Order, module, || points::keep_order(module, source.wave_size, variant))?;
    pipeline.run(Pass::Optimize, module, || normalize::optimize(module))?;
    pipeline.apply(Pass::Round, module, || {
        rounding::settle(module, processor.has_fma);
        flushing.insert(module);
    })?;
    let is_prompt = variant.tier == Tier::Prompt && !variant.debuggable;
    let is_tuned = variant.tier != Tier::Cheap && !(is_prompt && tier::is_too_large_to_try(module));
    if is_tuned {
        pipeline.run(Pass::Unroll, module, || unroll::run(module))?;
    }
    pipeline.run(Pass::Scalarize, module, || normalize::scalarize(module))?;
    pipeline.run(Pass::Legalize, module, || {
        pins::remove(module);
        order::remove(module);
        legalize::run(module)
    })?;
    if let Some(on_accepted) = pipeline.on_accepted.filter(|_| legalize::leaves_nothing_to_refuse(module)) {
        on_accepted();
    }
    pipeline.run(Pass::Interleave, module, || {
        private::interleave(module);
        normalize::rejoin_dead_ends(module);
        normalize::canonicalize(module)
    })?;
    pipeline.run(Pass::Poll, module, || polling::insert_suspensions(module, variant.checked))?;
    let geometry = pipeline.run(Pass::Points, module, || {
        points::insert(module, source.wave_size, variant)?;
        Ok(Geometry::new(module, source.wave_size, variant))
    })?;
    let geometry =
        if is_tuned { pipeline.run(Pass::Axes, module, || axes::choose(module, thread, geometry))? } else { geometry };
    let (plan, memory) = pipeline.run(Pass::Bind, module, || {
        let plan = sites.map(|sites| check::finish(module, sites));
        let memory = bind::run(module, &geometry, thread)?;
        normalize::canonicalize(module)?;
        Ok((plan, memory))
    })?;
    if is_tuned {
        pipeline.run(Pass::Walks, module, || walks::unroll(module, &geometry))?;
    }
    let geometry = pipeline.run(Pass::Width, module, || {
        let preferred = match () {
            // The checker's hooks take a whole wave, and nearly every block has one.
            () if variant.checked && geometry.lockstep => source.wave_size,
            () if variant.debuggable => 1,
            () if is_tuned => width::choose(module, &geometry, &processor)?,
            () => processor.lanes,
        };
        lanes::settle(module, thread, geometry, preferred)
    })?;
    let order = pipeline.run(Pass::Locality, module, || match &plan {
        Some(plan) if !plan.is_plain => Ok(locality::Order::Blocks),
        _ if !is_tuned => Ok(locality::Order::Blocks),
        _ => locality::improve(module, thread, &geometry, &memory),
    })?;
    pipeline.run(Pass::Slice, module, || {
        geometry.leave_out_spare_lanes(module, thread);
        normalize::canonicalize(module)?;
        if geometry.slice.is_some() { slice::run(module, thread, &geometry) } else { Ok(()) }
    })?;
    pipeline.run(Pass::Addresses, module, || addresses::sink(module))?;

    let wave = pipeline.run(Pass::Widen, module, || widen::run(module, thread, &geometry, &processor, is_tuned))?;
    if is_prompt && is_tuned && tier::is_too_large_to_finish(module, processor.lanes) {
        return run(source, name, &Variant { tier: Tier::Cheap, ..variant.clone() }, with_lines, pipeline);
    }
    let resident_waves = order.resident_blocks() * geometry.max_waves();
    let schedule = pipeline.run(Pass::Suspend, module, || {
        suspend::run(module, wave.function, resident_waves, variant.debuggable, is_tuned)
    })?;
    let symbol = format!("{name}.blocks");
    let frame_bytes = pipeline
        .apply(Pass::Drive, module, || driver::build(module, &symbol, &wave, &schedule, &geometry, &memory, order))?;
    pipeline.run(Pass::Finish, module, || {
        processor.optimize(module, is_tuned)?;
        if let Some(debugging) = &debugging {
            debugging.describe(module);
        }
        Ok(())
    })?;
    let shared_object = pipeline.run(Pass::Emit, module, || processor.link(module, is_tuned))?;
    Ok(CpuKernel {
        symbol,
        frame_bytes,
        stack_bytes: wave.stack_bytes,
        pauses: schedule.pauses,
        plan,
        team_blocks: if variant.debuggable { CpuKernel::WHOLE_GRID } else { order.resident_blocks() },
        flushes_denormals: flushing == Flushing::ByProcessor,
        is_cheap: !is_tuned,
        shared_object,
        fingerprint: None,
    })
}
