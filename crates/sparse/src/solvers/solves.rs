//! csrsv and csrsm: triangular solves with a matrix in CSR, for one right-hand side and for many.

use super::analysis::{Family, Job, require_policy};
use super::matrix::Square;
use super::substitution::Sides;
use crate::prelude::*;

fn csrsv(
    operation: Operation,
    sizes: [Int; 2],
    descr: Id<MatDescr>,
    arrays: [Array; 3],
    info: Id<MatInfo>,
) -> Outcome<Job> {
    info.with(|_| ())?;
    Job::new(Family::Csrsv, Square::csr(sizes, descr.get()?, arrays)?, operation, info)
}

#[sparse(hip = "?csrsv2_bufferSizeExt", roc = "?csrsv_buffer_size")]
fn csrsv_buffer_size(
    _call: &Call,
    operation: Operation,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    size: Out<usize>,
) -> Outcome {
    let bytes = csrsv(operation, [m, nnz], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes)?)
}

#[sparse(hip = "?csrsv2_bufferSize")]
fn csrsv_narrow_buffer_size(
    _call: &Call,
    operation: Operation,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    size: Out<i32>,
) -> Outcome {
    let bytes = csrsv(operation, [m, nnz], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes as i32)?)
}

#[sparse(hip = "?csrsv2_analysis", roc = "?csrsv_analysis")]
fn csrsv_analysis(
    call: &Call,
    operation: Operation,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] reuse: rocsparse_analysis_policy,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    csrsv(operation, [m, nnz], descr, [values, offsets, columns], info)?.analyse(call, reuse, policy, buffer)
}

#[sparse(hip = "?csrsv2_solve", roc = "?csrsv_solve")]
fn csrsv_solve(
    call: &Call,
    operation: Operation,
    m: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    b: Input<T>,
    x: Output<T>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    let job = csrsv(operation, [m, nnz], descr, [values, offsets, columns], info)?;
    job.solve(call, operation, Sides::of_vectors(alpha, b, x, m), policy, buffer)
}

/// Returns nothing if there is no work. The solutions replace the right-hand sides, so both are transposed or neither.
fn csrsm(
    [operation, b_operation]: [Operation; 2],
    [m, nrhs, nnz, ldb]: [Int; 4],
    descr: Id<MatDescr>,
    arrays: [Array; 3],
    [alpha, b]: [Array; 2],
    info: Id<MatInfo>,
) -> Outcome<Option<(Job, Sides)>> {
    require_sizes(&[m, nrhs, nnz])?;
    let x = Sides::matrix(b, [m, nrhs, ldb], b_operation)?;
    if m == 0 || nrhs == 0 {
        return Ok(None);
    }
    let job = Job::new(Family::Csrsm, Square::csr([m, nnz], descr.get()?, arrays)?, operation, info)?;
    require_pointers(&[alpha, b])?;
    Ok(Some((job, Sides::new(alpha, x, b_operation, x))))
}

#[sparse(hip = "?csrsm2_bufferSizeExt", roc = "?csrsm_buffer_size")]
fn csrsm_buffer_size(
    _call: &Call,
    #[only_hip] _algorithm: Int,
    operation: Operation,
    b_operation: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    b: Input<T>,
    ldb: Int,
    #[spelled(hip = "csrsm2Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    size: Out<usize>,
) -> Outcome {
    let work =
        csrsm([operation, b_operation], [m, nrhs, nnz, ldb], descr, [values, offsets, columns], [alpha, b], info)?;
    require_policy(policy)?;
    Ok(size.set(super::buffer_bytes(work.is_none()))?)
}

#[sparse(hip = "?csrsm2_analysis", roc = "?csrsm_analysis")]
fn csrsm_analysis(
    call: &Call,
    #[only_hip] _algorithm: Int,
    operation: Operation,
    b_operation: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    b: Input<T>,
    ldb: Int,
    #[spelled(hip = "csrsm2Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] reuse: rocsparse_analysis_policy,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    let work =
        csrsm([operation, b_operation], [m, nrhs, nnz, ldb], descr, [values, offsets, columns], [alpha, b], info)?;
    work.map_or(Ok(()), |(job, _)| job.analyse(call, reuse, policy, buffer))
}

#[sparse(hip = "?csrsm2_solve", roc = "?csrsm_solve")]
fn csrsm_solve(
    call: &Call,
    #[only_hip] _algorithm: Int,
    operation: Operation,
    b_operation: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    b: Output<T>,
    ldb: Int,
    #[spelled(hip = "csrsm2Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    let work =
        csrsm([operation, b_operation], [m, nrhs, nnz, ldb], descr, [values, offsets, columns], [alpha, b], info)?;
    work.map_or(Ok(()), |(job, sides)| job.solve(call, operation, sides, policy, buffer))
}
