//! What the libraries say about themselves, and the functions that take no handle.

use std::ffi::{CStr, c_char, c_void};

use crate::prelude::*;

/// The last part names AMD's commit, which is empty in a build from a release's archive too.
const VERSION: &str = "5.2.0.";
const COMMIT: &str = "";

unsafe extern "C" {
    fn fflush(stream: *mut c_void) -> i32;
}

/// The name of the constant that equals a value, as a C string.
macro_rules! name_of {
    ($value:expr, $otherwise:literal, [$($constant:ident),* $(,)?]) => {
        Text::lend(match $value {
            $($constant => const { terminated(concat!(stringify!($constant), "\0")) },)*
            _ => $otherwise,
        })
    };
}

const fn terminated(text: &str) -> &CStr {
    match CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(text) => text,
        Err(_) => c"",
    }
}

#[hip]
fn hipblasStatusToString(status: hipblasStatus_t) -> Text {
    name_of!(
        status,
        c"<undefined hipblasStatus_t value>",
        [
            HIPBLAS_STATUS_SUCCESS,
            HIPBLAS_STATUS_NOT_INITIALIZED,
            HIPBLAS_STATUS_ALLOC_FAILED,
            HIPBLAS_STATUS_INVALID_VALUE,
            HIPBLAS_STATUS_MAPPING_ERROR,
            HIPBLAS_STATUS_EXECUTION_FAILED,
            HIPBLAS_STATUS_INTERNAL_ERROR,
            HIPBLAS_STATUS_NOT_SUPPORTED,
            HIPBLAS_STATUS_ARCH_MISMATCH,
            HIPBLAS_STATUS_HANDLE_IS_NULLPTR,
            HIPBLAS_STATUS_INVALID_ENUM,
            HIPBLAS_STATUS_UNKNOWN,
        ]
    )
}

#[hip]
fn rocblas_status_to_string(status: rocblas_status) -> Text {
    name_of!(
        status,
        c"<undefined rocblas_status value>",
        [
            rocblas_status_success,
            rocblas_status_invalid_handle,
            rocblas_status_not_implemented,
            rocblas_status_invalid_pointer,
            rocblas_status_invalid_size,
            rocblas_status_memory_error,
            rocblas_status_internal_error,
            rocblas_status_perf_degraded,
            rocblas_status_size_query_mismatch,
            rocblas_status_size_increased,
            rocblas_status_size_unchanged,
            rocblas_status_invalid_value,
            rocblas_status_continue,
            rocblas_status_check_numerics_fail,
            rocblas_status_excluded_from_build,
            rocblas_status_arch_mismatch,
        ]
    )
}

fn give(text: &str, buffer: Out<c_char>, capacity: usize) -> Status<rocblas_status> {
    require(!buffer.is_null(), Failure::InvalidPointer)?;
    require(capacity > text.len(), Failure::InvalidSize)?;
    Ok(buffer.set_text(text, capacity)?)
}

#[hip]
fn rocblas_get_version_string(buffer: Out<c_char>, capacity: usize) -> Status<rocblas_status> {
    give(VERSION, buffer, capacity)
}

#[hip]
fn rocblas_get_version_string_size(capacity: Out<usize>) -> Status<rocblas_status> {
    Ok(capacity.set(VERSION.len() + 1)?)
}

#[hip]
fn rocblas_get_commit_hash_string(buffer: Out<c_char>, capacity: usize) -> Status<rocblas_status> {
    give(COMMIT, buffer, capacity)
}

#[hip]
fn rocblas_get_commit_hash_string_size(capacity: Out<usize>) -> Status<rocblas_status> {
    Ok(capacity.set(COMMIT.len() + 1)?)
}

/// It starts the runtime. Kernels are loaded one module at a time, as they are needed.
#[hip]
fn rocblas_initialize() {
    let _the_next_call_reports_it = Stream::find(hipStream_t::default());
}

#[hip]
fn rocblas_abort() {
    // SAFETY: null means every stream.
    unsafe { fflush(std::ptr::null_mut()) };
    std::process::abort();
}
