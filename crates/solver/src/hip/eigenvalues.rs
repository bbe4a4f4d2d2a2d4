//! Symmetric and Hermitian eigenproblems.

use super::jacobi::{LastUse, with_object};
use super::{Workspace, packed};
use crate::prelude::*;
use crate::spectrum::{Eigenproblem, Reports};

#[hipsolver(complex = "heevd")]
fn syevd<T: Number>(
    call: &Call,
    job: hipsolverEigMode_t,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    w: Output<T::Real>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    Eigenproblem::new(job.try_into()?, fill.try_into()?, n, a, lda, w)?.solve(call, Reports::new(info), 1)
}

/// It waits for its stream, since the number of values goes to the host.
#[hipsolver(complex = "heevdx", const_queries)]
fn syevdx<T: Number>(
    call: &Call,
    job: hipsolverEigMode_t,
    range: hipsolverEigRange_t,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    vl: Real<T>,
    vu: Real<T>,
    il: Int,
    iu: Int,
    found: Out<i32>,
    w: Output<T::Real>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    Eigenproblem::new(job.try_into()?, fill.try_into()?, n, a, lda, w)?
        .selecting(range.try_into()?, [vl, vu], [il, iu])?
        .solve(call, Reports::new(info).found_on_host(found), 1)
}

#[hipsolver(complex = "heevj")]
fn syevj<T: Number>(
    call: &Call,
    job: hipsolverEigMode_t,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    w: Output<T::Real>,
    _work: Workspace<T>,
    info: Results<Int>,
    object: hipsolverSyevjInfo_t,
) -> Outcome {
    with_object(call, object.0, LastUse::Single, || {
        Eigenproblem::new(job.try_into()?, fill.try_into()?, n, a, lda, w)?.keeping_a().solve(
            call,
            Reports::new(info),
            1,
        )
    })
}

#[hipsolver(complex = "heevjBatched")]
fn syevjBatched<T: Number>(
    call: &Call,
    job: hipsolverEigMode_t,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    w: Output<T::Real>,
    _work: Workspace<T>,
    info: Results<Int>,
    object: hipsolverSyevjInfo_t,
    count: BatchCount,
) -> Outcome {
    with_object(call, object.0, LastUse::Batched, || {
        Eigenproblem::new(job.try_into()?, fill.try_into()?, n, packed(a, lda * n), lda, packed(w, n))?
            .keeping_a()
            .solve(call, Reports::new(info), count)
    })
}

#[hipsolver(complex = "hegvd")]
fn sygvd<T: Number>(
    call: &Call,
    form: hipsolverEigType_t,
    job: hipsolverEigMode_t,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    w: Output<T::Real>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    Eigenproblem::new(job.try_into()?, fill.try_into()?, n, a, lda, w)?.generalised(form.try_into()?, b, ldb)?.solve(
        call,
        Reports::new(info),
        1,
    )
}

/// It waits as [`syevdx`] does.
#[hipsolver(complex = "hegvdx", const_queries)]
fn sygvdx<T: Number>(
    call: &Call,
    form: hipsolverEigType_t,
    job: hipsolverEigMode_t,
    range: hipsolverEigRange_t,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    vl: Real<T>,
    vu: Real<T>,
    il: Int,
    iu: Int,
    found: Out<i32>,
    w: Output<T::Real>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    Eigenproblem::new(job.try_into()?, fill.try_into()?, n, a, lda, w)?
        .generalised(form.try_into()?, b, ldb)?
        .selecting(range.try_into()?, [vl, vu], [il, iu])?
        .solve(call, Reports::new(info).found_on_host(found), 1)
}

#[hipsolver(complex = "hegvj")]
fn sygvj<T: Number>(
    call: &Call,
    form: hipsolverEigType_t,
    job: hipsolverEigMode_t,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    w: Output<T::Real>,
    _work: Workspace<T>,
    info: Results<Int>,
    object: hipsolverSyevjInfo_t,
) -> Outcome {
    with_object(call, object.0, LastUse::Single, || {
        Eigenproblem::new(job.try_into()?, fill.try_into()?, n, a, lda, w)?
            .generalised(form.try_into()?, b, ldb)?
            .solve(call, Reports::new(info), 1)
    })
}
