//! bsrsv and bsrsm: triangular solves with a matrix in BSR, for one right-hand side and for many.

use super::analysis::{Family, Job};
use super::matrix::Square;
use super::substitution::Sides;
use crate::prelude::*;

fn bsrsv(
    direction: Direction,
    operation: Operation,
    [mb, nnzb, block_size]: [Int; 3],
    descr: Id<MatDescr>,
    arrays: [Array; 3],
    info: Id<MatInfo>,
) -> Outcome<Job> {
    info.with(|_| ())?;
    let matrix = Square::csr([mb, nnzb], descr.get()?, arrays)?.of_blocks(block_size, direction)?;
    Job::new(Family::Bsrsv, matrix, operation, info)
}

/// rocSPARSE's bsrsv has no conjugate transpose, though it gives a size for one.
fn require_no_conjugate(operation: Operation) -> Outcome {
    require(operation != Operation::ConjugateTranspose, Failure::NotImplemented)
}

#[sparse(hip = "?bsrsv2_bufferSizeExt", roc = "?bsrsv_buffer_size")]
fn bsrsv_buffer_size(
    _call: &Call,
    direction: Direction,
    operation: Operation,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>,
    size: Out<usize>,
) -> Outcome {
    let bytes =
        bsrsv(direction, operation, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes)?)
}

#[sparse(hip = "?bsrsv2_bufferSize")]
fn bsrsv_narrow_buffer_size(
    _call: &Call,
    direction: Direction,
    operation: Operation,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>,
    size: Out<i32>,
) -> Outcome {
    let bytes =
        bsrsv(direction, operation, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes as i32)?)
}

#[sparse(hip = "?bsrsv2_analysis", roc = "?bsrsv_analysis")]
fn bsrsv_analysis(
    call: &Call,
    direction: Direction,
    operation: Operation,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] reuse: rocsparse_analysis_policy,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    require_no_conjugate(operation)?;
    bsrsv(direction, operation, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?
        .analyse(call, reuse, policy, buffer)
}

#[sparse(hip = "?bsrsv2_solve", roc = "?bsrsv_solve")]
fn bsrsv_solve(
    call: &Call,
    direction: Direction,
    operation: Operation,
    mb: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>,
    b: Input<T>,
    x: Output<T>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    require_no_conjugate(operation)?;
    let job = bsrsv(direction, operation, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?;
    job.solve(call, operation, Sides::of_vectors(alpha, b, x, job.matrix.unknowns()), policy, buffer)
}

/// Returns nothing if there is no work.
fn bsrsm(
    direction: Direction,
    operation: Operation,
    [mb, nrhs, nnzb, block_size]: [Int; 4],
    descr: Id<MatDescr>,
    arrays: [Array; 3],
    info: Id<MatInfo>,
) -> Outcome<Option<Job>> {
    require_sizes(&[mb, nrhs])?;
    if mb == 0 || nrhs == 0 {
        return Ok(None);
    }
    require_sizes(&[nnzb])?;
    let matrix = Square::csr([mb, nnzb], descr.get()?, arrays)?.of_blocks(block_size, direction)?;
    Job::new(Family::Bsrsm, matrix, operation, info).map(Some)
}

#[sparse(roc = "?bsrsm_buffer_size")]
fn bsrsm_buffer_size(
    _call: &Call,
    direction: Direction,
    operation: Operation,
    _x_operation: Operation,
    mb: Int,
    nrhs: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    info: Id<MatInfo>,
    size: Out<usize>,
) -> Outcome {
    let job = bsrsm(direction, operation, [mb, nrhs, nnzb, block_size], descr, [values, offsets, columns], info)?;
    Ok(size.set(super::buffer_bytes(job.is_none()))?)
}

#[sparse(hip = "?bsrsm2_bufferSize")]
fn bsrsm_narrow_buffer_size(
    _call: &Call,
    direction: Direction,
    operation: Operation,
    _x_operation: Operation,
    mb: Int,
    nrhs: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrsm2Info_t")] info: Id<MatInfo>,
    size: Out<i32>,
) -> Outcome {
    let job = bsrsm(direction, operation, [mb, nrhs, nnzb, block_size], descr, [values, offsets, columns], info)?;
    Ok(size.set(super::buffer_bytes(job.is_none()) as i32)?)
}

#[sparse(hip = "?bsrsm2_analysis", roc = "?bsrsm_analysis")]
fn bsrsm_analysis(
    call: &Call,
    direction: Direction,
    operation: Operation,
    _x_operation: Operation,
    mb: Int,
    nrhs: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrsm2Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] reuse: rocsparse_analysis_policy,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    let job = bsrsm(direction, operation, [mb, nrhs, nnzb, block_size], descr, [values, offsets, columns], info)?;
    job.map_or(Ok(()), |job| job.analyse(call, reuse, policy, buffer))
}

#[sparse(hip = "?bsrsm2_solve", roc = "?bsrsm_solve")]
fn bsrsm_solve(
    call: &Call,
    direction: Direction,
    operation: Operation,
    x_operation: Operation,
    mb: Int,
    nrhs: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrsm2Info_t")] info: Id<MatInfo>,
    b: Input<T>,
    ldb: Int,
    x: Output<T>,
    ldx: Int,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    let job = bsrsm(direction, operation, [mb, nrhs, nnzb, block_size], descr, [values, offsets, columns], info)?;
    let Some(job) = job else { return Ok(()) };
    require_pointers(&[alpha, b, x])?;
    let b = Sides::matrix(b, [job.matrix.unknowns(), nrhs, ldb], x_operation)?;
    let x = Sides::matrix(x, [job.matrix.unknowns(), nrhs, ldx], x_operation)?;
    job.solve(call, operation, Sides::new(alpha, b, x_operation, x), policy, buffer)
}
