//! Settles how many lanes each function has: the width that is preferred, as far as the kernel's meaning allows it.

use anyhow::Result;

use super::{private, slice, widen};
use crate::analysis::Flow;
use crate::cpu::context::Stop;
use crate::cpu::geometry::Geometry;
use crate::llvm::{Module, Value};

pub fn settle(module: &Module, thread: Value, geometry: Geometry, preferred: u32) -> Result<Geometry> {
    let mut geometry = geometry.with_preferred_width(preferred);
    if geometry.lanes.width > geometry.wave_size && may_wait_apart(module, thread, &geometry)? {
        // Two waves in one vector could not wait for each other.
        geometry = geometry.with_width(geometry.wave_size);
    }
    if geometry.slice.is_some() {
        slice::mark_functions(module, thread);
    }
    private::settle_width(module, &geometry);
    Ok(geometry)
}

/// Whether one wave may stop where its neighbours do not.
fn may_wait_apart(module: &Module, thread: Value, geometry: &Geometry) -> Result<bool> {
    for function in module.defined_functions() {
        let flow = Flow::of(function)?;
        let divergence = widen::divergence(function, &flow, geometry.lanes, module.layout());
        for (block, is_partial) in flow.blocks.iter().zip(divergence.partial_blocks(&flow)) {
            let mut stops = block.instructions().into_iter().filter_map(Stop::of);
            if stops.any(|stop| stop != Stop::Barrier || is_partial || function != thread) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
