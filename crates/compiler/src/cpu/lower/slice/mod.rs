//! Separates the wave from the vector, by loop fission over the lanes.
//!
//! A kernel whose lanes interact must take a whole wave through each *point*, such as a shuffle or an exchange through
//! memory. Between points the lanes are independent, so any width will do. This pass moves each long stretch without a
//! point, a *region*, into a function of its own. That is widened to the width that runs best, and called once for each
//! *slice* of the wave. What stays in the kernel, the *skeleton*, is widened to the whole wave. So the code hardly
//! grows with the wave size.
//!
//! ```text
//! for (k = 0; k < n; ++k) {          for (k = 0; k < n; ++k) {
//!     sum += long(a[k][t]);              slot[K] = k;
//!     sum += __shfl_xor(sum, 1);         region();    // For each slice: slot[SUM] += long(a[slot[K]][t]);
//! }                                      slot[SUM] += __shfl_xor(slot[SUM], 1);
//!                                    }
//! ```
//!
//! A value that is used outside the part that defines it is computed again there if that is cheap, and otherwise goes
//! through a *slot*: private memory with a place for each lane.

mod blocks;
mod outline;
mod regions;
mod rematerialize;
mod slots;

use anyhow::Result;
use rustc_hash::FxHashSet;

pub use self::slots::known_shape;
use super::{private, widen};
use crate::analysis::wave_points::is_point;
use crate::analysis::{Flow, simplify_loops};
use crate::cpu::context::Stop;
use crate::cpu::geometry::{Geometry, SLICED};
use crate::llvm::{Module, Value};
use crate::primitive::Primitive;

/// Marks the function of a region, with the number of the skeleton's loops around it.
const REGION: &str = "rosehip.region";

/// Gives how deep in loops a region lies, and nothing for any other function.
pub fn region_depth(function: Value) -> Option<usize> {
    function.tag(REGION).map(|depth| depth as usize)
}

/// Marks the called functions that can run a slice at a time. Calls of them all end up in regions.
pub fn mark_functions(module: &Module, thread: Value) {
    let functions = module.defined_functions();
    let mut whole = FxHashSet::default();
    let mut pending: Vec<Value> = functions
        .iter()
        .copied()
        .filter(|function| function.instructions().into_iter().any(needs_whole_wave))
        .collect();
    while let Some(function) = pending.pop() {
        if function != thread && whole.insert(function) {
            pending.extend(function.calls().map(|call| call.block().function()));
            pending.extend(function.instructions().into_iter().filter_map(defined_callee));
        }
    }
    for function in functions.into_iter().filter(|function| *function != thread && !whole.contains(function)) {
        function.set_tag(SLICED, 1);
    }
}

pub fn run(module: &Module, thread: Value, geometry: &Geometry) -> Result<()> {
    // The notes of where variables are would be left behind by the instructions that move. Widening drops them anyway.
    module.run_passes("strip-nonlinetable-debuginfo", None)?;
    let shapes = |flow: &Flow| widen::divergence(thread, flow, geometry.lanes, module.layout());
    let stays = {
        let divergence = shapes(&Flow::of(thread)?);
        let stays = |&instruction: &Value| {
            // All lanes must see one value, though another thread may change it between two slices.
            let observes = instruction.is_volatile() || instruction.is_atomic();
            needs_whole_wave(instruction)
                || defined_callee(instruction).is_some_and(|callee| callee.tag(SLICED).is_none())
                || (observes && instruction.is_used() && divergence.shape(instruction).is_exact())
        };
        thread.instructions().into_iter().filter(stays).collect()
    };
    let pinned = blocks::split(thread, &stays);
    let flow = Flow::of(thread)?;
    let slices = geometry.slice.map_or(1, |slice| geometry.lanes.width / slice.width);
    let mut parts = regions::find(&flow, &shapes(&flow), &pinned, slices);
    parts.give_each_exit_an_edge();

    let flow = Flow::of(thread)?;
    rematerialize::run(&flow, &shapes(&flow), &parts);
    module.run_passes("function(dce)", None)?;
    slots::run(&flow, &shapes(&flow), &parts, geometry.lanes.row_length, module.layout());
    let selectors: Vec<_> = parts.regions.iter().map(|region| slots::record_exit(region, module.layout())).collect();

    private::place_in_frame(thread, geometry.lanes.width, module.layout());
    for (region, selector) in parts.regions.iter().zip(selectors) {
        let function = outline::run(module, &flow, region, selector);
        function.set_tag(SLICED, 1);
        function.set_tag(REGION, region.depth as u64);
    }
    for function in module.defined_functions() {
        blocks::merge(function);
    }
    simplify_loops(module)
}

fn defined_callee(instruction: Value) -> Option<Value> {
    instruction.callee().filter(|callee| !callee.is_declaration())
}

fn needs_whole_wave(instruction: Value) -> bool {
    use Primitive::*;
    is_point(instruction)
        || Stop::of(instruction).is_some()
        || matches!(Primitive::called_by(instruction), Some(Clock | WallClock | IsPrivate))
}
