//! The functions that are not written yet.

use crate::prelude::*;

#[sparse(hip = "?bsr2csr", roc = "?bsr2csr", unsupported = "it is not written yet")]
fn bsr2csr(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    bsr_descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Output<Int>,
    csr_col_ind: Output<Int>,
) -> Outcome;

#[sparse(roc = "?bsrpad_value", unsupported = "it is not written yet")]
fn bsrpad_value(
    call: &Call,
    m: Int,
    mb: Int,
    nnzb: Int,
    block_dim: Int,
    value: Number<T>,
    bsr_descr: Id<MatDescr>,
    bsr_val: Output<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
) -> Outcome;

#[sparse(roc = "?check_matrix_coo", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_coo_buffer_size", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_csc", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_csc_buffer_size", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_csr", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_csr_buffer_size", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_ell", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_ell_buffer_size", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_gebsc", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_gebsc_buffer_size", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_gebsr", unsupported = "it is not written yet")]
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

#[sparse(roc = "?check_matrix_gebsr_buffer_size", unsupported = "it is not written yet")]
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

#[sparse(roc = "check_matrix_hyb", unsupported = "it is not written yet")]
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

#[sparse(roc = "check_matrix_hyb_buffer_size", unsupported = "it is not written yet")]
fn check_matrix_hyb_buffer_size(
    call: &Call,
    hyb: HybId,
    idx_base: Base,
    matrix_type: MatrixType,
    uplo: Fill,
    storage: Storage,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "check_spmat", unsupported = "it is not written yet")]
fn check_spmat(
    call: &Call,
    mat: ConstId<SpMat>,
    data_status: Out<rocsparse_data_status>,
    stage: rocsparse_check_spmat_stage,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "Xcoo2csr", roc = "coo2csr", unsupported = "it is not written yet")]
fn coo2csr(call: &Call, coo_row_ind: Input<Int>, nnz: Int, m: Int, csr_row_ptr: Output<Int>, idx_base: Base)
-> Outcome;

#[sparse(roc = "?coo2dense", unsupported = "it is not written yet")]
fn coo2dense(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    coo_val: Input<T>,
    coo_row_ind: Input<Int>,
    coo_col_ind: Input<Int>,
    a: Output<T>,
    ld: Int,
) -> Outcome;

#[sparse(hip = "Xcoosort_bufferSizeExt", roc = "coosort_buffer_size", unsupported = "it is not written yet")]
fn coosort_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    coo_row_ind: Input<Int>,
    coo_col_ind: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "XcoosortByColumn", roc = "coosort_by_column", unsupported = "it is not written yet")]
fn coosort_by_column(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    coo_row_ind: Output<Int>,
    coo_col_ind: Output<Int>,
    perm: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "XcoosortByRow", roc = "coosort_by_row", unsupported = "it is not written yet")]
fn coosort_by_row(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    coo_row_ind: Output<Int>,
    coo_col_ind: Output<Int>,
    perm: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "create_extract_descr", unsupported = "it is not written yet")]
fn create_extract_descr(
    descr: Out<rocsparse_extract_descr>,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    alg: rocsparse_extract_alg,
) -> Outcome;

#[sparse(hip = "CreateIdentityPermutation", roc = "create_identity_permutation", unsupported = "it is not written yet")]
fn create_identity_permutation(call: &Call, n: Int, p: Output<Int>) -> Outcome;

#[sparse(roc = "create_sparse_to_sparse_descr", unsupported = "it is not written yet")]
fn create_sparse_to_sparse_descr(
    descr: Out<rocsparse_sparse_to_sparse_descr>,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    alg: rocsparse_sparse_to_sparse_alg,
) -> Outcome;

#[sparse(hip = "?csc2dense", roc = "?csc2dense", unsupported = "it is not written yet")]
fn csc2dense(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    csc_val: Input<T>,
    csc_col_ptr: Input<Int>,
    csc_row_ind: Input<Int>,
    a: Output<T>,
    ld: Int,
) -> Outcome;

#[sparse(hip = "Xcscsort", roc = "cscsort", unsupported = "it is not written yet")]
fn cscsort(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csc_col_ptr: Input<Int>,
    csc_row_ind: Output<Int>,
    perm: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "Xcscsort_bufferSizeExt", roc = "cscsort_buffer_size", unsupported = "it is not written yet")]
fn cscsort_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csc_col_ptr: Input<Int>,
    csc_row_ind: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?csr2bsr", roc = "?csr2bsr", unsupported = "it is not written yet")]
fn csr2bsr(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    block_dim: Int,
    bsr_descr: Id<MatDescr>,
    bsr_val: Output<T>,
    bsr_row_ptr: Output<Int>,
    bsr_col_ind: Output<Int>,
) -> Outcome;

#[sparse(hip = "Xcsr2bsrNnz", roc = "csr2bsr_nnz", unsupported = "it is not written yet")]
fn csr2bsr_nnz(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    block_dim: Int,
    bsr_descr: Id<MatDescr>,
    bsr_row_ptr: Output<Int>,
    bsr_nnz: Output<Int>,
) -> Outcome;

#[sparse(hip = "Xcsr2coo", roc = "csr2coo", unsupported = "it is not written yet")]
fn csr2coo(call: &Call, csr_row_ptr: Input<Int>, nnz: Int, m: Int, coo_row_ind: Output<Int>, idx_base: Base)
-> Outcome;

#[sparse(hip = "?csr2csc", unsupported = "it is not written yet")]
fn hip_csr2csc(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csc_val: Output<T>,
    csc_row_ind: Output<Int>,
    csc_col_ptr: Output<Int>,
    copy_values: Action,
    idx_base: Base,
) -> Outcome;

#[sparse(roc = "?csr2csc", unsupported = "it is not written yet")]
fn csr2csc(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csc_val: Output<T>,
    csc_row_ind: Output<Int>,
    csc_col_ptr: Output<Int>,
    copy_values: Action,
    idx_base: Base,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "csr2csc_buffer_size", unsupported = "it is not written yet")]
fn csr2csc_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    copy_values: Action,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "Csr2cscEx2", unsupported = "it is not written yet")]
fn hip_csr2csc_ex2(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<Void>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csc_val: Output<Void>,
    csc_col_ptr: Output<Int>,
    csc_row_ind: Output<Int>,
    val_type: Datatype,
    copy_values: Action,
    idx_base: Base,
    alg: hipsparseCsr2CscAlg_t,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "Csr2cscEx2_bufferSize", unsupported = "it is not written yet")]
fn hip_csr2csc_ex2_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<Void>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csc_val: Output<Void>,
    csc_col_ptr: Output<Int>,
    csc_row_ind: Output<Int>,
    val_type: Datatype,
    copy_values: Action,
    idx_base: Base,
    alg: hipsparseCsr2CscAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "?csr2csr_compress", roc = "?csr2csr_compress", unsupported = "it is not written yet")]
fn csr2csr_compress(
    call: &Call,
    m: Int,
    n: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    nnz_a: Int,
    nnz_per_row: Input<Int>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Output<Int>,
    csr_col_ind_c: Output<Int>,
    tol: Number<T>,
) -> Outcome;

#[sparse(hip = "?csr2csru", unsupported = "it is not written yet")]
fn hip_csr2csru(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr_a: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    #[spelled(hip = "csru2csrInfo_t")] info: Id<MatInfo>,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csr2dense", roc = "?csr2dense", unsupported = "it is not written yet")]
fn csr2dense(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    a: Output<T>,
    ld: Int,
) -> Outcome;

#[sparse(roc = "?csr2ell", unsupported = "it is not written yet")]
fn csr2ell(
    call: &Call,
    m: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    ell_descr: Id<MatDescr>,
    ell_width: Int,
    ell_val: Output<T>,
    ell_col_ind: Output<Int>,
) -> Outcome;

#[sparse(roc = "csr2ell_width", unsupported = "it is not written yet")]
fn csr2ell_width(
    call: &Call,
    m: Int,
    csr_descr: Id<MatDescr>,
    csr_row_ptr: Input<Int>,
    ell_descr: Id<MatDescr>,
    ell_width: Output<Int>,
) -> Outcome;

#[sparse(hip = "?csr2gebsr", roc = "?csr2gebsr", unsupported = "it is not written yet")]
fn csr2gebsr(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    bsr_descr: Id<MatDescr>,
    bsr_val: Output<T>,
    bsr_row_ptr: Output<Int>,
    bsr_col_ind: Output<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csr2gebsr_bufferSize", roc = "?csr2gebsr_buffer_size", unsupported = "it is not written yet")]
fn csr2gebsr_buffer_size(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "Xcsr2gebsrNnz", roc = "csr2gebsr_nnz", unsupported = "it is not written yet")]
fn csr2gebsr_nnz(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    bsr_descr: Id<MatDescr>,
    bsr_row_ptr: Output<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    bsr_nnz_devhost: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csr2hyb", roc = "?csr2hyb", unsupported = "it is not written yet")]
fn csr2hyb(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    hyb: HybId,
    user_ell_width: Int,
    partition_type: Partition,
) -> Outcome;

#[sparse(hip = "Xcsrsort", roc = "csrsort", unsupported = "it is not written yet")]
fn csrsort(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    perm: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "Xcsrsort_bufferSizeExt", roc = "csrsort_buffer_size", unsupported = "it is not written yet")]
fn csrsort_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?csru2csr", unsupported = "it is not written yet")]
fn hip_csru2csr(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr_a: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    #[spelled(hip = "csru2csrInfo_t")] info: Id<MatInfo>,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csru2csr_bufferSizeExt", unsupported = "it is not written yet")]
fn hip_csru2csr_buffer_size_ext(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    #[spelled(hip = "csru2csrInfo_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "?dense2coo", unsupported = "it is not written yet")]
fn dense2coo(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    a: Input<T>,
    ld: Int,
    nnz_per_rows: Input<Int>,
    coo_val: Output<T>,
    coo_row_ind: Output<Int>,
    coo_col_ind: Output<Int>,
) -> Outcome;

#[sparse(hip = "?dense2csc", roc = "?dense2csc", unsupported = "it is not written yet")]
fn dense2csc(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    a: Input<T>,
    ld: Int,
    nnz_per_columns: Input<Int>,
    csc_val: Output<T>,
    csc_col_ptr: Output<Int>,
    csc_row_ind: Output<Int>,
) -> Outcome;

#[sparse(hip = "?dense2csr", roc = "?dense2csr", unsupported = "it is not written yet")]
fn dense2csr(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    a: Input<T>,
    ld: Int,
    nnz_per_rows: Input<Int>,
    csr_val: Output<T>,
    csr_row_ptr: Output<Int>,
    csr_col_ind: Output<Int>,
) -> Outcome;

#[sparse(roc = "dense_to_sparse", unsupported = "it is not written yet")]
fn dense_to_sparse(
    call: &Call,
    mat_a: ConstId<DnMat>,
    mat_b: Id<SpMat>,
    alg: rocsparse_dense_to_sparse_alg,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "DenseToSparse_analysis", unsupported = "it is not written yet")]
fn hip_dense_to_sparse_analysis(
    call: &Call,
    mat_a: ConstId<DnMat>,
    mat_b: Id<SpMat>,
    alg: hipsparseDenseToSparseAlg_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "DenseToSparse_bufferSize", unsupported = "it is not written yet")]
fn hip_dense_to_sparse_buffer_size(
    call: &Call,
    mat_a: ConstId<DnMat>,
    mat_b: Id<SpMat>,
    alg: hipsparseDenseToSparseAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "DenseToSparse_convert", unsupported = "it is not written yet")]
fn hip_dense_to_sparse_convert(
    call: &Call,
    mat_a: ConstId<DnMat>,
    mat_b: Id<SpMat>,
    alg: hipsparseDenseToSparseAlg_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "destroy_extract_descr", unsupported = "it is not written yet")]
fn destroy_extract_descr(descr: rocsparse_extract_descr) -> Outcome;

#[sparse(roc = "destroy_sparse_to_sparse_descr", unsupported = "it is not written yet")]
fn destroy_sparse_to_sparse_descr(descr: rocsparse_sparse_to_sparse_descr) -> Outcome;

#[sparse(roc = "?ell2csr", unsupported = "it is not written yet")]
fn ell2csr(
    call: &Call,
    m: Int,
    n: Int,
    ell_descr: Id<MatDescr>,
    ell_width: Int,
    ell_val: Input<T>,
    ell_col_ind: Input<Int>,
    csr_descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
) -> Outcome;

#[sparse(roc = "ell2csr_nnz", unsupported = "it is not written yet")]
fn ell2csr_nnz(
    call: &Call,
    m: Int,
    n: Int,
    ell_descr: Id<MatDescr>,
    ell_width: Int,
    ell_col_ind: Input<Int>,
    csr_descr: Id<MatDescr>,
    csr_row_ptr: Output<Int>,
    csr_nnz: Output<Int>,
) -> Outcome;

#[sparse(roc = "extract", unsupported = "it is not written yet")]
fn extract(
    call: &Call,
    descr: rocsparse_extract_descr,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    stage: rocsparse_extract_stage,
    buffer_size_in_bytes: usize,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "extract_buffer_size", unsupported = "it is not written yet")]
fn extract_buffer_size(
    call: &Call,
    descr: rocsparse_extract_descr,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    stage: rocsparse_extract_stage,
    buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "extract_nnz", unsupported = "it is not written yet")]
fn extract_nnz(call: &Call, descr: rocsparse_extract_descr, nnz: Out<i64>) -> Outcome;

#[sparse(hip = "?gebsr2csr", roc = "?gebsr2csr", unsupported = "it is not written yet")]
fn gebsr2csr(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    bsr_descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Output<Int>,
    csr_col_ind: Output<Int>,
) -> Outcome;

#[sparse(hip = "?gebsr2gebsc", roc = "?gebsr2gebsc", unsupported = "it is not written yet")]
fn gebsr2gebsc(
    call: &Call,
    mb: Int,
    nb: Int,
    nnzb: Int,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    bsc_val: Output<T>,
    bsc_row_ind: Output<Int>,
    bsc_col_ptr: Output<Int>,
    copy_values: Action,
    idx_base: Base,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?gebsr2gebsc_bufferSize", roc = "?gebsr2gebsc_buffer_size", unsupported = "it is not written yet")]
fn gebsr2gebsc_buffer_size(
    call: &Call,
    mb: Int,
    nb: Int,
    nnzb: Int,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    p_buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?gebsr2gebsr", roc = "?gebsr2gebsr", unsupported = "it is not written yet")]
fn gebsr2gebsr(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Input<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    row_block_dim_a: Int,
    col_block_dim_a: Int,
    descr_c: Id<MatDescr>,
    bsr_val_c: Output<T>,
    bsr_row_ptr_c: Output<Int>,
    bsr_col_ind_c: Output<Int>,
    row_block_dim_c: Int,
    col_block_dim_c: Int,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?gebsr2gebsr_bufferSize", unsupported = "it is not written yet")]
fn hip_gebsr2gebsr_buffer_size(
    call: &Call,
    dir_a: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Input<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    row_block_dim_a: Int,
    col_block_dim_a: Int,
    row_block_dim_c: Int,
    col_block_dim_c: Int,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(roc = "?gebsr2gebsr_buffer_size", unsupported = "it is not written yet")]
fn gebsr2gebsr_buffer_size(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Input<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    row_block_dim_a: Int,
    col_block_dim_a: Int,
    row_block_dim_c: Int,
    col_block_dim_c: Int,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "Xgebsr2gebsrNnz", roc = "gebsr2gebsr_nnz", unsupported = "it is not written yet")]
fn gebsr2gebsr_nnz(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    row_block_dim_a: Int,
    col_block_dim_a: Int,
    descr_c: Id<MatDescr>,
    bsr_row_ptr_c: Output<Int>,
    row_block_dim_c: Int,
    col_block_dim_c: Int,
    nnz_total_dev_host_ptr: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?hyb2csr", unsupported = "it is not written yet")]
fn hip_hyb2csr(
    call: &Call,
    descr_a: Id<MatDescr>,
    hyb_a: HybId,
    csr_val_a: Output<T>,
    csr_row_ptr_a: Output<Int>,
    csr_col_ind_a: Output<Int>,
) -> Outcome;

#[sparse(roc = "?hyb2csr", unsupported = "it is not written yet")]
fn hyb2csr(
    call: &Call,
    descr: Id<MatDescr>,
    hyb: HybId,
    csr_val: Output<T>,
    csr_row_ptr: Output<Int>,
    csr_col_ind: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "hyb2csr_buffer_size", unsupported = "it is not written yet")]
fn hyb2csr_buffer_size(
    call: &Call,
    descr: Id<MatDescr>,
    hyb: HybId,
    csr_row_ptr: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "inverse_permutation", unsupported = "it is not written yet")]
fn inverse_permutation(call: &Call, n: Int, p: Input<Int>, q: Output<Int>, base: Base) -> Outcome;

#[sparse(hip = "?nnz", roc = "?nnz", unsupported = "it is not written yet")]
fn nnz(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    a: Input<T>,
    ld: Int,
    nnz_per_row_columns: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
) -> Outcome;

#[sparse(hip = "?nnz_compress", roc = "?nnz_compress", unsupported = "it is not written yet")]
fn nnz_compress(
    call: &Call,
    m: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    nnz_per_row: Output<Int>,
    nnz_c: Output<Int>,
    tol: Number<T>,
) -> Outcome;

#[sparse(hip = "?pruneCsr2csr", roc = "?prune_csr2csr", real, unsupported = "it is not written yet")]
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
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(
    hip = "?pruneCsr2csr_bufferSize",
    roc = "?prune_csr2csr_buffer_size",
    real,
    unsupported = "it is not written yet"
)]
fn prune_csr2csr_buffer_size(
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
    csr_val_c: Input<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?pruneCsr2csr_bufferSizeExt", real, unsupported = "it is not written yet")]
fn hip_prune_csr2csr_buffer_size_ext(
    call: &Call,
    m: Int,
    n: Int,
    nnz_a: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    threshold: Input<T>,
    descr_c: Id<MatDescr>,
    csr_val_c: Input<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(
    hip = "?pruneCsr2csrByPercentage",
    roc = "?prune_csr2csr_by_percentage",
    real,
    unsupported = "it is not written yet"
)]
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
) -> Outcome;

#[sparse(
    hip = "?pruneCsr2csrByPercentage_bufferSize",
    roc = "?prune_csr2csr_by_percentage_buffer_size",
    real,
    unsupported = "it is not written yet"
)]
fn prune_csr2csr_by_percentage_buffer_size(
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
    csr_val_c: Input<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    #[spelled(hip = "pruneInfo_t")] info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?pruneCsr2csrByPercentage_bufferSizeExt", real, unsupported = "it is not written yet")]
fn hip_prune_csr2csr_by_percentage_buffer_size_ext(
    call: &Call,
    m: Int,
    n: Int,
    nnz_a: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    percentage: Number<T>,
    descr_c: Id<MatDescr>,
    csr_val_c: Input<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    #[spelled(hip = "pruneInfo_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "?pruneCsr2csrNnz", roc = "?prune_csr2csr_nnz", real, unsupported = "it is not written yet")]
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
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(
    hip = "?pruneCsr2csrNnzByPercentage",
    roc = "?prune_csr2csr_nnz_by_percentage",
    real,
    unsupported = "it is not written yet"
)]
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
) -> Outcome;

#[sparse(hip = "?pruneDense2csr", roc = "?prune_dense2csr", real, unsupported = "it is not written yet")]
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
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(
    hip = "?pruneDense2csr_bufferSize",
    roc = "?prune_dense2csr_buffer_size",
    real,
    unsupported = "it is not written yet"
)]
fn prune_dense2csr_buffer_size(
    call: &Call,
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
) -> Outcome;

#[sparse(hip = "?pruneDense2csr_bufferSizeExt", real, unsupported = "it is not written yet")]
fn hip_prune_dense2csr_buffer_size_ext(
    call: &Call,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    threshold: Input<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(
    hip = "?pruneDense2csrByPercentage",
    roc = "?prune_dense2csr_by_percentage",
    real,
    unsupported = "it is not written yet"
)]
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
) -> Outcome;

#[sparse(
    hip = "?pruneDense2csrByPercentage_bufferSize",
    roc = "?prune_dense2csr_by_percentage_buffer_size",
    real,
    unsupported = "it is not written yet"
)]
fn prune_dense2csr_by_percentage_buffer_size(
    call: &Call,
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
) -> Outcome;

#[sparse(hip = "?pruneDense2csrByPercentage_bufferSizeExt", real, unsupported = "it is not written yet")]
fn hip_prune_dense2csr_by_percentage_buffer_size_ext(
    call: &Call,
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
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "?pruneDense2csrNnz", roc = "?prune_dense2csr_nnz", real, unsupported = "it is not written yet")]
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
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(
    hip = "?pruneDense2csrNnzByPercentage",
    roc = "?prune_dense2csr_nnz_by_percentage",
    real,
    unsupported = "it is not written yet"
)]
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
) -> Outcome;

#[sparse(roc = "set_identity_permutation", unsupported = "it is not written yet")]
fn set_identity_permutation(call: &Call, n: i64, p: Output<Void>, indextype: IndexType) -> Outcome;

#[sparse(hip = "SparseToDense", unsupported = "it is not written yet")]
fn hip_sparse_to_dense(
    call: &Call,
    mat_a: ConstId<SpMat>,
    mat_b: Id<DnMat>,
    alg: hipsparseSparseToDenseAlg_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "sparse_to_dense", unsupported = "it is not written yet")]
fn sparse_to_dense(
    call: &Call,
    mat_a: ConstId<SpMat>,
    mat_b: Id<DnMat>,
    alg: rocsparse_sparse_to_dense_alg,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SparseToDense_bufferSize", unsupported = "it is not written yet")]
fn hip_sparse_to_dense_buffer_size(
    call: &Call,
    mat_a: ConstId<SpMat>,
    mat_b: Id<DnMat>,
    alg: hipsparseSparseToDenseAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "sparse_to_sparse", unsupported = "it is not written yet")]
fn sparse_to_sparse(
    call: &Call,
    descr: rocsparse_sparse_to_sparse_descr,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    stage: rocsparse_sparse_to_sparse_stage,
    buffer_size_in_bytes: usize,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "sparse_to_sparse_buffer_size", unsupported = "it is not written yet")]
fn sparse_to_sparse_buffer_size(
    call: &Call,
    descr: rocsparse_sparse_to_sparse_descr,
    source: ConstId<SpMat>,
    target: Id<SpMat>,
    stage: rocsparse_sparse_to_sparse_stage,
    buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "sparse_to_sparse_permissive", unsupported = "it is not written yet")]
fn sparse_to_sparse_permissive(descr: rocsparse_sparse_to_sparse_descr) -> Outcome;
