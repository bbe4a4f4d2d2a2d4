//! Packs bitcode into a [`Program`], with all that the runtime needs to know about it.
//!
//! Choices that later compilations must repeat are recorded in the bitcode itself: a variable's offset in the data
//! segment, and the number that stands for a function's address on the CPU.

mod data;
pub mod shared;

use std::cell::LazyCell;

use anyhow::{Context, Result, bail};
use rosehip_abi::image::{Kernel, Options, Program};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::amdgcn;
use crate::llvm::{Linkage, Module, Opcode, Value};

const DATA_OFFSET: &str = "rosehip.data_offset";
const FUNCTION_ID: &str = "rosehip-function-id";

/// Where a variable lies in the data segment. Others are constants, of which each kernel has its own copy.
pub fn data_offset(variable: Value) -> Option<u64> {
    variable.tag(DATA_OFFSET)
}

/// What a pointer to this function holds on the CPU, if its address is taken.
pub fn function_id(function: Value) -> Option<u64> {
    function.text_attribute(FUNCTION_ID)?.parse().ok()
}

pub fn is_indirect_call(instruction: Value) -> bool {
    instruction.is(Opcode::LLVMCall) && instruction.callee().is_none() && instruction.called().assembly_text().is_none()
}

/// clang has made it a constant of the code, and a link at run time has no flag that could tell it.
fn compiled_wave_size(module: &Module) -> Result<Option<u32>> {
    let features: Vec<_> = module.functions().iter().filter_map(|f| f.text_attribute("target-features")).collect();
    let is_used = |feature| features.iter().any(|list| list.contains(feature));
    match (is_used("+wavefrontsize32"), is_used("+wavefrontsize64")) {
        (true, true) => bail!("code for waves of 32 lanes cannot be linked with code for waves of 64"),
        (narrow, wide) => Ok(narrow.then_some(32).or(wide.then_some(64))),
    }
}

/// `wave_size` is for bitcode that states none.
pub fn pack(architecture: &str, wave_size: u32, options: Options, objects: &[Vec<u8>]) -> Result<Program> {
    link_and_pack(architecture, wave_size, options, objects).map(|(_, program)| program)
}

/// As [`pack`], with the module that the program's bitcode holds.
pub fn link_and_pack(
    architecture: &str,
    wave_size: u32,
    options: Options,
    objects: &[Vec<u8>],
) -> Result<(Module, Program)> {
    let mut modules = objects.iter().map(|bitcode| Module::from_bitcode(bitcode).inspect(reunite_static_variables));
    let module = modules.next().context("a program needs bitcode")??;
    for other in modules {
        module.link(other?)?;
    }
    let wave_size = compiled_wave_size(&module)?.unwrap_or(wave_size);
    for (alias, aliasee) in module.aliases() {
        alias.replace_uses_with(aliasee);
    }
    number_functions(&module, objects);
    let (variables, data) = data::lay_out(&module)?;
    let kernels = describe_kernels(&module);
    let bitcode = module.to_bitcode();
    let mut digest = blake3::Hasher::new();
    digest.update(&[wave_size as u8, options.debug.into(), options.unoptimized.into()]).update(&bitcode);
    let program = Program {
        architecture: architecture.into(),
        wave_size,
        options,
        digest: digest.finalize().into(),
        kernels,
        variables,
        data,
        bitcode,
        ptx: Vec::new(),
    };
    Ok((module, program))
}

/// Under `-fgpu-rdc`, clang renames a static variable once host code names it, and leaves earlier uses on a declaration.
fn reunite_static_variables(module: &Module) {
    for definition in module.variables() {
        let name = definition.name();
        let stale = name.split_once(".static.").and_then(|(plain, _)| module.variable(plain));
        if let Some(stale) = stale.filter(|stale| stale.is_declaration() && stale.ty() == definition.ty()) {
            stale.replace_uses_with(definition);
            stale.delete();
        }
    }
}

/// A pointer may reach another program's kernel, as an object's vtable does. There it must mean that program's copy of
/// the same inline function or template, or else nothing.
fn number_functions(module: &Module, objects: &[Vec<u8>]) {
    let is_address_taken = |&function: &Value| {
        let only_calls = |user: Value| user.callee() == Some(function) && !user.arguments().contains(&function);
        !amdgcn::is_kernel(function) && !function.users().into_iter().all(only_calls)
    };
    let functions: Vec<Value> = module.functions().into_iter().filter(is_address_taken).collect();
    let program = LazyCell::new(|| blake3::hash(&objects.concat()));
    for function in &functions {
        let mut identity = blake3::Hasher::new();
        if ![Linkage::LLVMLinkOnceODRLinkage, Linkage::LLVMWeakODRLinkage].contains(&function.linkage()) {
            identity.update(program.as_bytes());
        }
        let mut number = [0; 8];
        identity.update(function.name().as_bytes()).finalize_xof().fill(&mut number);
        // A member function pointer's lowest bit says that it is virtual.
        function.set_text_attribute(FUNCTION_ID, &(u64::from_le_bytes(number) & !1).to_string());
    }
}

pub fn describe_kernels(module: &Module) -> Vec<Kernel> {
    let mut reach = Reach::new(module);
    amdgcn::kernels(module).into_iter().map(|kernel| describe(kernel, module, &mut reach)).collect()
}

pub fn static_shared_bytes(module: &Module, kernel: Value) -> u64 {
    describe(kernel, module, &mut Reach::new(module)).static_shared_bytes
}

fn describe(kernel: Value, module: &Module, reach: &mut Reach) -> Kernel {
    let parameters = amdgcn::parameter_extents(kernel, module.layout());
    let shared: Vec<Value> = reach.from(kernel).into_iter().filter(|&global| amdgcn::is_shared(global)).collect();
    Kernel {
        name: kernel.name(),
        argument_bytes: parameters.last().map_or(0, |last| last.offset + last.bytes),
        parameters,
        max_block_threads: amdgcn::max_block_threads(kernel),
        static_shared_bytes: shared::lay_out(shared, module.layout()).bytes,
    }
}

/// Finds the functions and variables that a kernel may use.
struct Reach {
    address_taken: Vec<Value>,
    references: FxHashMap<Value, Vec<Value>>,
}

impl Reach {
    fn new(module: &Module) -> Self {
        let address_taken = module.functions().into_iter().filter(|&function| function_id(function).is_some());
        Self { address_taken: address_taken.collect(), references: FxHashMap::default() }
    }

    fn from(&mut self, kernel: Value) -> FxHashSet<Value> {
        let (mut reached, mut pending) = (FxHashSet::default(), vec![kernel]);
        while let Some(global) = pending.pop() {
            if reached.insert(global) {
                let references = self.references.entry(global).or_insert_with(|| {
                    let mut found = amdgcn::references(global);
                    if global.is_function() && global.instructions().into_iter().any(is_indirect_call) {
                        found.extend(&self.address_taken);
                    }
                    found
                });
                pending.extend(references.iter());
            }
        }
        reached
    }
}
