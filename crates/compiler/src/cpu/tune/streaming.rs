//! Finds the results that are better written past the caches.
//!
//! An ordinary store first reads its cache line. When a launch walks more memory than the caches hold, what it writes
//! will be gone before anyone reads it, so whole lines can go straight to memory and that read is saved.

use std::mem::offset_of;

use rosehip_abi::kernel::Launch;
use rustc_hash::FxHashSet;

use crate::analysis::{Divergence, Flow, LoopId, origins};
use crate::cpu::context::{self, Context, is_global_access};
use crate::cpu::geometry::Geometry;
use crate::llvm::{Builder, Module, Opcode, Place, Type, Value};
use crate::primitive::HIDDEN_STATE_ONLY;

/// Starts a block, and takes whether the block's marked stores should now pass the caches.
pub const STREAMING: &str = "cpu.streaming";
/// Marks those stores.
pub const STREAMS: &str = "rosehip.streams";
/// Each is emitted in two forms. A thread with more results, such as a tile of a product, spends its time on other things.
const MAX_RESULTS: usize = 24;

/// Marks the stores that each thread makes once, or once a trip of a grid-stride loop, to arrays that it does not read.
pub fn mark(module: &Module, flow: &Flow, divergence: &Divergence, geometry: &Geometry, striding: &[LoopId]) {
    // Such stores are not ordered with others, so nothing may tell another thread of them before the blocks end.
    let signals = |instruction: Value| instruction.is_atomic() || instruction.is_volatile();
    if module.defined_functions().len() > 1 || flow.instructions(0).any(signals) {
        return;
    }
    let arrays = |access: Value| access.address().map(origins).unwrap_or_default();
    let loads = flow.instructions(0).filter(|&access| access.is(Opcode::LLVMLoad) && is_global_access(access));
    let read: FxHashSet<Value> = loads.flat_map(arrays).collect();
    let is_dense = |access: &Value| {
        let stride = access.address().and_then(|address| divergence.shape(address).stride());
        is_global_access(*access) && matches!(stride, Some(1..=64))
    };
    for id in striding.iter().copied().chain([0]) {
        let blocks = flow.blocks.iter().zip(&flow.loop_of).filter(|&(_, &own)| own == id).map(|(&block, _)| block);
        let dense: Vec<Value> = blocks.flat_map(|block| block.instructions()).filter(is_dense).collect();
        let is_result =
            |store: &&Value| store.is(Opcode::LLVMStore) && !arrays(**store).iter().any(|a| read.contains(a));
        let results: Vec<Value> = dense.iter().filter(is_result).copied().collect();
        if !(1..=MAX_RESULTS).contains(&results.len()) {
            continue;
        }
        for store in &results {
            store.add_marker(STREAMS);
        }
        let outgrown = outgrows_caches(module, flow, id, geometry, bytes_per_thread(&dense, divergence));
        let streaming = module.declare(STREAMING, Type::void().function(&[Type::int(1)]));
        streaming.add_number_attribute(Place::Function, "memory", HIDDEN_STATE_ONLY);
        for stores in results.chunk_by(|first, second| first.block() == second.block()) {
            let first = stores[0].block().instructions().into_iter().find(|&access| is_global_access(access));
            Builder::before(first.unwrap_or(stores[0])).call(streaming, &[outgrown]);
        }
    }
}

/// Neighbours in one array, as a stencil reads them, count once.
fn bytes_per_thread(accesses: &[Value], divergence: &Divergence) -> u64 {
    let stream = |address: Value| Some((*origins(address).first()?, divergence.shape(address).stride()? as u64));
    let streams: FxHashSet<(Value, u64)> = accesses.iter().filter_map(|access| stream(access.address()?)).collect();
    streams.iter().map(|(_, stride)| stride).sum()
}

/// Whether the grid walks more than the caches hold: in all, or in a loop so far.
fn outgrows_caches(module: &Module, flow: &Flow, id: LoopId, geometry: &Geometry, bytes_per_thread: u64) -> Value {
    let (builder, long) = (&Builder::before(flow.blocks[0].first_ordinary()), Type::int(64));
    let launch = Context::Launch.ask(module, builder);
    let sizes = (0..3).map(|axis| context::grid_size(builder, launch, axis)).chain([geometry.threads(builder, launch)]);
    let pass = sizes.fold(Value::i64(bytes_per_thread), |bytes, size| builder.mul(bytes, builder.resize(size, long)));
    let cache = context::load_fixed(builder, long, launch, offset_of!(Launch, cache_bytes));
    if id == 0 {
        return builder.below(cache, pass);
    }
    let (header, latches) = flow.header_and_latches(id);
    let builder = Builder::before(header.first_ordinary());
    let before = builder.phi(long, &[]);
    let walked = builder.add(before, pass);
    for from in header.predecessors() {
        before.add_incoming(if latches.contains(&from) { walked } else { Value::i64(0) }, from);
    }
    builder.below(cache, walked)
}
