//! The device library: everything that device code may call, built on the [`crate::primitive::Primitive`]s.
//!
//! Its sources are in `library/`, and `build.rs` makes them into one bitcode file for each target.

mod assembly;
mod bfloat;
mod format;
mod printf;
mod stand_ins;
#[cfg(test)]
mod tests;
mod whole_kernel;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use crate::llvm::{Linkage, Machine, Module, Opcode, Place, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cpu,
    Nvidia,
}

impl Target {
    fn library(self) -> &'static [u8] {
        match self {
            Target::Cpu => include_bytes!(concat!(env!("OUT_DIR"), "/cpu.bc")),
            Target::Nvidia => include_bytes!(concat!(env!("OUT_DIR"), "/nvidia.bc")),
        }
    }
}

/// Rewrites an unoptimised `amdgcn` module so that it calls only primitives and the intrinsics that the target's code
/// generator has instructions for. What the library does not know stays as it is, for the back end to refuse.
///
/// What it adds is internal and `alwaysinline`, and may read constant tables.
pub fn link(module: &Module, target: Target) -> Result<()> {
    let library = Module::from_bitcode_lazily(target.library()).context("the device library is damaged")?;
    printf::pack_arguments(module, target);
    expand_variadic_functions(module)?;
    keep_each_rounding(module);
    bfloat::promote_intrinsics(module);
    stand_ins::substitute(module, &library);
    whole_kernel::lower(module, &library)?;

    let needed: Vec<String> = module.functions().into_iter().filter_map(|function| claim(function, &library)).collect();
    for function in library.defined_functions() {
        if function.linkage() != Linkage::LLVMInternalLinkage {
            function.set_linkage(Linkage::LLVMLinkOnceODRLinkage);
        }
    }
    module.link(library).context("linking the device library")?;
    for function in needed.iter().filter_map(|name| module.function(name)) {
        function.set_linkage(Linkage::LLVMInternalLinkage);
        function.add_attribute(Place::Function, "alwaysinline");
    }
    Ok(())
}

/// Whether a program may call the function of this name without defining it.
pub fn defines(name: &str) -> Result<bool> {
    if name == "printf" {
        return Ok(true);
    }
    let library = Module::from_bitcode_lazily(Target::Cpu.library()).context("the device library is damaged")?;
    Ok(library.function(name).is_some_and(|function| !function.is_declaration()))
}

/// HIP allows contraction everywhere, by which LLVM would narrow a `double` to a `float` and then to a half in one step.
fn keep_each_rounding(module: &Module) {
    for narrowing in module.instructions().filter(|value| value.is(Opcode::LLVMFPTrunc)) {
        narrowing.keep_only_fast_math(0);
    }
}

/// Makes each take a buffer of its further arguments, as AMD's code generator would.
fn expand_variadic_functions(module: &Module) -> Result<()> {
    const ARGUMENT_ALIGNMENT: u32 = 4;

    if !module.defined_functions().into_iter().any(|function| function.value_type().is_variadic()) {
        return Ok(());
    }
    Machine::set_option(c"-expand-variadics-override=lowering");
    let stores = || {
        let instructions = module.instructions();
        instructions.filter(|instruction| instruction.is(Opcode::LLVMStore))
    };
    let own: FxHashSet<Value> = stores().collect();
    module.run_passes("expand-variadics", None)?;
    // LLVM claims each argument's natural alignment, which the buffer does not give it.
    for store in stores().filter(|store| !own.contains(store)) {
        store.set_alignment(store.alignment().min(ARGUMENT_ALIGNMENT));
    }
    Ok(())
}

/// The name of a declaration that the library will define. One with the wrong type is renamed, and so refused later.
fn claim(function: Value, library: &Module) -> Option<String> {
    let name = function.is_declaration().then(|| function.name())?;
    let definition = library.function(&name).filter(|found| !found.is_declaration())?;
    if definition.value_type() != function.value_type() {
        function.set_name(&format!("{name}.declared.with.another.type"));
        return None;
    }
    Some(name)
}
