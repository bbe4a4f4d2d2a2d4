//! Objects of the program's that graphs keep alive.

use rosehip_core::graph::UserObject;

use crate::prelude::*;
use crate::stream::host_function;

#[hip("5.3")]
fn hipUserObjectCreate(
    object: Out<hipUserObject_t>,
    data: Ptr,
    destructor: hipHostFn_t,
    references: u32,
    flags: u32,
) -> Status {
    valid(flags == hipUserObjectNoDestructorSync.0)?;
    object.set_with(|| Ok(hipUserObject_t(UserObject::new(host_function(destructor, data)?, references)?.id())))
}

#[hip("5.3")]
fn hipUserObjectRetain(object: hipUserObject_t, #[default(1)] count: u32) -> Status {
    UserObject::find(object.0)?.retain(count)
}

#[hip("5.3")]
fn hipUserObjectRelease(object: hipUserObject_t, #[default(1)] count: u32) -> Status {
    valid(object.0 != 0)?;
    // Programs release the reference that they have already moved into a graph, and HIP lets them.
    UserObject::find(object.0).map_or(Ok(()), |object| object.release(count))
}

#[hip("5.3")]
fn hipGraphRetainUserObject(
    graph: hipGraph_t,
    object: hipUserObject_t,
    #[default(1)] count: u32,
    #[default(0)] flags: u32,
) -> Status {
    valid(flags <= hipGraphUserObjectMove.0)?;
    graph.get()?.retain(&UserObject::find(object.0)?, count, flags == hipGraphUserObjectMove.0)
}

#[hip("5.3")]
fn hipGraphReleaseUserObject(graph: hipGraph_t, object: hipUserObject_t, #[default(1)] count: u32) -> Status {
    graph.get()?.release(&UserObject::find(object.0)?, count)
}
