//! Versions, and the words for statuses.

use std::ffi::{CStr, c_char};

use crate::handle::Handle;
use crate::prelude::*;

/// Both libraries are at 4.2.0.
const VERSION: i32 = 400_200;
const REVISION: &str = "rosehip";

/// The name and the meaning of each `rocsparse_status`, by its number.
const STATUSES: [(&CStr, &CStr); 15] = [
    (c"rocsparse_status_success", c"success"),
    (c"rocsparse_status_invalid_handle", c"the handle is null or was destroyed"),
    (c"rocsparse_status_not_implemented", c"this is not implemented"),
    (c"rocsparse_status_invalid_pointer", c"a pointer is not valid"),
    (c"rocsparse_status_invalid_size", c"a size is not valid"),
    (c"rocsparse_status_memory_error", c"memory could not be allocated"),
    (c"rocsparse_status_internal_error", c"the library or the device failed"),
    (c"rocsparse_status_invalid_value", c"an argument is not valid"),
    (c"rocsparse_status_arch_mismatch", c"the device is not supported"),
    (c"rocsparse_status_zero_pivot", c"a pivot is zero"),
    (c"rocsparse_status_not_initialized", c"a descriptor is not initialized"),
    (c"rocsparse_status_type_mismatch", c"the types do not match"),
    (c"rocsparse_status_requires_sorted_storage", c"the matrix must be sorted"),
    (c"rocsparse_status_thrown_exception", c"an exception was thrown"),
    (c"rocsparse_status_continue", c"the function may go on"),
];

fn words(status: rocsparse_status) -> (&'static CStr, &'static CStr) {
    const UNKNOWN: &CStr = c"Unrecognized status code";
    STATUSES.get(status.0 as usize).copied().unwrap_or((UNKNOWN, UNKNOWN))
}

/// hipSPARSE names a status by rocSPARSE's nearest.
fn nearest(status: hipsparseStatus_t) -> rocsparse_status {
    match status {
        HIPSPARSE_STATUS_SUCCESS => rocsparse_status_success,
        HIPSPARSE_STATUS_NOT_INITIALIZED => rocsparse_status_not_initialized,
        HIPSPARSE_STATUS_ALLOC_FAILED => rocsparse_status_memory_error,
        HIPSPARSE_STATUS_INVALID_VALUE => rocsparse_status_invalid_value,
        HIPSPARSE_STATUS_ARCH_MISMATCH => rocsparse_status_arch_mismatch,
        HIPSPARSE_STATUS_ZERO_PIVOT => rocsparse_status_zero_pivot,
        HIPSPARSE_STATUS_NOT_SUPPORTED | HIPSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED => rocsparse_status_not_implemented,
        _ => rocsparse_status_internal_error,
    }
}

#[hip]
fn rocsparse_get_status_name(status: rocsparse_status) -> Text {
    Text::lend(words(status).0)
}

#[hip]
fn rocsparse_get_status_description(status: rocsparse_status) -> Text {
    Text::lend(words(status).1)
}

#[hip]
fn hipsparseGetErrorName(status: hipsparseStatus_t) -> Text {
    rocsparse_get_status_name(nearest(status))
}

#[hip]
fn hipsparseGetErrorString(status: hipsparseStatus_t) -> Text {
    rocsparse_get_status_description(nearest(status))
}

/// No function makes an error object, so the program has only null.
#[hip]
fn rocsparse_error_get_message(_error: rocsparse_error) -> Text {
    Text::lend(c"")
}

#[sparse(roc = "destroy_error")]
fn destroy_error(_error: rocsparse_error) -> Outcome {
    Ok(())
}

fn require_handle(handle: Id<Handle>, library: Library) -> Outcome {
    let failure = if library == Library::Hip { Failure::NotInitialized } else { Failure::InvalidHandle };
    require(handle.get().is_ok(), failure)
}

#[sparse(hip = "GetVersion", roc = "get_version")]
fn get_version(library: Library, handle: Id<Handle>, version: Out<i32>) -> Outcome {
    require_handle(handle, library)?;
    Ok(version.set(VERSION)?)
}

#[sparse(hip = "GetGitRevision", roc = "get_git_rev")]
fn get_revision(library: Library, handle: Id<Handle>, revision: Out<c_char>) -> Outcome {
    require_handle(handle, library)?;
    Ok(revision.set_text(REVISION, REVISION.len() + 1)?)
}
