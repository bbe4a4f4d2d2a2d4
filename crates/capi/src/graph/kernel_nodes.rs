//! Kernel nodes.

use rosehip_core::graph::Operation;
use rosehip_core::{Launch, registry};

use super::{add, replace};
use crate::function::any_function;
use crate::launch::read_arguments;
use crate::prelude::*;

pub fn kernel(given: hipKernelNodeParams) -> Result<Operation> {
    valid(!given.func.is_null())?;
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
        let Operation::Kernel(launch) = operation else { return Err(Error::InvalidValue) };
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
