//! Instantiated graphs.

use std::sync::Arc;

use rosehip_device::Marker;

use super::plan::{Plan, Snapshot, Step};
use super::{Graph, Operation, branches};
use crate::stream::{is_in_callback, wait_until};
use crate::sync::{Mutex, rank};
use crate::table::{Id, fresh_id};
use crate::{Error, Result, Stream, require, valid};

pub struct Executable {
    id: Id,
    /// As the program gave them.
    flags: u64,
    state: Mutex<State, { rank::EXECUTABLE }>,
}

struct State {
    snapshot: Snapshot,
    /// Made at a launch, to be used again, and dropped at a change.
    plan: Option<Arc<Plan>>,
    /// There has been no launch since the last change.
    is_just_changed: bool,
    /// The stream of the last launch, and where that launch ends.
    last_launch: Option<(Id, Arc<dyn Marker>)>,
}

/// Why an executable cannot take a graph's parameters, with the graph's node if one is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateFailure {
    Topology(Option<Id>),
    NodeType(Id),
    Parameters(Id),
    Unsupported(Id),
}

impl Executable {
    /// A launch may allocate again what the previous one left allocated.
    pub const AUTO_FREE: u64 = 1;

    pub fn new(graph: &Graph, flags: u64) -> Result<Arc<Self>> {
        let snapshot = Snapshot::of(graph)?;
        let has_memory_nodes = snapshot.steps.iter().any(|step| step.operation.is_about_memory());
        let state = State { snapshot, plan: None, is_just_changed: false, last_launch: None };
        let executable = Arc::new(Self { id: fresh_id(), flags, state: Mutex::new(state) });
        let mut contents = graph.contents.lock();
        require(!has_memory_nodes || contents.instance.strong_count() == 0, Error::NotSupported)?;
        contents.instance = Arc::downgrade(&executable);
        Ok(executable)
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn flags(&self) -> u64 {
        self.flags
    }

    /// Readies the graph for this stream, so that launching it is quick.
    pub fn upload(&self, stream: &Stream) -> Result<()> {
        self.plan(stream, true).map(drop)
    }

    /// The first launch after a change goes node by node, since the next change may follow at once.
    fn plan(&self, stream: &Stream, is_upload: bool) -> Result<Arc<Plan>> {
        let mut state = self.state.lock();
        let lasts = !std::mem::take(&mut state.is_just_changed) || is_upload;
        if let Some(plan) = state.plan.as_ref().filter(|plan| plan.device == stream.device()) {
            return Ok(plan.clone());
        }
        let plan = Arc::new(Plan::new(&state.snapshot, stream.device(), lasts)?);
        state.plan = lasts.then(|| plan.clone());
        Ok(plan)
    }

    /// It follows its own previous launch, in whatever stream that was. As with `hipMemcpyAsync`, the host waits for
    /// copies into its ordinary memory.
    pub fn launch(&self, stream: &Stream) -> Result<()> {
        self.try_launch(stream).inspect_err(|&error| {
            if error.loses_launch() {
                stream.lose_launch(error);
            }
        })
    }

    fn try_launch(&self, stream: &Stream) -> Result<()> {
        stream.forbid_capture()?;
        let plan = self.plan(stream, false)?;
        if is_in_callback() && plan.touches_pageable_memory() {
            stream.forbid_blocking_operation_in_callback()?;
        }
        plan.operands.check(stream.device())?;
        valid(self.flags & Self::AUTO_FREE != 0 || !plan.would_allocate_twice())?;
        let mut state = self.state.lock();
        if let Some((_, end)) = state.last_launch.take().filter(|(id, _)| *id != stream.id()) {
            stream.wait_for(end)?;
        }
        let submitted = plan.submit(stream);
        let end = stream.mark(false)?;
        plan.note_launch(self.id, &end);
        state.last_launch = Some((stream.id(), end));
        drop(state);
        submitted?.map_or(Ok(()), |copied| wait_until(&copied))
    }

    /// Launches that are already queued are not affected.
    fn change<T, E>(
        &self,
        change: impl FnOnce(&mut Snapshot) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let mut state = self.state.lock();
        let outcome = change(&mut state.snapshot)?;
        state.is_just_changed = true;
        let _stale = state.plan.take();
        drop(state);
        Ok(outcome)
    }

    /// Gives the node another operation of the same kind, here only and not in its graph.
    pub fn replace(&self, node: Id, operation: Operation) -> Result<()> {
        Graph::of_node(node)?;
        let mut new = match operation {
            Operation::Child(child) => (Operation::Empty, Some(Snapshot::of(&child)?)),
            other => (other, None),
        };
        self.change(|snapshot| {
            let step = snapshot.step(node).ok_or(Error::InvalidValue)?;
            match (&mut step.child, &mut new) {
                (Some(child), (_, Some(new))) => {
                    check_update(child, new).map_err(|_| Error::InvalidValue)?;
                    child.adopt(new);
                }
                (None, (operation, None)) => {
                    valid(can_become(&step.operation, operation))?;
                    if let (Operation::Copy(old), Operation::Copy(new)) = (&step.operation, &*operation) {
                        valid(old.stated_kind == new.stated_kind)?;
                    }
                    if !step.operation.runs_same_code(operation) && operation.is_kernel() {
                        branches::move_origin(&mut step.origin, branches::origin());
                    }
                    step.operation.exchange(operation)?;
                }
                _ => return Err(Error::InvalidValue),
            }
            Ok(())
        })
    }

    /// Takes all the parameters of a graph with the same shape, or none. Nodes are paired in the order of their making.
    pub fn update(&self, graph: &Graph) -> std::result::Result<(), UpdateFailure> {
        let mut new = Snapshot::of(graph).map_err(|_| UpdateFailure::Topology(None))?;
        self.change(|snapshot| check_update(snapshot, &new).map(|()| snapshot.adopt(&mut new)))
    }

    pub fn is_enabled(&self, node: Id) -> Result<bool> {
        Ok(switchable(&mut self.state.lock().snapshot, node)?.is_enabled)
    }

    pub fn set_enabled(&self, node: Id, is_enabled: bool) -> Result<()> {
        self.change(|snapshot| switchable(snapshot, node).map(|step| step.is_enabled = is_enabled))
    }
}

fn switchable(snapshot: &mut Snapshot, node: Id) -> Result<&mut Step> {
    Graph::of_node(node)?;
    let can_switch = |step: &&mut Step| {
        step.operation.is_kernel() || matches!(step.operation, Operation::Copy(_) | Operation::Fill(_))
    };
    snapshot.step(node).filter(can_switch).ok_or(Error::InvalidValue)
}

fn check_update(old: &Snapshot, new: &Snapshot) -> std::result::Result<(), UpdateFailure> {
    if old.steps.len() != new.steps.len() {
        return Err(UpdateFailure::Topology(None));
    }
    for (old, new) in old.steps.iter().zip(&new.steps) {
        if !old.operation.is_same_kind(&new.operation) || old.child.is_some() != new.child.is_some() {
            return Err(UpdateFailure::NodeType(new.node));
        } else if old.after != new.after {
            return Err(UpdateFailure::Topology(Some(new.node)));
        } else if let Some((old, new)) = old.child.as_ref().zip(new.child.as_ref()) {
            check_update(old, new)?;
        } else if new.operation.is_about_memory() && old.node != new.node {
            return Err(UpdateFailure::Unsupported(new.node));
        } else if old.node != new.node && !can_become(&old.operation, &new.operation) {
            return Err(UpdateFailure::Parameters(new.node));
        }
    }
    Ok(())
}

/// HIP lets no operand of an instantiated node move to another device, nor a fill of several rows change its shape.
fn can_become(old: &Operation, new: &Operation) -> bool {
    match (old, new) {
        (Operation::Copy(old), Operation::Copy(new)) => old.is_empty() || old.devices() == new.devices(),
        (Operation::Fill(old), Operation::Fill(new)) => {
            old.device() == new.device() && (old.extent() == new.extent() || old.extent()[1].max(new.extent()[1]) == 1)
        }
        _ => !new.is_about_memory(),
    }
}
