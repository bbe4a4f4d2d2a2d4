//! A graph, flattened into the order in which a stream runs it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rosehip_device::{Batch, Code, Command, Marker};
use rustc_hash::FxHashMap;

use super::branches::{Branches, Origin, move_origin};
use super::operands::Operands;
use super::{Graph, Node, Operation, UserObject};
use crate::table::Id;
use crate::{Device, Error, Launch, Result, Stream, observe, valid};

/// A graph as it was instantiated, with the nodes in the order of their making.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub steps: Vec<Step>,
    /// Indices of the steps, each after all that it depends on.
    order: Vec<usize>,
    user_objects: Vec<Arc<UserObject>>,
}

#[derive(Clone)]
pub(super) struct Step {
    pub node: Id,
    /// `Empty` for a child graph, whose contents are in `child`.
    pub operation: Operation,
    pub child: Option<Snapshot>,
    /// Sorted indices.
    pub after: Vec<usize>,
    pub is_enabled: bool,
    pub origin: Origin,
}

impl Snapshot {
    /// Fails if the graph has a cycle.
    pub fn of(graph: &Graph) -> Result<Self> {
        let (nodes, user_objects) = graph.snapshot();
        let indices: FxHashMap<Id, usize> = nodes.keys().enumerate().map(|(index, &id)| (id, index)).collect();
        let order = topological_order(&nodes)?.iter().map(|id| indices[id]).collect();
        let step = |(node, Node { operation, dependencies, origin, .. })| {
            let mut after: Vec<_> = dependencies.iter().map(|id| indices[id]).collect();
            after.sort_unstable();
            let (operation, child) = match operation {
                Operation::Child(child) => (Operation::Empty, Some(Self::of(&child)?)),
                other => (other, None),
            };
            Ok(Step { node, operation, child, after, is_enabled: true, origin })
        };
        let steps = nodes.into_iter().map(step).collect::<Result<_>>()?;
        Ok(Self { steps, order, user_objects: user_objects.into_values().map(|(object, _)| object).collect() })
    }

    /// Nodes of child graphs are found too.
    pub fn step(&mut self, node: Id) -> Option<&mut Step> {
        match self.steps.binary_search_by_key(&node, |step| step.node) {
            Ok(index) => self.steps.get_mut(index),
            Err(_) => self.steps.iter_mut().find_map(|step| step.child.as_mut()?.step(node)),
        }
    }

    /// Takes the operations and user objects of another snapshot with the same shape.
    pub fn adopt(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.user_objects, &mut other.user_objects);
        for (step, new) in self.steps.iter_mut().zip(&mut other.steps) {
            std::mem::swap(&mut step.operation, &mut new.operation);
            move_origin(&mut step.origin, new.origin.take());
            if let Some((child, new)) = step.child.as_mut().zip(new.child.as_mut()) {
                child.adopt(new);
            }
        }
    }

    /// Appends the enabled operations, each with the indices of those that it follows. Returns those at the end.
    fn flatten<'a>(&'a self, start: &[usize], flat: &mut Flat<'a>) -> Vec<usize> {
        flat.user_objects.extend(self.user_objects.iter().cloned());
        let mut ends = vec![Vec::new(); self.steps.len()];
        let mut is_last = vec![true; self.steps.len()];
        for &index in &self.order {
            let step = &self.steps[index];
            step.after.iter().for_each(|&earlier| is_last[earlier] = false);
            let after =
                if step.after.is_empty() { start.to_vec() } else { union(step.after.iter().map(|&i| &ends[i])) };
            ends[index] = match (&step.child, &step.operation) {
                (Some(child), _) => child.flatten(&after, flat),
                (None, operation) if !step.is_enabled || matches!(operation, Operation::Empty) => after,
                (None, operation) => {
                    flat.operations.push((operation, after));
                    flat.origins.push(step.origin.clone());
                    vec![flat.operations.len() - 1]
                }
            };
        }
        if ends.is_empty() {
            start.to_vec()
        } else {
            union(ends.iter().zip(is_last).filter(|end| end.1).map(|end| end.0))
        }
    }
}

fn union<'a>(lists: impl Iterator<Item = &'a Vec<usize>>) -> Vec<usize> {
    lists.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
}

#[derive(Default)]
struct Flat<'a> {
    operations: Vec<(&'a Operation, Vec<usize>)>,
    origins: Vec<Origin>,
    user_objects: Vec<Arc<UserObject>>,
}

/// Older nodes go first, but nodes that wait for something outside the graph go as late as they can, so that they hold
/// back only what depends on them.
fn topological_order(nodes: &BTreeMap<Id, Node>) -> Result<Vec<Id>> {
    let rank = |id: Id| (matches!(nodes[&id].operation, Operation::Wait(_) | Operation::Values(_)), id);
    let mut unmet: FxHashMap<Id, usize> = nodes.iter().map(|(&id, node)| (id, node.dependencies.len())).collect();
    let mut ready: BTreeSet<_> = unmet.iter().filter(|(_, count)| **count == 0).map(|(&id, _)| rank(id)).collect();
    let mut order = Vec::with_capacity(nodes.len());
    while let Some((_, id)) = ready.pop_first() {
        order.push(id);
        for dependent in &nodes[&id].dependents {
            let count = unmet.get_mut(dependent).ok_or(Error::InvalidValue)?;
            *count -= 1;
            ready.extend((*count == 0).then(|| rank(*dependent)));
        }
    }
    valid(order.len() == nodes.len()).map(|()| order)
}

/// What one launch submits to a stream of one device. Its kernels are ready to run.
pub(super) struct Plan {
    pub device: &'static Device,
    pub operands: Operands,
    actions: Vec<Action>,
    branches: Option<Branches>,
    user_objects: Vec<Arc<UserObject>>,
}

enum Action {
    Single(Operation, Option<Arc<dyn Code>>),
    Batch(Arc<dyn Batch>),
}

impl Plan {
    /// It may run the compiler. Native batches cost time to make, so they are only for plans that will be used again.
    pub fn new(snapshot: &Snapshot, device: &'static Device, uses_batches: bool) -> Result<Self> {
        let mut flat = Flat::default();
        snapshot.flatten(&[], &mut flat);
        let explain = |launch: &Launch, error: &Error| {
            if error.loses_launch() {
                launch.function.say_cannot_run();
            }
        };
        for (operation, _) in &flat.operations {
            if let Operation::Kernel(launch) = operation {
                launch.anticipate(device).inspect_err(|error| explain(launch, error))?;
            }
        }
        let prepare = |(operation, _): &(&Operation, _)| match operation {
            Operation::Kernel(launch) => launch.prepare(device).inspect_err(|error| explain(launch, error)).map(Some),
            // A batch bypasses the stream's own copying, where this is otherwise noted.
            Operation::Copy(copy) => {
                copy.note_use_by(device);
                Ok(None)
            }
            _ => Ok(None),
        };
        let codes = flat.operations.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let command = |index: usize| sole_command(flat.operations[index].0, codes[index].clone(), device);
        let single = |index: usize| Action::Single(flat.operations[index].0.clone(), codes[index].clone());
        let (mut actions, mut start) = (Vec::new(), 0);
        while start < codes.len() {
            let commands: Vec<_> = (start..codes.len())
                .map_while(|index| command(index).filter(|_| uses_batches && !observe::is_on()))
                .collect();
            let run = start..start + commands.len().max(1);
            let within = |after: &Vec<usize>| after.iter().filter_map(|index| index.checked_sub(start)).collect();
            let edges: Vec<Vec<usize>> = flat.operations[run.clone()].iter().map(|(_, after)| within(after)).collect();
            let steps: Vec<_> = commands
                .into_iter()
                .zip(&edges)
                .map(|(command, after)| rosehip_device::Step { command, after })
                .collect();
            match if steps.len() > 1 { device.backend().batch(&steps)? } else { None } {
                Some(batch) => actions.push(Action::Batch(batch)),
                None => actions.extend(run.clone().map(single)),
            }
            start = run.end;
        }
        let operands = Operands::of(flat.operations.iter().map(|&(operation, _)| operation));
        let nodes = flat.operations.into_iter().map(|(_, after)| after).zip(flat.origins);
        let branches = observe::minds_order().then(|| Branches::new(device, nodes)).transpose()?;
        Ok(Self { device, operands, actions, branches, user_objects: flat.user_objects })
    }

    /// Whether it would allocate memory that an earlier launch has left allocated.
    pub fn would_allocate_twice(&self) -> bool {
        self.actions
            .iter()
            .any(|action| matches!(action, Action::Single(Operation::Allocate(memory), _) if memory.is_live()))
    }

    /// Whether a launch may make the host wait for the stream.
    pub fn touches_pageable_memory(&self) -> bool {
        self.actions
            .iter()
            .any(|action| matches!(action, Action::Single(Operation::Copy(copy), _) if copy.touches_pageable_memory()))
    }

    pub fn note_launch(&self, executable: Id, end: &Arc<dyn Marker>) {
        for scratch in self.user_objects.iter().filter_map(|object| object.scratch()) {
            scratch.note_launch(executable, end);
        }
    }

    /// Returns the end of the last copy into the host's ordinary memory.
    pub fn submit(&self, stream: &Stream) -> Result<Option<Arc<dyn Marker>>> {
        let mut copied = None;
        let mut submit_action = |index: usize, stream: &Stream| {
            let action = &self.actions[index];
            match action {
                // SAFETY: the launch found its operands allocated, and freeing them waits for this device.
                Action::Batch(batch) => stream.enqueue(|queue| unsafe { batch.submit(queue) })?,
                Action::Single(operation, code) => submit(operation, code.clone(), stream)?,
            }
            if matches!(action, Action::Single(Operation::Copy(copy), _) if copy.pageable_ranges()[0].is_some()) {
                if let Some(earlier) = copied.take().filter(|_| self.branches.is_some()) {
                    stream.wait_for(earlier)?;
                }
                copied = Some(stream.mark(false)?);
            }
            Ok(())
        };
        match &self.branches {
            Some(branches) => branches.submit(stream, submit_action),
            None => (0..self.actions.len()).try_for_each(|index| submit_action(index, stream)),
        }?;
        if self.user_objects.iter().any(|object| object.scratch().is_none()) {
            let kept_until_done = self.user_objects.clone();
            stream.call_once(|| drop(kept_until_done))?;
        }
        Ok(copied)
    }
}

/// The command that does all of the operation, if a batch can hold it.
fn sole_command<'a>(operation: &'a Operation, code: Option<Arc<dyn Code>>, device: &Device) -> Option<Command<'a>> {
    let is_here = |ordinal: Option<usize>| ordinal.is_none_or(|ordinal| ordinal == device.ordinal());
    let mut commands: Box<dyn Iterator<Item = Command>> = match operation {
        Operation::Kernel(launch) if !launch.is_cooperative => return Some(launch.command(code?, None)),
        Operation::Fill(fill) if is_here(fill.device()) => Box::new(fill.commands()),
        Operation::Copy(copy) if !copy.touches_pageable_memory() && copy.devices().into_iter().all(is_here) => {
            Box::new(copy.commands())
        }
        _ => return None,
    };
    commands.next().filter(|_| commands.next().is_none())
}

fn submit(operation: &Operation, code: Option<Arc<dyn Code>>, stream: &Stream) -> Result<()> {
    match operation {
        Operation::Kernel(launch) => stream.run(launch, code.ok_or(Error::InvalidDeviceFunction)?),
        Operation::Task(task) => stream.run_task(task.clone()),
        Operation::Exchange(exchange) => stream.run_exchange(exchange),
        Operation::Copy(transfer) => stream.copy_when_reached(transfer),
        Operation::Fill(fill) => stream.fill_now(fill),
        Operation::Host(function) => {
            let run = function.run.clone();
            stream.call_once(move || run())
        }
        Operation::Record(event) => event.record_now(stream),
        Operation::Wait(event) => event.hold_back_now(stream),
        Operation::Values(operations) => {
            operations.iter().try_for_each(|&operation| stream.operate_on_value(operation))
        }
        Operation::Allocate(memory) | Operation::Free(memory) => {
            memory.set_live(matches!(operation, Operation::Allocate(_)));
            Ok(())
        }
        Operation::Empty | Operation::Child(_) => Ok(()),
    }
}
