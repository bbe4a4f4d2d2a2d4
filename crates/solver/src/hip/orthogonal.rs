//! Factorisations by Householder reflectors, and the orthogonal or unitary matrices that those stand for.

use super::{Workspace, without_info};
use crate::prelude::*;
use crate::roc::{orthogonal, qr, reductions, reflections};

#[hipsolver(mutable_queries)]
fn geqrf<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    #[unasked] tau: Output<T>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    without_info(call, info, 1, || qr::geqrf(call, m, n, a, lda, tau, 1))
}

#[hipsolver]
fn gebrd<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    #[unasked] a: Output<T>,
    #[unasked(m)] lda: Int,
    #[unasked] d: Output<T::Real>,
    #[unasked] e: Output<T::Real>,
    #[unasked] tau_q: Output<T>,
    #[unasked] tau_p: Output<T>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    without_info(call, info, 1, || reductions::gebrd(call, m, n, a, lda, d, e, tau_q, tau_p, 1))
}

#[hipsolver(complex = "hetrd")]
fn sytrd<T: Number>(
    call: &Call,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    d: Output<T::Real>,
    e: Output<T::Real>,
    tau: Output<T>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    let fill = fill.try_into()?;
    without_info(call, info, 1, || reductions::sytrd(call, fill, n, a, lda, d, e, tau, 1))
}

#[hipsolver(complex = "ungqr")]
fn orgqr<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    tau: Input<T>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    without_info(call, info, 1, || orthogonal::orgqr(call, m, n, k, a, lda, tau))
}

#[hipsolver(complex = "ungbr")]
fn orgbr<T: Number>(
    call: &Call,
    side: hipsolverSideMode_t,
    m: Int,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    tau: Input<T>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    let storage = side.try_into()?;
    without_info(call, info, 1, || orthogonal::orgbr(call, storage, m, n, k, a, lda, tau))
}

#[hipsolver(complex = "ungtr")]
fn orgtr<T: Number>(
    call: &Call,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Input<T>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    let fill = fill.try_into()?;
    without_info(call, info, 1, || orthogonal::orgtr(call, fill, n, a, lda, tau))
}

#[hipsolver(complex = "unmqr")]
fn ormqr<T: Number>(
    call: &Call,
    side: hipsolverSideMode_t,
    operation: hipsolverOperation_t,
    m: Int,
    n: Int,
    k: Int,
    a: Input<T>,
    lda: Int,
    tau: Input<T>,
    c: Output<T>,
    ldc: Int,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    let side = side.try_into()?;
    let operation = operation.try_into()?;
    without_info(call, info, 1, || reflections::ormqr(call, side, operation, m, n, k, a, lda, tau, c, ldc))
}

#[hipsolver(complex = "unmtr")]
fn ormtr<T: Number>(
    call: &Call,
    side: hipsolverSideMode_t,
    fill: hipsolverFillMode_t,
    operation: hipsolverOperation_t,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Output<T>,
    c: Output<T>,
    ldc: Int,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    let side = side.try_into()?;
    let fill = fill.try_into()?;
    let operation = operation.try_into()?;
    without_info(call, info, 1, || reflections::ormtr(call, side, fill, operation, m, n, a, lda, tau, c, ldc))
}
