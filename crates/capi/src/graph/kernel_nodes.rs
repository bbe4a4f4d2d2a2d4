//! Kernel nodes.
//!
//! A library's task shows as a kernel of one thread with no arguments. Its `func` is the handle of its own node, so a
//! program can hand the parameters back, or make another node from them, for as long as that node lives.

use rosehip_core::graph::{Graph, Operation};
use rosehip_core::{Launch, registry};

use super::{add, replace};
use crate::function::any_function;
use crate::launch::read_arguments;
use crate::prelude::*;

const SINGLE: [u32; 3] = [1; 3];

fn task_of(node: usize) -> Result<Operation> {
    Graph::of_node(node)?.read(node, |node| match &node.operation {
        task @ (Operation::Task(_) | Operation::Exchange(_)) => Ok(task.clone()),
        _ => Err(Error::InvalidValue),
    })
}

pub fn kernel(given: hipKernelNodeParams) -> Result<Operation> {
    valid(!given.func.is_null())?;
    if let Ok(task) = task_of(given.func.0) {
        let shape: [[u32; 3]; 2] = [given.gridDim.into(), given.blockDim.into()];
        return valid(shape == [SINGLE; 2]).map(|()| task);
    }
    let function = any_function(given.func).inspect_err(|_| _ = registry::name_unusable_function(given.func.0))?;
    let mut launch = Launch::new(function, given.gridDim.into(), given.blockDim.into(), given.sharedMemBytes as usize);
    read_arguments(&mut launch, given.kernelParams, given.extra)?;
    launch.check(Device::current()?).map(|()| Operation::Kernel(Box::new(launch)))
}

#[hip("4.3")]
fn hipGraphAddKernelNode(
    node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    after: In<hipGraphNode_t>,
    count: usize,
    parameters: In<hipKernelNodeParams>,
) -> Status {
    add(node, graph, after, count, kernel(parameters.get()?))
}

#[hip("4.4")]
fn hipGraphKernelNodeSetParams(node: hipGraphNode_t, parameters: In<hipKernelNodeParams>) -> Status {
    replace(node, kernel(parameters.get()?))
}

#[hip("4.4")]
fn hipGraphExecKernelNodeSetParams(
    executable: hipGraphExec_t,
    node: hipGraphNode_t,
    parameters: In<hipKernelNodeParams>,
) -> Status {
    executable.replace(node, kernel(parameters.get()?))
}

#[hip("4.4")]
fn hipGraphKernelNodeGetParams(node: hipGraphNode_t, parameters: Out<hipKernelNodeParams>) -> Status {
    parameters.set(node.graph()?.lend(node.0, |operation, lent| {
        let launch = match operation {
            Operation::Kernel(launch) => launch,
            Operation::Task(_) | Operation::Exchange(_) => return Ok(parameters_of_task(node)),
            _ => return Err(Error::InvalidValue),
        };
        let (function, start) = (&launch.function, launch.arguments().as_ptr() as u64);
        lent.clear();
        lent.extend(function.manifest().parameters.iter().map(|parameter| start + parameter.offset));
        Ok(hipKernelNodeParams {
            func: Ptr(function.host_key().unwrap_or(function.id())),
            gridDim: launch.grid.into(),
            blockDim: launch.block.into(),
            sharedMemBytes: launch.dynamic_shared_bytes as u32,
            // SAFETY: the words are addresses, and the node keeps them.
            kernelParams: if lent.is_empty() { Out::NULL } else { unsafe { Ptr(lent.as_ptr() as usize).typed() } },
            extra: Out::NULL,
        })
    })?)
}

fn parameters_of_task(node: hipGraphNode_t) -> hipKernelNodeParams {
    hipKernelNodeParams {
        func: Ptr(node.0),
        gridDim: SINGLE.into(),
        blockDim: SINGLE.into(),
        sharedMemBytes: 0,
        kernelParams: Out::NULL,
        extra: Out::NULL,
    }
}
