//! Asks for the arrays that a launch reads from end to end, some way before it gets there.
//!
//! A wave reads in one burst and then computes, and a processor's own prefetcher runs only during the bursts.

use crate::analysis::{Divergence, Flow, LoopId, families};
use crate::cpu::context::{self, Stop, is_global_access};
use crate::cpu::geometry::Geometry;
use crate::llvm::{Builder, Module, Opcode, Value};

const DISTANCE_BYTES: u64 = 4096;
/// With fewer varying values than this for each access, reads never pause, and asking only competes with them.
const LEAST_WORK: usize = 3;

/// `striding` lists the grid-stride loops.
pub fn insert(module: &Module, flow: &Flow, divergence: &Divergence, geometry: &Geometry, striding: &[LoopId]) {
    let layout = module.layout();
    if only_moves_data(flow, divergence) {
        return;
    }
    for (block, &id) in flow.blocks.iter().zip(&flow.loop_of) {
        let is_read = |&load: &Value| load.is(Opcode::LLVMLoad) && is_global_access(load);
        let loads: Vec<Value> = block.instructions().into_iter().filter(is_read).collect();
        for &(_, load) in families(&loads, layout, true).iter().filter_map(|family| family.last()) {
            let address = load.operand(0);
            let Some(stride @ 1..=16) = divergence.shape(address).stride() else { continue };
            let strides_over_block = || {
                flow.loops[id].parent == 0
                    && flow.step(address, id, layout) == Some(stride * i64::from(geometry.max_threads()))
            };
            if id == 0 || striding.contains(&id) || strides_over_block() {
                let builder = Builder::before(load);
                context::prefetch(module, &builder, builder.offset(address, Value::i64(DISTANCE_BYTES)));
            }
        }
    }
}

fn only_moves_data(flow: &Flow, divergence: &Divergence) -> bool {
    let count = |counts: &dyn Fn(Value) -> bool| flow.instructions(0).filter(|&value| counts(value)).count();
    let is_work = |value: Value| !value.ty().is_void() && divergence.shape(value).stride().is_none();
    count(&Stop::is_certain) == 0 && count(&is_work) < LEAST_WORK * count(&is_global_access)
}
