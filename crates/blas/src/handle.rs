//! The handle, which either library's functions accept.

use std::sync::{Arc, Mutex, PoisonError};

use crate::prelude::*;

// SAFETY: the kind is used only here.
static HANDLES: Handles<Handle> = unsafe { Handles::new("blas") };

#[derive(Default)]
pub struct Handle(Mutex<Settings>);

#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub stream: hipStream_t,
    pub has_device_pointers: bool,
}

impl Handle {
    pub fn settings(&self) -> Settings {
        self.change(|settings| *settings)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Settings) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub fn find(handle: usize) -> Outcome<Arc<Handle>> {
    HANDLES.get(handle).ok_or(Failure::InvalidHandle)
}

fn create() -> Outcome<usize> {
    Ok(HANDLES.add(Handle::default())?)
}

fn destroy(handle: usize) -> Outcome {
    require(HANDLES.remove(handle), Failure::InvalidHandle)
}

#[hip]
fn rocblas_create_handle(handle: Out<rocblas_handle>) -> Status<rocblas_status> {
    require(!handle.is_null(), Failure::InvalidHandle)?;
    Ok(handle.set(rocblas_handle(create()?))?)
}

#[hip]
fn hipblasCreate(handle: Out<hipblasHandle_t>) -> Status<hipblasStatus_t> {
    if handle.is_null() {
        return Err(HIPBLAS_STATUS_HANDLE_IS_NULLPTR);
    }
    Ok(handle.set(hipblasHandle_t(create()?))?)
}

#[hip]
fn rocblas_destroy_handle(handle: rocblas_handle) -> Status<rocblas_status> {
    Ok(destroy(handle.0)?)
}

#[hip]
fn hipblasDestroy(handle: hipblasHandle_t) -> Status<hipblasStatus_t> {
    Ok(destroy(handle.0)?)
}

#[hip]
fn rocblas_set_stream(handle: rocblas_handle, stream: hipStream_t) -> Status<rocblas_status> {
    find(handle.0)?.change(|settings| settings.stream = stream);
    Ok(())
}

#[hip]
fn hipblasSetStream(handle: hipblasHandle_t, stream: hipStream_t) -> Status<hipblasStatus_t> {
    find(handle.0)?.change(|settings| settings.stream = stream);
    Ok(())
}

#[hip]
fn rocblas_get_stream(handle: rocblas_handle, stream: Out<hipStream_t>) -> Status<rocblas_status> {
    Ok(stream.set(find(handle.0)?.settings().stream)?)
}

#[hip]
fn hipblasGetStream(handle: hipblasHandle_t, stream: Out<hipStream_t>) -> Status<hipblasStatus_t> {
    Ok(stream.set(find(handle.0)?.settings().stream)?)
}

fn set_pointer_mode(handle: usize, mode: u32) -> Outcome {
    let handle = find(handle)?;
    require(mode <= rocblas_pointer_mode_device.0, Failure::InvalidEnumeration)?;
    handle.change(|settings| settings.has_device_pointers = mode == rocblas_pointer_mode_device.0);
    Ok(())
}

#[hip]
fn rocblas_set_pointer_mode(handle: rocblas_handle, mode: rocblas_pointer_mode) -> Status<rocblas_status> {
    Ok(set_pointer_mode(handle.0, mode.0)?)
}

#[hip]
fn hipblasSetPointerMode(handle: hipblasHandle_t, mode: hipblasPointerMode_t) -> Status<hipblasStatus_t> {
    Ok(set_pointer_mode(handle.0, mode.0)?)
}

#[hip]
fn rocblas_get_pointer_mode(handle: rocblas_handle, mode: Out<rocblas_pointer_mode>) -> Status<rocblas_status> {
    Ok(mode.set(rocblas_pointer_mode(find(handle.0)?.settings().has_device_pointers.into()))?)
}

#[hip]
fn hipblasGetPointerMode(handle: hipblasHandle_t, mode: Out<hipblasPointerMode_t>) -> Status<hipblasStatus_t> {
    Ok(mode.set(hipblasPointerMode_t(find(handle.0)?.settings().has_device_pointers.into()))?)
}
