//! The functions that prune a dense matrix.

use super::TOKEN_BYTES;
use super::checks::ABSENT;
use super::pruning::{Pruning, Threshold};
use crate::prelude::*;

#[sparse(
    hip = "?pruneDense2csr_bufferSize",
    hip = "?pruneDense2csr_bufferSizeExt",
    roc = "?prune_dense2csr_buffer_size",
    real
)]
fn prune_dense2csr_buffer_size(
    _call: &Call,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    threshold: Input<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome {
    let threshold = Threshold::Given(threshold);
    let pruning = Pruning::of_dense(a, [m, n, lda], threshold)?;
    pruning.target(descr, [csr_row_ptr, csr_col_ind, csr_val])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "?pruneDense2csrNnz", roc = "?prune_dense2csr_nnz", real)]
fn prune_dense2csr_nnz(
    call: &Call,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    threshold: Input<T>,
    descr: Id<MatDescr>,
    csr_row_ptr: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
    _temp_buffer: Output<Void>,
) -> Outcome {
    let threshold = Threshold::Given(threshold);
    let pruning = Pruning::of_dense(a, [m, n, lda], threshold)?;
    pruning.count(call, descr, csr_row_ptr, nnz_total_dev_host_ptr)
}

#[sparse(hip = "?pruneDense2csr", roc = "?prune_dense2csr", real)]
fn prune_dense2csr(
    call: &Call,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    threshold: Input<T>,
    descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    _temp_buffer: Output<Void>,
) -> Outcome {
    let threshold = Threshold::Given(threshold);
    let pruning = Pruning::of_dense(a, [m, n, lda], threshold)?;
    pruning.copy(call, descr, [csr_row_ptr, csr_col_ind, csr_val])
}

#[sparse(
    hip = "?pruneDense2csrByPercentage_bufferSize",
    hip = "?pruneDense2csrByPercentage_bufferSizeExt",
    roc = "?prune_dense2csr_by_percentage_buffer_size",
    real
)]
fn prune_dense2csr_by_percentage_buffer_size(
    _call: &Call,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    percentage: Number<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "pruneInfo_t")] info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome {
    let threshold = Threshold::Percentile { percentage, info, buffer: ABSENT };
    let pruning = Pruning::of_dense(a, [m, n, lda], threshold)?;
    pruning.target(descr, [csr_row_ptr, csr_col_ind, csr_val])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "?pruneDense2csrNnzByPercentage", roc = "?prune_dense2csr_nnz_by_percentage", real)]
fn prune_dense2csr_nnz_by_percentage(
    call: &Call,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    percentage: Number<T>,
    descr: Id<MatDescr>,
    csr_row_ptr: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
    #[spelled(hip = "pruneInfo_t")] info: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let threshold = Threshold::Percentile { percentage, info, buffer: temp_buffer };
    let pruning = Pruning::of_dense(a, [m, n, lda], threshold)?;
    pruning.count(call, descr, csr_row_ptr, nnz_total_dev_host_ptr)
}

#[sparse(hip = "?pruneDense2csrByPercentage", roc = "?prune_dense2csr_by_percentage", real)]
fn prune_dense2csr_by_percentage(
    call: &Call,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    percentage: Number<T>,
    descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    #[spelled(hip = "pruneInfo_t")] info: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let threshold = Threshold::Percentile { percentage, info, buffer: temp_buffer };
    let pruning = Pruning::of_dense(a, [m, n, lda], threshold)?;
    pruning.copy(call, descr, [csr_row_ptr, csr_col_ind, csr_val])
}
