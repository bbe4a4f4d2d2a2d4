//! The calls that take a node of any kind.

use rosehip_core::graph::Operation;

use super::copy_nodes::{copy, fill};
use super::kernel_nodes::kernel;
use super::memory_nodes::{add_allocation, free};
use super::other_nodes::{host, with_event};
use super::{add, replace};
use crate::prelude::*;

fn operation(given: hipGraphNodeParams) -> Result<Operation> {
    let choice = given.anonymous;
    // SAFETY: the type says which member is set.
    unsafe {
        match given.r#type {
            hipGraphNodeTypeEmpty => Ok(Operation::Empty),
            hipGraphNodeTypeKernel => kernel(choice.kernel),
            hipGraphNodeTypeMemcpy => copy(choice.memcpy.copyParams.transfer()),
            hipGraphNodeTypeMemset => fill(choice.memset),
            hipGraphNodeTypeHost => host(choice.host),
            hipGraphNodeTypeGraph => choice.graph.graph.get()?.as_child(),
            hipGraphNodeTypeEventRecord => with_event(choice.eventRecord.event, Operation::Record),
            hipGraphNodeTypeWaitEvent => with_event(choice.eventWait.event, Operation::Wait),
            hipGraphNodeTypeMemFree => free(choice.free.dptr),
            hipGraphNodeTypeMemAlloc | hipGraphNodeTypeExtSemaphoreSignal | hipGraphNodeTypeExtSemaphoreWait => {
                Err(Error::NotSupported)
            }
            _ => Err(Error::InvalidValue),
        }
    }
}

#[hip("5.5")]
fn hipGraphAddNode(
    node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    after: In<hipGraphNode_t>,
    count: usize,
    parameters: Out<hipGraphNodeParams>,
) -> Status {
    let mut given = parameters.get()?;
    if given.r#type != hipGraphNodeTypeMemAlloc {
        return add(node, graph, after, count, operation(given));
    }
    // SAFETY: the type says which member is set.
    given.anonymous.alloc.dptr = add_allocation(node, graph, after, count, unsafe { given.anonymous.alloc })?;
    parameters.set(given)
}

#[hip("6.2")]
fn hipGraphNodeSetParams(node: hipGraphNode_t, parameters: Out<hipGraphNodeParams>) -> Status {
    replace(node, operation(parameters.get()?))
}

#[hip("6.2")]
fn hipGraphExecNodeSetParams(
    executable: hipGraphExec_t,
    node: hipGraphNode_t,
    parameters: Out<hipGraphNodeParams>,
) -> Status {
    executable.replace(node, operation(parameters.get()?))
}

#[hip("4.5")]
fn hipGraphNodeGetType(node: hipGraphNode_t, kind: Out<hipGraphNodeType>) -> Status {
    kind.set(node.read(|operation| {
        Some(match operation {
            Operation::Empty => hipGraphNodeTypeEmpty,
            Operation::Kernel(_) | Operation::Task(_) | Operation::Exchange(_) => hipGraphNodeTypeKernel,
            Operation::Copy(_) => hipGraphNodeTypeMemcpy,
            Operation::Fill(_) => hipGraphNodeTypeMemset,
            Operation::Host(_) => hipGraphNodeTypeHost,
            Operation::Child(_) => hipGraphNodeTypeGraph,
            Operation::Record(_) => hipGraphNodeTypeEventRecord,
            Operation::Wait(_) => hipGraphNodeTypeWaitEvent,
            Operation::Allocate(_) => hipGraphNodeTypeMemAlloc,
            Operation::Free(_) => hipGraphNodeTypeMemFree,
            Operation::Values(_) => hipGraphNodeTypeBatchMemOp,
        })
    })?)
}
