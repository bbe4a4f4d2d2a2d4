//! Places points by a forward dataflow over the accesses since the last one.
//!
//! An access that conflicts with one of those gets a point, in the best of the blocks that dominate it and come after the
//! other. So the point stands before a loop if the other access does, and outside a divergent branch if it can. The
//! blocks are walked again while back edges bring news, which is about once for each level of loops.

use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::accesses::{Access, Kind};
use super::forms::Forms;
use super::objects::Objects;
use super::overlap::{Extent, Overlaps, Timing};
use super::threads::Threads;
use super::{Hazard, Point, is_point, reconvergence};
use crate::analysis::{Flow, LoopId, Node, origins};
use crate::llvm::{Layout, Opcode, Value};
use crate::primitive::Primitive;

/// With more accesses than this since the last point, their addresses are forgotten. That keeps the time linear.
const MAX_PENDING: usize = 160;
/// How many dominators are tried for a point.
const MAX_CANDIDATES: usize = 64;
/// How many operands of a stored value are searched for a load.
const MAX_OPERANDS: usize = 16;

/// An access that has happened since the last point.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pending {
    access: usize,
    /// The outermost loop around it that has gone round since, or 0.
    repeated: LoopId,
    /// Whether lanes that ran apart have met since.
    rejoined: bool,
    /// Whether it stands for accesses anywhere in its objects.
    is_vague: bool,
}

/// What matters in a block.
enum Step {
    /// The numbers of an instruction's accesses.
    Accesses(std::ops::Range<usize>),
    Point,
}

/// An access, with where it is in the function and in memory.
struct Located<'a> {
    access: &'a Access,
    block: usize,
    extent: Option<Extent>,
}

struct Placer<'a> {
    flow: &'a Flow,
    hazard: Hazard,
    overlaps: Overlaps<'a>,
    /// In the order of the flow.
    accesses: Vec<Located<'a>>,
    /// For each block, in how many divergent branches it lies.
    nesting: Vec<i32>,
    /// The blocks with an access that goes without a point because the lanes stay together by themselves.
    trusting: BTreeSet<usize>,
    points: Vec<Point>,
    /// For each instruction, the objects that the points before it order. Nothing stands for all.
    marked: FxHashMap<Value, Vec<Option<&'a Objects>>>,
}

pub fn place(
    function: Value,
    layout: Layout,
    threads: Threads,
    accesses: &[Access],
    hazard: Hazard,
) -> Result<Vec<Point>> {
    let flow = &Flow::of(function)?;
    if let [only] = accesses
        && flow.number(only.instruction.block()).is_none_or(|block| flow.loop_of[block] == 0)
    {
        return Ok(Vec::new());
    }
    let overlaps =
        Overlaps::new(Forms::new(function, flow, layout, threads), accesses.iter().filter_map(|access| access.address));
    let nesting = nesting(&overlaps.forms);
    let (points, marked) = Default::default();
    let mut placer =
        Placer { flow, hazard, overlaps, accesses: Vec::new(), nesting, trusting: BTreeSet::new(), points, marked };
    let steps = placer.locate(accesses);

    let mut carried = vec![BTreeSet::new(); flow.blocks.len()];
    while placer.walk(&steps, &mut carried) {}
    for block in reconvergence::missed_by_hardware(&placer.overlaps, &placer.trusting) {
        let before = flow.blocks[block].first_ordinary();
        placer.points.push(Point { before, pointer: None, access: before });
    }
    Ok(placer.points)
}

/// Whether a store's value is worked out from a load's, so that no compiler can put it first.
fn stores_result_of(store: Value, load: Value) -> bool {
    let mut pending = Vec::from_iter(store.is(Opcode::LLVMStore).then(|| store.operand(0)));
    for _ in 0..MAX_OPERANDS {
        let Some(value) = pending.pop() else { break };
        if value == load {
            return true;
        }
        if value.is_instruction() && (value.is_binary() || value.is_cast() || value.is_pure_call()) {
            pending.extend(value.operands().into_iter().filter(|operand| operand.is_instruction()));
        }
    }
    false
}

fn nesting(forms: &Forms) -> Vec<i32> {
    let flow = forms.flow;
    let mut changes = vec![0; flow.blocks.len() + 1];
    for block in (0..flow.blocks.len()).filter(|&block| forms.divergence.is_divergent(Node::Block(block))) {
        changes[block + 1] += 1;
        changes[flow.meeting_point(Node::Block(block)).min(flow.loops[flow.loop_of[block]].blocks.end)] -= 1;
    }
    for block in 1..changes.len() {
        changes[block] += changes[block - 1];
    }
    changes
}

impl<'a> Placer<'a> {
    /// Numbers the accesses, and gives each block's steps.
    fn locate(&mut self, accesses: &'a [Access]) -> Vec<Vec<Step>> {
        let mut by_instruction: FxHashMap<Value, Vec<&Access>> = FxHashMap::default();
        for access in accesses {
            by_instruction.entry(access.instruction).or_default().push(access);
        }
        let mut all_steps = Vec::new();
        for (block, instructions) in self.flow.blocks.iter().map(|block| block.instructions()).enumerate() {
            let mut steps = Vec::new();
            for instruction in instructions {
                let first = self.accesses.len();
                for access in by_instruction.remove(&instruction).unwrap_or_default() {
                    let extent = access.address.zip(access.bytes).map(|(address, bytes)| {
                        let address = self.overlaps.forms.of(address);
                        self.overlaps.extent(&address, bytes, block)
                    });
                    self.accesses.push(Located { access, block, extent });
                }
                if self.accesses.len() > first {
                    steps.push(Step::Accesses(first..self.accesses.len()));
                } else if self.keeps_order(instruction) {
                    steps.push(Step::Point);
                }
            }
            all_steps.push(steps);
        }
        all_steps
    }

    /// To a compiler, a shuffle is no reason to keep accesses in their order.
    fn keeps_order(&self, instruction: Value) -> bool {
        instruction.is(Opcode::LLVMFence)
            || matches!(Primitive::called_by(instruction), Some(Primitive::Barrier | Primitive::WaveBarrier))
            || (self.hazard == Hazard::Lanes && is_point(instruction))
    }

    /// Goes through the function once. Returns true if more accesses than before have reached a loop's next trip.
    fn walk(&mut self, steps: &[Vec<Step>], carried: &mut [BTreeSet<Pending>]) -> bool {
        let flow = self.flow;
        let mut arriving: Vec<Vec<Pending>> = carried.iter().map(|set| set.iter().copied().collect()).collect();
        let mut has_grown = false;
        for (block, steps) in steps.iter().enumerate() {
            let mut pending = std::mem::take(&mut arriving[block]);
            if self.hazard != Hazard::Lanes && self.overlaps.forms.divergence.is_join(block) {
                for earlier in &mut pending {
                    earlier.rejoined = true;
                }
            }
            pending.sort_unstable();
            pending.dedup();
            self.shorten(&mut pending);
            for step in steps {
                match step {
                    Step::Point => pending.clear(),
                    Step::Accesses(numbers) => self.pass(numbers.clone(), &mut pending),
                }
            }
            self.pass_points(flow.blocks[block].terminator(), &mut pending);
            for &next in &flow.successors[block] {
                let Some(id) = flow.headed_by(next).filter(|_| next <= block) else {
                    arriving[next].extend(&pending);
                    continue;
                };
                // Accesses before the loop reach its header anyway.
                for &earlier in pending.iter().filter(|earlier| self.is_in(id, earlier.access)) {
                    let is_outer = earlier.repeated != 0 && self.overlaps.forms.encloses(earlier.repeated, id);
                    let repeated = if is_outer { earlier.repeated } else { id };
                    has_grown |= carried[next].insert(Pending { repeated, ..earlier });
                }
            }
        }
        has_grown
    }

    fn is_in(&self, id: LoopId, access: usize) -> bool {
        self.flow.loops[id].blocks.contains(&self.accesses[access].block)
    }

    fn orders(&self, objects: Option<&Objects>, earlier: Pending) -> bool {
        let own = &self.accesses[earlier.access].access.objects;
        objects.is_none_or(|objects| own.iter().all(|object| objects.contains(object)))
    }

    fn pass_points(&self, before: Value, pending: &mut Vec<Pending>) {
        for &objects in self.marked.get(&before).into_iter().flatten() {
            pending.retain(|&earlier| !self.orders(objects, earlier));
        }
    }

    /// A pointer to the later access's object that a compiler barrier in this block can take.
    fn pointer_at(&self, address: Value, block: usize, later: usize) -> Option<Value> {
        if self.hazard != Hazard::Compilers {
            return None;
        }
        if block == self.accesses[later].block {
            return Some(address);
        }
        let &[origin] = &origins(address)[..] else { return None };
        let is_before = |defined| self.overlaps.guards.common_dominator(defined, block) == defined;
        (!origin.is_instruction() || self.flow.number(origin.block()).is_some_and(is_before)).then_some(origin)
    }

    /// Takes the pending accesses past one instruction.
    fn pass(&mut self, numbers: std::ops::Range<usize>, pending: &mut Vec<Pending>) {
        let instruction = self.accesses[numbers.start].access.instruction;
        self.pass_points(instruction, pending);
        for later in numbers.clone() {
            let mut bound = None;
            for &earlier in pending.iter() {
                let timing = self.timing(earlier, later);
                let first = self.first_block_between(earlier, timing);
                if bound < Some(first) && self.conflict(earlier, later, timing) {
                    bound = Some(first);
                }
            }
            let Some(bound) = bound else { continue };
            let block = self.best_block(bound, self.accesses[later].block);
            let before =
                if block == self.accesses[later].block { instruction } else { self.flow.blocks[block].terminator() };
            let access = self.accesses[later].access;
            let pointer = access.address.and_then(|address| self.pointer_at(address, block, later));
            let objects = pointer.map(|_| &access.objects);
            let known = self.marked.entry(before).or_default();
            if !known.contains(&objects) && !known.contains(&None) {
                known.push(objects);
                self.points.push(Point { before, pointer, access: instruction });
            }
            pending.retain(|&earlier| {
                self.first_block_between(earlier, self.timing(earlier, later)) > block || !self.orders(objects, earlier)
            });
        }
        pending.extend(numbers.map(|access| Pending { access, repeated: 0, rejoined: false, is_vague: false }));
        self.shorten(pending);
    }

    fn timing(&self, earlier: Pending, later: usize) -> Timing {
        if earlier.repeated != 0 && self.is_in(earlier.repeated, later) {
            return Timing { steady: self.flow.loops[earlier.repeated].parent, repeated: Some(earlier.repeated) };
        }
        let mut steady = self.flow.loop_of[self.accesses[later].block];
        while !self.is_in(steady, earlier.access) {
            steady = self.flow.loops[steady].parent;
        }
        Timing { steady, repeated: None }
    }

    /// Every path from the earlier access to the later one passes the ends of the later one's dominators from here on.
    fn first_block_between(&self, earlier: Pending, timing: Timing) -> usize {
        timing.repeated.map_or(self.accesses[earlier.access].block, |id| self.flow.loops[id].blocks.start)
    }

    fn conflict(&mut self, pending: Pending, later: usize, timing: Timing) -> bool {
        let (earlier, later) = (&self.accesses[pending.access], &self.accesses[later]);
        let (first, second) = (earlier.access, later.access);
        if self.hazard == Hazard::Lanes && (first.is_signal || second.is_signal) && !first.is_related_to(second) {
            return true;
        }
        if first.kind.commutes_with(second.kind) || !first.is_related_to(second) {
            return false;
        }
        let extents = earlier.extent.zip(later.extent).filter(|_| !pending.is_vague);
        let stays_in_order = self.stays_in_order(pending, earlier, later, timing);
        let blocks = [earlier.block, later.block];
        let is_settled = self.hazard == Hazard::Compilers || blocks.iter().all(|block| self.trusting.contains(block));
        if stays_in_order && is_settled {
            return false;
        }
        let may_meet = extents.is_none_or(|(first, second)| self.overlaps.may_meet(first, second, timing));
        if may_meet && stays_in_order {
            self.trusting.extend(blocks);
        }
        may_meet && !stays_in_order
    }

    /// Whether two accesses need no point, as long as the lanes come to the first together.
    fn stays_in_order(&self, pending: Pending, earlier: &Located, later: &Located, timing: Timing) -> bool {
        let (first, second) = (earlier.access, later.access);
        let are_together = !pending.rejoined || earlier.block == later.block;
        let extents = earlier.extent.zip(later.extent).filter(|_| !pending.is_vague);
        let are_ordered = [first, second].iter().all(|access| access.is_ordered && access.address.is_some());
        let are_same = || extents.is_some_and(|(first, second)| self.overlaps.are_same(first, second, timing));
        let compilers_keep_order = are_together && (are_ordered || are_same());
        match self.hazard {
            Hazard::Lanes => false,
            Hazard::Compilers => compilers_keep_order,
            Hazard::Warp => {
                let are_stores = [first, second].iter().all(|access| access.instruction.is(Opcode::LLVMStore));
                let is_straight = earlier.block == later.block && pending.repeated == 0 && !pending.is_vague;
                // In a block with rows of unknown length nearly all stores may conflict, so there the hardware is trusted
                // to bring lanes together again after a branch.
                compilers_keep_order
                    || (are_stores && (are_together || self.overlaps.forms.threads.has_rows))
                    || (is_straight && stores_result_of(second.instruction, first.instruction))
            }
        }
    }

    /// Among a block and its dominators from `first` on: one that has a point, or else the last that runs least often.
    fn best_block(&self, first: usize, own: usize) -> usize {
        let flow = self.flow;
        let dominators = &self.overlaps.guards.dominators;
        let chain = std::iter::successors(Some(own), |&block| (block > 0).then(|| dominators[block]));
        let candidates = chain.take(MAX_CANDIDATES).take_while(|&block| block >= first);
        let cost = |&block: &usize| {
            let is_marked = block != own && self.marked.contains_key(&flow.blocks[block].terminator());
            (!is_marked, flow.loops[flow.loop_of[block]].depth, self.nesting[block])
        };
        let surrounds = |&block: &usize| flow.loops[flow.loop_of[block]].blocks.contains(&own);
        candidates.filter(surrounds).min_by_key(cost).unwrap_or(own)
    }

    /// Lets the last of many accesses to the same objects stand for all, first among reads and then among all.
    fn shorten(&self, pending: &mut Vec<Pending>) {
        if pending.len() <= MAX_PENDING {
            return;
        }
        let reads = pending.iter().filter(|earlier| !self.accesses[earlier.access].access.kind.writes()).count();
        let mut groups: FxHashMap<(&Objects, Kind, bool, bool, LoopId, LoopId), usize> = FxHashMap::default();
        let mut kept: Vec<Pending> = Vec::new();
        for &earlier in pending.iter() {
            let Located { access, block, .. } = self.accesses[earlier.access];
            if access.kind.writes() && reads > MAX_PENDING / 2 {
                kept.push(earlier);
                continue;
            }
            let id = self.flow.loop_of[block];
            let group = (&access.objects, access.kind, access.is_ordered, access.is_signal, earlier.repeated, id);
            let index = *groups.entry(group).or_insert(kept.len());
            match kept.get_mut(index) {
                Some(last) => {
                    let access = last.access.max(earlier.access);
                    *last = Pending { access, rejoined: true, is_vague: true, ..earlier };
                }
                None => kept.push(earlier),
            }
        }
        *pending = kept;
    }
}
