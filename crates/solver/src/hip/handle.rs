//! The handle, which is rocBLAS's.

use crate::prelude::*;
use crate::rocblas::{rocblas_create_handle, rocblas_destroy_handle, rocblas_set_stream, stream_of};

unsafe extern "C" {
    safe fn rocblas_set_atomics_mode(handle: rocblas_handle, mode: rocblas_atomics_mode) -> rocblas_status;
    safe fn rocblas_get_atomics_mode(handle: rocblas_handle, mode: &mut rocblas_atomics_mode) -> rocblas_status;
}

fn outcome(status: rocblas_status) -> Outcome {
    match status {
        rocblas_status_success => Ok(()),
        rocblas_status_invalid_handle => Err(Failure::InvalidHandle),
        rocblas_status_invalid_value => Err(Failure::InvalidValue),
        rocblas_status_memory_error => Err(Failure::OutOfMemory),
        _ => Err(Failure::Internal),
    }
}

#[hipsolver]
fn Create(handle: Out<hipsolverHandle_t>) -> Status<hipsolverStatus_t> {
    if handle.is_null() {
        return Err(HIPSOLVER_STATUS_HANDLE_IS_NULLPTR);
    }
    // SAFETY: both handles are words.
    Ok(outcome(rocblas_create_handle(unsafe { handle.cast() }))?)
}

#[hipsolver]
fn Destroy(handle: hipsolverHandle_t) -> Outcome {
    outcome(rocblas_destroy_handle(rocblas_handle(handle.0)))
}

#[hipsolver]
fn SetStream(handle: hipsolverHandle_t, stream: hipStream_t) -> Outcome {
    outcome(rocblas_set_stream(rocblas_handle(handle.0), stream))
}

#[hipsolver]
fn GetStream(handle: hipsolverHandle_t, stream: Out<hipStream_t>) -> Outcome {
    Ok(stream.set(stream_of(rocblas_handle(handle.0))?)?)
}

/// Results are the same from run to run in either mode.
#[hipsolver]
fn SetDeterministicMode(handle: hipsolverHandle_t, mode: hipsolverDeterministicMode_t) -> Outcome {
    let handle = rocblas_handle(handle.0);
    stream_of(handle)?;
    outcome(rocblas_set_atomics_mode(handle, mode.try_into()?))
}

#[hipsolver]
fn GetDeterministicMode(handle: hipsolverHandle_t, mode: Out<hipsolverDeterministicMode_t>) -> Outcome {
    let mut atomics = rocblas_atomics_not_allowed;
    outcome(rocblas_get_atomics_mode(rocblas_handle(handle.0), &mut atomics))?;
    Ok(mode.set(match atomics {
        rocblas_atomics_not_allowed => HIPSOLVER_DETERMINISTIC_RESULTS,
        _ => HIPSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS,
    })?)
}
