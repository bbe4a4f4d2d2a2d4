//! Keeps a wave's memory accesses in program order, where [`wave_points`] finds that this matters.
//!
//! LLVM is held back by [`order`]. `ptxas` is held back, and the lanes are made to meet, by a wave barrier. That would
//! also keep `ptxas` from starting loads early, which is dear in the many loops that only fill an array. So where two
//! stores conflict, they become volatile instead.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::analysis::origins;
use crate::analysis::wave_points::{self, Hazard, Wave};
use crate::llvm::{Builder, Machine, Module, Opcode, Value};
use crate::order;
use crate::primitive::Primitive;
use crate::ptx::primitives::WAVE_SIZE;

const WAVE: Wave = Wave { size: WAVE_SIZE, block: None };

pub fn insert_barriers(module: &Module) -> Result<()> {
    order::insert(module, WAVE)?;
    let ordered: FxHashSet<Value> = order::barriers(module).iter().map(|call| call.block().function()).collect();
    let mut functions = module.defined_functions();
    let may_wait = |instruction: &Value| instruction.is_atomic() || instruction.is_volatile();
    functions.retain(|function| ordered.contains(function) || function.instructions().iter().any(may_wait));
    for point in wave_points::find(module, &functions, WAVE, Hazard::Warp)? {
        Primitive::WaveBarrier.call(module, &Builder::before(point.before), &[]);
    }
    Primitive::describe_all(module);
    Ok(())
}

/// After LLVM's optimiser: makes the stores volatile that its barriers have held in order, and removes those.
pub fn hold_stores(module: &Module, machine: &Machine) -> Result<()> {
    if order::barriers(module).is_empty() {
        return Ok(());
    }
    // The code generator would join neighbouring stores, but not once they are volatile.
    module.run_passes("function(infer-address-spaces,load-store-vectorizer)", Some(machine))?;
    // No origin stands for all memory.
    let mut held: FxHashSet<(Value, Option<Value>)> = FxHashSet::default();
    for barrier in order::barriers(module) {
        let function = barrier.block().function();
        match barrier.arguments().first() {
            Some(&pointer) => held.extend(origins(pointer).into_iter().map(|origin| (function, Some(origin)))),
            None => _ = held.insert((function, None)),
        }
    }
    order::remove(module);
    for store in module.instructions().filter(|instruction| instruction.is(Opcode::LLVMStore)) {
        let function = store.block().function();
        let is_held = |origin: Value| {
            !origin.is(Opcode::LLVMAlloca) && [Some(origin), None].iter().any(|&any| held.contains(&(function, any)))
        };
        if !store.is_atomic() && origins(store.operand(1)).into_iter().any(is_held) {
            store.set_volatile(true);
        }
    }
    Ok(())
}
