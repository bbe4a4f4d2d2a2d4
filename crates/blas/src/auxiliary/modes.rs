//! A handle's modes. Only the pointer mode changes a result: no function uses atomics, or less precision than it may.

use crate::handle::find;
use crate::prelude::*;

fn set_pointer_mode(handle: usize, mode: u32) -> Outcome {
    require(mode <= rocblas_pointer_mode_device.0, Failure::InvalidEnumeration)?;
    find(handle)?.change(|settings| settings.has_device_pointers = mode == rocblas_pointer_mode_device.0);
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

#[hip]
fn rocblas_set_atomics_mode(handle: rocblas_handle, mode: rocblas_atomics_mode) -> Status<rocblas_status> {
    find(handle.0)?.change(|settings| settings.atomics = mode);
    Ok(())
}

#[hip]
fn hipblasSetAtomicsMode(handle: hipblasHandle_t, mode: hipblasAtomicsMode_t) -> Status<hipblasStatus_t> {
    require(matches!(mode, HIPBLAS_ATOMICS_NOT_ALLOWED | HIPBLAS_ATOMICS_ALLOWED), Failure::InvalidEnumeration)?;
    find(handle.0)?.change(|settings| settings.atomics = rocblas_atomics_mode(mode.0));
    Ok(())
}

#[hip]
fn rocblas_get_atomics_mode(handle: rocblas_handle, mode: Out<rocblas_atomics_mode>) -> Status<rocblas_status> {
    Ok(mode.set(find(handle.0)?.settings().atomics)?)
}

#[hip]
fn hipblasGetAtomicsMode(handle: hipblasHandle_t, mode: Out<hipblasAtomicsMode_t>) -> Status<hipblasStatus_t> {
    Ok(mode.set(hipblasAtomicsMode_t(find(handle.0)?.settings().atomics.0))?)
}

/// rocBLAS ignores a mode that it does not know.
#[hip]
fn rocblas_set_math_mode(handle: rocblas_handle, mode: rocblas_math_mode) -> Status<rocblas_status> {
    let handle = find(handle.0)?;
    if matches!(mode, rocblas_default_math | rocblas_xf32_xdl_math_op) {
        handle.change(|settings| settings.math = mode);
    }
    Ok(())
}

/// The other modes are for hipBLAS on top of cuBLAS.
#[hip]
fn hipblasSetMathMode(handle: hipblasHandle_t, mode: hipblasMath_t) -> Status<hipblasStatus_t> {
    require(matches!(mode, HIPBLAS_DEFAULT_MATH | HIPBLAS_XF32_XDL_MATH), Failure::NotImplemented)?;
    find(handle.0)?.change(|settings| settings.math = rocblas_math_mode(mode.0));
    Ok(())
}

#[hip]
fn rocblas_get_math_mode(handle: rocblas_handle, mode: Out<rocblas_math_mode>) -> Status<rocblas_status> {
    Ok(mode.set(find(handle.0)?.settings().math)?)
}

#[hip]
fn hipblasGetMathMode(handle: hipblasHandle_t, mode: Out<hipblasMath_t>) -> Status<hipblasStatus_t> {
    Ok(mode.set(hipblasMath_t(find(handle.0)?.settings().math.0))?)
}

#[hip]
fn rocblas_set_performance_metric(
    handle: rocblas_handle,
    metric: rocblas_performance_metric,
) -> Status<rocblas_status> {
    find(handle.0)?.change(|settings| settings.metric = metric);
    Ok(())
}

#[hip]
fn rocblas_get_performance_metric(
    handle: rocblas_handle,
    metric: Out<rocblas_performance_metric>,
) -> Status<rocblas_status> {
    Ok(metric.set(find(handle.0)?.settings().metric)?)
}

#[hip]
fn rocblas_set_start_stop_events(
    handle: rocblas_handle,
    start: hipEvent_t,
    stop: hipEvent_t,
) -> Status<rocblas_status> {
    find(handle.0)?.change(|settings| settings.events = [start, stop]);
    Ok(())
}

#[hip(unsupported = "it tests how AMD's library chooses among its own kernels")]
fn rocblas_set_solution_fitness_query(handle: rocblas_handle, fitness: Out<f64>) -> Status<rocblas_status>;
