//! The products of symmetric and Hermitian matrices.

use super::multiply;
use crate::level2::product::Operator;
use crate::level2::storage::{Format, Symmetry, Triangle};
use crate::prelude::*;

#[blas(s, d, c, z)]
fn symv<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    x: Input<T>,
    incx: Int,
    beta: Scalar<T>,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let operator = Operator::symmetric(Triangle::new(a, uplo, n, Format::Full { lda })?, Symmetry::Plain);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}

#[blas(c, z)]
fn hemv<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    x: Input<T>,
    incx: Int,
    beta: Scalar<T>,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let operator = Operator::symmetric(Triangle::new(a, uplo, n, Format::Full { lda })?, Symmetry::Hermitian);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}

#[blas(s, d)]
fn sbmv<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    x: Input<T>,
    incx: Int,
    beta: Scalar<T>,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let operator = Operator::symmetric(Triangle::new(a, uplo, n, Format::Banded { k, lda })?, Symmetry::Plain);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}

#[blas(c, z)]
fn hbmv<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    x: Input<T>,
    incx: Int,
    beta: Scalar<T>,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let operator = Operator::symmetric(Triangle::new(a, uplo, n, Format::Banded { k, lda })?, Symmetry::Hermitian);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}

#[blas(s, d)]
fn spmv<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    x: Input<T>,
    incx: Int,
    beta: Scalar<T>,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let operator = Operator::symmetric(Triangle::new(a, uplo, n, Format::Packed)?, Symmetry::Plain);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}

#[blas(c, z)]
fn hpmv<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    x: Input<T>,
    incx: Int,
    beta: Scalar<T>,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let operator = Operator::symmetric(Triangle::new(a, uplo, n, Format::Packed)?, Symmetry::Hermitian);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}
