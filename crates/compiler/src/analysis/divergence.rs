//! Which values and branches differ between the lanes of a wave.
//!
//! The function has simplified loops and is in LCSSA form, so that lanes which leave a loop at different times meet
//! only in its exits' phis.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::transfer::Transfer;
use super::{Flow, Lanes, Node, SINK, Shape};
use crate::llvm::{Layout, Opcode, Value};

pub struct Divergence {
    shapes: FxHashMap<Value, Shape>,
    divergent: FxHashSet<Node>,
    joins: FxHashSet<usize>,
}

/// Gives the shape of each argument, and of each instruction whose result does not follow from its operands: allocas,
/// atomics, impure calls, and loads that may differ at one address. It gets the shapes so far, and is monotonic in them.
pub type Sources<'a> = &'a dyn Fn(Value, &Divergence) -> Option<Shape>;

impl Divergence {
    pub fn of(function: Value, flow: &Flow, lanes: Lanes, layout: Layout, sources: Sources) -> Self {
        let mut this =
            Self { shapes: FxHashMap::default(), divergent: FxHashSet::default(), joins: FxHashSet::default() };
        for argument in function.parameters() {
            this.shapes.insert(argument, sources(argument, &this).unwrap_or(Shape::UNIFORM));
        }
        let mut pending: Vec<Value> = flow.blocks.iter().flat_map(|block| block.instructions()).collect();
        pending.reverse();
        let mut queued: FxHashSet<Value> = pending.iter().copied().collect();
        while let Some(instruction) = pending.pop() {
            queued.remove(&instruction);
            let Some(block) = flow.number(instruction.block()) else { continue };
            let mut affected = Vec::new();
            if let Some(condition) = instruction.condition() {
                if !this.shape(condition).is_uniform() {
                    this.diverge(Node::Block(block), flow, &mut affected);
                }
            } else if !instruction.ty().is_void() {
                let known = this.shapes.get(&instruction).copied();
                let found =
                    sources(instruction, &this).unwrap_or_else(|| this.derive(instruction, block, lanes, layout));
                let shape = known.map_or(found, |known| known.join(found));
                if this.shapes.insert(instruction, shape) != Some(shape) {
                    affected = instruction.users();
                }
            }
            pending.extend(affected.into_iter().filter(|&user| queued.insert(user)));
        }
        this
    }

    pub fn shape(&self, value: Value) -> Shape {
        if let Some(&shape) = self.shapes.get(&value) {
            shape
        } else if value.is_instruction() || value.is_undef() {
            Shape::Unknown
        } else {
            Shape::Uniform { zeros: value.as_unsigned().map_or(0, |number| number.trailing_zeros() as u8) }
        }
    }

    /// Whether lanes may leave a block by different edges, or a loop at different times or by different edges.
    pub fn is_divergent(&self, node: Node) -> bool {
        self.divergent.contains(&node)
    }

    /// Whether lanes that ran apart may meet at this block.
    pub fn is_join(&self, block: usize) -> bool {
        self.joins.contains(&block)
    }

    /// For each block, whether some lanes that entered the function may be elsewhere while it runs.
    pub fn partial_blocks(&self, flow: &Flow) -> Vec<bool> {
        let mut partial = vec![false; flow.blocks.len()];
        for &node in &self.divergent {
            let level = flow.level(node);
            let after = flow.region(level, flow.onward(node), flow.meeting_point(node));
            let own = matches!(node, Node::Loop(_)).then_some(node);
            for inside in after.into_iter().map(|block| flow.node_at(level, block)).chain(own) {
                partial[flow.span(inside)].fill(true);
            }
        }
        partial
    }

    fn derive(&self, instruction: Value, block: usize, lanes: Lanes, layout: Layout) -> Shape {
        match instruction.opcode() {
            Some(Opcode::LLVMPHI) if self.is_join(block) => Shape::Varying,
            Some(Opcode::LLVMPHI) => {
                instruction.operands().into_iter().map(|v| self.shape(v)).fold(Shape::Unknown, Shape::join)
            }
            _ => Transfer { lanes, layout, shape: &|value| self.shape(value) }.pure(instruction),
        }
    }

    /// Marks a node divergent, with all that follows from it, and collects the phis where its lanes meet again.
    fn diverge(&mut self, node: Node, flow: &Flow, phis: &mut Vec<Value>) {
        if !self.divergent.insert(node) {
            return;
        }
        let (level, end) = (flow.level(node), flow.meeting_point(node));
        let mut joins = if let Node::Loop(id) = node { flow.loops[id].exits.clone() } else { Vec::new() };
        // Each path is labelled by where it last split or joined; two labels meet only at a join.
        let mut labels: BTreeMap<usize, usize> = flow.onward(node).map(|next| (next, next)).collect();
        while let Some((block, label)) = labels.pop_first().filter(|&(block, _)| block != end) {
            for next in flow.onward(flow.node_at(level, block)) {
                if *labels.entry(next).or_insert(label) != label && next != SINK {
                    labels.insert(next, next);
                    joins.push(next);
                }
            }
        }
        for join in joins.into_iter().filter(|&join| self.joins.insert(join)) {
            phis.extend(flow.blocks[join].phis());
        }
        if end == SINK && level != 0 {
            self.diverge(Node::Loop(level), flow, phis);
        }
    }
}
