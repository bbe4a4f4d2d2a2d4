//! bsrilu0 and bsric0: incomplete factorisations of a matrix in BSR.

use super::analysis::{Family, Job};
use super::matrix::Square;
use crate::prelude::*;

fn job(
    family: Family,
    direction: Direction,
    [mb, nnzb, block_size]: [Int; 3],
    descr: Id<MatDescr>,
    arrays: [Array; 3],
    info: Id<MatInfo>,
) -> Outcome<Job> {
    require_sizes(&[mb, nnzb])?;
    let matrix = Square::csr([mb, nnzb], descr.get()?, arrays)?.of_blocks(block_size, direction)?;
    Job::new(family, matrix, Operation::None, info)
}

#[sparse(roc = "?bsrilu0_buffer_size")]
fn bsrilu0_buffer_size(
    _call: &Call,
    direction: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    info: Id<MatInfo>,
    size: Out<usize>,
) -> Outcome {
    let bytes =
        job(Family::Bsrilu, direction, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes)?)
}

#[sparse(hip = "?bsrilu02_bufferSize")]
fn bsrilu0_narrow_buffer_size(
    _call: &Call,
    direction: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    size: Out<i32>,
) -> Outcome {
    let bytes =
        job(Family::Bsrilu, direction, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes as i32)?)
}

#[sparse(hip = "?bsrilu02_analysis", roc = "?bsrilu0_analysis")]
fn bsrilu0_analysis(
    call: &Call,
    direction: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] reuse: rocsparse_analysis_policy,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    job(Family::Bsrilu, direction, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?
        .analyse(call, reuse, policy, buffer)
}

#[sparse(hip = "?bsrilu02", roc = "?bsrilu0")]
fn bsrilu0(
    call: &Call,
    direction: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    job(Family::Bsrilu, direction, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?
        .factorise(call, policy, buffer)
}

#[sparse(roc = "?bsric0_buffer_size")]
fn bsric0_buffer_size(
    _call: &Call,
    direction: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    info: Id<MatInfo>,
    size: Out<usize>,
) -> Outcome {
    let bytes =
        job(Family::Bsric, direction, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes)?)
}

#[sparse(hip = "?bsric02_bufferSize")]
fn bsric0_narrow_buffer_size(
    _call: &Call,
    direction: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsric02Info_t")] info: Id<MatInfo>,
    size: Out<i32>,
) -> Outcome {
    let bytes =
        job(Family::Bsric, direction, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes as i32)?)
}

#[sparse(hip = "?bsric02_analysis", roc = "?bsric0_analysis")]
fn bsric0_analysis(
    call: &Call,
    direction: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsric02Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] reuse: rocsparse_analysis_policy,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    job(Family::Bsric, direction, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?
        .analyse(call, reuse, policy, buffer)
}

#[sparse(hip = "?bsric02", roc = "?bsric0")]
fn bsric0(
    call: &Call,
    direction: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    block_size: Int,
    #[spelled(hip = "bsric02Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    job(Family::Bsric, direction, [mb, nnzb, block_size], descr, [values, offsets, columns], info)?
        .factorise(call, policy, buffer)
}
