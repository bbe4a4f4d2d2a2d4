//! Generalised eigenproblems, in which `A` is symmetric or Hermitian, and `B` is positive definite too.

use crate::prelude::*;
use crate::spectrum::{Eigenproblem, Reports};

#[rocsolver(s, d, c, z, name = "sygv|hegv sygvd|hegvd")]
fn sygv<T: Number>(
    call: &Call,
    form: rocblas_eform,
    job: rocblas_evect,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    w: Strided<T::Real>,
    e: Strided<T::Real>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    Eigenproblem::new(job, fill, n, a, lda, w)?.generalised(form, b, ldb)?.solve(
        call,
        Reports::new(info).off_diagonal(e, n),
        count,
    )
}

#[rocsolver(s, d, c, z, name = "sygvdj|hegvdj")]
fn sygvdj<T: Number>(
    call: &Call,
    form: rocblas_eform,
    job: rocblas_evect,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    w: Strided<T::Real>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    Eigenproblem::new(job, fill, n, a, lda, w)?.generalised(form, b, ldb)?.solve(call, Reports::new(info), count)
}

#[rocsolver(
    s,
    d,
    c,
    z,
    name = "sygvj|hegvj",
    partly = "it does not use Jacobi's method, so it ignores the tolerance, and reports no residual and no sweeps"
)]
fn sygvj<T: Number>(
    call: &Call,
    form: rocblas_eform,
    job: rocblas_evect,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    _abstol: Real<T>,
    residual: Results<T::Real>,
    max_sweeps: Int,
    sweeps: Results<Int>,
    w: Strided<T::Real>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let reports = Reports::new(info).jacobi(residual, max_sweeps, sweeps);
    Eigenproblem::new(job, fill, n, a, lda, w)?.generalised(form, b, ldb)?.solve(call, reports, count)
}

/// The values have full precision, whatever the tolerance.
#[rocsolver(s, d, c, z, name = "sygvx|hegvx")]
fn sygvx<T: Number>(
    call: &Call,
    form: rocblas_eform,
    job: rocblas_evect,
    range: rocblas_erange,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    vl: Real<T>,
    vu: Real<T>,
    il: Int,
    iu: Int,
    _abstol: Real<T>,
    found: Results<Int>,
    w: Strided<T::Real>,
    z: Output<T>,
    ldz: Int,
    failures: Strided<Int>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let problem =
        Eigenproblem::new(job, fill, n, a, lda, w)?.generalised(form, b, ldb)?.selecting(range, [vl, vu], [il, iu])?;
    let reports = Reports::new(info).found(found).failures(failures, n, job != rocblas_evect_none);
    problem.with_vectors_in(z, ldz).solve(call, reports, count)
}

#[rocsolver(s, d, c, z, name = "sygvdx|hegvdx")]
fn sygvdx<T: Number>(
    call: &Call,
    form: rocblas_eform,
    job: rocblas_evect,
    range: rocblas_erange,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    vl: Real<T>,
    vu: Real<T>,
    il: Int,
    iu: Int,
    found: Results<Int>,
    w: Strided<T::Real>,
    z: Output<T>,
    ldz: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let problem =
        Eigenproblem::new(job, fill, n, a, lda, w)?.generalised(form, b, ldb)?.selecting(range, [vl, vu], [il, iu])?;
    problem.with_vectors_in(z, ldz).solve(call, Reports::new(info).found(found), count)
}
