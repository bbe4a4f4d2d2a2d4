//! Unrolls the loops in which each thread walks along an array of its own, such as a matrix's row.
//!
//! One trip would gather an element from each lane's array. Several trips read neighbours, which load as one piece.

use anyhow::Result;

use crate::analysis::{Divergence, Flow, LoopId, Node};
use crate::cpu::geometry::Geometry;
use crate::cpu::lower::widen;
use crate::llvm::{Block, Layout, Module, Opcode, Unrolling, Value};

const TRIPS: u32 = 4;
const MAX_INSTRUCTIONS: usize = 60;

pub fn unroll(module: &Module, geometry: &Geometry) -> Result<()> {
    let mut found = false;
    for function in module.defined_functions() {
        let (flow, layout) = (Flow::of(function)?, module.layout());
        let divergence = widen::divergence(function, &flow, geometry.lanes, layout);
        for id in 1..flow.loops.len() {
            for back in flow.header_and_latches(id).1.into_iter().map(Block::terminator) {
                // LLVM no longer sees the barriers and pins that kept it from unrolling other loops.
                back.set_unrolling(Unrolling::Never);
                if walks(&flow, id, &divergence, layout) {
                    back.set_unrolling(Unrolling::By(TRIPS));
                    found = true;
                }
            }
        }
    }
    if found {
        module.run_passes("function(loop-unroll<O1;no-partial;no-peeling;no-runtime;no-upperbound>)", None)?;
        crate::cpu::lower::normalize::canonicalize(module)?;
    }
    Ok(())
}

/// Whether a small loop of one block, which writes nothing, takes each lane to the next element of an array of its own.
fn walks(flow: &Flow, id: LoopId, divergence: &Divergence, layout: Layout) -> bool {
    let body: Vec<Value> = flow.instructions(id).collect();
    let only_reads = |instruction: &Value| {
        let is_opaque = instruction.is(Opcode::LLVMCall) && !instruction.is_pure_call();
        !(is_opaque || instruction.is(Opcode::LLVMStore) || instruction.is_atomic() || instruction.is_volatile())
    };
    let advances = |&load: &Value| {
        load.address().is_some_and(|address| {
            let is_apart = divergence.shape(address).is_scattered();
            is_apart && flow.step(address, id, layout).is_some_and(|step| step.unsigned_abs() == layout.size(load.ty()))
        })
    };
    flow.loops[id].blocks.len() == 1
        && body.len() <= MAX_INSTRUCTIONS
        && !divergence.is_divergent(Node::Loop(id))
        && body.iter().all(only_reads)
        && body.iter().any(advances)
}
