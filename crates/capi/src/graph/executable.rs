//! Instantiated graphs.

use rosehip_core::graph::{Executable, Operation, UpdateFailure};

use crate::prelude::*;

static EXECUTABLES: Table<Arc<Executable>> = Table::empty();

impl hipGraphExec_t {
    fn get(self) -> Result<Arc<Executable>> {
        EXECUTABLES.get(self.0).ok_or(Error::InvalidValue)
    }

    pub(super) fn replace(self, node: hipGraphNode_t, operation: Result<Operation>) -> Status {
        self.get()?.replace(node.0, operation?)
    }
}

fn instantiate(graph: hipGraph_t, flags: u64) -> Result<hipGraphExec_t> {
    valid(flags.count_ones() <= 1 && flags <= hipGraphInstantiateFlagUseNodePriority.0.into())?;
    let executable = Executable::new(&*graph.get()?, flags)?;
    Ok(hipGraphExec_t(EXECUTABLES.insert(executable.id(), executable)))
}

#[hip("4.3")]
fn hipGraphInstantiate(
    executable: Out<hipGraphExec_t>,
    graph: hipGraph_t,
    bad_node: Out<hipGraphNode_t>,
    log: Out<c_char>,
    log_bytes: usize,
) -> Status {
    bad_node.offer(hipGraphNode_t(0));
    if log_bytes != 0 {
        log.offer(0);
    }
    hipGraphInstantiateWithFlags(executable, graph, 0)
}

#[hip("4.5")]
fn hipGraphInstantiateWithFlags(executable: Out<hipGraphExec_t>, graph: hipGraph_t, flags: c_ulonglong) -> Status {
    valid(flags & u64::from(hipGraphInstantiateFlagUpload.0 | hipGraphInstantiateFlagDeviceLaunch.0) == 0)?;
    executable.set_with(|| instantiate(graph, flags))
}

#[hip("6.1")]
fn hipGraphInstantiateWithParams(
    executable: Out<hipGraphExec_t>,
    graph: hipGraph_t,
    parameters: Out<hipGraphInstantiateParams>,
) -> Status {
    let given = parameters.get()?;
    let outcome = executable.set_with(|| instantiate(graph, given.flags));
    let result_out = if outcome.is_ok() { hipGraphInstantiateSuccess } else { hipGraphInstantiateError };
    parameters.set(hipGraphInstantiateParams { errNode_out: hipGraphNode_t(0), result_out, ..given })?;
    outcome?;
    if given.flags & u64::from(hipGraphInstantiateFlagUpload.0) == 0 {
        Ok(())
    } else {
        hipGraphUpload(executable.get()?, given.uploadStream)
    }
}

#[hip("4.3")]
fn hipGraphExecDestroy(executable: hipGraphExec_t) -> Status {
    valid(EXECUTABLES.remove(executable.0).is_some())
}

#[hip("6.2")]
fn hipGraphExecGetFlags(executable: hipGraphExec_t, flags: Out<c_ulonglong>) -> Status {
    flags.set(executable.get()?.flags())
}

#[hip("5.3")]
fn hipGraphUpload(executable: hipGraphExec_t, stream: hipStream_t) -> Status {
    executable.get()?.upload(&*stream.get()?)
}

#[hip("4.3", per_thread)]
fn hipGraphLaunch(executable: hipGraphExec_t, stream: hipStream_t) -> Status {
    executable.get()?.launch(&*stream.get()?)
}

#[hip("4.5")]
fn hipGraphExecUpdate(
    executable: hipGraphExec_t,
    graph: hipGraph_t,
    bad_node: Out<hipGraphNode_t>,
    outcome: Out<hipGraphExecUpdateResult>,
) -> Status {
    valid(!bad_node.is_null() && !outcome.is_null())?;
    let (result, node) = match executable.get()?.update(&*graph.get()?) {
        Ok(()) => (hipGraphExecUpdateSuccess, 0),
        Err(UpdateFailure::Topology(node)) => (hipGraphExecUpdateErrorTopologyChanged, node.unwrap_or(0)),
        Err(UpdateFailure::NodeType(node)) => (hipGraphExecUpdateErrorNodeTypeChanged, node),
        Err(UpdateFailure::Parameters(node)) => (hipGraphExecUpdateErrorParametersChanged, node),
        Err(UpdateFailure::Unsupported(node)) => (hipGraphExecUpdateErrorNotSupported, node),
    };
    bad_node.set(hipGraphNode_t(node))?;
    outcome.set(result)?;
    require(result == hipGraphExecUpdateSuccess, Error::GraphExecUpdateFailure)
}

#[hip("5.3")]
fn hipGraphNodeSetEnabled(executable: hipGraphExec_t, node: hipGraphNode_t, is_enabled: u32) -> Status {
    executable.get()?.set_enabled(node.0, is_enabled != 0)
}

#[hip("5.3")]
fn hipGraphNodeGetEnabled(executable: hipGraphExec_t, node: hipGraphNode_t, is_enabled: Out<u32>) -> Status {
    is_enabled.set(executable.get()?.is_enabled(node.0)?.into())
}
