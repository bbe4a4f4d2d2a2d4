//! The processor that code is made for, and the last steps: LLVM's own optimisation, code generation and the link.

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use rosehip_abi::compile::Variant;

use super::context::is_fixed_load;
use super::x86::{avx512, bfloats, frozen_masks, idle_registers, known_masks, mask_bits, masked_loads, masks};
use crate::llvm::{Machine, Module, Opcode, Output, Type, Value};

/// What pays on code that is already inlined and vectorised. Unrolling part of a loop does not: a vector of several
/// registers has that effect already, and the copies take long to compile.
///
/// GVN goes without its analysis of memory dependence, with which LLVM 22 crashes on a few kernels. The `early-cse` after
/// it forwards stores to loads instead.
const PASSES: &str = "always-inline,globaldce,function(\
    sroa,early-cse<memssa>,sccp,simplifycfg,instcombine<no-verify-fixpoint>,jump-threading,correlated-propagation,\
    loop-mssa(loop-instsimplify,loop-simplifycfg,loop-rotate,licm),simplifycfg,\
    loop(indvars,loop-deletion,loop-unroll-full),sroa,gvn<no-memdep>,early-cse<memssa>,\
    instcombine<no-verify-fixpoint>,vector-combine,dse,adce,\
    loop-mssa(licm),simplifycfg,instcombine<no-verify-fixpoint>,infer-alignment,loop-sink,div-rem-pairs,simplifycfg)";

/// What the cheap tier needs, so that the code generator gets little to do.
const CHEAP_PASSES: &str = "always-inline,globaldce,function(sroa,early-cse,simplifycfg,adce)";

pub struct Processor {
    machine: Machine,
    hasty_machine: Machine,
    /// LLVM's name for the processor whose costs choose between instructions.
    tuned_for: String,
    /// How many floats one register holds.
    pub lanes: u32,
    pub registers: u32,
    pub has_fma: bool,
    pub has_gather: bool,
    pub has_scatter: bool,
    pub has_avx512: bool,
    /// Its gathers and scatters take longer than an access for each lane.
    pub gathers_slowly: bool,
    /// It overlaps long chains of arithmetic by itself, so interleaving them only spills registers.
    looks_far_ahead: bool,
}

impl Processor {
    /// The processor that the variant names, or else this one.
    pub fn new(variant: &Variant) -> Result<Self> {
        let (host, host_features) = Machine::host_processor();
        let tuned_for = variant.processor.clone().unwrap_or(host);
        let named = variant.instruction_set.as_ref().or(variant.processor.as_ref());
        let name = named.unwrap_or(&tuned_for);
        let mut features = named.map_or(Ok(host_features), |name| vector_features(name).map(String::from))?;
        let listed = features.clone();
        let has = |feature: &str| listed.split(',').any(|listed| listed.strip_prefix('+') == Some(feature));
        let (has_gather, has_scatter) = (has("avx2"), has("avx512bw"));
        let has_fma = has("fma") || cfg!(target_arch = "aarch64");
        let lanes = if has_scatter {
            16
        } else if has_gather {
            8
        } else {
            4
        };
        let registers = if has_scatter || cfg!(target_arch = "aarch64") { 32 } else { 16 };
        let mut add = |feature: &str| features = format!("{features},+{feature}").trim_start_matches(',').into();
        if has_gather {
            // Even where gathers are slow, they beat the branch for each lane that LLVM would emit, and compile faster.
            add("fast-gather");
        }
        if name == "x86-64" {
            // Atomic accesses of 16 bytes need it, and only the first few 64-bit processors lack it.
            add("cx16");
        }
        let is_zen = tuned_for.starts_with("znver");
        Ok(Self {
            machine: Machine::new(&Machine::host_triple(), name, &features)?,
            hasty_machine: Machine::hasty(&Machine::host_triple(), name, &features)?,
            tuned_for,
            lanes,
            registers,
            has_fma,
            has_gather,
            has_scatter,
            has_avx512: has_scatter,
            gathers_slowly: is_zen,
            looks_far_ahead: has_scatter && !is_zen,
        })
    }

    pub fn optimize(&self, module: &Module, is_tuned: bool) -> Result<()> {
        let sizes = || module.variables().into_iter().map(|v| module.layout().size(v.value_type())).collect::<Vec<_>>();
        let on_gpu = sizes();
        module.set_target(&self.machine.triple(), &self.machine.data_layout());
        ensure!(sizes() == on_gpu, "a constant whose struct has another layout on this processor is not supported");
        for function in module.defined_functions() {
            function.set_text_attribute("tune-cpu", &self.tuned_for);
            function.set_text_attribute("prefer-vector-width", "512");
            function.set_text_attribute("probe-stack", "inline-asm");
            // Without a frame pointer, LLVM spills vectors to unaligned places.
            function.set_text_attribute("frame-pointer", "all");
        }
        if !self.looks_far_ahead && is_mostly_arithmetic(module) {
            // To save registers LLVM would finish one register of a vector before the next, and leave nothing to overlap.
            Machine::set_option(c"-misched-regpressure=false");
        }
        masked_loads::freeze(module);
        frozen_masks::hide(module);
        module.run_passes(if is_tuned { PASSES } else { CHEAP_PASSES }, Some(&self.machine))?;
        frozen_masks::restore(module);
        if has_many_scalar_addresses(module) {
            // Each lane's address of an unrolled gather is one more use of a loop's counter, and LLVM's strength
            // reduction takes seconds to weigh a hundred of them.
            Machine::set_option(c"-disable-lsr");
        }
        known_masks::shorten(module);
        avx512::lower(module);
        for function in module.defined_functions() {
            if self.has_scatter {
                idle_registers::spell_out(function);
                mask_bits::assemble(function);
            } else {
                masks::widen(function, self.lanes);
            }
        }
        bfloats::define_rounding(module, &self.machine)?;
        module.run_passes("function(adce)", None)
    }

    /// Makes cheap code, and drops it.
    pub fn rehearse(&self, module: &Module) -> Result<()> {
        module.run_passes(CHEAP_PASSES, Some(&self.machine))?;
        self.hasty_machine.emit(module, Output::Object).map(drop)
    }

    pub fn link(&self, module: &Module, is_tuned: bool) -> Result<Vec<u8>> {
        // This takes long, and a compiler that is killed meanwhile would leave the directory behind.
        let code = (if is_tuned { &self.machine } else { &self.hasty_machine }).emit(module, Output::Object)?;
        let directory = tempfile::tempdir().context("cannot make a temporary directory for the kernel")?;
        let (object, library) = (directory.path().join("kernel.o"), directory.path().join("kernel.so"));
        std::fs::write(&object, &code)?;
        let mut linker = Command::new("ld");
        linker.args(["-shared", "--eh-frame-hdr", "-z", "noexecstack", "-z", "now", "-o"]).arg(&library).arg(&object);
        // LLVM calls these for what the processor lacks. They go by their paths, since the `ld` of a conda environment
        // or of a cross toolchain searches only a root of its own.
        if has_undefined_symbols(&code)? {
            linker.arg("--as-needed");
            for name in [c"libgcc_s.so.1", c"libm.so.6"] {
                linker.arg(rosehip_device::library_file(name).with_context(|| format!("cannot find {name:?}"))?);
            }
        }
        let output = linker.output().context("cannot run the linker `ld`, which is in the package binutils")?;
        ensure!(output.status.success(), "cannot link the kernel: {}", String::from_utf8_lossy(&output.stderr));
        Ok(std::fs::read(library)?)
    }
}

/// Most kernels have none, and reading libraries takes `ld` half of its time.
fn has_undefined_symbols(code: &[u8]) -> Result<bool> {
    use object::{Object, ObjectSymbol};
    Ok(object::File::parse(code)?.symbols().any(|symbol| symbol.is_undefined()))
}

fn has_many_scalar_addresses(module: &Module) -> bool {
    const MANY: usize = 48;
    let is_indexed = |step: &Value| {
        step.is(Opcode::LLVMGetElementPtr) && step.ty().is_pointer() && !module.layout().offsets(*step).1.is_empty()
    };
    let is_lanes_own = |step: &Value| {
        let is_scalar_access = |user: &Value| user.address().is_some() && !user.accessed_type().is_vector();
        let is_further_step =
            |user: &Value| user.is(Opcode::LLVMGetElementPtr) && user.users().iter().any(is_scalar_access);
        step.users().iter().any(|user| is_scalar_access(user) || is_further_step(user))
    };
    module.instructions().filter(is_indexed).filter(is_lanes_own).count() > MANY
}

fn is_mostly_arithmetic(module: &Module) -> bool {
    const OPERATIONS_PER_ACCESS: usize = 6;
    let (mut operations, mut accesses) = (0, 0);
    for instruction in module.instructions() {
        let is_real = |ty: Type| ty.is_vector() && [Type::float(), Type::double()].contains(&ty.element());
        let is_masked_access = instruction.callee().is_some_and(|callee| callee.name().starts_with("llvm.masked"));
        if is_masked_access || (instruction.address().is_some() && !is_fixed_load(instruction)) {
            accesses += 1;
        } else if is_real(instruction.ty()) && (instruction.is_binary() || instruction.is_pure_call()) {
            operations += 1;
        }
    }
    operations > OPERATIONS_PER_ACCESS * accesses
}

/// The features of a named processor that our own passes ask about. LLVM's C API does not list them.
fn vector_features(name: &str) -> Result<&'static str> {
    Ok(match name {
        "x86-64-v4" | "znver4" | "znver5" | "sapphirerapids" => "+fma,+avx2,+avx512bw",
        "x86-64-v3" | "znver3" | "skylake" => "+fma,+avx2",
        "x86-64-v2" | "x86-64" | "generic" => "",
        _ => bail!("the processor {name} is unknown"),
    })
}
