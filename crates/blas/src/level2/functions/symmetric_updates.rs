//! The updates of symmetric and Hermitian matrices.

use super::update;
use crate::level2::storage::{Format, Symmetry, Triangle};
use crate::level2::update::Kind;
use crate::prelude::*;

#[blas(s, d, c, z)]
fn syr<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T>,
    x: Input<T>,
    incx: Int,
    a: Output<T>,
    lda: Int,
    count: BatchCount,
) -> Outcome {
    let a = Triangle::new(a, uplo, n, Format::Full { lda })?;
    update(call, Kind::RankOne(Symmetry::Plain), alpha, (x, incx), (x, incx), a.stored, count)
}

#[blas(c, z)]
fn her<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T::Real>,
    x: Input<T>,
    incx: Int,
    a: Output<T>,
    lda: Int,
    count: BatchCount,
) -> Outcome {
    let a = Triangle::new(a, uplo, n, Format::Full { lda })?;
    update(call, Kind::RankOne(Symmetry::Hermitian), alpha, (x, incx), (x, incx), a.stored, count)
}

#[blas(s, d, c, z)]
fn spr<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T>,
    x: Input<T>,
    incx: Int,
    a: Output<T>,
    count: BatchCount,
) -> Outcome {
    let a = Triangle::new(a, uplo, n, Format::Packed)?;
    update(call, Kind::RankOne(Symmetry::Plain), alpha, (x, incx), (x, incx), a.stored, count)
}

#[blas(c, z)]
fn hpr<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T::Real>,
    x: Input<T>,
    incx: Int,
    a: Output<T>,
    count: BatchCount,
) -> Outcome {
    let a = Triangle::new(a, uplo, n, Format::Packed)?;
    update(call, Kind::RankOne(Symmetry::Hermitian), alpha, (x, incx), (x, incx), a.stored, count)
}

#[blas(s, d, c, z)]
fn syr2<T: Element>(
    call: &Call,
    uplo: Fill,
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
    let a = Triangle::new(a, uplo, n, Format::Full { lda })?;
    update(call, Kind::RankTwo(Symmetry::Plain), alpha, (x, incx), (y, incy), a.stored, count)
}

#[blas(c, z)]
fn her2<T: Element>(
    call: &Call,
    uplo: Fill,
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
    let a = Triangle::new(a, uplo, n, Format::Full { lda })?;
    update(call, Kind::RankTwo(Symmetry::Hermitian), alpha, (x, incx), (y, incy), a.stored, count)
}

#[blas(s, d)]
fn spr2<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T>,
    x: Input<T>,
    incx: Int,
    y: Input<T>,
    incy: Int,
    a: Output<T>,
    count: BatchCount,
) -> Outcome {
    let a = Triangle::new(a, uplo, n, Format::Packed)?;
    update(call, Kind::RankTwo(Symmetry::Plain), alpha, (x, incx), (y, incy), a.stored, count)
}

#[blas(c, z)]
fn hpr2<T: Element>(
    call: &Call,
    uplo: Fill,
    n: Int,
    alpha: Scalar<T>,
    x: Input<T>,
    incx: Int,
    y: Input<T>,
    incy: Int,
    a: Output<T>,
    count: BatchCount,
) -> Outcome {
    let a = Triangle::new(a, uplo, n, Format::Packed)?;
    update(call, Kind::RankTwo(Symmetry::Hermitian), alpha, (x, incx), (y, incy), a.stored, count)
}
