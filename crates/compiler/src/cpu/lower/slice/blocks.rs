//! Cuts a function's blocks so that each can go whole to a region or to the skeleton, and joins them again.

use rustc_hash::FxHashSet;

use crate::llvm::{Block, Builder, Opcode, Value};

/// Gives each block's phis, its terminator, and each run of the instructions that `stay` a block of their own. Returns the
/// blocks that must stay in the skeleton.
pub fn split(function: Value, stay: &FxHashSet<Value>) -> FxHashSet<Block> {
    let first = function.entry_block().first_ordinary();
    let entry = Builder::split_before(first);
    for array in function.instructions().into_iter().filter(|array| array.is(Opcode::LLVMAlloca)) {
        entry.insert(array.detach());
    }
    entry.jump(function.blocks()[1]);

    for block in function.blocks().into_iter().skip(1) {
        let end = block.terminator();
        let kind =
            |instruction: Value| (instruction.is(Opcode::LLVMPHI), stay.contains(&instruction), instruction == end);
        for pair in block.instructions().windows(2).filter(|pair| kind(pair[0]) != kind(pair[1])) {
            Builder::split_before(pair[1]).jump(block);
        }
    }
    let ends = function.blocks().into_iter().filter(|block| block.successors().is_empty());
    stay.iter().map(|instruction| instruction.block()).chain(ends).chain([entry.block()]).collect()
}

/// Joins each block to its predecessor, where nothing else leads to the one or follows the other.
pub fn merge(function: Value) {
    for head in function.blocks().into_iter().rev() {
        let &[tail] = &head.successors()[..] else { continue };
        if tail == head || tail.predecessors().len() != 1 || !tail.phis().is_empty() {
            continue;
        }
        // Phis further on name the tail, so it is the one that stays.
        head.terminator().erase();
        let builder = Builder::before(tail.first_ordinary());
        for instruction in head.instructions() {
            builder.set_location(instruction.location());
            builder.insert(instruction.detach());
        }
        for predecessor in head.predecessors() {
            predecessor.terminator().replace_operand(head.as_value(), tail.as_value());
        }
        tail.move_before(head);
        head.delete();
    }
}

/// Leads the edges from these blocks to `target` through a new one, which it returns.
pub fn gather_edges(sources: &FxHashSet<Block>, target: Block) -> Block {
    let builder = Builder::at_end(target.function().append_block(""));
    let gathering = builder.block();
    for phi in target.phis() {
        let (gathered, mut others): (Vec<_>, Vec<_>) =
            phi.incoming().into_iter().partition(|(_, from)| sources.contains(from));
        let is_one_value = gathered.iter().all(|&(value, _)| value == gathered[0].0);
        others.push((if is_one_value { gathered[0].0 } else { builder.phi(phi.ty(), &gathered) }, gathering));
        phi.replace_with(Builder::before(phi).phi(phi.ty(), &others));
    }
    for source in target.predecessors().into_iter().filter(|from| sources.contains(from)) {
        source.terminator().replace_operand(target.as_value(), gathering.as_value());
    }
    builder.jump(target);
    gathering
}
