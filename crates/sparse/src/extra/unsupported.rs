//! The functions that are exported but do not work. All are rocSPARSE's alone.

use crate::prelude::*;

#[sparse(roc = "?bsrgeam", unsupported = "convert the matrices to CSR")]
fn bsrgeam(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    block_dim: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnzb_a: Int,
    bsr_val_a: Input<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    beta: Scalar<T>,
    descr_b: Id<MatDescr>,
    nnzb_b: Int,
    bsr_val_b: Input<T>,
    bsr_row_ptr_b: Input<Int>,
    bsr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    bsr_val_c: Output<T>,
    bsr_row_ptr_c: Input<Int>,
    bsr_col_ind_c: Output<Int>,
) -> Outcome;

#[sparse(roc = "bsrgeam_nnzb", unsupported = "convert the matrices to CSR")]
fn bsrgeam_nnzb(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    block_dim: Int,
    descr_a: Id<MatDescr>,
    nnzb_a: Int,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnzb_b: Int,
    bsr_row_ptr_b: Input<Int>,
    bsr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    bsr_row_ptr_c: Output<Int>,
    nnzb_c: Output<Int>,
) -> Outcome;

#[sparse(roc = "?bsrgemm", unsupported = "convert the matrices to CSR")]
fn bsrgemm(
    call: &Call,
    dir: Direction,
    trans_a: Operation,
    trans_b: Operation,
    mb: Int,
    nb: Int,
    kb: Int,
    block_dim: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnzb_a: Int,
    bsr_val_a: Input<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnzb_b: Int,
    bsr_val_b: Input<T>,
    bsr_row_ptr_b: Input<Int>,
    bsr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnzb_d: Int,
    bsr_val_d: Input<T>,
    bsr_row_ptr_d: Input<Int>,
    bsr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    bsr_val_c: Output<T>,
    bsr_row_ptr_c: Input<Int>,
    bsr_col_ind_c: Output<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?bsrgemm_buffer_size", unsupported = "convert the matrices to CSR")]
fn bsrgemm_buffer_size(
    call: &Call,
    dir: Direction,
    trans_a: Operation,
    trans_b: Operation,
    mb: Int,
    nb: Int,
    kb: Int,
    block_dim: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnzb_a: Int,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnzb_b: Int,
    bsr_row_ptr_b: Input<Int>,
    bsr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnzb_d: Int,
    bsr_row_ptr_d: Input<Int>,
    bsr_col_ind_d: Input<Int>,
    info_c: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "bsrgemm_nnzb", unsupported = "convert the matrices to CSR")]
fn bsrgemm_nnzb(
    call: &Call,
    dir: Direction,
    trans_a: Operation,
    trans_b: Operation,
    mb: Int,
    nb: Int,
    kb: Int,
    block_dim: Int,
    descr_a: Id<MatDescr>,
    nnzb_a: Int,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnzb_b: Int,
    bsr_row_ptr_b: Input<Int>,
    bsr_col_ind_b: Input<Int>,
    descr_d: Id<MatDescr>,
    nnzb_d: Int,
    bsr_row_ptr_d: Input<Int>,
    bsr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    bsr_row_ptr_c: Output<Int>,
    nnzb_c: Output<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "create_spgeam_descr", unsupported = "use rocsparse_csrgeam")]
fn create_spgeam_descr(descr: Out<rocsparse_spgeam_descr>) -> Outcome;

#[sparse(roc = "destroy_spgeam_descr", unsupported = "use rocsparse_csrgeam")]
fn destroy_spgeam_descr(descr: rocsparse_spgeam_descr) -> Outcome;

#[sparse(roc = "spgeam", unsupported = "use rocsparse_csrgeam")]
fn spgeam(
    call: &Call,
    descr: rocsparse_spgeam_descr,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    mat_c: Id<SpMat>,
    stage: rocsparse_spgeam_stage,
    buffer_size: usize,
    temp_buffer: Output<Void>,
    error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "spgeam_buffer_size", unsupported = "use rocsparse_csrgeam")]
fn spgeam_buffer_size(
    call: &Call,
    descr: rocsparse_spgeam_descr,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    mat_c: ConstId<SpMat>,
    stage: rocsparse_spgeam_stage,
    buffer_size: Out<usize>,
    error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "spgeam_get_output", unsupported = "use rocsparse_csrgeam")]
fn spgeam_get_output(
    call: &Call,
    descr: rocsparse_spgeam_descr,
    output: rocsparse_spgeam_output,
    data: Output<Void>,
    data_size_in_bytes: usize,
    error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "spgeam_set_input", unsupported = "use rocsparse_csrgeam")]
fn spgeam_set_input(
    call: &Call,
    descr: rocsparse_spgeam_descr,
    input: rocsparse_spgeam_input,
    data: Input<Void>,
    data_size_in_bytes: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;
