//! The functions of general matrices.

use super::{multiply, update};
use crate::level2::product::Operator;
use crate::level2::storage::Stored;
use crate::level2::update::Kind;
use crate::prelude::*;

#[blas(s, d, c, z)]
fn gemv<T: Element>(
    call: &Call,
    trans: Operation,
    m: Int,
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
    let operator = Operator::general(Stored::general(a, m, n, lda)?, trans);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}

#[blas(hshgemv<f16, f16>, hssgemv<f16, f32>, tstgemv<bf16, bf16>, tssgemv<bf16, f32>, only_roc, no_single)]
fn mixed_gemv<T: Element, Y: Element>(
    call: &Call,
    trans: Operation,
    m: Int,
    n: Int,
    alpha: Scalar<f32>,
    a: Input<T>,
    lda: Int,
    x: Input<T>,
    incx: Int,
    beta: Scalar<f32>,
    y: Output<Y>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    let operator = Operator::general(Stored::general(a, m, n, lda)?, trans);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}

#[blas(s, d, c, z)]
fn gbmv<T: Element>(
    call: &Call,
    trans: Operation,
    m: Int,
    n: Int,
    kl: Int,
    ku: Int,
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
    let operator = Operator::general(Stored::general_band(a, m, n, kl, ku, lda)?, trans);
    multiply(call, alpha, operator, (x, incx), beta, (y, incy), count)
}

#[blas(s, d, cgeru<Complex32>, zgeru<Complex64>)]
fn ger<T: Element>(
    call: &Call,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    x: Input<T>,
    incx: Int,
    y: Input<T>,
    incy: Int,
    a: Output<T>,
    lda: Int,
    count: BatchCount,
) -> Outcome {
    let a = Stored::general(a, m, n, lda)?;
    update(call, Kind::General { conjugates_y: false }, alpha, (x, incx), (y, incy), a, count)
}

#[blas(c, z)]
fn gerc<T: Element>(
    call: &Call,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    x: Input<T>,
    incx: Int,
    y: Input<T>,
    incy: Int,
    a: Output<T>,
    lda: Int,
    count: BatchCount,
) -> Outcome {
    let a = Stored::general(a, m, n, lda)?;
    update(call, Kind::General { conjugates_y: true }, alpha, (x, incx), (y, incy), a, count)
}
