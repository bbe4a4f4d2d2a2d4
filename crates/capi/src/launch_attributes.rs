//! The attributes of streams and of kernel nodes. All but cooperation are hints, which read back and have no effect.

use rosehip_core::graph::{Graph, LaunchHints};
use rosehip_core::{GREATEST_PRIORITY, LEAST_PRIORITY};

use crate::prelude::*;

/// Only the member that the name selects is read, since the rest of the union may never have been written.
fn read(name: hipLaunchAttributeID, value: In<hipLaunchAttributeValue>) -> Result<[u8; 64]> {
    // SAFETY: the name says which member is set, and each starts where the union does.
    let (bytes, number, window) =
        unsafe { (value.cast::<u8>(), value.cast::<i32>(), value.cast::<hipAccessPolicyWindow>()) };
    let size = match name {
        hipLaunchAttributeAccessPolicyWindow => {
            // No device has a cache in which lines can persist, so only an empty window is in range.
            let window = window.get()?;
            valid(
                window.num_bytes == 0
                    && (0.0..=1.0).contains(&window.hitRatio)
                    && window.missProp != hipAccessPropertyPersisting,
            )?;
            size_of::<hipAccessPolicyWindow>()
        }
        hipLaunchAttributePriority => {
            valid((GREATEST_PRIORITY..=LEAST_PRIORITY).contains(&number.get()?)).map(|()| 4)?
        }
        hipLaunchAttributeSynchronizationPolicy => valid((1..=4).contains(&number.get()?)).map(|()| 4)?,
        hipLaunchAttributeCooperative | hipLaunchAttributeMemSyncDomain => 4,
        hipLaunchAttributeMemSyncDomainMap => size_of::<hipLaunchMemSyncDomainMap>(),
        _ => return Err(Error::InvalidValue),
    };
    let mut stored = [0; 64];
    stored[..size].copy_from_slice(bytes.slice(size)?);
    Ok(stored)
}

/// Programs built for HIP 6 have a smaller union, so nothing past its largest member is written.
fn write(hints: &LaunchHints, name: hipLaunchAttributeID, default: i32, value: Out<hipLaunchAttributeValue>) -> Status {
    let mut stored = [0; 64];
    stored[..4].copy_from_slice(&default.to_ne_bytes());
    // SAFETY: no more is written than one member holds.
    unsafe { value.cast::<u8>() }.set_all(&hints.get(&name.0).unwrap_or(&stored)[..size_of::<hipAccessPolicyWindow>()])
}

const OF_STREAMS: [hipLaunchAttributeID; 4] = [
    hipLaunchAttributeAccessPolicyWindow,
    hipLaunchAttributeSynchronizationPolicy,
    hipLaunchAttributeMemSyncDomainMap,
    hipLaunchAttributeMemSyncDomain,
];
const OF_NODES: [hipLaunchAttributeID; 3] =
    [hipLaunchAttributeAccessPolicyWindow, hipLaunchAttributeCooperative, hipLaunchAttributePriority];

#[hip("7.1", partly = "the hints read back, and have no effect; a stream's priority cannot be changed")]
fn hipStreamSetAttribute(
    stream: hipStream_t,
    name: hipLaunchAttributeID,
    value: In<hipLaunchAttributeValue>,
) -> Status {
    let stream = stream.get_resource()?;
    valid(OF_STREAMS.contains(&name))?;
    stream.hints.lock().insert(name.0, read(name, value)?);
    Ok(())
}

#[hip("7.1")]
fn hipStreamGetAttribute(
    stream: hipStream_t,
    name: hipLaunchAttributeID,
    value: Out<hipLaunchAttributeValue>,
) -> Status {
    let stream = stream.get_resource()?;
    let default = match name {
        hipLaunchAttributePriority => stream.options().priority,
        hipLaunchAttributeSynchronizationPolicy => hipSyncPolicyAuto.0 as i32,
        _ => valid(OF_STREAMS.contains(&name)).map(|()| 0)?,
    };
    write(&stream.hints.lock(), name, default, value)
}

#[hip("7.2")]
fn hipStreamCopyAttributes(to: hipStream_t, from: hipStream_t) -> Status {
    let hints = from.get_resource()?.hints.lock().clone();
    *to.get_resource()?.hints.lock() = hints;
    Ok(())
}

#[hip("5.0", partly = "cooperation takes effect; the other attributes only read back")]
fn hipGraphKernelNodeSetAttribute(
    node: hipGraphNode_t,
    name: hipLaunchAttributeID,
    value: In<hipLaunchAttributeValue>,
) -> Status {
    valid(OF_NODES.contains(&name))?;
    let stored = read(name, value)?;
    Graph::of_node(node.0)?.edit_kernel(node.0, |is_cooperative, hints| {
        if name == hipLaunchAttributeCooperative {
            *is_cooperative = stored != [0; 64];
        }
        hints.insert(name.0, stored);
        Ok(())
    })
}

#[hip("5.0")]
fn hipGraphKernelNodeGetAttribute(
    node: hipGraphNode_t,
    name: hipLaunchAttributeID,
    value: Out<hipLaunchAttributeValue>,
) -> Status {
    valid(OF_NODES.contains(&name))?;
    Graph::of_node(node.0)?.edit_kernel(node.0, |is_cooperative, hints| {
        write(hints, name, (name == hipLaunchAttributeCooperative && *is_cooperative).into(), value)
    })
}

#[hip("5.3")]
fn hipGraphKernelNodeCopyAttributes(from: hipGraphNode_t, to: hipGraphNode_t) -> Status {
    let copied =
        Graph::of_node(from.0)?.edit_kernel(from.0, |is_cooperative, hints| Ok((*is_cooperative, hints.clone())))?;
    Graph::of_node(to.0)?.edit_kernel(to.0, |is_cooperative, hints| {
        (*is_cooperative, *hints) = copied;
        Ok(())
    })
}
