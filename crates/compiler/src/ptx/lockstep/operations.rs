//! The points themselves, once their lanes are known.

use super::waves::Waves;
use crate::analysis::Node;
use crate::llvm::{Block, Builder, Opcode, Type, Value};
use crate::manifest::is_indirect_call;
use crate::primitive::Primitive;
use crate::ptx::primitives::WAVE_SIZE;

pub fn ballot(builder: &Builder, lanes: Value, condition: Value) -> Value {
    builder.intrinsic("llvm.nvvm.vote.ballot.sync", &[], &[lanes, condition])
}

/// Also orders those lanes' memory accesses.
pub fn synchronize(builder: &Builder, lanes: Value) {
    builder.intrinsic("llvm.nvvm.bar.warp.sync", &[], &[lanes]);
}

pub fn lower(waves: &Waves, members: &[Value], needs_lanes: &dyn Fn(Value) -> bool) {
    for (index, (&block, &lanes)) in waves.flow.blocks.iter().zip(members).enumerate() {
        let mut present = None;
        let mut is_synchronized = false;
        for instruction in block.instructions() {
            if !needs_lanes(instruction) {
                is_synchronized &= instruction.address().is_none() && !instruction.is(Opcode::LLVMCall);
                continue;
            }
            let builder = Builder::before(instruction);
            // `lanes` may name some that have exited, or that a block's last wave never had.
            let count = || {
                let position = steady_since(waves, members, index).map_or(instruction, Block::terminator);
                ballot(&Builder::before(position), lanes, Value::bool(true))
            };
            let present = || *present.get_or_insert_with(count);
            match Primitive::called_by(instruction) {
                Some(primitive) => cross_lanes(&builder, instruction, primitive, lanes, present),
                None if instruction.is(Opcode::LLVMCall) => pass_lanes(&builder, instruction, lanes),
                None => {
                    if !is_synchronized {
                        synchronize(&builder, lanes);
                    }
                    instruction.next().into_iter().for_each(|next| synchronize(&Builder::before(next), lanes));
                    is_synchronized = true;
                    continue;
                }
            }
            is_synchronized = false;
        }
    }
}

/// The block before the outermost loop around this one in which its lanes stay the same.
fn steady_since(waves: &Waves, members: &[Value], block: usize) -> Option<Block> {
    let flow = &waves.flow;
    let enclosing = std::iter::successors(Some(flow.loop_of[block]), |&id| Some(flow.loops[id].parent));
    let steady = enclosing.take_while(|&id| id != 0 && !waves.loses_lanes(Node::Loop(id)));
    let preheaders = steady.filter_map(|id| flow.predecessors[flow.loops[id].blocks.start].iter().min().copied());
    preheaders.take_while(|&before| members[before] == members[block]).last().map(|before| flow.blocks[before])
}

fn cross_lanes(builder: &Builder, call: Value, primitive: Primitive, lanes: Value, present: impl FnOnce() -> Value) {
    let (word, last_lane) = (Type::int(32), Value::i32(WAVE_SIZE - 1));
    let read = |source| {
        let value = builder.freeze(call.operand(0));
        builder.intrinsic("llvm.nvvm.shfl.sync.idx.i32", &[], &[lanes, value, source, last_lane])
    };
    let result = match primitive {
        Primitive::Ballot => builder.resize(ballot(builder, lanes, call.operand(0)), Type::int(64)),
        Primitive::ReadFirstLane => read(builder.intrinsic("llvm.cttz", &[word], &[present(), Value::bool(true)])),
        Primitive::Shuffle | Primitive::Fetch | Primitive::ReadLane => {
            let source = builder.and(call.operand(1), last_lane);
            let is_present = builder.resize(builder.lshr(present(), source), Type::int(1));
            builder.select(is_present, read(source), word.zero())
        }
        _ => {
            synchronize(builder, lanes);
            return call.erase();
        }
    };
    call.replace_with(result);
}

/// Lanes that call through different pointers part here.
fn pass_lanes(builder: &Builder, call: Value, lanes: Value) {
    let together = if is_indirect_call(call) {
        let target = builder.cast(Opcode::LLVMPtrToInt, call.called(), Type::int(64));
        builder.intrinsic("llvm.nvvm.match.any.sync.i64", &[], &[lanes, target])
    } else {
        lanes
    };
    call.set_operand(call.arguments().len() as u32 - 1, together);
}
