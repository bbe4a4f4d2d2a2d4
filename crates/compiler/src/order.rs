//! Keeps LLVM from taking a wave's memory accesses out of their order.
//!
//! LLVM reasons about one thread. Given `s[t] += s[t + 16]; s[t] += s[t + 8]`, it sees three different cells, so it
//! drops the first store, which lane `t - 8` was to read. A call that may touch all of `s` stops that. It is convergent
//! too, so that the lanes still meet where it stands. It leaves other arrays alone, as far as LLVM can tell them apart.
//!
//! The analysis needs inlined code, so the passes before it must not ask which accesses alias, nor thread jumps.

use anyhow::Result;

use crate::analysis::wave_points::{self, Hazard, Wave};
use crate::analysis::{Flow, origins, simplify_loops};
use crate::llvm::{Builder, Machine, Module, Opcode, Place, Type, Value};

/// Takes a pointer into the object whose accesses keep their order. With these names LLVM's costs count the calls as
/// intrinsics, whereas a loop with a real call would not be unrolled.
const ONE_OBJECT: &str = "llvm.rosehip.order";
const ALL_OBJECTS: &str = "llvm.rosehip.order_all";

/// A `memory` attribute: reads and writes of what the arguments point to, and of hidden state.
const ARGUMENTS_AND_HIDDEN_STATE: u64 = 0b11_11;

/// Puts a compiler barrier at each point.
pub fn insert(module: &Module, wave: Wave) -> Result<()> {
    if module.defined_functions().into_iter().any(|function| Flow::of(function).is_err()) {
        module.run_passes("function(lower-switch)", None)?;
    }
    simplify_loops(module)?;
    for point in wave_points::find(module, &module.defined_functions(), wave, Hazard::Compilers)? {
        let barrier = barrier(module, point.before, point.pointer);
        // Inlining has turned `__restrict__` into these.
        for kind in ["alias.scope", "noalias"].into_iter().filter(|_| point.pointer.is_some()) {
            barrier.copy_metadata(kind, point.access);
        }
    }
    Ok(())
}

/// Runs passes that need LLVM's alias analysis before [`insert`] has run, with a barrier at every write.
pub fn run_shielded(module: &Module, passes: &str, machine: Option<&Machine>) -> Result<()> {
    for instruction in module.instructions() {
        let is_bulk = instruction.callee().is_some_and(|callee| callee.name().starts_with("llvm.mem"));
        let written = if is_bulk { Some(instruction.operand(0)) } else { instruction.address() };
        let is_private = |address| origins(address).iter().all(|origin| origin.is(Opcode::LLVMAlloca));
        if !instruction.is(Opcode::LLVMLoad) && written.is_some_and(|address| !is_private(address)) {
            barrier(module, instruction, written);
        }
    }
    module.run_passes(passes, machine)?;
    remove(module);
    Ok(())
}

fn barrier(module: &Module, before: Value, pointer: Option<Value>) -> Value {
    let name = pointer.map_or(ALL_OBJECTS.into(), |pointer| format!("{ONE_OBJECT}.{}", pointer.ty().address_space()));
    let function = module.declare(&name, Type::void().function(pointer.map(Value::ty).as_slice()));
    for promise in ["convergent", "nounwind", "willreturn"] {
        function.add_attribute(Place::Function, promise);
    }
    if pointer.is_some() {
        function.add_number_attribute(Place::Function, "memory", ARGUMENTS_AND_HIDDEN_STATE);
        function.add_number_attribute(Place::Parameter(0), "captures", 0);
    }
    Builder::before(before).call(function, pointer.as_slice())
}

pub fn is_barrier(function: Value) -> bool {
    function.name().starts_with(ONE_OBJECT)
}

/// The calls that [`insert`] has made. Each has a pointer for an argument, unless it orders all memory.
pub fn barriers(module: &Module) -> Vec<Value> {
    let functions = module.functions().into_iter().filter(|function| is_barrier(*function));
    functions.flat_map(Value::users).collect()
}

pub fn remove(module: &Module) {
    for barrier in barriers(module) {
        barrier.erase();
    }
}
