//! A reducible function's control flow, as a nest of acyclic graphs.
//!
//! Blocks are numbered so that every edge but a back edge goes forwards and every loop is one range. The function
//! counts as loop 0. Within one loop, a [`Node`] is one of its own blocks or a whole inner loop, and an edge that ends
//! the iteration, by going round again or by leaving, goes to [`SINK`].

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use crate::llvm::{Block, Value};

pub type LoopId = usize;

/// Stands after every block.
pub const SINK: usize = usize::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Block(usize),
    Loop(LoopId),
}

#[derive(Debug)]
pub struct Loop {
    pub parent: LoopId,
    pub depth: usize,
    /// The header comes first.
    pub blocks: Range<usize>,
    /// The blocks outside that it has edges to.
    pub exits: Vec<usize>,
}

pub struct Flow {
    /// Those that can be reached.
    pub blocks: Vec<Block>,
    pub successors: Vec<Vec<usize>>,
    pub predecessors: Vec<Vec<usize>>,
    pub loops: Vec<Loop>,
    /// The innermost loop of each block.
    pub loop_of: Vec<LoopId>,
    numbers: FxHashMap<Block, usize>,
    meeting_points: FxHashMap<Node, usize>,
}

impl Flow {
    pub fn of(function: Value) -> Result<Self> {
        let mut flow = Self::numbering(reverse_postorder(function));
        let headers = flow.enclosing_headers()?;
        // A block sorts by the headers around it, outermost first, which keeps each loop together.
        let mut order: Vec<usize> = (0..headers.len()).collect();
        order.sort_by_cached_key(|&block| [&headers[block][..], &[block]].concat());
        flow = Self::numbering(order.iter().map(|&block| flow.blocks[block]).collect());
        flow.nest(order.iter().map(|&old| (headers[old].len(), headers[old].last() == Some(&old))));
        flow.find_meeting_points();
        Ok(flow)
    }

    fn numbering(blocks: Vec<Block>) -> Self {
        let numbers: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let successors: Vec<Vec<usize>> =
            blocks.iter().map(|block| block.successors().iter().map(|next| numbers[next]).collect()).collect();
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (from, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&to| predecessors[to].push(from));
        }
        let (loops, loop_of, meeting_points) = Default::default();
        Self { blocks, successors, predecessors, loops, loop_of, numbers, meeting_points }
    }

    /// For each block in reverse postorder, the headers of the loops around it, outermost first.
    fn enclosing_headers(&self) -> Result<Vec<Vec<usize>>> {
        let mut headers = vec![Vec::new(); self.blocks.len()];
        for header in 0..self.blocks.len() {
            let mut pending: Vec<usize> = self.predecessors[header].iter().copied().filter(|&p| p >= header).collect();
            if !pending.is_empty() {
                headers[header].push(header);
            }
            while let Some(block) = pending.pop() {
                ensure!(block >= header, "a loop has more than one entry");
                if headers[block].last() != Some(&header) {
                    headers[block].push(header);
                    pending.extend(&self.predecessors[block]);
                }
            }
        }
        Ok(headers)
    }

    /// Builds the loops from each block's depth and whether it is a header.
    fn nest(&mut self, blocks: impl Iterator<Item = (usize, bool)>) {
        self.loops.push(Loop { parent: 0, depth: 0, blocks: 0..0, exits: Vec::new() });
        let mut open = vec![0];
        for (block, (depth, is_header)) in blocks.enumerate() {
            open.truncate(depth + usize::from(!is_header));
            if is_header {
                self.loops.push(Loop { parent: open[depth - 1], depth, blocks: block..block, exits: Vec::new() });
                open.push(self.loops.len() - 1);
            }
            open.iter().for_each(|&id| self.loops[id].blocks.end = block + 1);
            self.loop_of.push(open[depth]);
        }
        for nested in &mut self.loops {
            let targets = self.successors[nested.blocks.clone()].iter().flatten().copied();
            nested.exits = Vec::from_iter(BTreeSet::from_iter(targets.filter(|to| !nested.blocks.contains(to))));
        }
    }

    fn find_meeting_points(&mut self) {
        for block in (0..self.blocks.len()).rev() {
            for node in [Node::Block(block)].into_iter().chain(self.headed_by(block).map(Node::Loop)) {
                let level = self.level(node);
                let meet = |mut first: usize, mut second: usize| {
                    while first != second {
                        let earlier = if first < second { &mut first } else { &mut second };
                        *earlier = self.meeting_point(self.node_at(level, *earlier));
                    }
                    first
                };
                let point = self.onward(node).reduce(meet).unwrap_or(SINK);
                self.meeting_points.insert(node, point);
            }
        }
    }

    pub fn number(&self, block: Block) -> Option<usize> {
        self.numbers.get(&block).copied()
    }

    pub fn headed_by(&self, block: usize) -> Option<LoopId> {
        Some(self.loop_of[block]).filter(|&id| id != 0 && self.loops[id].blocks.start == block)
    }

    /// A loop's header, and the blocks that jump back to it.
    pub fn header_and_latches(&self, id: LoopId) -> (Block, Vec<Block>) {
        let header = self.loops[id].blocks.start;
        let latches = self.predecessors[header].iter().filter(|&&from| from >= header);
        (self.blocks[header], latches.map(|&from| self.blocks[from]).collect())
    }

    /// Those of a loop and its inner loops.
    pub fn instructions(&self, id: LoopId) -> impl Iterator<Item = Value> {
        self.blocks[self.loops[id].blocks.clone()].iter().flat_map(|block| block.instructions())
    }

    pub fn contains(&self, id: LoopId, block: Block) -> bool {
        self.number(block).is_some_and(|number| self.loops[id].blocks.contains(&number))
    }

    /// The loop whose graph has this node.
    pub fn level(&self, node: Node) -> LoopId {
        match node {
            Node::Block(block) => self.loop_of[block],
            Node::Loop(id) => self.loops[id].parent,
        }
    }

    /// The node of that loop's graph that starts at this block.
    pub fn node_at(&self, level: LoopId, block: usize) -> Node {
        if self.loop_of[block] == level { Node::Block(block) } else { Node::Loop(self.loop_of[block]) }
    }

    pub fn span(&self, node: Node) -> Range<usize> {
        match node {
            Node::Block(block) => block..block + 1,
            Node::Loop(id) => self.loops[id].blocks.clone(),
        }
    }

    /// The blocks that a node has edges to, at any level.
    pub fn targets(&self, node: Node) -> &[usize] {
        match node {
            Node::Block(block) => &self.successors[block],
            Node::Loop(id) => &self.loops[id].exits,
        }
    }

    /// Whether an edge to this block stays within the loop's current iteration.
    pub fn stays_in(&self, level: LoopId, target: usize) -> bool {
        let blocks = &self.loops[level].blocks;
        blocks.start < target && target < blocks.end
    }

    /// A node's successors in its own graph: blocks, or [`SINK`].
    pub fn onward(&self, node: Node) -> impl Iterator<Item = usize> {
        let level = self.level(node);
        self.targets(node).iter().map(move |&target| if self.stays_in(level, target) { target } else { SINK })
    }

    /// The first block that every path from a node reaches in this iteration (its immediate post-dominator), or
    /// [`SINK`].
    pub fn meeting_point(&self, node: Node) -> usize {
        self.meeting_points[&node]
    }

    /// The first blocks of the nodes that lie on a path from any of `starts` to `end`, which is left out.
    pub fn region(&self, level: LoopId, starts: impl IntoIterator<Item = usize>, end: usize) -> BTreeSet<usize> {
        let (mut region, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
        while let Some(block) = pending.pop() {
            if block != end && block != SINK && region.insert(block) {
                pending.extend(self.onward(self.node_at(level, block)));
            }
        }
        region
    }
}

fn reverse_postorder(function: Value) -> Vec<Block> {
    let entry = function.entry_block();
    let mut seen = rustc_hash::FxHashSet::from_iter([entry]);
    let (mut order, mut stack) = (Vec::new(), vec![(entry, entry.successors())]);
    while let Some((block, unvisited)) = stack.last_mut() {
        match unvisited.pop() {
            Some(next) if seen.insert(next) => stack.push((next, next.successors())),
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
