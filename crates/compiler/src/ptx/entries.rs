//! What the host can name: kernels and variables.

use anyhow::Result;
use rosehip_abi::image::Program;
use rosehip_abi::ptx::symbol;
use rustc_hash::FxHashSet;

use super::refusals::Refusals;
use crate::amdgcn::MAX_BLOCK_THREADS;
use crate::llvm::{Linkage, Module, Place, Value};

const PTX_KERNEL_CONVENTION: u32 = 71;
/// These two leave room for the grid's state.
pub const SMALL_ARGUMENT_BYTES: u64 = 4096 - 16;
const MAX_ARGUMENT_BYTES: u64 = 32_764 - 16;

/// Once [`convert`] has run.
pub fn is_kernel(function: Value) -> bool {
    function.calling_convention() == PTX_KERNEL_CONVENTION
}

fn exports(module: &Module, program: &Program) -> Vec<Value> {
    let kernels = program.kernels.iter().filter_map(|kernel| module.function(&kernel.name));
    kernels.chain(program.variables.iter().filter_map(|variable| module.variable(&variable.name))).collect()
}

/// Frees LLVM to change or drop all else, even in a program built with `-O0`.
pub fn keep_only_exports(module: &Module, program: &Program) -> Result<()> {
    module.variables().into_iter().filter(|variable| variable.name().starts_with("llvm.")).for_each(Value::delete);
    let exports = FxHashSet::from_iter(exports(module, program));
    for global in module.functions().into_iter().chain(module.variables()).filter(|global| !global.is_declaration()) {
        let is_exported = exports.contains(&global);
        global.set_linkage(if is_exported { Linkage::LLVMExternalLinkage } else { Linkage::LLVMInternalLinkage });
    }
    module.aliases().into_iter().for_each(|(alias, _)| alias.set_linkage(Linkage::LLVMInternalLinkage));
    for function in module.functions() {
        if function.has_attribute(Place::Function, "optnone") {
            ["optnone", "noinline"].into_iter().for_each(|name| function.remove_attribute(Place::Function, name));
        }
        ["target-cpu", "target-features"].into_iter().for_each(|key| function.remove_text_attribute(key));
    }
    module.run_passes("globaldce", None)
}

pub fn convert(module: &Module, program: &Program, refusals: &mut Refusals) {
    for manifest in &program.kernels {
        let Some(kernel) = module.function(&manifest.name) else { continue };
        if manifest.argument_bytes > MAX_ARGUMENT_BYTES {
            let bytes = manifest.argument_bytes;
            refusals
                .refuse(kernel, &format!("its arguments take {bytes} bytes, and the limit is {MAX_ARGUMENT_BYTES}"));
        } else if manifest.parameters.iter().any(|parameter| parameter.bytes == 0) {
            refusals.refuse(kernel, "it has a parameter of no size");
        }
        kernel.set_calling_convention(PTX_KERNEL_CONVENTION);
        // Without a bound the kernel keeps all the registers that it wants, and the loader sees to large blocks.
        if manifest.max_block_threads < MAX_BLOCK_THREADS {
            kernel.set_text_attribute("nvvm.maxntid", &manifest.max_block_threads.to_string());
        }
        for index in 0..manifest.parameters.len() as u32 {
            let place = Place::Parameter(index);
            let Some(ty) = kernel.type_attribute(place, "byref") else { continue };
            kernel.remove_attribute(place, "byref");
            kernel.add_type_attribute(place, "byval", ty);
            // Clang copies it before any change. These let a copy that is only read fall away.
            ["noalias", "readonly"].into_iter().for_each(|name| kernel.add_attribute(place, name));
            kernel.add_parameter_flag(index, "nvvm.grid_constant");
        }
    }
}

pub fn name_exports(module: &Module, program: &Program) {
    exports(module, program).into_iter().for_each(|export| export.set_name(&symbol(&export.name())));
}
