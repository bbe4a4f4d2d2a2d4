//! The singular value decomposition.

use crate::prelude::*;
use crate::spectrum::{Decomposition, Extent, Factor, Reports, Selection, off_diagonal_length};

fn factors<T>(
    allowed: &[Extent],
    [left, right]: [rocblas_svect; 2],
    [u, v]: [Strided<T>; 2],
    [ldu, ldv]: [Int; 2],
) -> Outcome<[Factor<T>; 2]> {
    Ok([Factor::new(Extent::among(allowed, left)?, u, ldu), Factor::new(Extent::among(allowed, right)?, v, ldv)])
}

#[rocsolver(s, d, c, z)]
fn gesvd<T: Number>(
    call: &Call,
    left: rocblas_svect,
    right: rocblas_svect,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    s: Strided<T::Real>,
    u: Strided<T>,
    ldu: Int,
    v: Strided<T>,
    ldv: Int,
    e: Strided<T::Real>,
    _mode: rocblas_workmode,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let factors = factors(Extent::ANY, [left, right], [u, v], [ldu, ldv])?;
    let reports = Reports::new(info).off_diagonal(e, off_diagonal_length(m.min(n)));
    Decomposition::new([m, n], a, lda, s, factors).solve(call, reports, count)
}

#[rocsolver(s, d, c, z)]
fn gesdd<T: Number>(
    call: &Call,
    left: rocblas_svect,
    right: rocblas_svect,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    s: Strided<T::Real>,
    u: Strided<T>,
    ldu: Int,
    v: Strided<T>,
    ldv: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let factors = factors(Extent::APART_FROM_A, [left, right], [u, v], [ldu, ldv])?;
    Decomposition::new([m, n], a, lda, s, factors).solve(call, Reports::new(info), count)
}

#[rocsolver(
    s,
    d,
    c,
    z,
    partly = "it does not use Jacobi's method, so it ignores the tolerance, and reports no residual and no sweeps"
)]
fn gesvdj<T: Number>(
    call: &Call,
    left: rocblas_svect,
    right: rocblas_svect,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    _abstol: Real<T>,
    residual: Results<T::Real>,
    max_sweeps: Int,
    sweeps: Results<Int>,
    s: Strided<T::Real>,
    u: Strided<T>,
    ldu: Int,
    v: Strided<T>,
    ldv: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let factors = factors(Extent::APART_FROM_A, [left, right], [u, v], [ldu, ldv])?;
    let reports = Reports::new(info).jacobi(residual, max_sweeps, sweeps);
    Decomposition::new([m, n], a, lda, s, factors).solve(call, reports, count)
}

#[rocsolver(s, d, c, z)]
fn gesvdx<T: Number>(
    call: &Call,
    left: rocblas_svect,
    right: rocblas_svect,
    range: rocblas_srange,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    vl: Real<T>,
    vu: Real<T>,
    il: Int,
    iu: Int,
    found: Results<Int>,
    s: Strided<T::Real>,
    u: Strided<T>,
    ldu: Int,
    v: Strided<T>,
    ldv: Int,
    failures: Strided<Int>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let factors = factors(Extent::AT_MOST_THIN, [left, right], [u, v], [ldu, ldv])?;
    let selection = Selection::of_singular_values(range, [vl, vu], [il, iu])?;
    let has_vectors = [left, right].contains(&rocblas_svect_singular);
    let reports = Reports::new(info).found(found).failures(failures, m.min(n), has_vectors);
    Decomposition::new([m, n], a, lda, s, factors).selecting(selection).solve(call, reports, count)
}
