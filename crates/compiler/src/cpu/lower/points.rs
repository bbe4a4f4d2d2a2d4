//! Marks the wave points. Between them, and between barriers, a wave's lanes may run in any order or grouping.

use anyhow::Result;
use rosehip_abi::compile::Variant;

use super::debugging;
use super::extract::SHARED;
use crate::analysis::origins;
use crate::analysis::wave_points::{self, Hazard, Memory, Wave, is_point};
use crate::llvm::{Module, Opcode, Value};

const MEMORY: Memory = Memory { is_shared: &|variable| variable.tag(SHARED).is_some() };

pub fn insert(module: &Module, wave_size: u32, variant: &Variant) -> Result<()> {
    let wave = Wave { size: wave_size, block: variant.block };
    if !variant.debuggable {
        for point in wave_points::find(module, wave, &MEMORY, Hazard::Lanes)? {
            wave_points::mark(module, point.before);
        }
        return Ok(());
    }
    // A debugger's variables are in memory, where the analysis loses track of them. So it is asked about a copy, and then
    // every access gets a point or none does.
    let copy = debugging::unmarked_copy(module)?;
    super::normalize::canonicalize(&copy)?;
    if copy.instructions().any(is_point) || !wave_points::find(&copy, wave, &MEMORY, Hazard::Lanes)?.is_empty() {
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
