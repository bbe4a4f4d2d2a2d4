//! Marks the wave points. Between them, and between barriers, a wave's lanes may run in any order or grouping.

use anyhow::Result;
use rosehip_abi::compile::Variant;

use super::debugging;
use crate::analysis::origins;
use crate::analysis::wave_points::{self, Hazard, Wave, is_point};
use crate::llvm::{Module, Opcode, Value};
use crate::order;

/// Before LLVM optimises one thread's code, keeps it from moving accesses past what will be points.
pub fn keep_order(module: &Module, wave_size: u32, variant: &Variant) -> Result<()> {
    module.run_passes("function(sroa,lower-constant-intrinsics,early-cse,sroa)", None)?;
    order::insert(module, Wave { size: wave_size, block: variant.block })
}

pub fn insert(module: &Module, wave_size: u32, variant: &Variant) -> Result<()> {
    let wave = Wave { size: wave_size, block: variant.block };
    let find = |module: &Module| wave_points::find(module, &module.defined_functions(), wave, Hazard::Lanes);
    if !variant.debuggable {
        for point in find(module)? {
            wave_points::mark(module, point.before);
        }
        return Ok(());
    }
    // A debugger's variables are in memory, where the analysis loses track of them. So it is asked about a copy, and then
    // every access gets a point or none does.
    let copy = debugging::unmarked_copy(module)?;
    super::normalize::canonicalize(&copy)?;
    if copy.instructions().any(is_point) || !find(&copy)?.is_empty() {
        for access in module.instructions().filter(|&instruction| may_touch_common_memory(instruction)) {
            wave_points::mark(module, access);
        }
    }
    Ok(())
}

fn may_touch_common_memory(instruction: Value) -> bool {
    let is_common = |address| !origins(address).iter().all(|origin| origin.is(Opcode::LLVMAlloca));
    instruction.address().is_some_and(is_common) || super::bulk::is_bulk(instruction)
}
