//! The products and solves of triangular matrices.

use std::ops::Neg;

use super::{Given, is_empty};
use crate::level2::product::{Operator, multiply_in_place};
use crate::level2::solve::System;
use crate::level2::storage::{Format, Strided, Triangle};
use crate::prelude::*;

/// Makes the checks that are left, and gives no vectors if there is nothing to do.
fn checked<T: Element>(a: &Triangle<T>, (x, incx): Given<T>, count: BatchCount) -> Outcome<Option<Strided<T>>> {
    let x = Strided::new(x, a.order(), incx)?;
    if is_empty(&a.stored, count)? {
        return Ok(None);
    }
    require(!a.stored.is_null() && !x.is_null(), Failure::InvalidPointer)?;
    Ok(Some(x))
}

fn multiply<T: Element>(
    call: &Call,
    a: Triangle<T>,
    trans: Operation,
    diag: Diagonal,
    x: Given<T>,
    count: BatchCount,
) -> Outcome {
    let Some(x) = checked(&a, x, count)? else { return Ok(()) };
    multiply_in_place(&call.stream, Operator::triangular(a, trans, diag), x, count)
}

fn solve<T: Element + Neg<Output = T>>(
    call: &Call,
    a: Triangle<T>,
    trans: Operation,
    diag: Diagonal,
    x: Given<T>,
    count: BatchCount,
) -> Outcome {
    let Some(x) = checked(&a, x, count)? else { return Ok(()) };
    System::new(a, trans, diag, x, count).solve(&call.stream)
}

#[blas(s, d, c, z)]
fn trmv<T: Element>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    n: Int,
    a: Input<T>,
    lda: Int,
    x: Output<T>,
    incx: Int,
    count: BatchCount,
) -> Outcome {
    multiply(call, Triangle::new(a, uplo, n, Format::Full { lda })?, trans, diag, (x, incx), count)
}

#[blas(s, d, c, z)]
fn tbmv<T: Element>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    n: Int,
    k: Int,
    a: Input<T>,
    lda: Int,
    x: Output<T>,
    incx: Int,
    count: BatchCount,
) -> Outcome {
    multiply(call, Triangle::new(a, uplo, n, Format::Banded { k, lda })?, trans, diag, (x, incx), count)
}

#[blas(s, d, c, z)]
fn tpmv<T: Element>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    n: Int,
    a: Input<T>,
    x: Output<T>,
    incx: Int,
    count: BatchCount,
) -> Outcome {
    multiply(call, Triangle::new(a, uplo, n, Format::Packed)?, trans, diag, (x, incx), count)
}

#[blas(s, d, c, z)]
fn trsv<T: Element + Neg<Output = T>>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    n: Int,
    a: Input<T>,
    lda: Int,
    x: Output<T>,
    incx: Int,
    count: BatchCount,
) -> Outcome {
    solve(call, Triangle::new(a, uplo, n, Format::Full { lda })?, trans, diag, (x, incx), count)
}

#[blas(s, d, c, z)]
fn tbsv<T: Element + Neg<Output = T>>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    n: Int,
    k: Int,
    a: Input<T>,
    lda: Int,
    x: Output<T>,
    incx: Int,
    count: BatchCount,
) -> Outcome {
    solve(call, Triangle::new(a, uplo, n, Format::Banded { k, lda })?, trans, diag, (x, incx), count)
}

#[blas(s, d, c, z)]
fn tpsv<T: Element + Neg<Output = T>>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    n: Int,
    a: Input<T>,
    x: Output<T>,
    incx: Int,
    count: BatchCount,
) -> Outcome {
    solve(call, Triangle::new(a, uplo, n, Format::Packed)?, trans, diag, (x, incx), count)
}
