//! Control flow: real branches wherever the lanes agree, and masks only where they do not.
//!
//! Code is emitted in two ways, which nest:
//! - A *run* keeps the original branches under one mask. The outermost run has every lane, and at a divergent branch it
//!   tests whether the lanes happen to agree, so code such as `if (i < n)` usually meets no mask at all.
//! - A *sweep* takes over when lanes part. It visits the nodes up to where they meet again, in order, and runs each for
//!   the lanes that wait there. A stretch that has one entry is again a run, so uniform branches and loops survive.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mask, Widener};
use crate::analysis::{Divergence, Flow, LoopId, Node, SINK};
use crate::cpu::lower::suspend::lasting_variable;
use crate::llvm::{Block, Opcode, Type, Value, ValueKind};

/// Each way into a sweep brings its own values for all that is live there, so their number multiplies the code. With this
/// many, as in a long switch, the whole run ends and the sweep does the rest.
const MAX_SWEEP_SOURCES: u32 = 12;

struct Run {
    members: BTreeSet<usize>,
    mask: Mask,
    /// Where it goes once its lanes wait at blocks that are not its members.
    after: Block,
    labels: FxHashMap<usize, Block>,
    /// Those still to be emitted, by the block that each comes before, innermost first.
    sweeps: BTreeMap<(usize, Reverse<usize>), Sweep>,
}

struct Sweep {
    level: LoopId,
    /// The blocks where lanes may wait at its start.
    entries: BTreeSet<usize>,
    end: usize,
    label: Block,
    /// How many nodes lead to it.
    sources: u32,
    /// Whether the whole run has its own copy of the sweep's blocks.
    has_whole_copy: bool,
}

/// The blocks that lie after a divergent branch, before its lanes meet, and that other lanes can also reach. A run that
/// held one would emit it twice, once in a sweep, and runs nest.
pub fn side_entered(flow: &Flow, divergence: &Divergence) -> FxHashSet<usize> {
    let nodes = (0..flow.blocks.len()).map(Node::Block).chain((1..flow.loops.len()).map(Node::Loop));
    let mut found = FxHashSet::default();
    for node in nodes.filter(|&node| divergence.is_divergent(node)) {
        let level = flow.level(node);
        let region = flow.region(level, flow.onward(node), flow.meeting_point(node));
        let within: FxHashSet<usize> =
            region.iter().flat_map(|&start| flow.span(flow.node_at(level, start))).chain(flow.span(node)).collect();
        found.extend(
            region.into_iter().filter(|&start| flow.predecessors[start].iter().any(|from| !within.contains(from))),
        );
    }
    found
}

impl Widener<'_> {
    pub(super) fn body(&mut self, mask: Mask) -> Result<()> {
        let after = self.builder.new_block("return");
        self.run((0..self.flow.blocks.len()).collect(), mask, after)?;
        self.builder.move_to_end(after);
        Ok(())
    }

    /// Emits these blocks, which are entered only at the first.
    fn run(&mut self, members: BTreeSet<usize>, mask: Mask, after: Block) -> Result<()> {
        let blocks = Vec::from_iter(members.iter().copied());
        let mut run = Run { members, mask, after, labels: FxHashMap::default(), sweeps: BTreeMap::new() };
        self.builder.jump(self.label(&mut run, blocks[0]));
        for block in blocks {
            self.finish_sweeps(&mut run, block)?;
            let Some(&label) = run.labels.get(&block) else { continue };
            self.builder.move_to_end(label);
            match self.flow.headed_by(block) {
                Some(id) if self.needs_sweep(id, mask) => {
                    self.wait_at(block, self.mask_vector(mask));
                    self.builder.jump(self.sweep_from(&mut run, Node::Loop(id)));
                }
                headed => {
                    headed.into_iter().for_each(|id| self.start_iteration(id));
                    self.block(&mut run, block)?;
                }
            }
        }
        self.finish_sweeps(&mut run, SINK)
    }

    /// A divergent loop starts in the whole run, if there is room for that copy of it.
    fn needs_sweep(&mut self, id: LoopId, mask: Mask) -> bool {
        let node = Node::Loop(id);
        self.divergence.is_divergent(node) && (mask.is_some() || !self.speculation.afford(self.flow, node))
    }

    fn label(&self, run: &mut Run, block: usize) -> Block {
        *run.labels
            .entry(block)
            .or_insert_with(|| self.builder.new_block(if run.mask.is_some() { "masked" } else { "whole" }))
    }

    fn start_iteration(&mut self, id: LoopId) {
        let (start, next) = (self.builder.new_block("iteration"), self.builder.new_block(""));
        self.builder.jump(start);
        self.builder.move_to_end(start);
        self.builder.jump(next);
        self.builder.move_to_end(next);
        self.iteration_starts.push((id, start));
    }

    fn block(&mut self, run: &mut Run, block: usize) -> Result<()> {
        let builder = self.builder;
        self.mask = run.mask;
        self.forget_block();
        let end = self.flow.blocks[block].terminator();
        self.instructions(self.flow.blocks[block])?;
        match (end.condition(), &self.flow.successors[block][..]) {
            (Some(condition), &[then, otherwise]) if self.divergence.is_divergent(Node::Block(block)) => {
                self.divergent_branch(run, block, condition, [then, otherwise]);
            }
            (Some(condition), &[then, otherwise]) => {
                let (condition, edges) = (self.held(condition), [builder.new_block(""), builder.new_block("")]);
                builder.branch(self.freeze(condition), edges[0], edges[1]);
                self.follow_from(edges[0], run, block, then);
                self.follow_from(edges[1], run, block, otherwise);
            }
            (_, &[next]) => self.follow(run, block, next),
            _ => {
                if let Some(result) = self.result.filter(|_| end.is(Opcode::LLVMRet)) {
                    let value = self.vector(end.operand(0));
                    self.assign(result, value, run.mask);
                }
                builder.jump(run.after);
            }
        }
        Ok(())
    }

    fn forget_block(&mut self) {
        self.streaming = None;
        self.held.clear();
        self.vectors.clear();
    }

    fn divergent_branch(&mut self, run: &mut Run, block: usize, condition: Value, targets: [usize; 2]) {
        let builder = self.builder;
        if run.mask.is_none() && self.tests_agreement(run, Node::Block(block)) {
            for (outcome, target) in [true, false].into_iter().zip(targets) {
                let (agreed, next) = (builder.new_block(""), builder.new_block("mixed"));
                builder.branch(self.agree(condition, outcome), agreed, next);
                self.follow_from(agreed, run, block, target);
                builder.move_to_end(next);
            }
        }
        let condition = self.vector(condition);
        let condition = self.freeze(condition);
        let sides = [condition, builder.not(condition)];
        for (side, target) in sides.into_iter().zip(targets) {
            let lanes = run.mask.map_or(side, |mask| builder.and(mask, side));
            self.carry_phis(block, target, Some(lanes));
            self.wait_at(target, lanes);
        }
        builder.jump(self.sweep_from(run, Node::Block(block)));
    }

    /// Whether the whole run goes on past a divergent branch, for lanes that happen to agree.
    fn tests_agreement(&mut self, run: &mut Run, node: Node) -> bool {
        let sweep = self.sweep_of(run, node);
        if sweep.sources == 0 {
            sweep.has_whole_copy = self.speculation.afford(self.flow, node);
        }
        sweep.has_whole_copy && sweep.sources < MAX_SWEEP_SOURCES
    }

    fn follow_from(&mut self, edge: Block, run: &mut Run, from: usize, to: usize) {
        self.builder.move_to_end(edge);
        self.aside(|this| this.follow(run, from, to));
    }

    /// Takes all the run's lanes along an edge.
    fn follow(&mut self, run: &mut Run, from: usize, to: usize) {
        self.carry_phis(from, to, run.mask);
        let own_loop = self.flow.loop_of[from];
        let ends_sweep = to <= from && run.mask.is_some() && self.divergence.is_divergent(Node::Loop(own_loop));
        if run.members.contains(&to) && !ends_sweep {
            self.builder.jump(self.label(run, to));
        } else {
            self.wait_at(to, self.mask_vector(run.mask));
            self.builder.jump(run.after);
        }
    }

    fn carry_phis(&mut self, from: usize, to: usize, lanes: Mask) {
        for phi in self.flow.blocks[to].phis() {
            let from_here = phi.incoming().into_iter().find(|&(_, block)| block == self.flow.blocks[from]);
            let Some((value, _)) = from_here.filter(|(value, _)| value.kind() != ValueKind::LLVMPoisonValueKind) else {
                continue;
            };
            let held = if self.shape(phi).is_exact() {
                self.hold_rows(phi, |this, row| this.base(value, row))
            } else {
                self.vector(value)
            };
            // Elsewhere all the lanes that matter come by one edge.
            let arrival = self.arrival(phi);
            self.assign(arrival, held, lanes.filter(|_| self.divergence.is_join(to)));
        }
    }

    fn waiting(&mut self, block: usize) -> Value {
        let (builder, ty) = (self.builder, Type::int(1).vector(self.lanes.width));
        *self.waiting.entry(block).or_insert_with(|| {
            let variable = lasting_variable(builder, ty);
            crate::llvm::Builder::before(self.function.entry_block().terminator()).store(ty.zero(), variable);
            variable
        })
    }

    fn wait_at(&mut self, block: usize, lanes: Value) {
        let variable = self.waiting(block);
        self.builder.store(self.builder.or(self.builder.load(lanes.ty(), variable), lanes), variable);
    }

    fn take_waiting(&mut self, block: usize) -> Value {
        let variable = self.waiting(block);
        let lanes = self.builder.load(variable.allocated_type(), variable);
        self.builder.store(lanes.ty().zero(), variable);
        lanes
    }

    /// The sweep that takes the lanes on from a divergent node. Nodes whose lanes meet at one point share it.
    fn sweep_of<'run>(&self, run: &'run mut Run, node: Node) -> &'run mut Sweep {
        let (level, end) = (self.flow.level(node), self.flow.meeting_point(node));
        let nest = &self.flow.loops[level];
        let key = (end.min(nest.blocks.end), Reverse(nest.depth));
        let new = || Sweep {
            level,
            entries: BTreeSet::new(),
            end,
            label: self.builder.new_block("sweep"),
            sources: 0,
            has_whole_copy: false,
        };
        run.sweeps.entry(key).or_insert_with(new)
    }

    /// Enters a node's sweep, and gives its start.
    fn sweep_from(&mut self, run: &mut Run, node: Node) -> Block {
        let sweep = self.sweep_of(run, node);
        sweep.sources += 1;
        sweep.entries.extend(self.flow.onward(node));
        if let Node::Loop(id) = node {
            sweep.entries.insert(self.flow.loops[id].blocks.start);
        }
        sweep.label
    }

    fn finish_sweeps(&mut self, run: &mut Run, before: usize) -> Result<()> {
        let builder = self.builder;
        while let Some(entry) = run.sweeps.first_entry().filter(|entry| entry.key().0 <= before) {
            let Sweep { level, entries, end, label, .. } = entry.remove();
            builder.move_to_end(label);
            let nodes = &self.flow.region(level, entries.iter().copied(), end) & &run.members;
            self.sweep(level, &nodes, &entries)?;
            if run.members.contains(&end) {
                self.take_waiting(end);
                builder.jump(self.label(run, end));
            } else if run.mask.is_none() && level != 0 {
                self.leave_whole_loop(run, level);
            } else {
                builder.jump(run.after);
            }
        }
        Ok(())
    }

    /// Ends an iteration in which lanes parted: the loop stays whole if none has left it.
    fn leave_whole_loop(&mut self, run: &mut Run, id: LoopId) {
        let (builder, header) = (self.builder, self.flow.loops[id].blocks.start);
        let (whole, parted) = (builder.new_block(""), builder.new_block("parted"));
        let staying = self.take_waiting(header);
        builder.branch(self.all(staying), whole, parted);
        builder.move_to_end(whole);
        for &exit in &self.flow.loops[id].exits {
            self.take_waiting(exit);
        }
        builder.jump(self.label(run, header));
        builder.move_to_end(parted);
        self.wait_at(header, staying);
        builder.jump(self.sweep_from(run, Node::Loop(id)));
    }

    fn sweep(&mut self, level: LoopId, nodes: &BTreeSet<usize>, entries: &BTreeSet<usize>) -> Result<()> {
        let builder = self.builder;
        let mut remaining = nodes.clone();
        while let Some(first) = remaining.pop_first() {
            let (active, after) = (builder.new_block("active"), builder.new_block("swept"));
            match self.flow.node_at(level, first) {
                Node::Loop(id) if self.divergence.is_divergent(Node::Loop(id)) => {
                    let again = builder.new_block("again");
                    builder.jump(again);
                    builder.move_to_end(again);
                    let lanes = self.take_waiting(first);
                    builder.branch(self.any(lanes), active, after);
                    builder.move_to_end(active);
                    self.start_iteration(id);
                    self.iteration(id, lanes)?;
                    builder.jump(again);
                }
                _ => {
                    let lanes = self.take_waiting(first);
                    builder.branch(self.any(lanes), active, after);
                    builder.move_to_end(active);
                    let stretch = self.stretch(level, first, &remaining, entries);
                    for node in &stretch {
                        remaining.remove(node);
                    }
                    self.run(stretch, Some(lanes), after)?;
                }
            }
            builder.move_to_end(after);
        }
        Ok(())
    }

    /// Sweeps once through a divergent loop.
    fn iteration(&mut self, id: LoopId, lanes: Value) -> Result<()> {
        let header = self.flow.loops[id].blocks.start;
        let mut nodes = self.flow.region(id, self.flow.onward(Node::Block(header)), SINK);
        let after = self.builder.new_block("swept");
        // The header is a run of its own, since as the start of a longer one it would stand for the whole loop.
        let members = BTreeSet::from([header]);
        let mut run = Run { members, mask: Some(lanes), after, labels: FxHashMap::default(), sweeps: BTreeMap::new() };
        self.block(&mut run, header)?;
        self.finish_sweeps(&mut run, SINK)?;
        self.builder.move_to_end(after);
        nodes.remove(&header);
        self.sweep(id, &nodes, &BTreeSet::new())
    }

    /// The blocks that only the lanes at `first` can reach, as far as those lanes keep meeting again.
    fn stretch(
        &self,
        level: LoopId,
        first: usize,
        allowed: &BTreeSet<usize>,
        entries: &BTreeSet<usize>,
    ) -> BTreeSet<usize> {
        let flow = self.flow;
        let blocks = |start: usize| flow.span(flow.node_at(level, start));
        let mut members: BTreeSet<usize> = blocks(first).collect();
        let mut last = first;
        loop {
            let node = flow.node_at(level, last);
            let end = flow.meeting_point(node);
            // This spares a long chain of early exits a search of all that follows each.
            let is_open = |next: usize| next == end || (allowed.contains(&next) && !self.side_entered.contains(&next));
            if end == SINK || !flow.onward(node).all(is_open) {
                return members;
            }
            let between = flow.region(level, flow.onward(node), end);
            let mut grown = members.clone();
            grown.extend(between.iter().flat_map(|&start| blocks(start)));
            let is_private = |start: usize| {
                let from_within = |from: &usize| *from >= start || grown.contains(from);
                allowed.contains(&start)
                    && !entries.contains(&start)
                    && flow.predecessors[start].iter().all(from_within)
            };
            if !between.iter().all(|&start| is_private(start) && !self.side_entered.contains(&start)) {
                return members;
            }
            if !is_private(end) {
                return grown;
            }
            members = grown;
            members.extend(blocks(end));
            last = end;
        }
    }
}
