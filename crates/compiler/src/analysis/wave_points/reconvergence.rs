//! Where an AMD GPU brings a wave's lanes together again, and an NVIDIA GPU may not.
//!
//! `ptxas` makes lanes meet at a branch's post-dominator. Given `if (a) { .. } else if (b) return;`, that is the return,
//! so the two sides may run all the code after the `if` apart. It also lets lanes leave a loop one by one if they may be
//! waiting for each other there.

use std::collections::BTreeSet;

use super::overlap::Overlaps;
use crate::analysis::{Node, SINK};
use crate::llvm::Value;

/// The blocks at whose start the lanes must be made to meet, so that they run the `trusting` ones together.
pub fn missed_by_hardware(overlaps: &Overlaps, trusting: &BTreeSet<usize>) -> BTreeSet<usize> {
    let (flow, divergence) = (overlaps.forms.flow, &overlaps.forms.divergence);
    let mut missed = BTreeSet::new();
    if trusting.is_empty() {
        return missed;
    }
    for join in (1..flow.blocks.len()).filter(|&block| divergence.is_join(block)) {
        let level = flow.level(flow.headed_by(join).map_or(Node::Block(join), Node::Loop));
        let mut branch = Node::Block(overlaps.guards.dominators[join]);
        while flow.level(branch) != level && flow.level(branch) != 0 {
            branch = Node::Loop(flow.level(branch));
        }
        let end = flow.meeting_point(branch).min(flow.loops[level].blocks.end);
        if join < end && trusting.range(join..end).next().is_some() {
            missed.insert(join);
        }
    }
    let may_wait = |access: Value| access.is_used() && (access.is_atomic() || access.is_volatile());
    for id in 1..flow.loops.len() {
        if divergence.is_divergent(Node::Loop(id)) && flow.instructions(id).any(may_wait) {
            match flow.meeting_point(Node::Loop(id)) {
                SINK => missed.extend(&flow.loops[id].exits),
                meeting_point => _ = missed.insert(meeting_point),
            }
        }
    }
    missed
}
