//! Nodes that allocate and free memory.

use rosehip_core::graph::{self, Allocation, Grants, GraphUsage, Operation};

use super::add;
use crate::pool::Attribute;
use crate::prelude::*;

/// Adds the node, and returns the address that it allocates.
pub fn add_allocation(
    node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    after: In<hipGraphNode_t>,
    count: usize,
    given: hipMemAllocNodeParams,
) -> Result<Ptr> {
    valid(given.accessDescCount <= Runtime::get()?.devices().len())?;
    let grants = given.accessDescs.list(given.accessDescCount)?;
    grants
        .iter()
        .try_for_each(|grant| grant.location.device().map(drop))
        .recode(Error::InvalidDevice, Error::InvalidValue)?;
    let grants = Grants { address: given.accessDescs.address(), count: given.accessDescCount };
    let memory = Allocation::new(given.poolProps.device()?, given.bytesize, grants)?;
    add(node, graph, after, count, Ok(Operation::Allocate(memory.clone())))?;
    Ok(Ptr(memory.address()))
}

pub fn free(memory: Ptr) -> Result<Operation> {
    Allocation::find(memory.0).map(Operation::Free)
}

#[hip("5.5")]
fn hipGraphAddMemAllocNode(
    node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    after: In<hipGraphNode_t>,
    count: usize,
    parameters: Out<hipMemAllocNodeParams>,
) -> Status {
    let given = parameters.get()?;
    parameters.set(hipMemAllocNodeParams { dptr: add_allocation(node, graph, after, count, given)?, ..given })
}

#[hip("5.5")]
fn hipGraphMemAllocNodeGetParams(node: hipGraphNode_t, parameters: Out<hipMemAllocNodeParams>) -> Status {
    let memory =
        node.read(|operation| if let Operation::Allocate(memory) = operation { Some(memory.clone()) } else { None })?;
    let location = hipMemLocation { r#type: hipMemLocationTypeDevice, id: memory.device().ordinal() as i32 };
    parameters.set(hipMemAllocNodeParams {
        poolProps: hipMemPoolProps { allocType: hipMemAllocationTypePinned, location, ..zeroed() },
        // SAFETY: the pointer goes back to the program that gave it, and is not read here.
        accessDescs: unsafe { Ptr(memory.grants().address).typed() }.input(),
        accessDescCount: memory.grants().count,
        bytesize: memory.bytes(),
        dptr: Ptr(memory.address()),
    })
}

#[hip("5.5")]
fn hipGraphAddMemFreeNode(
    node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    after: In<hipGraphNode_t>,
    count: usize,
    memory: Ptr,
) -> Status {
    add(node, graph, after, count, free(memory))
}

#[hip("6.2")]
fn hipDrvGraphAddMemFreeNode(
    node: Out<hipGraphNode_t>,
    graph: hipGraph_t,
    after: In<hipGraphNode_t>,
    count: usize,
    memory: hipDeviceptr_t,
) -> Status {
    add(node, graph, after, count, free(memory))
}

#[hip("5.5")]
fn hipGraphMemFreeNodeGetParams(node: hipGraphNode_t, result: Ptr) -> Status {
    let address =
        node.read(|operation| if let Operation::Free(memory) = operation { Some(memory.address()) } else { None })?;
    // SAFETY: the result is the address of a pointer.
    unsafe { result.typed() }.set(Ptr(address))
}

fn attribute(usage: &mut GraphUsage, name: hipGraphMemAttributeType) -> Result<Attribute<'_>> {
    match name {
        hipGraphMemAttrUsedMemCurrent => Ok(Attribute::Current(&mut usage.used)),
        hipGraphMemAttrUsedMemHigh => Ok(Attribute::Peak(&mut usage.used)),
        hipGraphMemAttrReservedMemCurrent => Ok(Attribute::Current(&mut usage.reserved)),
        hipGraphMemAttrReservedMemHigh => Ok(Attribute::Peak(&mut usage.reserved)),
        _ => Err(Error::InvalidValue),
    }
}

#[hip("4.5")]
fn hipDeviceGetGraphMemAttribute(device: i32, name: hipGraphMemAttributeType, value: Ptr) -> Status {
    graph::with_usage(Device::get(device)?, |usage| attribute(usage, name)?.read_into(value))
}

#[hip("4.5")]
fn hipDeviceSetGraphMemAttribute(device: i32, name: hipGraphMemAttributeType, value: Ptr) -> Status {
    graph::with_usage(Device::get(device)?, |usage| attribute(usage, name)?.write_from(value))
}

#[hip("4.5", partly = "an allocation node keeps its memory until its graph and executable are destroyed")]
fn hipDeviceGraphMemTrim(device: i32) -> Status {
    Device::get(device).map(graph::trim)
}
