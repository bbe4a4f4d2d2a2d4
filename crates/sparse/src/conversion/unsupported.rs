//! The functions that are exported but do not work. All are rocSPARSE's alone.

use crate::prelude::*;

#[sparse(roc = "?check_matrix_coo", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_coo(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    coo_val: Input<T>,
    coo_row_ind: Input<Int>,
    coo_col_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    data_status: Out<rocsparse_data_status>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?check_matrix_coo_buffer_size", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_coo_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    coo_val: Input<T>,
    coo_row_ind: Input<Int>,
    coo_col_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "?check_matrix_csc", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_csc(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csc_val: Input<T>,
    csc_col_ptr: Input<Int>,
    csc_row_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    data_status: Out<rocsparse_data_status>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?check_matrix_csc_buffer_size", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_csc_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csc_val: Input<T>,
    csc_col_ptr: Input<Int>,
    csc_row_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "?check_matrix_csr", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_csr(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    data_status: Out<rocsparse_data_status>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?check_matrix_csr_buffer_size", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_csr_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "?check_matrix_ell", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_ell(
    call: &Call,
    m: Int,
    n: Int,
    ell_width: Int,
    ell_val: Input<T>,
    ell_col_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    data_status: Out<rocsparse_data_status>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?check_matrix_ell_buffer_size", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_ell_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    ell_width: Int,
    ell_val: Input<T>,
    ell_col_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "?check_matrix_gebsc", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_gebsc(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    row_block_dim: Int,
    col_block_dim: Int,
    bsc_val: Input<T>,
    bsc_col_ptr: Input<Int>,
    bsc_row_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    data_status: Out<rocsparse_data_status>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?check_matrix_gebsc_buffer_size", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_gebsc_buffer_size(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    row_block_dim: Int,
    col_block_dim: Int,
    bsc_val: Input<T>,
    bsc_col_ptr: Input<Int>,
    bsc_row_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "?check_matrix_gebsr", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_gebsr(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    row_block_dim: Int,
    col_block_dim: Int,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    data_status: Out<rocsparse_data_status>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?check_matrix_gebsr_buffer_size", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_gebsr_buffer_size(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    row_block_dim: Int,
    col_block_dim: Int,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "check_matrix_hyb", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_hyb(
    call: &Call,
    hyb: HybId,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    data_status: Out<rocsparse_data_status>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "check_matrix_hyb_buffer_size", unsupported = "matrices are not validated apart from their use")]
fn check_matrix_hyb_buffer_size(
    call: &Call,
    hyb: HybId,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "check_spmat", unsupported = "matrices are not validated apart from their use")]
fn check_spmat(
    call: &Call,
    mat: ConstId<SpMat>,
    data_status: Out<rocsparse_data_status>,
    stage: rocsparse_check_spmat_stage,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "create_extract_descr", unsupported = "triangles are not extracted")]
fn create_extract_descr(
    descr: Out<rocsparse_extract_descr>,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    alg: rocsparse_extract_alg,
) -> Outcome;

#[sparse(roc = "create_sparse_to_sparse_descr", unsupported = "use the conversions of one format to another")]
fn create_sparse_to_sparse_descr(
    descr: Out<rocsparse_sparse_to_sparse_descr>,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    alg: rocsparse_sparse_to_sparse_alg,
) -> Outcome;

#[sparse(roc = "destroy_extract_descr", unsupported = "triangles are not extracted")]
fn destroy_extract_descr(descr: rocsparse_extract_descr) -> Outcome;

#[sparse(roc = "destroy_sparse_to_sparse_descr", unsupported = "use the conversions of one format to another")]
fn destroy_sparse_to_sparse_descr(descr: rocsparse_sparse_to_sparse_descr) -> Outcome;

#[sparse(roc = "extract", unsupported = "triangles are not extracted")]
fn extract(
    call: &Call,
    descr: rocsparse_extract_descr,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    stage: rocsparse_extract_stage,
    buffer_size_in_bytes: usize,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "extract_buffer_size", unsupported = "triangles are not extracted")]
fn extract_buffer_size(
    call: &Call,
    descr: rocsparse_extract_descr,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    stage: rocsparse_extract_stage,
    buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "extract_nnz", unsupported = "triangles are not extracted")]
fn extract_nnz(call: &Call, descr: rocsparse_extract_descr, nnz: Out<i64>) -> Outcome;

#[sparse(roc = "sparse_to_sparse", unsupported = "use the conversions of one format to another")]
fn sparse_to_sparse(
    call: &Call,
    descr: rocsparse_sparse_to_sparse_descr,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    stage: rocsparse_sparse_to_sparse_stage,
    buffer_size_in_bytes: usize,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "sparse_to_sparse_buffer_size", unsupported = "use the conversions of one format to another")]
fn sparse_to_sparse_buffer_size(
    call: &Call,
    descr: rocsparse_sparse_to_sparse_descr,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    stage: rocsparse_sparse_to_sparse_stage,
    buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "sparse_to_sparse_permissive", unsupported = "use the conversions of one format to another")]
fn sparse_to_sparse_permissive(descr: rocsparse_sparse_to_sparse_descr) -> Outcome;
