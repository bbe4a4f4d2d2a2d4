//! Takes one kernel out of a program, as a function that a single thread runs.

use std::mem::offset_of;

use anyhow::{Context as _, Result};
use rosehip_abi::kernel::Launch;

use super::flatten;
use crate::cpu::context::{Context, load_fixed};
use crate::llvm::{Builder, Linkage, Module, Place, Type, Value};
use crate::primitive::Primitive;
use crate::semantics::denormals;
use crate::{amdgcn, manifest};

/// Marks shared variables once their address space is gone, with a [`Sharer`].
pub const SHARED: &str = amdgcn::WAS_SHARED;

pub enum Sharer {
    /// Counted in the manifest.
    Program,
    Library,
}

/// A module of the kernel and what it uses. Other kernels' bodies are never read.
pub fn kernel(bitcode: &[u8], name: &str, with_lines: bool) -> Result<Module> {
    let take = |with_call_targets: bool| -> Result<Module> {
        let program = Module::from_bitcode_lazily(bitcode)?;
        if !with_lines {
            program.strip_debug_info();
        }
        let kernel = program.function(name).with_context(|| format!("the program has no kernel {name}"))?;
        for function in program.defined_functions() {
            let wanted = function == kernel || (with_call_targets && manifest::function_id(function).is_some());
            function.set_linkage(if wanted { Linkage::LLVMExternalLinkage } else { Linkage::LLVMInternalLinkage });
        }
        for variable in program.variables().into_iter().filter(|variable| !variable.is_declaration()) {
            if variable.linkage() != Linkage::LLVMPrivateLinkage {
                variable.set_linkage(Linkage::LLVMInternalLinkage);
            }
        }
        let module = Module::empty();
        module.link(program)?;
        Ok(module)
    };
    let mut module = take(false)?;
    if module.instructions().any(manifest::is_indirect_call) {
        module = take(true)?;
    }
    for variable in module.variables().into_iter().filter(|&variable| amdgcn::is_shared(variable)) {
        variable.set_tag(SHARED, Sharer::Program as u64);
    }
    Ok(module)
}

/// Leaves `amdgcn` behind, and adds the function that calls the kernel with the launch's arguments.
pub fn thread_function(module: Module, name: &str) -> Result<(Module, Value)> {
    let missing = || format!("the kernel {name} was lost");
    let extents = amdgcn::parameter_extents(module.function(name).with_context(missing)?, module.layout());
    for variable in module.variables() {
        if amdgcn::is_shared(variable) && variable.tag(SHARED).is_none() {
            variable.set_tag(SHARED, Sharer::Library as u64);
        }
    }
    Primitive::describe_all(&module);
    let flushes = denormals::are_flushed_in(module.function(name).with_context(missing)?);
    let synchronizes =
        [Primitive::Barrier, Primitive::WaveBarrier].iter().any(|barrier| !barrier.calls(&module).is_empty());
    module.defined_functions().into_iter().for_each(|function| forget_target(function, synchronizes));
    let module = flatten::address_spaces(module)?;

    let kernel = module.function(name).with_context(missing)?;
    let thread = module.add_function("cpu.kernel", Type::void().function(&[]));
    thread.add_attribute(Place::Function, "convergent");
    let builder = Builder::at_end(thread.append_block("entry"));
    let launch = Context::Launch.ask(&module, &builder);
    let buffer = load_fixed(&builder, Type::pointer(), launch, offset_of!(Launch, arguments));
    let argument = |(index, extent): (u32, &rosehip_abi::image::Extent)| {
        let place = Place::Parameter(index);
        if kernel.type_attribute(place, "byref").is_none() {
            return load_fixed(&builder, kernel.parameter(index).ty(), buffer, extent.offset as usize);
        }
        // With these, LLVM drops the thread's own copy of a struct that it only reads.
        kernel.add_attribute(place, "noalias");
        kernel.add_attribute(place, "readonly");
        builder.offset(buffer, Value::i64(extent.offset))
    };
    let arguments: Vec<Value> = (0..).zip(&extents).map(argument).collect();
    if kernel.instructions().iter().any(|instruction| instruction.location().is_some()) {
        builder.set_location(Some(module.describe_generated(thread)));
    }
    builder.call(kernel, &arguments);
    builder.ret(None);
    if flushes {
        denormals::flush_everywhere(&module);
    }
    Ok((module, thread))
}

fn forget_target(function: Value, synchronizes: bool) {
    function.set_linkage(Linkage::LLVMInternalLinkage);
    function.set_calling_convention(0);
    function
        .instructions()
        .into_iter()
        .filter(|call| call.callee().is_some())
        .for_each(|call| call.set_calling_convention(0));
    for attribute in ["optnone", "noinline", "alwaysinline", "minsize", "optsize"] {
        function.remove_attribute(Place::Function, attribute);
        for call in function.users().into_iter().filter(|user| user.callee().is_some()) {
            call.remove_attribute(Place::Function, attribute);
        }
    }
    for attribute in ["target-cpu", "target-features", "denormal-fp-math", "denormal-fp-math-f32"] {
        function.remove_text_attribute(attribute);
    }
    if synchronizes {
        // To LLVM, `__restrict__` also means that no other thread writes there during a barrier.
        (0..function.parameters().len() as u32).for_each(|i| function.remove_attribute(Place::Parameter(i), "noalias"));
    }
}
