//! Chooses the regions: parts of a function that have one entry, hold no point, and are long enough to be worth a loop.
//!
//! A region lies within one trip of the loop around it, and holds its own loops whole. It may have several exits. Its
//! lanes all wait at those until the last slice is through, which is also where a whole wave's lanes would wait.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{blocks, defined_callee};
use crate::analysis::{Divergence, Flow, LoopId, Node, SINK, Shape};
use crate::cpu::context::Stop;
use crate::llvm::{Block, Builder, Value};

/// With fewer vector operations, a stretch stays in the skeleton: its slots would cost more than its copies.
const MIN_OPERATIONS: usize = 24;
/// Between two stops all values go through memory anyway, so a loop is smaller than this many copies of any stretch.
const MIN_COPIES_BETWEEN_STOPS: u32 = 4;
/// One operation in a loop of the region counts as this many.
const LOOP_WEIGHT: usize = 4;
/// An access at scattered addresses becomes about this many.
const SCATTERED_WEIGHT: usize = 20;

pub struct Region {
    pub entry: Block,
    pub blocks: FxHashSet<Block>,
    /// In the order in which a wave would come to their targets.
    pub exits: Vec<Exit>,
    /// Whether all lanes take the same exit.
    pub leaves_together: bool,
    /// How deep in the skeleton's loops it lies.
    pub depth: usize,
    /// The blocks of the skeleton that it has edges to.
    targets: Vec<Block>,
}

/// The one edge from a region towards one of its targets.
#[derive(Clone, Copy)]
pub struct Exit {
    pub inside: Block,
    pub outside: Block,
}

/// A function as regions and a skeleton.
pub struct Parts {
    pub regions: Vec<Region>,
    owners: FxHashMap<Block, usize>,
}

impl Parts {
    /// The number of a block's region, or none for the skeleton.
    pub fn owner(&self, block: Block) -> Option<usize> {
        self.owners.get(&block).copied()
    }

    pub fn give_each_exit_an_edge(&mut self) {
        for (index, region) in self.regions.iter_mut().enumerate() {
            for &target in &region.targets {
                let outside = blocks::gather_edges(&region.blocks, target);
                let builder = Builder::split_before(outside.terminator());
                builder.jump(outside);
                region.exits.push(Exit { inside: builder.block(), outside });
                self.owners.insert(builder.block(), index);
            }
            region.blocks.extend(region.exits.iter().map(|exit| exit.inside));
        }
    }

    /// Where a value from another part is fetched for a use in this block: there, or before the region's loops.
    pub fn place_of_fetch(&self, flow: &Flow, block: Block) -> Block {
        let (Some(owner), Some(number)) = (self.owner(block), flow.number(block)) else { return block };
        let loops = std::iter::successors(Some(flow.loop_of[number]), |&id| Some(flow.loops[id].parent));
        let outermost = loops.take_while(|&id| flow.loops[id].depth > self.regions[owner].depth).last();
        outermost.map_or(block, |id| {
            let header = flow.loops[id].blocks.start;
            flow.predecessors[header].iter().find(|&&from| from < header).map_or(block, |&from| flow.blocks[from])
        })
    }
}

pub fn find(flow: &Flow, divergence: &Divergence, pinned: &FxHashSet<Block>, slices: u32) -> Parts {
    let mut finder = Finder { flow, divergence, pinned, slices, enclosed: FxHashSet::default(), regions: Vec::new() };
    finder.find_enclosed();
    finder.search(0);
    let owners = finder.regions.iter().enumerate();
    let owners = owners.flat_map(|(index, region)| region.blocks.iter().map(move |&block| (block, index))).collect();
    Parts { regions: finder.regions, owners }
}

struct Finder<'a> {
    flow: &'a Flow,
    divergence: &'a Divergence,
    pinned: &'a FxHashSet<Block>,
    /// How many make a wave.
    slices: u32,
    /// The nodes that are free, as is all that lies between them and the place where their lanes meet again.
    enclosed: FxHashSet<Node>,
    regions: Vec<Region>,
}

impl Finder<'_> {
    /// Whether a node may join a region: it has no point, and its edges stay within the trip of the loop around it.
    fn is_free(&self, node: Node) -> bool {
        !self.flow.blocks[self.flow.span(node)].iter().any(|block| self.pinned.contains(block))
            && !self.flow.targets(node).is_empty()
            && self.flow.onward(node).all(|next| next != SINK)
    }

    fn find_enclosed(&mut self) {
        let flow = self.flow;
        for block in (0..flow.blocks.len()).rev() {
            for node in [Node::Block(block)].into_iter().chain(flow.headed_by(block).map(Node::Loop)) {
                let (level, end) = (flow.level(node), flow.meeting_point(node));
                let is_clear = |mut next: usize| {
                    while next != end && self.enclosed.contains(&flow.node_at(level, next)) {
                        next = flow.meeting_point(flow.node_at(level, next));
                    }
                    next == end
                };
                if end != SINK && self.is_free(node) && flow.onward(node).all(is_clear) {
                    self.enclosed.insert(node);
                }
            }
        }
    }

    /// Finds the regions within one loop of the skeleton.
    fn search(&mut self, level: LoopId) {
        let flow = self.flow;
        let mut taken = FxHashSet::<usize>::default();
        let mut start = flow.loops[level].blocks.start;
        while start < flow.loops[level].blocks.end {
            let node = flow.node_at(level, start);
            match node {
                _ if taken.contains(&start) => {}
                Node::Loop(id) => self.search(id),
                Node::Block(_) if self.is_free(node) && flow.blocks[start].phis().is_empty() => {
                    let members = self.grow(level, start);
                    taken.extend(&members);
                    if self.is_worth_it(level, &members) {
                        self.regions.push(self.region(level, &members));
                    }
                }
                Node::Block(_) => {}
            }
            start = flow.span(node).end;
        }
    }

    /// Takes in each free node that only the region leads to.
    ///
    /// The skeleton will branch once on the exit that each lane took. So that a uniform branch stays uniform, the
    /// branches that lead out of a region are either all divergent or all uniform.
    fn grow(&self, level: LoopId, first: usize) -> BTreeSet<usize> {
        let flow = self.flow;
        let mut members = BTreeSet::new();
        let mut exits_diverge = None;
        let mut frontier = BTreeSet::from([first]);
        while let Some(start) = frontier.pop_first() {
            let node = flow.node_at(level, start);
            let is_ours =
                start == first || flow.predecessors[start].iter().all(|from| *from >= start || members.contains(from));
            if !is_ours || !self.is_free(node) {
                continue;
            }
            let diverges = self.divergence.is_divergent(node);
            let leads_out = flow.targets(node).len() > 1 && !self.enclosed.contains(&node);
            if leads_out && *exits_diverge.get_or_insert(diverges) != diverges {
                continue;
            }
            members.extend(flow.span(node));
            frontier.extend(flow.onward(node));
        }
        members
    }

    fn is_worth_it(&self, level: LoopId, members: &BTreeSet<usize>) -> bool {
        let vector_operations = |instruction: Value| match instruction.address().map(|at| self.divergence.shape(at)) {
            Some(address) if address.is_scattered() => SCATTERED_WEIGHT,
            Some(address) => usize::from(!address.is_uniform()),
            None => usize::from(self.divergence.shape(instruction) == Shape::Varying),
        };
        let mut operations = 0;
        for &block in members {
            let instructions = self.flow.blocks[block].instructions();
            if instructions.iter().any(|&instruction| defined_callee(instruction).is_some()) {
                return true;
            }
            let weight = if self.flow.loop_of[block] == level { 1 } else { LOOP_WEIGHT };
            operations += weight * instructions.into_iter().map(vector_operations).sum::<usize>();
        }
        operations >= MIN_OPERATIONS
            || (operations > 0 && self.slices >= MIN_COPIES_BETWEEN_STOPS && self.lies_between_stops(members))
    }

    fn lies_between_stops(&self, members: &BTreeSet<usize>) -> bool {
        let flow = self.flow;
        let neighbours =
            members.iter().flat_map(|&block| flow.predecessors[block].iter().chain(&flow.successors[block]));
        let stops = |&block: &usize| flow.blocks[block].instructions().into_iter().any(Stop::is_certain);
        neighbours.filter(|block| !members.contains(block)).all(stops)
    }

    fn region(&self, level: LoopId, members: &BTreeSet<usize>) -> Region {
        let flow = self.flow;
        let successors = members.iter().flat_map(|&block| &flow.successors[block]);
        let targets: BTreeSet<usize> = successors.copied().filter(|next| !members.contains(next)).collect();
        Region {
            entry: flow.blocks[members.first().copied().unwrap_or_default()],
            blocks: members.iter().map(|&block| flow.blocks[block]).collect(),
            exits: Vec::new(),
            leaves_together: self.leaves_together(level, members),
            depth: flow.loops[level].depth,
            targets: targets.into_iter().map(|block| flow.blocks[block]).collect(),
        }
    }

    /// Whether the lanes that part at each divergent branch meet again inside the region, or all reach one target.
    fn leaves_together(&self, level: LoopId, members: &BTreeSet<usize>) -> bool {
        let flow = self.flow;
        // For each node, the one target that it can reach, or none if there are several.
        let mut only_target: FxHashMap<usize, Option<usize>> = FxHashMap::default();
        for &start in members.iter().rev().filter(|&&block| flow.span(flow.node_at(level, block)).start == block) {
            let node = flow.node_at(level, start);
            if flow.level(node) != level {
                continue;
            }
            let reached = flow.onward(node).map(|next| only_target.get(&next).copied().unwrap_or(Some(next)));
            let only = reached.reduce(|first, second| first.filter(|_| first == second)).flatten();
            if self.divergence.is_divergent(node) && only.is_none() && !members.contains(&flow.meeting_point(node)) {
                return false;
            }
            only_target.insert(start, only);
        }
        true
    }
}
