//! Limits the code that is emitted twice: once for lanes that happen to agree, and once under masks.
//!
//! Each divergent branch that the whole run goes past copies all up to where its lanes meet, so nested branches copy
//! the same blocks again and again.

use crate::analysis::{Flow, Node};

/// In instructions, on top of one copy of the function.
const ALLOWANCE: usize = 2500;

pub struct Speculation {
    /// For each block, how many instructions come before it.
    starts: Vec<usize>,
    remaining: usize,
}

impl Speculation {
    /// Without `is_tuned`, nothing is emitted twice.
    pub fn new(flow: &Flow, is_tuned: bool) -> Self {
        let mut starts = vec![0];
        let mut size = 0;
        for block in &flow.blocks {
            size += block.instructions().len();
            starts.push(size);
        }
        Self { starts, remaining: if is_tuned { size + ALLOWANCE } else { 0 } }
    }

    /// Pays for a copy of a divergent loop, or of all that a divergent branch controls. Returns false if it cannot.
    pub fn afford(&mut self, flow: &Flow, node: Node) -> bool {
        let copied = match node {
            Node::Loop(_) => flow.span(node),
            Node::Block(block) => block..flow.meeting_point(node).min(flow.loops[flow.level(node)].blocks.end),
        };
        let left = self.remaining.checked_sub(self.starts[copied.end] - self.starts[copied.start]);
        self.remaining = left.unwrap_or(self.remaining);
        left.is_some()
    }
}
