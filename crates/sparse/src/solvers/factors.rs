//! csrilu0 and csric0: incomplete factorisations of a matrix in CSR.

use super::analysis::{Family, Job};
use super::matrix::Square;
use crate::prelude::*;

fn job(family: Family, sizes: [Int; 2], descr: Id<MatDescr>, arrays: [Array; 3], info: Id<MatInfo>) -> Outcome<Job> {
    require_sizes(&sizes)?;
    Job::new(family, Square::csr(sizes, descr.get()?, arrays)?, Operation::None, info)
}

#[sparse(hip = "?csrilu02_bufferSizeExt", roc = "?csrilu0_buffer_size")]
fn csrilu0_buffer_size(
    _call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    size: Out<usize>,
) -> Outcome {
    if m == 0 {
        return Ok(size.set(0)?);
    }
    let bytes = job(Family::Csrilu, [m, nnz], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes)?)
}

#[sparse(hip = "?csrilu02_bufferSize")]
fn csrilu0_narrow_buffer_size(
    _call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    size: Out<i32>,
) -> Outcome {
    if m == 0 {
        return Ok(size.set(0)?);
    }
    let bytes = job(Family::Csrilu, [m, nnz], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes as i32)?)
}

#[sparse(hip = "?csrilu02_analysis", roc = "?csrilu0_analysis")]
fn csrilu0_analysis(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] reuse: rocsparse_analysis_policy,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    job(Family::Csrilu, [m, nnz], descr, [values, offsets, columns], info)?.analyse(call, reuse, policy, buffer)
}

#[sparse(hip = "?csrilu02", roc = "?csrilu0")]
fn csrilu0(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    if m == 0 {
        return Ok(());
    }
    job(Family::Csrilu, [m, nnz], descr, [values, offsets, columns], info)?.factorise(call, policy, buffer)
}

#[sparse(hip = "?csric02_bufferSizeExt", roc = "?csric0_buffer_size")]
fn csric0_buffer_size(
    _call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    size: Out<usize>,
) -> Outcome {
    let bytes = job(Family::Csric, [m, nnz], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes)?)
}

#[sparse(hip = "?csric02_bufferSize")]
fn csric0_narrow_buffer_size(
    _call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    size: Out<i32>,
) -> Outcome {
    let bytes = job(Family::Csric, [m, nnz], descr, [values, offsets, columns], info)?.buffer_bytes();
    Ok(size.set(bytes as i32)?)
}

#[sparse(hip = "?csric02_analysis", roc = "?csric0_analysis")]
fn csric0_analysis(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] reuse: rocsparse_analysis_policy,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    job(Family::Csric, [m, nnz], descr, [values, offsets, columns], info)?.analyse(call, reuse, policy, buffer)
}

#[sparse(hip = "?csric02", roc = "?csric0")]
fn csric0(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Output<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    #[only_hip] _hint: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    buffer: Output<Void>,
) -> Outcome {
    job(Family::Csric, [m, nnz], descr, [values, offsets, columns], info)?.factorise(call, policy, buffer)
}
