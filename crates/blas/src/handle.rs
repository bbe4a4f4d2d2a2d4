//! The handle, which either library's functions accept.

use std::sync::{Arc, Mutex, PoisonError};

use crate::auxiliary::workspace::Workspace;
use crate::mailbox::Mailbox;
use crate::prelude::*;

// SAFETY: the kind is used only here.
static HANDLES: Handles<Handle> = unsafe { Handles::new("blas") };

pub struct Handle {
    settings: Mutex<Settings>,
    pub mailbox: Mailbox,
}

#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub stream: hipStream_t,
    pub has_device_pointers: bool,
    pub atomics: rocblas_atomics_mode,
    pub math: rocblas_math_mode,
    pub metric: rocblas_performance_metric,
    /// Those that are not null are recorded before and after the work of each call.
    pub events: [hipEvent_t; 2],
    pub workspace: Workspace,
}

impl Handle {
    pub fn settings(&self) -> Settings {
        self.change(|settings| *settings)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Settings) -> T) -> T {
        change(&mut self.settings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub fn find(handle: usize) -> Outcome<Arc<Handle>> {
    HANDLES.get(handle).ok_or(Failure::InvalidHandle)
}

fn create() -> Outcome<usize> {
    // This fails if there is no device.
    Stream::find(hipStream_t::default())?;
    let settings = Settings { workspace: Workspace::of_new_handle(), ..Settings::default() };
    Ok(HANDLES.add(Handle { settings: Mutex::new(settings), mailbox: Mailbox::default() })?)
}

fn destroy(handle: usize) -> Outcome {
    require(HANDLES.remove(handle), Failure::InvalidHandle)
}

fn set_stream(handle: usize, stream: hipStream_t) -> Outcome {
    let handle = find(handle)?;
    let is_unchanged = handle.settings().stream == stream;
    require(is_unchanged || Stream::find(stream).is_ok(), Failure::InvalidValue)?;
    handle.change(|settings| settings.stream = stream);
    Ok(())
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
    Ok(set_stream(handle.0, stream)?)
}

#[hip]
fn hipblasSetStream(handle: hipblasHandle_t, stream: hipStream_t) -> Status<hipblasStatus_t> {
    Ok(set_stream(handle.0, stream)?)
}

#[hip]
fn rocblas_get_stream(handle: rocblas_handle, stream: Out<hipStream_t>) -> Status<rocblas_status> {
    Ok(stream.set(find(handle.0)?.settings().stream)?)
}

#[hip]
fn hipblasGetStream(handle: hipblasHandle_t, stream: Out<hipStream_t>) -> Status<hipblasStatus_t> {
    Ok(stream.set(find(handle.0)?.settings().stream)?)
}
