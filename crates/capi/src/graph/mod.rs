//! Graphs and their edges.
//!
//! Each kind of node has a function that turns its C parameters into an operation. [`add`], [`replace`] and
//! [`hipGraphExec_t::replace`] then serve them all.

mod any_node;
mod capture;
mod copy_nodes;
mod executable;
mod kernel_nodes;
mod memory_nodes;
mod other_nodes;
mod user_object;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use rosehip_core::graph::{Graph, Operation};
use rosehip_core::table::Id;

use crate::prelude::*;

impl hipGraph_t {
    fn get(self) -> Result<Arc<Graph>> {
        Graph::find(self.0)
    }
}

impl hipGraphNode_t {
    fn graph(self) -> Result<Arc<Graph>> {
        Graph::of_node(self.0)
    }

    /// Fails if `read` gives nothing, which is how it says that the node is of another kind.
    fn read<T>(self, read: impl FnOnce(&Operation) -> Option<T>) -> Result<T> {
        self.graph()?.read(self.0, |node| read(&node.operation).ok_or(Error::InvalidValue))
    }
}

/// Stops at the first handle that is no node, so a wrong count reads no further.
fn ids(nodes: In<hipGraphNode_t>, count: usize) -> Result<Vec<Id>> {
    (0..count).map(|index| nodes.at(index).and_then(|node| node.graph().map(|_| node.0))).collect()
}

fn add(
    node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    after: In<hipGraphNode_t>,
    count: usize,
    operation: Result<Operation>,
) -> Status {
    node.set_with(|| graph.get()?.add(operation?, &ids(after, count)?).map(hipGraphNode_t))
}

fn replace(node: hipGraphNode_t, operation: Result<Operation>) -> Status {
    node.graph()?.replace(node.0, operation?)
}

/// Without a list it gives the count. With one it fills what fits, and pads with nulls.
fn report(ids: Vec<Id>, list: Out<hipGraphNode_t>, count: Out<usize>) -> Status {
    if list.is_null() {
        return count.set(ids.len());
    }
    let capacity = count.get()?;
    (0..capacity).try_for_each(|index| list.set_at(index, hipGraphNode_t(ids.get(index).copied().unwrap_or(0))))?;
    count.set(capacity.min(ids.len()))
}

fn edges(from: In<hipGraphNode_t>, to: In<hipGraphNode_t>, count: usize) -> Result<Vec<(Id, Id)>> {
    Ok(ids(from, count)?.into_iter().zip(ids(to, count)?).collect())
}

#[hip("4.3")]
fn hipGraphCreate(graph: Out<hipGraph_t>, flags: u32) -> Status {
    valid(flags == 0)?;
    graph.set_with(|| Ok(hipGraph_t(Graph::new().id())))
}

#[hip("4.3")]
fn hipGraphDestroy(graph: hipGraph_t) -> Status {
    graph.get()?.destroy()
}

#[hip("4.5")]
fn hipGraphClone(clone: Out<hipGraph_t>, original: hipGraph_t) -> Status {
    clone.set_with(|| Ok(hipGraph_t(original.get()?.duplicate()?.id())))
}

#[hip("4.5")]
fn hipGraphNodeFindInClone(node: Out<hipGraphNode_t>, original: hipGraphNode_t, clone: hipGraph_t) -> Status {
    node.set(hipGraphNode_t(clone.get()?.counterpart(original.0)?))
}

#[hip("4.4")]
fn hipGraphAddDependencies(
    graph: hipGraph_t,
    from: In<hipGraphNode_t>,
    to: In<hipGraphNode_t>,
    count: usize,
) -> Status {
    graph.get()?.connect(&edges(from, to, count)?)
}

#[hip("4.5")]
fn hipGraphRemoveDependencies(
    graph: hipGraph_t,
    from: In<hipGraphNode_t>,
    to: In<hipGraphNode_t>,
    count: usize,
) -> Status {
    graph.get()?.disconnect(&edges(from, to, count)?)
}

#[hip("4.5")]
fn hipGraphGetEdges(
    graph: hipGraph_t,
    from: Out<hipGraphNode_t>,
    to: Out<hipGraphNode_t>,
    count: Out<usize>,
) -> Status {
    valid(from.is_null() == to.is_null())?;
    let ((starts, ends), capacity) = (graph.get()?.edges().into_iter().unzip(), count.get()?);
    report(starts, from, count)?;
    count.set(capacity)?;
    report(ends, to, count)
}

#[hip("4.4")]
fn hipGraphGetNodes(graph: hipGraph_t, nodes: Out<hipGraphNode_t>, count: Out<usize>) -> Status {
    report(graph.get()?.nodes(), nodes, count)
}

#[hip("4.4")]
fn hipGraphGetRootNodes(graph: hipGraph_t, nodes: Out<hipGraphNode_t>, count: Out<usize>) -> Status {
    report(graph.get()?.roots(), nodes, count)
}

#[hip("4.5")]
fn hipGraphNodeGetDependencies(node: hipGraphNode_t, nodes: Out<hipGraphNode_t>, count: Out<usize>) -> Status {
    report(node.graph()?.read(node.0, |node| Ok(node.dependencies.clone()))?, nodes, count)
}

#[hip("4.5")]
fn hipGraphNodeGetDependentNodes(node: hipGraphNode_t, nodes: Out<hipGraphNode_t>, count: Out<usize>) -> Status {
    report(node.graph()?.read(node.0, |node| Ok(node.dependents.clone()))?, nodes, count)
}

#[hip("4.5")]
fn hipGraphDestroyNode(node: hipGraphNode_t) -> Status {
    node.graph()?.remove(node.0)
}

#[hip("5.3")]
fn hipGraphDebugDotPrint(graph: hipGraph_t, path: Text, flags: u32) -> Status {
    let text = graph.get()?.to_dot(flags != 0);
    std::fs::write(OsStr::from_bytes(path.get()?.to_bytes()), text).map_err(|_| Error::OperatingSystem)
}
