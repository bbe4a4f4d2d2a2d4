//! The functions that are not written yet.

use crate::prelude::*;

#[sparse(hip = "Axpby", roc = "axpby", unsupported = "it is not written yet")]
fn axpby(call: &Call, alpha: Scalar<Void>, x: ConstId<SpVec>, beta: Scalar<Void>, y: Id<DnVec>) -> Outcome;

#[sparse(hip = "?axpyi", roc = "?axpyi", unsupported = "it is not written yet")]
fn axpyi(
    call: &Call,
    nnz: Int,
    alpha: Scalar<T>,
    x_val: Input<T>,
    x_ind: Input<Int>,
    y: Output<T>,
    idx_base: Base,
) -> Outcome;

#[sparse(hip = "?bsrmm", roc = "?bsrmm", unsupported = "it is not written yet")]
fn bsrmm(
    call: &Call,
    dir: Direction,
    trans_a: Operation,
    trans_b: Operation,
    mb: Int,
    n: Int,
    kb: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome;

#[sparse(hip = "?bsrmv", unsupported = "it is not written yet")]
fn hip_bsrmv(
    call: &Call,
    dir_a: Direction,
    trans_a: Operation,
    mb: Int,
    nb: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    bsr_val_a: Input<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    block_dim: Int,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(roc = "?bsrmv", unsupported = "it is not written yet")]
fn bsrmv(
    call: &Call,
    dir: Direction,
    trans: Operation,
    mb: Int,
    nb: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    info: Id<MatInfo>,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(roc = "?bsrmv_analysis", unsupported = "it is not written yet")]
fn bsrmv_analysis(
    call: &Call,
    dir: Direction,
    trans: Operation,
    mb: Int,
    nb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    info: Id<MatInfo>,
) -> Outcome;

#[sparse(roc = "bsrmv_clear", unsupported = "it is not written yet")]
fn bsrmv_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(hip = "?bsrxmv", roc = "?bsrxmv", unsupported = "it is not written yet")]
fn bsrxmv(
    call: &Call,
    dir: Direction,
    trans: Operation,
    size_of_mask: Int,
    mb: Int,
    nb: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_mask_ptr: Input<Int>,
    bsr_row_ptr: Input<Int>,
    bsr_end_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(roc = "?coomv", unsupported = "it is not written yet")]
fn coomv(
    call: &Call,
    trans: Operation,
    m: Int,
    n: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    coo_val: Input<T>,
    coo_row_ind: Input<Int>,
    coo_col_ind: Input<Int>,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(roc = "create_spmv_descr", unsupported = "it is not written yet")]
fn create_spmv_descr(descr: Out<rocsparse_spmv_descr>) -> Outcome;

#[sparse(hip = "?csrmm", unsupported = "it is not written yet")]
fn hip_csrmm(
    call: &Call,
    trans_a: Operation,
    m: Int,
    n: Int,
    k: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome;

#[sparse(hip = "?csrmm2", roc = "?csrmm", unsupported = "it is not written yet")]
fn csrmm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome;

#[sparse(hip = "?csrmv", unsupported = "it is not written yet")]
fn hip_csrmv(
    call: &Call,
    trans_a: Operation,
    m: Int,
    n: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(roc = "?csrmv", unsupported = "it is not written yet")]
fn csrmv(
    call: &Call,
    trans: Operation,
    m: Int,
    n: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    info: Id<MatInfo>,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(roc = "?csrmv_analysis", unsupported = "it is not written yet")]
fn csrmv_analysis(
    call: &Call,
    trans: Operation,
    m: Int,
    n: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    info: Id<MatInfo>,
) -> Outcome;

#[sparse(roc = "csrmv_clear", unsupported = "it is not written yet")]
fn csrmv_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(roc = "destroy_spmv_descr", unsupported = "it is not written yet")]
fn destroy_spmv_descr(descr: rocsparse_spmv_descr) -> Outcome;

#[sparse(hip = "?dotci", roc = "?dotci", complex, unsupported = "it is not written yet")]
fn dotci(
    call: &Call,
    nnz: Int,
    x_val: Input<T>,
    x_ind: Input<Int>,
    y: Input<T>,
    result: Output<T>,
    idx_base: Base,
) -> Outcome;

#[sparse(hip = "?doti", roc = "?doti", unsupported = "it is not written yet")]
fn doti(
    call: &Call,
    nnz: Int,
    x_val: Input<T>,
    x_ind: Input<Int>,
    y: Input<T>,
    result: Output<T>,
    idx_base: Base,
) -> Outcome;

#[sparse(roc = "?ellmv", unsupported = "it is not written yet")]
fn ellmv(
    call: &Call,
    trans: Operation,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    ell_val: Input<T>,
    ell_col_ind: Input<Int>,
    ell_width: Int,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(hip = "Gather", roc = "gather", unsupported = "it is not written yet")]
fn gather(call: &Call, y: ConstId<DnVec>, x: Id<SpVec>) -> Outcome;

#[sparse(roc = "?gebsrmm", unsupported = "it is not written yet")]
fn gebsrmm(
    call: &Call,
    dir: Direction,
    trans_a: Operation,
    trans_b: Operation,
    mb: Int,
    n: Int,
    kb: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome;

#[sparse(roc = "?gebsrmv", unsupported = "it is not written yet")]
fn gebsrmv(
    call: &Call,
    dir: Direction,
    trans: Operation,
    mb: Int,
    nb: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(hip = "?gemmi", unsupported = "it is not written yet")]
fn hip_gemmi(
    call: &Call,
    m: Int,
    n: Int,
    k: Int,
    nnz: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    csc_val_b: Input<T>,
    csc_col_ptr_b: Input<Int>,
    csc_row_ind_b: Input<Int>,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome;

#[sparse(roc = "?gemmi", unsupported = "it is not written yet")]
fn gemmi(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    nnz: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome;

#[sparse(hip = "?gemvi", roc = "?gemvi", unsupported = "it is not written yet")]
fn gemvi(
    call: &Call,
    trans: Operation,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    nnz: Int,
    x_val: Input<T>,
    x_ind: Input<Int>,
    beta: Scalar<T>,
    y: Output<T>,
    idx_base: Base,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?gemvi_bufferSize", unsupported = "it is not written yet")]
fn hip_gemvi_buffer_size(
    call: &Call,
    trans_a: Operation,
    m: Int,
    n: Int,
    nnz: Int,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(roc = "?gemvi_buffer_size", unsupported = "it is not written yet")]
fn gemvi_buffer_size(call: &Call, trans: Operation, m: Int, n: Int, nnz: Int, buffer_size: Out<usize>) -> Outcome;

#[sparse(hip = "?gthrz", roc = "?gthrz", unsupported = "it is not written yet")]
fn gthrz(call: &Call, nnz: Int, y: Output<T>, x_val: Output<T>, x_ind: Input<Int>, idx_base: Base) -> Outcome;

#[sparse(hip = "?hybmv", roc = "?hybmv", unsupported = "it is not written yet")]
fn hybmv(
    call: &Call,
    trans: Operation,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    hyb: HybId,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome;

#[sparse(roc = "isctr", unsupported = "it is not written yet")]
fn isctr(call: &Call, nnz: Int, x_val: Input<Int>, x_ind: Input<Int>, y: Output<Int>, idx_base: Base) -> Outcome;

#[sparse(hip = "Rot", roc = "rot", unsupported = "it is not written yet")]
fn rot(call: &Call, c: Scalar<Void>, s: Scalar<Void>, x: Id<SpVec>, y: Id<DnVec>) -> Outcome;

#[sparse(hip = "?roti", roc = "?roti", real, unsupported = "it is not written yet")]
fn roti(
    call: &Call,
    nnz: Int,
    x_val: Output<T>,
    x_ind: Input<Int>,
    y: Output<T>,
    c: Scalar<T>,
    s: Scalar<T>,
    idx_base: Base,
) -> Outcome;

#[sparse(hip = "Scatter", roc = "scatter", unsupported = "it is not written yet")]
fn scatter(call: &Call, x: ConstId<SpVec>, y: Id<DnVec>) -> Outcome;

#[sparse(hip = "?sctr", roc = "?sctr", unsupported = "it is not written yet")]
fn sctr(call: &Call, nnz: Int, x_val: Input<T>, x_ind: Input<Int>, y: Output<T>, idx_base: Base) -> Outcome;

#[sparse(hip = "SDDMM", unsupported = "it is not written yet")]
fn hip_sddmm(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    a: ConstId<DnMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSDDMMAlg_t,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "sddmm", unsupported = "it is not written yet")]
fn sddmm(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<DnMat>,
    mat_b: ConstId<DnMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: rocsparse_sddmm_alg,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SDDMM_bufferSize", unsupported = "it is not written yet")]
fn hip_sddmm_buffer_size(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    a: ConstId<DnMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSDDMMAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "sddmm_buffer_size", unsupported = "it is not written yet")]
fn sddmm_buffer_size(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<DnMat>,
    mat_b: ConstId<DnMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: rocsparse_sddmm_alg,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "SDDMM_preprocess", unsupported = "it is not written yet")]
fn hip_sddmm_preprocess(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    a: ConstId<DnMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSDDMMAlg_t,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "sddmm_preprocess", unsupported = "it is not written yet")]
fn sddmm_preprocess(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<DnMat>,
    mat_b: ConstId<DnMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: rocsparse_sddmm_alg,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpMM", unsupported = "it is not written yet")]
fn hip_sp_mm(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<DnMat>,
    beta: Scalar<Void>,
    mat_c: Id<DnMat>,
    compute_type: Datatype,
    alg: hipsparseSpMMAlg_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "spmm", unsupported = "it is not written yet")]
fn spmm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<DnMat>,
    beta: Scalar<Void>,
    mat_c: Id<DnMat>,
    compute_type: Datatype,
    alg: rocsparse_spmm_alg,
    stage: rocsparse_spmm_stage,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpMM_bufferSize", unsupported = "it is not written yet")]
fn hip_sp_mm_buffer_size(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<DnMat>,
    beta: Scalar<Void>,
    mat_c: Id<DnMat>,
    compute_type: Datatype,
    alg: hipsparseSpMMAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "SpMM_preprocess", unsupported = "it is not written yet")]
fn hip_sp_mm_preprocess(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<DnMat>,
    beta: Scalar<Void>,
    mat_c: Id<DnMat>,
    compute_type: Datatype,
    alg: hipsparseSpMMAlg_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpMV", unsupported = "it is not written yet")]
fn hip_sp_mv(
    call: &Call,
    op_a: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    vec_x: ConstId<DnVec>,
    beta: Scalar<Void>,
    vec_y: Id<DnVec>,
    compute_type: Datatype,
    alg: hipsparseSpMVAlg_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "spmv", deprecated, unsupported = "it is not written yet")]
fn spmv(
    call: &Call,
    trans: Operation,
    alpha: Scalar<Void>,
    mat: ConstId<SpMat>,
    x: ConstId<DnVec>,
    beta: Scalar<Void>,
    y: Id<DnVec>,
    compute_type: Datatype,
    alg: rocsparse_spmv_alg,
    stage: rocsparse_spmv_stage,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpMV_bufferSize", unsupported = "it is not written yet")]
fn hip_sp_mv_buffer_size(
    call: &Call,
    op_a: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    vec_x: ConstId<DnVec>,
    beta: Scalar<Void>,
    vec_y: Id<DnVec>,
    compute_type: Datatype,
    alg: hipsparseSpMVAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "SpMV_preprocess", unsupported = "it is not written yet")]
fn hip_sp_mv_preprocess(
    call: &Call,
    op_a: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    vec_x: ConstId<DnVec>,
    beta: Scalar<Void>,
    vec_y: Id<DnVec>,
    compute_type: Datatype,
    alg: hipsparseSpMVAlg_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "spmv_set_input", unsupported = "it is not written yet")]
fn spmv_set_input(
    call: &Call,
    descr: rocsparse_spmv_descr,
    input: rocsparse_spmv_input,
    data: Input<Void>,
    size_in_bytes: usize,
    error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(hip = "SpVV", unsupported = "it is not written yet")]
fn hip_sp_vv(
    call: &Call,
    op_x: Operation,
    vec_x: ConstId<SpVec>,
    vec_y: ConstId<DnVec>,
    result: Output<Void>,
    compute_type: Datatype,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "spvv", unsupported = "it is not written yet")]
fn spvv(
    call: &Call,
    trans: Operation,
    x: ConstId<SpVec>,
    y: ConstId<DnVec>,
    result: Output<Void>,
    compute_type: Datatype,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpVV_bufferSize", unsupported = "it is not written yet")]
fn hip_sp_vv_buffer_size(
    call: &Call,
    op_x: Operation,
    vec_x: ConstId<SpVec>,
    vec_y: ConstId<DnVec>,
    result: Output<Void>,
    compute_type: Datatype,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "v2_spmv", unsupported = "it is not written yet")]
fn v2_spmv(
    call: &Call,
    descr: rocsparse_spmv_descr,
    alpha: Scalar<Void>,
    mat: ConstId<SpMat>,
    x: ConstId<DnVec>,
    beta: Scalar<Void>,
    y: Id<DnVec>,
    stage: rocsparse_v2_spmv_stage,
    buffer_size_in_bytes: usize,
    buffer: Output<Void>,
    error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "v2_spmv_buffer_size", unsupported = "it is not written yet")]
fn v2_spmv_buffer_size(
    call: &Call,
    descr: rocsparse_spmv_descr,
    mat: ConstId<SpMat>,
    x: ConstId<DnVec>,
    y: ConstId<DnVec>,
    stage: rocsparse_v2_spmv_stage,
    buffer_size_in_bytes: Out<usize>,
    error: Out<rocsparse_error>,
) -> Outcome;
