//! The functions that prune compressed rows.

use super::TOKEN_BYTES;
use super::checks::ABSENT;
use super::pruning::{Pruning, Threshold};
use crate::prelude::*;

#[sparse(
    hip = "?pruneCsr2csr_bufferSize",
    hip = "?pruneCsr2csr_bufferSizeExt",
    roc = "?prune_csr2csr_buffer_size",
    real
)]
fn prune_csr2csr_buffer_size(
    _call: &Call,
    m: Int,
    n: Int,
    nnz_a: Int,
    csr_descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    threshold: Input<T>,
    csr_descr_c: Id<MatDescr>,
    csr_val_c: Input<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome {
    let threshold = Threshold::Given(threshold);
    let pruning = Pruning::of_sparse([m, n, nnz_a], csr_descr_a, [csr_row_ptr_a, csr_col_ind_a, csr_val_a], threshold)?;
    pruning.target(csr_descr_c, [csr_row_ptr_c, csr_col_ind_c, csr_val_c])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "?pruneCsr2csrNnz", roc = "?prune_csr2csr_nnz", real)]
fn prune_csr2csr_nnz(
    call: &Call,
    m: Int,
    n: Int,
    nnz_a: Int,
    csr_descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    threshold: Input<T>,
    csr_descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
    _temp_buffer: Output<Void>,
) -> Outcome {
    let threshold = Threshold::Given(threshold);
    let pruning = Pruning::of_sparse([m, n, nnz_a], csr_descr_a, [csr_row_ptr_a, csr_col_ind_a, csr_val_a], threshold)?;
    pruning.count(call, csr_descr_c, csr_row_ptr_c, nnz_total_dev_host_ptr)
}

#[sparse(hip = "?pruneCsr2csr", roc = "?prune_csr2csr", real)]
fn prune_csr2csr(
    call: &Call,
    m: Int,
    n: Int,
    nnz_a: Int,
    csr_descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    threshold: Input<T>,
    csr_descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
    _temp_buffer: Output<Void>,
) -> Outcome {
    let threshold = Threshold::Given(threshold);
    let pruning = Pruning::of_sparse([m, n, nnz_a], csr_descr_a, [csr_row_ptr_a, csr_col_ind_a, csr_val_a], threshold)?;
    pruning.copy(call, csr_descr_c, [csr_row_ptr_c, csr_col_ind_c, csr_val_c])
}

#[sparse(
    hip = "?pruneCsr2csrByPercentage_bufferSize",
    hip = "?pruneCsr2csrByPercentage_bufferSizeExt",
    roc = "?prune_csr2csr_by_percentage_buffer_size",
    real
)]
fn prune_csr2csr_by_percentage_buffer_size(
    _call: &Call,
    m: Int,
    n: Int,
    nnz_a: Int,
    csr_descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    percentage: Number<T>,
    csr_descr_c: Id<MatDescr>,
    csr_val_c: Input<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    #[spelled(hip = "pruneInfo_t")] info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome {
    let threshold = Threshold::Percentile { percentage, info, buffer: ABSENT };
    let pruning = Pruning::of_sparse([m, n, nnz_a], csr_descr_a, [csr_row_ptr_a, csr_col_ind_a, csr_val_a], threshold)?;
    pruning.target(csr_descr_c, [csr_row_ptr_c, csr_col_ind_c, csr_val_c])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "?pruneCsr2csrNnzByPercentage", roc = "?prune_csr2csr_nnz_by_percentage", real)]
fn prune_csr2csr_nnz_by_percentage(
    call: &Call,
    m: Int,
    n: Int,
    nnz_a: Int,
    csr_descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    percentage: Number<T>,
    csr_descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
    #[spelled(hip = "pruneInfo_t")] info: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let threshold = Threshold::Percentile { percentage, info, buffer: temp_buffer };
    let pruning = Pruning::of_sparse([m, n, nnz_a], csr_descr_a, [csr_row_ptr_a, csr_col_ind_a, csr_val_a], threshold)?;
    pruning.count(call, csr_descr_c, csr_row_ptr_c, nnz_total_dev_host_ptr)
}

#[sparse(hip = "?pruneCsr2csrByPercentage", roc = "?prune_csr2csr_by_percentage", real)]
fn prune_csr2csr_by_percentage(
    call: &Call,
    m: Int,
    n: Int,
    nnz_a: Int,
    csr_descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    percentage: Number<T>,
    csr_descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
    #[spelled(hip = "pruneInfo_t")] info: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let threshold = Threshold::Percentile { percentage, info, buffer: temp_buffer };
    let pruning = Pruning::of_sparse([m, n, nnz_a], csr_descr_a, [csr_row_ptr_a, csr_col_ind_a, csr_val_a], threshold)?;
    pruning.copy(call, csr_descr_c, [csr_row_ptr_c, csr_col_ind_c, csr_val_c])
}
