//! The CPU back end: threads become the lanes of vectors, and a block a loop over those.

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
use rosehip_abi::check::Plan;
use rosehip_abi::compile::{CpuKernel, Tier, Variant};

use self::check::Sites;
use self::geometry::Geometry;
use self::lower::bind::BlockMemory;
use self::lower::debugging::{self, Debugging};
use self::lower::flushing::Flushing;
use self::lower::{
    addresses, bind, calls, driver, extract, lanes, legalize, normalize, points, polling, private, rounding, slice,
    suspend, widen,
};
use self::passes::Pass;
use self::processor::Processor;
use self::tune::locality::Order;
use self::tune::{axes, locality, unroll, walks, width};
use self::x86::avx512;
use crate::amdgcn::{PRIVATE_SPACE, SHARED_SPACE};
use crate::llvm::{Module, Value};
use crate::pipeline::Pipeline;
use crate::semantics::{self, narrow_pointers, offsets};
use crate::{Source, library, order, pins};

/// `extracted` is what [`fingerprint::of`] gave. For `on_accepted`, see [`Pipeline::on_accepted`].
pub fn compile(
    source: &Source,
    kernel: &str,
    variant: &Variant,
    extracted: Option<Module>,
    on_accepted: fn(),
) -> Result<CpuKernel> {
    let pipeline = Pipeline { verify: cfg!(debug_assertions), on_accepted: Some(on_accepted), ..Pipeline::default() };
    // Source lines slow every pass down, so they are loaded only when wanted, or to explain a failure.
    let with_lines = || run(source, kernel, variant, true, &pipeline);
    if source.options.debug {
        return with_lines();
    }
    run_from(extracted, source, kernel, variant, false, &pipeline).or_else(|_| with_lines())
}

/// Has LLVM set itself up, and brings its most used code into this process, while no launch is waiting yet.
pub fn warm_up() {
    const SAMPLE: &str = "define void @sample(ptr %data, <16 x i1> %lanes) {
        %value = load <16 x float>, ptr %data
        %sum = fadd <16 x float> %value, %value
        %kept = select <16 x i1> %lanes, <16 x float> %sum, <16 x float> %value
        store <16 x float> %kept, ptr %data
        ret void
    }";
    // Whatever fails here will fail again, and be reported then.
    _ = Processor::new(&Variant::default()).and_then(|processor| processor.rehearse(&Module::from_text(SAMPLE)?));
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

/// Takes a kernel through all the passes. Those in `lower` give it its meaning, and those in `tune` only make it faster.
pub fn run(source: &Source, name: &str, variant: &Variant, with_lines: bool, pipeline: &Pipeline) -> Result<CpuKernel> {
    run_from(None, source, name, variant, with_lines, pipeline)
}

fn run_from(
    extracted: Option<Module>,
    source: &Source,
    name: &str,
    variant: &Variant,
    with_lines: bool,
    pipeline: &Pipeline,
) -> Result<CpuKernel> {
    let processor = Processor::new(variant)?;
    let (module, thread) = pipeline.make(Pass::Extract, || {
        let module =
            extracted.map_or_else(|| extract::kernel(source.bitcode, name, with_lines || variant.checked), Ok)?;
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
    let kernel = Kernel { source, variant, pipeline, processor: &processor, module, thread };

    let sites = kernel.simplify(with_lines, flushing)?;
    let is_prompt = variant.tier.is_automatic() && !variant.debuggable;
    let is_tuned = variant.tier != Tier::Cheap && !(is_prompt && tier::is_too_large_to_try(module, variant.tier));
    kernel.legalize(is_tuned)?;
    let Arrangement { geometry, memory, order, plan } = kernel.arrange_lanes(sites, is_tuned)?;

    let start_again_cheaply =
        || run(source, name, &Variant { tier: Tier::Cheap, ..variant.clone() }, with_lines, pipeline);
    if is_prompt && is_tuned && tier::is_too_large_to_widen(module) {
        return start_again_cheaply();
    }
    let wave = kernel.pass(Pass::Widen, || widen::run(module, thread, &geometry, &processor, is_tuned))?;
    if is_prompt && is_tuned && tier::is_too_large_to_finish(module, processor.lanes) {
        return start_again_cheaply();
    }
    let resident_waves = order.resident_blocks() * geometry.max_waves();
    let schedule = kernel
        .pass(Pass::Suspend, || suspend::run(module, wave.function, resident_waves, variant.debuggable, is_tuned))?;
    let symbol = format!("{name}.blocks");
    let frame_bytes =
        kernel.pass(Pass::Drive, || Ok(driver::build(module, &symbol, &wave, &schedule, &geometry, &memory, order)))?;
    kernel.pass(Pass::Finish, || {
        processor.optimize(module, is_tuned)?;
        if let Some(debugging) = &debugging {
            debugging.describe(module);
        }
        Ok(())
    })?;
    let shared_object = kernel.pass(Pass::Emit, || processor.link(module, is_tuned))?;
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

/// A kernel on its way through the passes.
struct Kernel<'a> {
    source: &'a Source<'a>,
    variant: &'a Variant,
    pipeline: &'a Pipeline,
    processor: &'a Processor,
    module: &'a Module,
    /// The function that one thread runs.
    thread: Value,
}

/// How a kernel's threads and memory are laid out on the processor.
struct Arrangement {
    geometry: Geometry,
    memory: BlockMemory,
    order: Order,
    /// What the checker needs to know of a checked kernel.
    plan: Option<Plan>,
}

impl Kernel<'_> {
    fn pass<T>(&self, pass: Pass, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.pipeline.run(pass, self.module, work)
    }

    /// All tiers share these passes, so whatever could change a result is decided here.
    fn simplify(&self, with_lines: bool, flushing: Flushing) -> Result<Option<Sites>> {
        let Self { source, variant, module, thread, .. } = *self;
        let sites = self.pass(Pass::Inline, || {
            calls::make_direct(module);
            let sites = if variant.checked {
                Some(check::inline_and_instrument(module, thread, source.wave_size, with_lines)?)
            } else {
                calls::inline(module, thread)?;
                None
            };
            if source.options.unoptimized {
                polling::keep_plain_reads(module)?;
            }
            geometry::substitute_constants(module, source.wave_size, variant);
            Ok(sites)
        })?;
        self.pass(Pass::Offsets, || offsets::wrap_steps(module))?;
        self.pass(Pass::Order, || points::keep_order(module, source.wave_size, variant))?;
        self.pass(Pass::Optimize, || normalize::optimize(module))?;
        self.pass(Pass::Round, || {
            rounding::settle(module, self.processor.has_fma);
            flushing.insert(module);
            Ok(())
        })?;
        Ok(sites)
    }

    /// Leaves one thread's code in the form that the analyses and the vectoriser take.
    fn legalize(&self, is_tuned: bool) -> Result<()> {
        let module = self.module;
        if is_tuned {
            self.pass(Pass::Unroll, || unroll::run(module))?;
        }
        self.pass(Pass::Scalarize, || normalize::scalarize(module))?;
        self.pass(Pass::Legalize, || {
            pins::remove(module);
            order::remove(module);
            legalize::run(module)
        })?;
        if let Some(on_accepted) = self.pipeline.on_accepted.filter(|_| legalize::leaves_nothing_to_refuse(module)) {
            on_accepted();
        }
        self.pass(Pass::Interleave, || {
            private::interleave(module);
            normalize::rejoin_dead_ends(module);
            normalize::canonicalize(module)
        })?;
        self.pass(Pass::Poll, || polling::insert_suspensions(module, self.variant.checked))
    }

    /// Decides which threads share a vector, and in which order the vectors run.
    fn arrange_lanes(&self, sites: Option<Sites>, is_tuned: bool) -> Result<Arrangement> {
        let Self { source, variant, module, thread, .. } = *self;
        self.pass(Pass::Points, || points::insert(module, source.wave_size, variant))?;
        let mut geometry = Geometry::new(module, source.wave_size, variant);
        if is_tuned {
            geometry = self.pass(Pass::Axes, || axes::choose(module, thread, geometry))?;
        }
        let (plan, memory) = self.pass(Pass::Bind, || {
            let plan = sites.map(|sites| check::finish(module, sites));
            let memory = bind::run(module, &geometry, thread)?;
            normalize::canonicalize(module)?;
            Ok((plan, memory))
        })?;
        if is_tuned {
            self.pass(Pass::Walks, || walks::unroll(module, &geometry))?;
        }
        let geometry = self.pass(Pass::Width, || {
            lanes::settle(module, thread, geometry, self.preferred_width(&geometry, is_tuned)?)
        })?;
        let mut order = Order::Blocks;
        if is_tuned && plan.as_ref().is_none_or(|plan| plan.is_plain) {
            order = self.pass(Pass::Locality, || locality::improve(module, thread, &geometry, &memory))?;
        }
        self.pass(Pass::Slice, || {
            geometry.leave_out_spare_lanes(module, thread);
            normalize::canonicalize(module)?;
            if geometry.slice.is_some() { slice::run(module, thread, &geometry) } else { Ok(()) }
        })?;
        self.pass(Pass::Addresses, || addresses::sink(module))?;
        Ok(Arrangement { geometry, memory, order, plan })
    }

    fn preferred_width(&self, geometry: &Geometry, is_tuned: bool) -> Result<u32> {
        if self.variant.checked && geometry.lockstep {
            // The checker's hooks take a whole wave, and nearly every block has one.
            Ok(geometry.wave_size)
        } else if self.variant.debuggable {
            Ok(1)
        } else if is_tuned {
            width::choose(self.module, geometry, self.processor)
        } else {
            Ok(self.processor.lanes)
        }
    }
}
