//! Makes lanes that have parted meet where an AMD GPU would run them together.
//!
//! A *stretch* is a range of the flow's blocks, from a divergent branch to where all its lanes meet. Stations stand
//! between its blocks. A lane that would jump past a station notes where it is going and calls at every station on the
//! way, so all of the stretch's lanes call at the same stations in the same order, and can vote there.

use std::collections::BTreeSet;
use std::ops::Range;

use super::operations::{ballot, synchronize};
use super::waves::Waves;
use crate::analysis::{LoopId, Node};
use crate::llvm::{Block, Builder, Type, Value};

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// Finds the lanes that run a block, or a loop that they all leave together.
    Enter(Node),
    /// These two enclose a loop that the whole wave goes round until no lane wants more.
    LoopStart(LoopId),
    LoopEnd(LoopId),
    End,
}

struct Station {
    /// It stands before this block.
    position: usize,
    purpose: Purpose,
    block: Block,
    /// Where lanes get off.
    destinations: BTreeSet<usize>,
}

struct Network<'a> {
    waves: &'a Waves,
    members: Vec<Value>,
    /// Each lane's destination. It is made with the first station.
    destination: Option<Value>,
}

/// Gives the lanes that run each block of the flow, among which some may have exited.
pub fn build(waves: &Waves, entry_lanes: Value) -> Vec<Value> {
    let members = vec![entry_lanes; waves.flow.blocks.len()];
    let mut network = Network { waves, members, destination: None };
    network.serve_loop(0, entry_lanes);
    network.members
}

impl Network<'_> {
    fn nodes(&self, level: LoopId, blocks: Range<usize>) -> Vec<Node> {
        let flow = &self.waves.flow;
        let node_at = |block: usize| blocks.contains(&block).then(|| flow.node_at(level, block));
        std::iter::successors(node_at(blocks.start), |&node| node_at(flow.span(node).end)).collect()
    }

    fn matters(&self, node: Node) -> bool {
        self.waves.needs_lanes(node) || self.waves.barrier(node).is_some()
    }

    /// All of `lanes` go round this loop together.
    fn serve_loop(&mut self, level: LoopId, lanes: Value) {
        let Waves { flow, divergence, .. } = self.waves;
        let blocks = flow.loops[level].blocks.clone();
        self.members[blocks.clone()].fill(lanes);
        let mut nodes = self.nodes(level, blocks.clone()).into_iter().peekable();
        while let Some(first) = nodes.next() {
            if !divergence.is_divergent(first) {
                if let Node::Loop(inner) = first {
                    self.serve_loop(inner, lanes);
                }
                continue;
            }
            let (mut stretch, mut end) = (vec![first], flow.meeting_point(first));
            while let Some(node) = nodes.next_if(|&node| flow.span(node).start < end) {
                if divergence.is_divergent(node) {
                    end = end.max(flow.meeting_point(node));
                }
                stretch.push(node);
            }
            // The branching block itself still has all the lanes.
            stretch.retain(|&node| node != first || matches!(node, Node::Loop(_)));
            if stretch.iter().any(|&node| self.matters(node)) {
                self.serve_stretch(level, &stretch, Some(end).filter(|end| blocks.contains(end)), lanes);
            }
        }
    }

    fn plan(&self, nodes: &[Node], plan: &mut Vec<(usize, Purpose)>) {
        for &node in nodes.iter().filter(|&&node| self.matters(node)) {
            let blocks = self.waves.flow.span(node);
            match node {
                Node::Loop(id) if self.waves.divergence.is_divergent(node) || self.waves.barrier(node).is_some() => {
                    plan.push((blocks.start, Purpose::LoopStart(id)));
                    self.plan(&self.nodes(id, blocks.clone()), plan);
                    plan.push((blocks.end, Purpose::LoopEnd(id)));
                }
                _ => plan.push((blocks.start, Purpose::Enter(node))),
            }
        }
    }

    fn serve_stretch(&mut self, level: LoopId, nodes: &[Node], end: Option<usize>, lanes: Value) {
        let flow = &self.waves.flow;
        let function = flow.blocks[0].function();
        let destination = *self.destination.get_or_insert_with(|| {
            keep_values_in_memory(function);
            Builder::at_end(flow.blocks[0]).local(Type::int(32))
        });
        let mut plan = Vec::new();
        self.plan(nodes, &mut plan);
        plan.extend(end.map(|end| (end, Purpose::End)));
        let open = |(position, purpose)| Station {
            position,
            purpose,
            block: function.append_block("station"),
            destinations: BTreeSet::new(),
        };
        let mut stations: Vec<Station> = plan.into_iter().map(open).collect();
        self.divert(flow.loops[level].blocks.clone(), end, &mut stations, destination);

        for (index, station) in stations.iter().enumerate() {
            let builder = Builder::at_end(station.block);
            let going = builder.load(Type::int(32), destination);
            let bound_for = |block: usize| ballot(&builder, lanes, builder.equal(going, Value::i32(block as u32)));
            match station.purpose {
                Purpose::Enter(node) => {
                    let entering = bound_for(station.position);
                    self.enter(&builder, node, entering);
                }
                Purpose::LoopStart(_) => {}
                Purpose::LoopEnd(id) => {
                    let start =
                        stations.iter().find(|start| start.purpose == Purpose::LoopStart(id)).unwrap_or(station);
                    let done = builder.new_block("done");
                    builder.branch(builder.non_zero(bound_for(start.position)), start.block, done);
                    builder.move_to_end(done);
                }
                Purpose::End => synchronize(&builder, lanes),
            }
            let mut cases: Vec<_> =
                station.destinations.iter().map(|&to| (Value::i32(to as u32), flow.blocks[to])).collect();
            match stations.get(index + 1).map(|next| next.block).or_else(|| Some(cases.pop()?.1)) {
                Some(onward) => builder.switch(going, onward, &cases),
                None => builder.unreachable(),
            };
        }
    }

    fn enter(&mut self, builder: &Builder, node: Node, entering: Value) {
        match node {
            Node::Loop(id) => self.serve_loop(id, entering),
            Node::Block(block) => self.members[block] = entering,
        }
        // AMD's barrier counts waves and NVIDIA's counts threads, so the lanes that wait here must arrive too.
        if let Some(barrier) = self.waves.barrier(node) {
            builder.when(builder.non_zero(entering), || {
                builder.set_location(barrier.location());
                builder.insert(barrier.detach());
            });
        }
    }

    /// Sends each edge that passes a station to that station instead.
    fn divert(&self, blocks: Range<usize>, end: Option<usize>, stations: &mut [Station], destination: Value) {
        let flow = &self.waves.flow;
        let end = end.unwrap_or(blocks.end);
        for from in blocks.start..end {
            let Some(first) = stations.iter().position(|station| station.position > from) else { break };
            for to in BTreeSet::from_iter(flow.successors[from].iter().copied()) {
                let is_served_loop = |id| stations.iter().any(|station| station.purpose == Purpose::LoopStart(id));
                let passes = if to > from {
                    stations[first].position <= to
                } else {
                    flow.headed_by(to).is_some_and(is_served_loop)
                };
                // Only a whole wave can jump beyond the end, and it needs no station.
                if !passes || to > end || (to == end && end == blocks.end) {
                    continue;
                }
                let builder = Builder::at_end(flow.blocks[from].function().append_block("divert"));
                builder.store(Value::i32(to as u32), destination);
                builder.jump(stations[first].block);
                flow.blocks[from].terminator().replace_operand(flow.blocks[to].as_value(), builder.block().as_value());
                if let Some(last) = stations.iter_mut().rfind(|station| station.position <= to) {
                    last.destinations.insert(to);
                }
            }
        }
    }
}

/// Leaves no phi and no value that crosses blocks, so that edges can be changed freely.
fn keep_values_in_memory(function: Value) {
    let entry = function.entry_block();
    let slot = |value: Value| Builder::at_end(entry).local(value.ty());
    for phi in function.blocks().into_iter().flat_map(Block::phis) {
        let slot = slot(phi);
        for (value, from) in phi.incoming() {
            Builder::before(from.terminator()).store(value, slot);
        }
        phi.replace_with(Builder::before(phi.block().first_ordinary()).load(phi.ty(), slot));
    }
    for value in function.instructions().into_iter().filter(|value| value.block() != entry) {
        let mut distant = value.users();
        distant.retain(|user| user.block() != value.block());
        let Some(next) = value.next().filter(|_| !distant.is_empty()) else { continue };
        let slot = slot(value);
        Builder::before(next).store(value, slot);
        for user in distant {
            user.replace_operand(value, Builder::before(user).load(value.ty(), slot));
        }
    }
}
