//! The handle, which holds a stream and a pointer mode.

use crate::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Handle {
    pub stream: hipStream_t,
    pub pointer_mode: PointerMode,
}

crate::object!(Handle, Failure::InvalidHandle);

#[sparse(hip = "Create", roc = "create_handle")]
fn create(handle: Out<Id<Handle>>) -> Outcome {
    // This fails if there is no device.
    Stream::find(hipStream_t::default())?;
    Id::create(handle, Handle::default())
}

#[sparse(hip = "Destroy", roc = "destroy_handle")]
fn destroy(handle: Id<Handle>) -> Outcome {
    handle.destroy()
}

#[sparse(hip = "SetStream", roc = "set_stream")]
fn set_stream(handle: Id<Handle>, stream: hipStream_t) -> Outcome {
    handle.with(|handle| handle.stream = stream)
}

#[sparse(hip = "GetStream", roc = "get_stream")]
fn get_stream(handle: Id<Handle>, stream: Out<hipStream_t>) -> Outcome {
    Ok(stream.set(handle.get()?.stream)?)
}

#[sparse(hip = "SetPointerMode", roc = "set_pointer_mode")]
fn set_pointer_mode(handle: Id<Handle>, mode: PointerMode) -> Outcome {
    handle.with(|handle| handle.pointer_mode = mode)
}

#[sparse(hip = "GetPointerMode", roc = "get_pointer_mode")]
fn get_pointer_mode(handle: Id<Handle>, mode: Answer<PointerMode>) -> Outcome {
    mode.set(handle.get()?.pointer_mode)
}
