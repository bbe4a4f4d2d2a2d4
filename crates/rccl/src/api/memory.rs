//! Memory that is set apart for communication. Any memory does as well here, so a registration is only a handle.

use std::sync::atomic::AtomicUsize;

use crate::communicator::Communicator;
use crate::prelude::*;
use crate::runtime;

#[hip(profiled)]
fn ncclMemAlloc(ptr: Out<Ptr>, size: usize) -> Status<ncclResult_t> {
    if ptr.is_null() {
        return Err(refuse(ncclUnhandledCudaError, "the pointer to the result is null"));
    }
    Ok(ptr.set(runtime::allocate(size)?)?)
}

#[hip(profiled)]
fn ncclMemFree(ptr: Ptr) -> Status<ncclResult_t> {
    runtime::free(ptr)
}

fn register<T: Copy>(comm: ncclComm_t, result: Out<T>, wrap: fn(usize) -> T) -> Result<()> {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    let communicator = Communicator::find(comm)?;
    let handle = NEXT.fetch_add(1, SeqCst);
    result.set(wrap(handle))?;
    communicator.registrations.lock().unpoisoned().insert(handle);
    Ok(())
}

fn deregister(comm: ncclComm_t, handle: usize) -> Result<()> {
    let was_known = Communicator::find(comm)?.registrations.lock().unpoisoned().remove(&handle);
    if was_known || handle == 0 { Ok(()) } else { Err(refuse(ncclInvalidUsage, "the handle is not registered")) }
}

#[hip(profiled)]
fn ncclCommRegister(comm: ncclComm_t, _buff: Ptr, _size: usize, handle: Out<Ptr>) -> Status<ncclResult_t> {
    register(comm, handle, Ptr)
}

#[hip(profiled)]
fn ncclCommDeregister(comm: ncclComm_t, handle: Ptr) -> Status<ncclResult_t> {
    deregister(comm, handle.0)
}

#[hip(profiled)]
fn ncclCommWindowRegister(
    comm: ncclComm_t,
    _buff: Ptr,
    _size: usize,
    win: Out<ncclWindow_t>,
    _winFlags: i32,
) -> Status<ncclResult_t> {
    register(comm, win, ncclWindow_t)
}

#[hip(profiled)]
fn ncclCommWindowDeregister(comm: ncclComm_t, win: ncclWindow_t) -> Status<ncclResult_t> {
    deregister(comm, win.0)
}
