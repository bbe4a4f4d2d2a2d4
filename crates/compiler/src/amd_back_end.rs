//! Refuses what ROCm's code generator or linker would, though rosehip could run it.
//!
//! They see a program after optimisation, when dead code and its references are gone, and ours is unoptimised. So a quick
//! look clears most programs, and only one that looks wrong is optimised as ROCm would, and judged by what is left.

use anyhow::{Context, Result, bail};
use rosehip_abi::architecture::Architecture;
use rosehip_abi::compile::CHECKS_AMD_CODEGEN;
use rosehip_abi::image::{Kernel, Program};
use rosehip_device::readable_name;

use crate::llvm::{Linkage, Machine, Module, Output, Value};
use crate::{amdgcn, library, manifest};

/// ROCm's device libraries define names that start so. If rosehip's lacks one, the kernel's launch fails.
const LIBRARY_PREFIXES: [&str; 5] = ["__ocml_", "__ockl_", "__oclc_", "__llvm_", "__rosehip_"];
/// clang's header calls these to divide and take roots with a stated rounding, and ROCm 7.2's libraries lack them.
/// rosehip's has them for the objects that users have kept.
const WITHDRAWN_PREFIXES: [&str; 2] = ["__ocml_div_rt", "__ocml_sqrt_rt"];
/// Code for the largest of these would fill the screen.
const MAX_FAULTS_SHOWN: usize = 10;

pub fn check(module: Module, program: &Program) -> Result<()> {
    let Some(architecture) = Architecture::named(&program.architecture) else { return Ok(()) };
    let generates_code = module.defined_functions().iter().any(|f| f.text_attribute(CHECKS_AMD_CODEGEN).is_some());
    if !generates_code && faults(&module, &program.kernels, architecture)?.is_empty() {
        return Ok(());
    }

    let machine = Machine::amd(architecture.name, program.wave_size)?;
    optimize(&module, &machine, program.options.unoptimized)?;
    let faults = faults(&module, &manifest::describe_kernels(&module), architecture)?;
    if !faults.is_empty() {
        bail!("{}\nnote: ROCm 7.2 refuses this too", faults[..faults.len().min(MAX_FAULTS_SHOWN)].join("\nerror: "));
    }
    if generates_code {
        let refused = || format!("AMD's code generator refuses this program for {}", architecture.name);
        machine.emit(&module, Output::Object).with_context(refused)?;
    }
    Ok(())
}

fn optimize(module: &Module, machine: &Machine, is_unoptimized: bool) -> Result<()> {
    // Under its own name, LLVM would take it for OpenCL's, whose format must be a constant.
    if let Some(printf) = module.function("printf") {
        printf.set_name("__ockl_printf");
    }
    // The program is whole, so only its kernels and what the host names are used from outside.
    let functions = module.defined_functions().into_iter().filter(|&function| !amdgcn::is_kernel(function));
    let is_idle = |variable: &Value| !variable.is_used() && !variable.name().starts_with("llvm.");
    let variables = module.variables().into_iter().filter(|variable| !variable.is_declaration()).filter(is_idle);
    for global in functions.chain(variables) {
        global.set_linkage(Linkage::LLVMInternalLinkage);
    }
    module.run_passes(if is_unoptimized { "default<O0>,globaldce" } else { "globaldce,default<O3>" }, Some(machine))
}

fn faults(module: &Module, kernels: &[Kernel], architecture: &Architecture) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for kernel in kernels.iter().filter(|kernel| kernel.static_shared_bytes > architecture.shared_bytes as u64) {
        faults.push(format!(
            "the kernel {} has {} bytes of static shared memory, and {} allows {}",
            readable_name(&kernel.name),
            kernel.static_shared_bytes,
            architecture.name,
            architecture.shared_bytes
        ));
    }
    for global in module.functions().into_iter().chain(module.variables()).filter(|&global| needs_definition(global)) {
        if !library::defines(&global.name())? {
            let place = global.users().into_iter().filter(|user| user.is_instruction()).find_map(Value::source_line);
            faults.push(format!(
                "{}the device {} {} is not defined. If another file defines it, compile both with -fgpu-rdc",
                place.map(|line| format!("{line}: ")).unwrap_or_default(),
                if global.is_function() { "function" } else { "variable" },
                readable_name(&global.name())
            ));
        }
    }
    for function in module.functions().into_iter().filter(|&function| is_withdrawn(function)) {
        faults.push(format!(
            "the device function {} is not defined. To divide or take a root, use the `_rn` form in a file without \
             OCML_BASIC_ROUNDED_OPERATIONS",
            function.name()
        ));
    }
    Ok(faults)
}

fn is_withdrawn(function: Value) -> bool {
    let name = function.name();
    function.is_declaration() && function.is_used() && WITHDRAWN_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

fn needs_definition(global: Value) -> bool {
    if !global.is_declaration() || !global.is_used() || global.linkage() == Linkage::LLVMExternalWeakLinkage {
        return false;
    }
    let name = global.name();
    let is_provided = name.starts_with("llvm.") || LIBRARY_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    // A shared array without a definition is the dynamic one.
    !is_provided && !amdgcn::is_shared(global)
}
