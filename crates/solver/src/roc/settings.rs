//! rocSOLVER's version, its log and its choice of algorithms.

use std::collections::BTreeSet;
use std::ffi::c_char;
use std::sync::{Mutex, PoisonError};

use crate::prelude::*;
use crate::rocblas::stream_of;

const VERSION: &str = "3.32.0.";

/// Each handle and function for which the program has chosen the hybrid mode. The choice changes nothing else here.
static HYBRID: Mutex<BTreeSet<(usize, u32)>> = Mutex::new(BTreeSet::new());

#[hip]
fn rocsolver_get_version_string(buffer: Out<c_char>, capacity: usize) -> Status<rocblas_status> {
    require(!buffer.is_null(), Failure::InvalidPointer)?;
    require(capacity > VERSION.len(), Failure::InvalidSize)?;
    Ok(buffer.set_text(VERSION, capacity)?)
}

#[hip]
fn rocsolver_get_version_string_size(capacity: Out<usize>) -> Status<rocblas_status> {
    Ok(capacity.set(VERSION.len() + 1)?)
}

/// The keys in [`HYBRID`] of the functions that a choice is for. A driver stands for the routines that it calls.
fn keys(handle: rocblas_handle, function: rocsolver_function) -> Outcome<Vec<(usize, u32)>> {
    stream_of(handle)?;
    let routines: &[rocsolver_function] = match function {
        rocsolver_function_bdsqr | rocsolver_function_gesvd => &[rocsolver_function_bdsqr],
        rocsolver_function_sterf => &[rocsolver_function_sterf],
        rocsolver_function_steqr => &[rocsolver_function_steqr],
        rocsolver_function_syev_heev => &[rocsolver_function_sterf, rocsolver_function_steqr],
        _ => return Err(Failure::InvalidValue),
    };
    Ok(routines.iter().map(|routine| (handle.0, routine.0)).collect())
}

#[hip]
fn rocsolver_set_alg_mode(
    handle: rocblas_handle,
    function: rocsolver_function,
    mode: rocsolver_alg_mode,
) -> Status<rocblas_status> {
    let keys = keys(handle, function)?;
    let mut hybrid = HYBRID.lock().unwrap_or_else(PoisonError::into_inner);
    match mode {
        rocsolver_alg_mode_hybrid => hybrid.extend(keys),
        rocsolver_alg_mode_gpu => hybrid.retain(|key| !keys.contains(key)),
        _ => return Err(rocblas_status_invalid_value),
    }
    Ok(())
}

#[hip]
fn rocsolver_get_alg_mode(
    handle: rocblas_handle,
    function: rocsolver_function,
    mode: Out<rocsolver_alg_mode>,
) -> Status<rocblas_status> {
    let keys = keys(handle, function)?;
    let hybrid = HYBRID.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(mode.set(match keys.iter().filter(|key| hybrid.contains(key)).count() {
        0 => rocsolver_alg_mode_gpu,
        count if count == keys.len() => rocsolver_alg_mode_hybrid,
        _ => rocsolver_alg_mode_mixed,
    })?)
}

#[hip(unsupported = "rosehip's trace shows the calls instead")]
fn rocsolver_log_begin() -> Status<rocblas_status>;

#[hip(unsupported = "rosehip's trace shows the calls instead")]
fn rocsolver_log_end() -> Status<rocblas_status>;

#[hip(unsupported = "rosehip's trace shows the calls instead")]
fn rocsolver_log_set_layer_mode(mode: rocblas_layer_mode_flags) -> Status<rocblas_status>;

#[hip(unsupported = "rosehip's trace shows the calls instead")]
fn rocsolver_log_set_max_levels(levels: i32) -> Status<rocblas_status>;

#[hip(unsupported = "rosehip's trace shows the calls instead")]
fn rocsolver_log_restore_defaults() -> Status<rocblas_status>;

#[hip(unsupported = "rosehip's trace shows the calls instead")]
fn rocsolver_log_write_profile() -> Status<rocblas_status>;

#[hip(unsupported = "rosehip's trace shows the calls instead")]
fn rocsolver_log_flush_profile() -> Status<rocblas_status>;
