//! How clang's `amdgcn` output spells kernels, arguments, memory spaces and scopes.

use rosehip_abi::image::Extent;
use rustc_hash::FxHashSet;

use crate::llvm::{Layout, Module, Place, Value};

pub const KERNEL_CONVENTION: u32 = 91;
pub const SHARED_SPACE: u32 = 3;
pub const CONSTANT_SPACE: u32 = 4;
pub const PRIVATE_SPACE: u32 = 5;
pub const MAX_BLOCK_THREADS: u32 = 1024;

/// The tag that shared variables get in place of their address space.
pub const WAS_SHARED: &str = "rosehip.shared";

/// An attribute of what was one of AMD's intrinsics, which holds that one's name.
const DISGUISED: &str = "rosehip-intrinsic";

pub fn is_kernel(function: Value) -> bool {
    function.calling_convention() == KERNEL_CONVENTION && !function.is_declaration()
}

pub fn kernels(module: &Module) -> Vec<Value> {
    module.functions().into_iter().filter(|&function| is_kernel(function)).collect()
}

pub fn is_shared(variable: Value) -> bool {
    variable.is_variable() && variable.ty().address_space() == SHARED_SPACE
}

/// Also once the CPU's back end has dropped the address spaces.
pub fn is_or_was_shared(variable: Value) -> bool {
    is_shared(variable) || (variable.is_variable() && variable.tag(WAS_SHARED).is_some())
}

/// Makes AMD's intrinsics plain functions, since LLVM would reject their types once the address spaces change.
pub fn disguise_intrinsics(module: &Module) {
    // It would also reject the address of a thread-local variable that has been moved to the data segment.
    let is_foreign = |name: String| name.starts_with("llvm.amdgcn.") || name.starts_with("llvm.threadlocal.");
    for function in module.functions().into_iter().filter(|function| is_foreign(function.name())) {
        let plain = module.add_function(&format!("foreign.{}", function.name()), function.value_type());
        plain.set_text_attribute(DISGUISED, &function.intrinsic_name().unwrap_or_else(|| function.name()));
        // One without effects may go, if nothing uses its result.
        if let Some(effects) = function.number_attribute(Place::Function, "memory") {
            plain.add_number_attribute(Place::Function, "memory", effects);
        }
        for attribute in ["nounwind", "willreturn", "convergent"] {
            if function.has_attribute(Place::Function, attribute) {
                plain.add_attribute(Place::Function, attribute);
            }
        }
        function.replace_uses_with(plain);
        function.delete();
    }
}

/// What to call an intrinsic in a message, whether it is disguised or not.
pub fn builtin_name(function: Value) -> Option<String> {
    match function.text_attribute(DISGUISED) {
        Some(name) => Some(format!("__builtin_{}", name.trim_start_matches("llvm.").replace('.', "_"))),
        None => function.intrinsic_name().map(|name| format!("the builtin {name}")),
    }
}

/// Whether a fence or an atomic operation orders only the threads of one block.
pub fn is_within_block(atomic: Value) -> bool {
    has_scope(atomic, &["singlethread", "wavefront", "workgroup"])
}

/// Whether it orders the threads of several blocks, but of one device only.
pub fn is_across_device(atomic: Value) -> bool {
    has_scope(atomic, &["cluster", "agent"])
}

fn has_scope(atomic: Value, names: &[&str]) -> bool {
    names.iter().any(|name| atomic.has_sync_scope(name) || atomic.has_sync_scope(&format!("{name}-one-as")))
}

/// Where each of a kernel's parameters lies in its argument buffer. A struct is there whole, and passed `byref`.
pub fn parameter_extents(kernel: Value, layout: Layout) -> Vec<Extent> {
    let mut end = 0_u64;
    let place = |(index, parameter): (u32, Value)| {
        let place = Place::Parameter(index);
        let (ty, stated) = match kernel.type_attribute(place, "byref") {
            Some(ty) => (ty, kernel.number_attribute(place, "align")),
            None => (parameter.ty(), None),
        };
        let offset = end.next_multiple_of(stated.unwrap_or(layout.alignment(ty).into()));
        end = offset + layout.size(ty);
        Extent { offset, bytes: end - offset }
    };
    (0..).zip(kernel.parameters()).map(place).collect()
}

pub fn max_block_threads(kernel: Value) -> u32 {
    let range = kernel.text_attribute("amdgpu-flat-work-group-size");
    range.and_then(|range| range.split_once(',')?.1.parse().ok()).unwrap_or(MAX_BLOCK_THREADS)
}

/// The functions and variables that a function's body, or any constant, names directly, in order of appearance.
pub fn references(user: Value) -> Vec<Value> {
    let mut pending: Vec<Value> = if user.is_function() {
        user.instructions().into_iter().flat_map(Value::operands).collect()
    } else if user.is_variable() {
        user.initializer().into_iter().collect()
    } else {
        vec![user]
    };
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    pending.reverse();
    while let Some(value) = pending.pop() {
        if !value.is_constant() || !seen.insert(value) {
            continue;
        }
        if value.is_function() || value.is_variable() {
            found.push(value);
        } else {
            pending.extend(value.operands());
        }
    }
    found
}
