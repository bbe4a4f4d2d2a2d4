//! Eigenvalues and eigenvectors of symmetric and Hermitian matrices.

use crate::prelude::*;
use crate::spectrum::{Eigenproblem, Reports};

#[rocsolver(s, d, c, z, name = "syev|heev syevd|heevd")]
fn syev<T: Number>(
    call: &Call,
    job: rocblas_evect,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    w: Strided<T::Real>,
    e: Strided<T::Real>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    Eigenproblem::new(job, fill, n, a, lda, w)?.solve(call, Reports::new(info).off_diagonal(e, n), count)
}

#[rocsolver(s, d, c, z, name = "syevdj|heevdj")]
fn syevdj<T: Number>(
    call: &Call,
    job: rocblas_evect,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    w: Strided<T::Real>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    Eigenproblem::new(job, fill, n, a, lda, w)?.solve(call, Reports::new(info), count)
}

/// The values are sorted whatever the order, which is unspecified otherwise.
#[rocsolver(
    s,
    d,
    c,
    z,
    name = "syevj|heevj",
    partly = "it does not use Jacobi's method, so it ignores the tolerance, and reports no residual and no sweeps"
)]
fn syevj<T: Number>(
    call: &Call,
    order: rocblas_esort,
    job: rocblas_evect,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    _abstol: Real<T>,
    residual: Results<T::Real>,
    max_sweeps: Int,
    sweeps: Results<Int>,
    w: Strided<T::Real>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    require(matches!(order, rocblas_esort_none | rocblas_esort_ascending), Failure::InvalidValue)?;
    let reports = Reports::new(info).jacobi(residual, max_sweeps, sweeps);
    Eigenproblem::new(job, fill, n, a, lda, w)?.keeping_a().solve(call, reports, count)
}

/// The values have full precision, whatever the tolerance.
#[rocsolver(s, d, c, z, name = "syevx|heevx")]
fn syevx<T: Number>(
    call: &Call,
    job: rocblas_evect,
    range: rocblas_erange,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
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
    let problem = Eigenproblem::new(job, fill, n, a, lda, w)?.selecting(range, [vl, vu], [il, iu])?;
    let reports = Reports::new(info).found(found).failures(failures, n, job != rocblas_evect_none);
    problem.with_vectors_in(z, ldz).solve(call, reports, count)
}

#[rocsolver(s, d, c, z, name = "syevdx|heevdx")]
fn syevdx<T: Number>(
    call: &Call,
    job: rocblas_evect,
    range: rocblas_erange,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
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
    let problem = Eigenproblem::new(job, fill, n, a, lda, w)?.selecting(range, [vl, vu], [il, iu])?;
    problem.with_vectors_in(z, ldz).solve(call, Reports::new(info).found(found), count)
}
