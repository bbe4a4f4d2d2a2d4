//! axpy, scal, copy and swap.

use super::grid::{Grid, scaled_variant};
use crate::options::Datatype::*;
use crate::prelude::*;

#[blas(saxpy<f32, f32>, daxpy<f64, f64>, caxpy<Complex32, Complex32>, zaxpy<Complex64, Complex64>, haxpy<f16, f16>)]
fn axpy<T: Element, A: Element>(
    call: &Call,
    n: Int,
    alpha: Scalar<A>,
    x: Input<T>,
    incx: Int,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    if n <= 0 || count <= 0 {
        return Ok(());
    }
    let alpha = alpha.take(call)?;
    if alpha.is(A::ZERO) {
        return Ok(());
    }
    // An alpha on the device may be zero, and then the vectors are not needed.
    require(!alpha.is_known() || !(x.is_null() || y.is_null()), Failure::InvalidPointer)?;
    let x = x.vectors(n, incx);
    let y = y.vectors(n, incy);
    let kernel = Kernel { module: "blas/axpy", name: "axpy", variant: &scaled_variant::<T, A>() };
    Grid::new(call, n, count).writing(incy).launch(call, kernel, &[x, y], &[&alpha.for_kernel()])
}

#[blas]
fn axpy_ex(
    call: &Call,
    n: Int,
    alpha: Scalar<Void>,
    alpha_type: Datatype,
    x: Input<Void>,
    x_type: Datatype,
    incx: Int,
    y: Output<Void>,
    y_type: Datatype,
    incy: Int,
    count: BatchCount,
    execution_type: Datatype,
) -> Outcome {
    if n <= 0 || count <= 0 {
        return Ok(());
    }
    require(!alpha.is_null(), Failure::InvalidPointer)?;
    require(x_type == y_type, Failure::NotImplemented)?;
    macro_rules! with {
        ($($types:ty),*) => { axpy::<$($types),*>(call, n, alpha.cast(), x.cast(), incx, y.cast(), incy, count) };
    }
    match (x_type, alpha_type, execution_type) {
        (F16, F16, F16 | F32) => with!(f16, f16),
        (F16, F32, F32) => with!(f16, f32),
        (Bf16, Bf16, F32) => with!(bf16, bf16),
        (Bf16, F32, F32) => with!(bf16, f32),
        (F32, F32, F32) => with!(f32, f32),
        (F64, F64, F64) => with!(f64, f64),
        (C32, C32, C32) => with!(Complex32, Complex32),
        (C64, C64, C64) => with!(Complex64, Complex64),
        _ => Err(Failure::NotImplemented),
    }
}

#[blas(
    sscal<f32, f32>, dscal<f64, f64>, cscal<Complex32, Complex32>, zscal<Complex64, Complex64>,
    csscal<Complex32, f32>, zdscal<Complex64, f64>
)]
fn scal<T: Element, A: Element>(
    call: &Call,
    n: Int,
    alpha: Scalar<A>,
    x: Output<T>,
    incx: Int,
    count: BatchCount,
) -> Outcome {
    if n <= 0 || incx <= 0 || count <= 0 {
        return Ok(());
    }
    // Only the Ex form accepts a null vector when alpha is one.
    require(!x.is_null(), Failure::InvalidPointer)?;
    scale(call, n, alpha, x.vectors(n, incx), count)
}

fn scale<T: Element, A: Element>(call: &Call, n: Int, alpha: Scalar<A>, x: Vectors<T>, count: BatchCount) -> Outcome {
    let alpha = alpha.take(call)?;
    if alpha.is(A::ONE) {
        return Ok(());
    }
    require(!x.is_null(), Failure::InvalidPointer)?;
    let kernel = Kernel { module: "blas/scal", name: "scal", variant: &scaled_variant::<T, A>() };
    Grid::new(call, n, count).launch(call, kernel, &[x], &[&alpha.for_kernel()])
}

#[blas]
fn scal_ex(
    call: &Call,
    n: Int,
    alpha: Scalar<Void>,
    alpha_type: Datatype,
    x: Output<Void>,
    x_type: Datatype,
    incx: Int,
    count: BatchCount,
    execution_type: Datatype,
) -> Outcome {
    if n <= 0 || incx <= 0 || count <= 0 {
        return Ok(());
    }
    macro_rules! with {
        ($($types:ty),*) => { scale::<$($types),*>(call, n, alpha.cast(), x.cast().vectors(n, incx), count) };
    }
    match (x_type, alpha_type, execution_type) {
        (F16, F16, F16 | F32) => with!(f16, f16),
        (F16, F32, F32) => with!(f16, f32),
        (Bf16, Bf16, F32) => with!(bf16, bf16),
        (Bf16, F32, F32) => with!(bf16, f32),
        (F32, F32, F32) => with!(f32, f32),
        (F64, F64, F64) => with!(f64, f64),
        (C32, C32, C32) => with!(Complex32, Complex32),
        (C32, F32, C32) => with!(Complex32, f32),
        (C64, C64, C64) => with!(Complex64, Complex64),
        (C64, F64, C64) => with!(Complex64, f64),
        _ => Err(Failure::NotImplemented),
    }
}

#[blas(s, d, c, z)]
fn copy<T: Element>(
    call: &Call,
    n: Int,
    x: Input<T>,
    incx: Int,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let Some([x, y]) = pair(n, count, [(x, incx), (y, incy)])? else { return Ok(()) };
    let kernel = Kernel { module: "blas/copy_and_swap", name: "copy", variant: T::NAME };
    Grid::new(call, n, count).writing(incy).launch(call, kernel, &[x, y], &[])
}

#[blas(s, d, c, z)]
fn swap<T: Element>(
    call: &Call,
    n: Int,
    x: Output<T>,
    incx: Int,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let Some([x, y]) = pair(n, count, [(x, incx), (y, incy)])? else { return Ok(()) };
    let kernel = Kernel { module: "blas/copy_and_swap", name: "swap", variant: T::NAME };
    Grid::new(call, n, count).writing(incx).writing(incy).launch(call, kernel, &[x, y], &[])
}

/// Checks two vectors, each given with its increment. Returns nothing if they are empty.
pub fn pair<T>(n: Int, count: BatchCount, given: [(Arrays<T>, Int); 2]) -> Outcome<Option<[Vectors<T>; 2]>> {
    if n <= 0 || count <= 0 {
        return Ok(None);
    }
    require(given.iter().all(|(arrays, _)| !arrays.is_null()), Failure::InvalidPointer)?;
    Ok(Some(given.map(|(arrays, increment)| arrays.vectors(n, increment))))
}
