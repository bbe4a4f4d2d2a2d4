//! Moves a region into a function of its own. By now it shares nothing with the rest but private memory.

use rustc_hash::FxHashMap;

use super::regions::Region;
use super::slots::Slot;
use crate::analysis::{Flow, Shape};
use crate::llvm::{Block, Builder, Linkage, Module, Opcode, Type, Value};

/// `selector` has the number of each lane's exit, if there are several. Returns the new function.
pub fn run(module: &Module, flow: &Flow, region: &Region, selector: Option<Slot>) -> Value {
    let mut blocks: Vec<Block> = region.blocks.iter().copied().collect();
    blocks.sort_by_key(|&block| flow.number(block));
    let function = module.add_function("cpu.region", Type::void().function(&[]));
    function.set_linkage(Linkage::LLVMInternalLinkage);
    copy(function, &blocks, region);

    let builder = Builder::at_end(region.entry.function().append_block("region"));
    builder.block().move_before(region.entry);
    for predecessor in region.entry.predecessors() {
        predecessor.terminator().replace_operand(region.entry.as_value(), builder.block().as_value());
    }
    builder.set_location(blocks.iter().flat_map(|block| block.instructions()).find_map(Value::location));
    builder.call(function, &[]);
    let shape = if region.leaves_together { Shape::UNIFORM } else { Shape::Varying };
    let taken = selector.map(|slot| slot.load(&builder, shape, 0));
    for (number, exit) in (0..).zip(&region.exits) {
        match taken.filter(|_| number as usize + 1 < region.exits.len()) {
            Some(taken) => {
                let otherwise = builder.new_block("");
                builder.branch(builder.equal(taken, Value::i32(number)), exit.outside, otherwise);
                builder.move_to_end(otherwise);
            }
            None => _ = builder.jump(exit.outside),
        }
    }

    for instruction in blocks.iter().flat_map(|block| block.instructions()) {
        if instruction.is_used() {
            instruction.replace_uses_with(instruction.ty().poison());
        }
        instruction.erase();
    }
    for block in blocks {
        block.delete();
    }
    function
}

/// `blocks` has each definition before its uses, but for those by phis.
fn copy(function: Value, blocks: &[Block], region: &Region) {
    let builder = Builder::at_end(function.append_block("entry"));
    let labels: FxHashMap<Block, Block> = blocks.iter().map(|&block| (block, builder.new_block(""))).collect();
    let end = builder.new_block("return");
    builder.jump(labels[&region.entry]);
    builder.move_to_end(end);
    builder.ret(None);

    let mut copies: FxHashMap<Value, Value> =
        labels.iter().map(|(old, new)| (old.as_value(), new.as_value())).collect();
    copies.extend(region.exits.iter().map(|exit| (exit.outside.as_value(), end.as_value())));
    let copy_of = |copies: &mut FxHashMap<Value, Value>, value: Value| match copies.get(&value) {
        Some(&copy) => copy,
        // The copy of an array has the place of the original in the wave's frame.
        None if value.is(Opcode::LLVMAlloca) => {
            let array = Builder::before(function.entry_block().terminator()).insert(value.duplicate());
            *copies.entry(value).or_insert(array)
        }
        None => value,
    };
    for &block in blocks {
        builder.move_to_end(labels[&block]);
        for original in block.instructions() {
            builder.set_location(original.location());
            if original.is(Opcode::LLVMPHI) {
                copies.insert(original, builder.phi(original.ty(), &[]));
                continue;
            }
            let copy = builder.insert(original.duplicate());
            for (index, operand) in (0..).zip(original.operands()) {
                copy.set_operand(index, copy_of(&mut copies, operand));
            }
            copies.insert(original, copy);
        }
    }
    for phi in blocks.iter().flat_map(|block| block.phis()) {
        for (value, from) in phi.incoming() {
            let value = copy_of(&mut copies, value);
            copies[&phi].add_incoming(value, labels[&from]);
        }
    }
}
