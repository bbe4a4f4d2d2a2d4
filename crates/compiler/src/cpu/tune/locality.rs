//! Orders a team of neighbouring blocks' waves so that they walk through memory as a CPU likes it: in long runs.
//!
//! A GPU runs many waves at once, so its kernels let each wave take huge strides. One after another, such waves would
//! defeat the caches and the prefetcher.

use std::mem::offset_of;

use anyhow::Result;
use rosehip_abi::kernel::Launch;
use rustc_hash::FxHashSet;

use super::prefetch;
use super::read_ahead;
use super::streaming;
use crate::analysis::{Flow, LoopId};
use crate::cpu::context::{Context, Stop, is_global_access, suspend_between_iterations, touched_by};
use crate::cpu::geometry::Geometry;
use crate::cpu::lower::bind::BlockMemory;
use crate::cpu::lower::{private, widen};
use crate::llvm::{Layout, Module, Opcode, Value};

/// How many threads take turns in a grid-stride loop: enough for runs of several pages.
const TEAM_THREADS: u32 = 8192;
/// The private arrays of all those threads are alive at once. More than this would cost more misses than turns save.
const TEAM_PRIVATE_BYTES: u64 = 2 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// One block at a time.
    Blocks,
    /// The first wave of each block along x, then the second: rows of a two-dimensional problem are read end to end.
    Rows,
    /// The waves of up to this many blocks take turns.
    Turns(u32),
}

impl Order {
    /// How many blocks can be part done at once.
    pub fn resident_blocks(self) -> u32 {
        if let Order::Turns(blocks) = self { blocks } else { 1 }
    }
}

pub fn improve(module: &Module, thread: Value, geometry: &Geometry, memory: &BlockMemory) -> Result<Order> {
    let (flow, stops) = (Flow::of(thread)?, Stop::all_in(module));
    let stops_elsewhere = || {
        module
            .defined_functions()
            .into_iter()
            .filter(|&f| f != thread)
            .flat_map(Value::instructions)
            .any(|i| Stop::of(i).is_some())
    };
    if geometry.debuggable || stops.contains(&Stop::Poll) || stops_elsewhere() {
        return Ok(Order::Blocks);
    }
    let divergence = widen::divergence(thread, &flow, geometry.lanes, module.layout());
    let streams = |id| {
        let is_dense =
            |access: Value| touched_by(access).is_some_and(|address| divergence.shape(address).stride().is_some());
        flow.instructions(id).any(|access| is_global_access(access) && is_dense(access))
    };
    let outermost = (1..flow.loops.len()).filter(|&id| flow.loops[id].parent == 0);
    let has_barrier = |id| flow.instructions(id).any(Stop::is_certain);
    let team_blocks = team_blocks(thread, geometry, module.layout());
    let striding: Vec<LoopId> = outermost
        .filter(|&id| {
            team_blocks > 0 && strides_over_grid(&flow, id, module.layout()) && streams(id) && !has_barrier(id)
        })
        .collect();
    streaming::mark(module, &flow, &divergence, geometry, &striding);
    let is_tall = geometry.block.is_some_and(|[x, y, z]| y * z > 1 && x > 1);
    if !is_tall {
        read_ahead::insert(module, &flow, &divergence, geometry, &striding);
    }
    for (header, latches) in striding.iter().map(|&id| flow.header_and_latches(id)) {
        suspend_between_iterations(module, header, &latches, Stop::Turn);
    }
    if !striding.is_empty() {
        return Ok(Order::Turns(team_blocks));
    }
    // A loop's data may be what the waves of one block share in the cache.
    let loops_over_memory = (1..flow.loops.len()).any(|id| flow.instructions(id).any(is_global_access));
    let is_plain = stops.is_empty() && memory.static_shared.is_none() && memory.frame == 0;
    if is_tall && is_plain && !loops_over_memory {
        return Ok(Order::Rows);
    }
    if is_tall {
        prefetch::insert(module, &flow, &divergence);
    }
    Ok(Order::Blocks)
}

/// Returns how many blocks can take turns, which is none if the private arrays of one are too large.
fn team_blocks(thread: Value, geometry: &Geometry, layout: Layout) -> u32 {
    let arrays = thread.instructions().into_iter().filter(|instruction| instruction.is(Opcode::LLVMAlloca));
    let thread_bytes: u64 = arrays.map(|array| private::bytes(array, layout)).sum();
    let threads = (TEAM_PRIVATE_BYTES / thread_bytes.max(1)).min(TEAM_THREADS.into()) as u32;
    threads / geometry.max_threads()
}

/// Whether some variable of a loop advances by an amount that comes from the grid's size.
fn strides_over_grid(flow: &Flow, id: LoopId, layout: Layout) -> bool {
    let is_grid_size = |load: Value| {
        let address = load.operand(0);
        let grid = offset_of!(Launch, grid) as i64;
        address.is(Opcode::LLVMGetElementPtr)
            && Context::asked_by(address.operand(0)) == Some(Context::Launch)
            && (grid..grid + 12).contains(&layout.offsets(address).0)
    };
    let updates = flow.header_and_latches(id).0.phis().into_iter().flat_map(Value::incoming);
    let mut pending: Vec<Value> = updates.filter(|&(_, from)| flow.contains(id, from)).map(|(next, _)| next).collect();
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        match value.opcode().filter(|_| value.is_instruction() && seen.insert(value)) {
            Some(Opcode::LLVMLoad) if is_grid_size(value) => return true,
            None | Some(Opcode::LLVMLoad | Opcode::LLVMPHI) => {}
            Some(_) => pending.extend(value.operands()),
        }
    }
    false
}
