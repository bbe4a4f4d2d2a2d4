//! The functions with 64-bit sizes and pivots, whose arguments name the type of their elements.

use super::linear::factorise;
use super::{ask, without_info};
use crate::prelude::*;
use crate::roc::{cholesky, lu, qr};

// SAFETY: the kind is used only here.
static PARAMETERS: Handles<()> = unsafe { Handles::new("hipsolver-parameters") };

/// Evaluates the last argument with `T` as the type that all the others name.
macro_rules! with_type {
    ($types:expr, $number:ident => $outcome:expr) => {
        with_type!(@among [HIP_R_32F f32, HIP_R_64F f64, HIP_C_32F Complex32, HIP_C_64F Complex64] $types, $number => $outcome)
    };
    (@among [$($name:ident $element:ty),*] $types:expr, $number:ident => $outcome:expr) => {
        match $types {
            $(types if types.iter().all(|&named| named == $name) => {
                type $number = $element;
                $outcome
            })*
            _ => Err(Failure::InvalidEnumeration),
        }
    };
}

fn check_parameters(parameters: hipsolverDnParams_t) -> Outcome {
    require(PARAMETERS.get(parameters.0).is_some(), Failure::InvalidValue)
}

/// `is_64` is for the functions that have pivots.
fn begin(handle: hipsolverHandle_t, parameters: hipsolverDnParams_t, is_64: bool) -> Outcome<Call> {
    let call = Call::begin(handle.0, is_64)?;
    check_parameters(parameters).map(|()| call)
}

/// The lengths are those of the device's workspace and the host's.
fn ask_both(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    [on_device, on_host]: [Out<usize>; 2],
    function: &dyn Fn(&Call) -> Outcome,
) -> Status<hipsolverStatus_t> {
    begin(handle, parameters, false)?;
    require(!on_device.is_null(), Failure::InvalidPointer)?;
    on_host.set(0)?;
    Ok(ask(handle.0, on_device, function)?)
}

fn array<T>(pointer: Ptr) -> Arrays<T> {
    Arrays::new(pointer.0)
}

fn integers<T: Copy>(pointer: In<T>) -> Arrays<Int> {
    Arrays::new(pointer.address())
}

fn nowhere<T>() -> Arrays<T> {
    Arrays::new(0)
}

#[hip(header = "dense64")]
fn hipsolverDnCreateParams(parameters: Out<hipsolverDnParams_t>) -> Status<hipsolverStatus_t> {
    Ok(parameters.set_with(|| PARAMETERS.add(()).map(hipsolverDnParams_t))?)
}

#[hip(header = "dense64")]
fn hipsolverDnDestroyParams(parameters: hipsolverDnParams_t) -> Status<hipsolverStatus_t> {
    Ok(require(PARAMETERS.remove(parameters.0), Failure::InvalidValue)?)
}

/// AMD's library has no options either, and gives this status.
#[hip(header = "dense64")]
fn hipsolverDnSetAdvOptions(
    _parameters: hipsolverDnParams_t,
    _function: hipsolverDnFunction_t,
    _algorithm: hipsolverAlgMode_t,
) -> Status<hipsolverStatus_t> {
    Err(HIPSOLVER_STATUS_NOT_SUPPORTED)
}

#[hip(header = "dense64")]
fn hipsolverDnXgeqrf_bufferSize(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    m: i64,
    n: i64,
    a_type: hipDataType,
    _a: ConstPtr,
    lda: i64,
    tau_type: hipDataType,
    _tau: ConstPtr,
    compute_type: hipDataType,
    on_device: Out<usize>,
    on_host: Out<usize>,
) -> Status<hipsolverStatus_t> {
    ask_both(
        handle,
        parameters,
        [on_device, on_host],
        &|call| with_type!([a_type, tau_type, compute_type], T => qr::geqrf::<T>(call, m, n, nowhere(), lda, nowhere(), 1)),
    )
}

#[hip(header = "dense64")]
fn hipsolverDnXgeqrf(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    m: i64,
    n: i64,
    a_type: hipDataType,
    a: Ptr,
    lda: i64,
    tau_type: hipDataType,
    tau: Ptr,
    compute_type: hipDataType,
    _device_work: Ptr,
    _device_bytes: usize,
    _host_work: Ptr,
    _host_bytes: usize,
    info: Out<i32>,
) -> Status<hipsolverStatus_t> {
    let call = &begin(handle, parameters, false)?;
    Ok(without_info(
        call,
        integers(info.input()),
        1,
        || with_type!([a_type, tau_type, compute_type], T => qr::geqrf::<T>(call, m, n, array(a), lda, array(tau), 1)),
    )?)
}

#[hip(header = "dense64")]
fn hipsolverDnXgetrf_bufferSize(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    m: i64,
    n: i64,
    a_type: hipDataType,
    _a: ConstPtr,
    lda: i64,
    compute_type: hipDataType,
    on_device: Out<usize>,
    on_host: Out<usize>,
) -> Status<hipsolverStatus_t> {
    ask_both(
        handle,
        parameters,
        [on_device, on_host],
        &|call| with_type!([a_type, compute_type], T => factorise::<T>(call, [m, n], nowhere(), lda, nowhere(), nowhere())),
    )
}

#[hip(header = "dense64")]
fn hipsolverDnXgetrf(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    m: i64,
    n: i64,
    a_type: hipDataType,
    a: Ptr,
    lda: i64,
    pivots: Out<i64>,
    compute_type: hipDataType,
    _device_work: Ptr,
    _device_bytes: usize,
    _host_work: Ptr,
    _host_bytes: usize,
    info: Out<i32>,
) -> Status<hipsolverStatus_t> {
    let call = &begin(handle, parameters, true)?;
    // The factorisation's `info` is as wide as its pivots, and the program gets the low half.
    let scratch = call.stream.scratch(size_of::<i64>())?;
    let wide_info = if info.is_null() { nowhere() } else { Arrays::new(scratch.address()) };
    let pivots = integers(pivots.input());
    with_type!([a_type, compute_type], T => factorise::<T>(call, [m, n], array(a), lda, pivots, wide_info))?;
    // SAFETY: the program vouches for its `info`, and the scratch lasts for the work that its stream has been given.
    Ok(unsafe { call.stream.copy(info.input().address(), scratch.address(), size_of::<i32>()) }?)
}

#[hip(header = "dense64")]
fn hipsolverDnXgetrs(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    operation: hipsolverOperation_t,
    n: i64,
    columns: i64,
    a_type: hipDataType,
    a: ConstPtr,
    lda: i64,
    pivots: In<i64>,
    b_type: hipDataType,
    b: Ptr,
    ldb: i64,
    info: Out<i32>,
) -> Status<hipsolverStatus_t> {
    let call = &begin(handle, parameters, true)?;
    let operation = operation.try_into()?;
    let pivots = integers(pivots);
    Ok(without_info(
        call,
        integers(info.input()),
        1,
        || with_type!([a_type, b_type], T => lu::getrs::<T>(call, operation, n, columns, array(a), lda, pivots, array(b), ldb, 1)),
    )?)
}

#[hip(header = "dense64")]
fn hipsolverDnXpotrf_bufferSize(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    fill: hipsolverFillMode_t,
    n: i64,
    a_type: hipDataType,
    _a: ConstPtr,
    lda: i64,
    compute_type: hipDataType,
    on_device: Out<usize>,
    on_host: Out<usize>,
) -> Status<hipsolverStatus_t> {
    ask_both(handle, parameters, [on_device, on_host], &|call| {
        let fill = fill.try_into()?;
        with_type!([a_type, compute_type], T => cholesky::potrf::<T>(call, fill, n, nowhere(), lda, nowhere(), 1))
    })
}

#[hip(header = "dense64")]
fn hipsolverDnXpotrf(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    fill: hipsolverFillMode_t,
    n: i64,
    a_type: hipDataType,
    a: Ptr,
    lda: i64,
    compute_type: hipDataType,
    _device_work: Ptr,
    _device_bytes: usize,
    _host_work: Ptr,
    _host_bytes: usize,
    info: Out<i32>,
) -> Status<hipsolverStatus_t> {
    let call = &begin(handle, parameters, false)?;
    let fill = fill.try_into()?;
    let info = integers(info.input());
    Ok(with_type!([a_type, compute_type], T => cholesky::potrf::<T>(call, fill, n, array(a), lda, info, 1))?)
}

/// AMD's library takes a null `info` here.
#[hip(header = "dense64")]
fn hipsolverDnXpotrs(
    handle: hipsolverHandle_t,
    parameters: hipsolverDnParams_t,
    fill: hipsolverFillMode_t,
    n: i64,
    columns: i64,
    a_type: hipDataType,
    a: ConstPtr,
    lda: i64,
    b_type: hipDataType,
    b: Ptr,
    ldb: i64,
    info: Out<i32>,
) -> Status<hipsolverStatus_t> {
    let call = &begin(handle, parameters, false)?;
    let fill = fill.try_into()?;
    let solve = || with_type!([a_type, b_type], T => cholesky::potrs::<T>(call, fill, n, columns, array(a), lda, array(b), ldb, 1));
    Ok(if info.is_null() { solve() } else { without_info(call, integers(info.input()), 1, solve) }?)
}
