//! The CPU back end: a wave becomes a vector, and a block a loop over its waves.

mod addresses;
mod avx512;
mod axes;
mod bfloats;
mod bind;
mod bulk;
mod calls;
mod check;
mod context;
mod debugging;
mod driver;
mod exchanges;
mod extract;
mod flatten;
mod geometry;
mod idle_registers;
mod known_masks;
mod legalize;
mod locality;
mod mask_bits;
mod masks;
mod normalize;
mod polling;
mod prefetch;
mod private;
mod processor;
mod read_ahead;
mod streaming;
mod suspend;
mod walks;
mod widen;
mod width;

use anyhow::Result;
use rosehip_abi::compile::{CpuKernel, Variant};

use self::debugging::Debugging;
use self::geometry::Geometry;
use self::processor::Processor;
use crate::llvm::Module;
use crate::pipeline::Pipeline;
use crate::{Source, library, pins};

pub fn compile(source: &Source, kernel: &str, variant: &Variant) -> Result<CpuKernel> {
    let pipeline = Pipeline { verify: cfg!(debug_assertions), stop_after: None };
    // Source lines slow every pass down, so they are loaded only when wanted, or to explain a failure.
    let attempt = |with_lines| run(source, kernel, variant, with_lines, &pipeline);
    if source.options.debug { attempt(true) } else { attempt(false).or_else(|_| attempt(true)) }
}

/// See [`rosehip_abi::compile::Job::Lines`].
pub fn lines(source: &Source) -> Result<CpuKernel> {
    let (processor, symbol) = (Processor::new(None)?, String::from("cpu.no_kernel"));
    let module = Module::from_bitcode(source.bitcode)?;
    debugging::keep_only_lines(&module, &symbol);
    module.run_passes("globaldce", None)?;
    processor.optimize(&module)?;
    Ok(CpuKernel { symbol, shared_object: processor.link(&module)?, ..CpuKernel::default() })
}

pub fn run(source: &Source, name: &str, variant: &Variant, with_lines: bool, pipeline: &Pipeline) -> Result<CpuKernel> {
    let processor = Processor::new(variant.processor.as_deref())?;

    let module = extract::kernel(source.bitcode, name, with_lines || variant.checked)?;
    library::link(&module, library::Target::Cpu)?;
    avx512::resolve(&module, &processor);
    let (module, thread) = extract::thread_function(module, name)?;
    pipeline.after("extract", &module)?;

    let debugging = variant.debuggable.then(|| Debugging::mark(&module));
    calls::make_direct(&module);
    let sites = if variant.checked {
        Some(check::inline_and_instrument(&module, thread, source.wave_size, with_lines)?)
    } else {
        calls::inline(&module, thread).map(|()| None)?
    };
    geometry::substitute_constants(&module, source.wave_size, variant);
    pipeline.after("inline", &module)?;

    normalize::optimize(&module)?;
    pipeline.after("optimize", &module)?;

    pins::remove(&module);
    legalize::run(&module)?;
    private::interleave(&module);
    normalize::rejoin_dead_ends(&module);
    normalize::canonicalize(&module)?;
    polling::insert_suspensions(&module)?;
    let unmarked = variant.debuggable.then(|| debugging::unmarked_copy(&module)).transpose()?;
    let geometry = Geometry::new(unmarked.as_ref().unwrap_or(&module), source.wave_size, variant);
    let geometry = axes::choose(&module, thread, geometry)?;
    let plan = sites.map(|sites| check::finish(&module, sites));
    let memory = bind::run(&module, &geometry, thread)?;
    normalize::canonicalize(&module)?;
    walks::unroll(&module, &geometry)?;
    let geometry = width::choose(&module, thread, geometry, &processor)?;
    private::settle_width(&module, geometry.lanes.width);
    let order = match &plan {
        Some(plan) if !plan.is_plain => locality::Order::Blocks,
        _ => locality::improve(&module, thread, &geometry, &memory)?,
    };
    geometry.leave_out_spare_lanes(&module, thread);
    normalize::canonicalize(&module)?;
    addresses::sink(&module)?;
    pipeline.after("bind", &module)?;

    let wave = widen::run(&module, thread, &geometry, &processor)?;
    pipeline.after("widen", &module)?;

    let schedule =
        suspend::run(&module, wave.function, order.resident_blocks() * geometry.max_waves(), variant.debuggable)?;
    pipeline.after("suspend", &module)?;

    let symbol = format!("{name}.blocks");
    let frame_bytes = driver::build(&module, &symbol, &wave, &schedule, &geometry, &memory, order);
    pipeline.after("drive", &module)?;

    processor.optimize(&module)?;
    debugging.iter().for_each(|debugging| debugging.describe(&module));
    pipeline.after("finish", &module)?;

    let shared_object = processor.link(&module)?;
    Ok(CpuKernel {
        symbol,
        frame_bytes,
        stack_bytes: wave.stack_bytes,
        may_pause: schedule.polls,
        plan,
        team_blocks: if variant.debuggable { CpuKernel::WHOLE_GRID } else { order.resident_blocks() },
        shared_object,
    })
}
