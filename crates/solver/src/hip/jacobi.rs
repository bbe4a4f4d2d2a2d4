//! The objects that steer Jacobi's method, and tell how it went.
//!
//! The functions that are named after that method use another, which always gives full precision and sorted values. So
//! the settings change nothing, and an object only remembers what kind of call last used it.

use std::sync::{Mutex, PoisonError};

use crate::prelude::*;

// SAFETY: the kind is used only here.
static OBJECTS: Handles<Mutex<LastUse>> = unsafe { Handles::new("hipsolver-jacobi") };

#[derive(Clone, Copy)]
pub enum LastUse {
    None,
    Single,
    Batched,
}

/// Checks the object that a function has been given, and calls the function.
pub fn with_object(call: &Call, object: usize, usage: LastUse, function: impl FnOnce() -> Outcome) -> Outcome {
    let object = OBJECTS.get(object).ok_or(Failure::InvalidValue)?;
    if !call.is_query() {
        *object.lock().unwrap_or_else(PoisonError::into_inner) = usage;
    }
    function()
}

fn last_use(object: usize) -> Outcome<LastUse> {
    let object = OBJECTS.get(object).ok_or(Failure::InvalidValue)?;
    Ok(*object.lock().unwrap_or_else(PoisonError::into_inner))
}

fn create() -> Result<usize> {
    OBJECTS.add(Mutex::new(LastUse::None))
}

/// No sweep has been made, and nothing is left beside the diagonal.
fn report_zero<T: Copy + Default>(
    handle: hipsolverHandle_t,
    object: usize,
    place: Out<T>,
) -> Status<hipsolverStatus_t> {
    if handle == hipsolverHandle_t::default() {
        return Err(HIPSOLVER_STATUS_HANDLE_IS_NULLPTR);
    }
    require(!place.is_null(), Failure::InvalidPointer)?;
    match last_use(object)? {
        LastUse::None => Err(HIPSOLVER_STATUS_INTERNAL_ERROR),
        LastUse::Single => Ok(place.set(T::default())?),
        LastUse::Batched => Err(HIPSOLVER_STATUS_NOT_SUPPORTED),
    }
}

#[hipsolver]
fn CreateGesvdjInfo(info: Out<hipsolverGesvdjInfo_t>) -> Outcome {
    Ok(info.set_with(|| create().map(hipsolverGesvdjInfo_t))?)
}

#[hipsolver]
fn DestroyGesvdjInfo(info: hipsolverGesvdjInfo_t) -> Outcome {
    require(OBJECTS.remove(info.0), Failure::InvalidValue)
}

#[hipsolver(partly = "Jacobi's method is not used, so results have full precision, with no residual and no sweeps")]
fn XgesvdjSetMaxSweeps(info: hipsolverGesvdjInfo_t, max_sweeps: Int) -> Outcome {
    last_use(info.0).and(require(max_sweeps > 0, Failure::InvalidValue))
}

#[hipsolver]
fn XgesvdjSetSortEig(info: hipsolverGesvdjInfo_t, _sorts: Int) -> Outcome {
    last_use(info.0).map(drop)
}

#[hipsolver(partly = "Jacobi's method is not used, so results have full precision, with no residual and no sweeps")]
fn XgesvdjSetTolerance(info: hipsolverGesvdjInfo_t, _tolerance: f64) -> Outcome {
    last_use(info.0).map(drop)
}

#[hipsolver(partly = "Jacobi's method is not used, so results have full precision, with no residual and no sweeps")]
fn XgesvdjGetResidual(
    handle: hipsolverHandle_t,
    info: hipsolverGesvdjInfo_t,
    residual: Out<f64>,
) -> Status<hipsolverStatus_t> {
    report_zero(handle, info.0, residual)
}

#[hipsolver(partly = "Jacobi's method is not used, so results have full precision, with no residual and no sweeps")]
fn XgesvdjGetSweeps(
    handle: hipsolverHandle_t,
    info: hipsolverGesvdjInfo_t,
    sweeps: Out<i32>,
) -> Status<hipsolverStatus_t> {
    report_zero(handle, info.0, sweeps)
}

#[hipsolver]
fn CreateSyevjInfo(info: Out<hipsolverSyevjInfo_t>) -> Outcome {
    Ok(info.set_with(|| create().map(hipsolverSyevjInfo_t))?)
}

#[hipsolver]
fn DestroySyevjInfo(info: hipsolverSyevjInfo_t) -> Outcome {
    require(OBJECTS.remove(info.0), Failure::InvalidValue)
}

#[hipsolver(partly = "Jacobi's method is not used, so results have full precision, with no residual and no sweeps")]
fn XsyevjSetMaxSweeps(info: hipsolverSyevjInfo_t, max_sweeps: Int) -> Outcome {
    last_use(info.0).and(require(max_sweeps > 0, Failure::InvalidValue))
}

#[hipsolver]
fn XsyevjSetSortEig(info: hipsolverSyevjInfo_t, _sorts: Int) -> Outcome {
    last_use(info.0).map(drop)
}

#[hipsolver(partly = "Jacobi's method is not used, so results have full precision, with no residual and no sweeps")]
fn XsyevjSetTolerance(info: hipsolverSyevjInfo_t, _tolerance: f64) -> Outcome {
    last_use(info.0).map(drop)
}

#[hipsolver(partly = "Jacobi's method is not used, so results have full precision, with no residual and no sweeps")]
fn XsyevjGetResidual(
    handle: hipsolverHandle_t,
    info: hipsolverSyevjInfo_t,
    residual: Out<f64>,
) -> Status<hipsolverStatus_t> {
    report_zero(handle, info.0, residual)
}

#[hipsolver(partly = "Jacobi's method is not used, so results have full precision, with no residual and no sweeps")]
fn XsyevjGetSweeps(
    handle: hipsolverHandle_t,
    info: hipsolverSyevjInfo_t,
    sweeps: Out<i32>,
) -> Status<hipsolverStatus_t> {
    report_zero(handle, info.0, sweeps)
}
