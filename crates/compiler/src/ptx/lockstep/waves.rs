//! Where a function's lanes part, among those that still matter to each other.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::is_barrier;
use crate::analysis::{Divergence, Flow, Lanes, Node, Shape};
use crate::llvm::{Block, Layout, Opcode, Value};
use crate::primitive::Primitive;
use crate::ptx::entries::is_kernel;
use crate::ptx::primitives::WAVE_SIZE;

pub struct Waves {
    /// Without the edges by which lanes leave for good, since nothing waits for a lane that has exited.
    pub flow: Flow,
    pub divergence: Divergence,
    /// These three are for each block of the flow.
    loses_lanes: Vec<bool>,
    needs_lanes: Vec<bool>,
    barriers: Vec<Option<Value>>,
}

impl Waves {
    pub fn of(function: Value, layout: Layout, needs_lanes: &dyn Fn(Value) -> bool) -> Result<Self> {
        let has = |block: Block, test: &dyn Fn(Value) -> bool| block.instructions().into_iter().any(test);
        let matters = |&block: &Block| has(block, needs_lanes) || has(block, &is_barrier);
        let orders_memory = |instruction: Value| {
            needs_lanes(instruction)
                && Primitive::called_by(instruction).is_none_or(|own| own == Primitive::WaveBarrier)
        };
        let ordering = function.blocks().into_iter().filter(|&block| has(block, &orders_memory)).collect();
        let exits = exits(function, function.blocks().into_iter().filter(matters).collect(), &ordering);

        let conditions: Vec<Value> = exits.iter().map(|exit| exit.branch.operand(0)).collect();
        for exit in &exits {
            exit.branch.set_operand(0, Value::bool(true));
            exit.branch.set_operand(exit.operand, exit.branch.operand(3 - exit.operand));
        }
        let flow = Flow::of(function)?;
        let lanes = Lanes { width: WAVE_SIZE, row_length: WAVE_SIZE };
        let divergence = Divergence::of(function, &flow, lanes, layout, &|value, _| source(function, value));
        for (exit, condition) in exits.iter().zip(conditions) {
            exit.branch.set_operand(0, condition);
            exit.branch.set_operand(exit.operand, exit.target.as_value());
        }

        let partial = divergence.partial_blocks(&flow);
        let mut loses_lanes = vec![false; flow.blocks.len()];
        for exit in exits.iter().filter(|exit| exit.is_return) {
            if let Some(block) = flow.number(exit.branch.block()) {
                loses_lanes[block] = partial[block] || !divergence.shape(exit.branch.operand(0)).is_uniform();
            }
        }
        Ok(Self {
            loses_lanes,
            needs_lanes: flow.blocks.iter().map(|&block| has(block, needs_lanes)).collect(),
            barriers: flow.blocks.iter().map(|block| Some(block.first_ordinary()).filter(|&i| is_barrier(i))).collect(),
            flow,
            divergence,
        })
    }

    pub fn needs_lanes(&self, node: Node) -> bool {
        self.needs_lanes[self.flow.span(node)].contains(&true)
    }

    /// Whether some lanes may exit there while others go on.
    pub fn loses_lanes(&self, node: Node) -> bool {
        self.loses_lanes[self.flow.span(node)].contains(&true)
    }

    /// The first that it has.
    pub fn barrier(&self, node: Node) -> Option<Value> {
        self.barriers[self.flow.span(node)].iter().find_map(|&barrier| barrier)
    }
}

fn source(function: Value, value: Value) -> Option<Shape> {
    use Primitive::*;
    let is_uniform = match value.opcode() {
        None => is_kernel(function),
        Some(Opcode::LLVMCall) => match Primitive::called_by(value) {
            Some(BlockId | BlockSize | GridSize | DynamicSharedBytes | Ballot | ReadLane | ReadFirstLane) => true,
            // Ours follow from their operands, and so do the standard ones that kernels use.
            None if value.callee().is_some_and(Value::is_intrinsic) => return None,
            _ => false,
        },
        // Each lane reads at its own time here, so even one address may give several values.
        Some(opcode) if opcode == Opcode::LLVMAlloca || value.is_atomic() || value.is_volatile() => false,
        Some(_) => return None,
    };
    Some(if is_uniform { Shape::UNIFORM } else { Shape::Varying })
}

/// One side of a conditional branch.
struct Exit {
    branch: Value,
    /// 1 or 2.
    operand: u32,
    target: Block,
    /// Otherwise it ends the whole launch, or never ends.
    is_return: bool,
}

fn closure(start: impl IntoIterator<Item = Block>, step: fn(Block) -> Vec<Block>) -> FxHashSet<Block> {
    let (mut found, mut pending) = (FxHashSet::default(), Vec::from_iter(start));
    while let Some(block) = pending.pop() {
        if found.insert(block) {
            pending.extend(step(block));
        }
    }
    found
}

/// The edges to code that ends the thread, and that nothing which `matters` comes before or after.
fn exits(function: Value, matters: Vec<Block>, ordering: &FxHashSet<Block>) -> Vec<Exit> {
    let live = closure(matters, Block::predecessors);
    let returns = closure(
        function.blocks().into_iter().filter(|block| block.terminator().is(Opcode::LLVMRet)),
        Block::predecessors,
    );
    let is_own = |from: Block, target: Block| {
        let mut rest = closure([target], Block::successors);
        // Code that others share must see what they did on their way to it, unless it does nothing.
        rest.retain(|block| block.instructions().len() > 1 || !block.successors().is_empty());
        let is_private = |before: &Block| rest.contains(before) || *before == from;
        // Lanes that leave a loop must also see what the others do in its later trips.
        let leaves_ordered_loop = || {
            let (later, earlier) =
                (closure(from.successors(), Block::successors), closure([from], Block::predecessors));
            ordering.iter().any(|block| later.contains(block) && earlier.contains(block))
        };
        rest.iter().all(|block| block.predecessors().iter().all(is_private))
            && (rest.is_empty() || !leaves_ordered_loop())
    };
    let mut exits = Vec::new();
    for block in function.blocks().into_iter().filter(|block| live.contains(block)) {
        let branch = block.terminator();
        // A branch's operands are its condition, then its false side, then its true side.
        let (operand, target) = match block.successors()[..] {
            [taken, other] if !live.contains(&taken) && live.contains(&other) => (2, taken),
            [other, skipped] if !live.contains(&skipped) && live.contains(&other) => (1, skipped),
            _ => continue,
        };
        let is_return = returns.contains(&target);
        if !is_return || (is_kernel(function) && is_own(block, target)) {
            exits.push(Exit { branch, operand, target, is_return });
        }
    }
    exits
}
