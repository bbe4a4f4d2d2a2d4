//! The functions that are not written yet.

use crate::prelude::*;

#[sparse(roc = "?bsrgeam", unsupported = "it is not written yet")]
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

#[sparse(roc = "bsrgeam_nnzb", unsupported = "it is not written yet")]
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

#[sparse(roc = "?bsrgemm", unsupported = "it is not written yet")]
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

#[sparse(roc = "?bsrgemm_buffer_size", unsupported = "it is not written yet")]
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

#[sparse(roc = "bsrgemm_nnzb", unsupported = "it is not written yet")]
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

#[sparse(roc = "create_spgeam_descr", unsupported = "it is not written yet")]
fn create_spgeam_descr(descr: Out<rocsparse_spgeam_descr>) -> Outcome;

#[sparse(hip = "?csrgeam", roc = "?csrgeam", unsupported = "it is not written yet")]
fn csrgeam(
    call: &Call,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    beta: Scalar<T>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    #[spelled(hip = "int*")] csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
) -> Outcome;

#[sparse(hip = "?csrgeam2", unsupported = "it is not written yet")]
fn hip_csrgeam2(
    call: &Call,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    beta: Scalar<T>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Output<Int>,
    csr_col_ind_c: Output<Int>,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csrgeam2_bufferSizeExt", unsupported = "it is not written yet")]
fn hip_csrgeam2_buffer_size_ext(
    call: &Call,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    beta: Scalar<T>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Input<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "Xcsrgeam2Nnz", unsupported = "it is not written yet")]
fn hip_csrgeam2_nnz(
    call: &Call,
    m: Int,
    n: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
    workspace: Output<Void>,
) -> Outcome;

#[sparse(hip = "XcsrgeamNnz", roc = "csrgeam_nnz", unsupported = "it is not written yet")]
fn csrgeam_nnz(
    call: &Call,
    m: Int,
    n: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_c: Output<Int>,
) -> Outcome;

#[sparse(hip = "?csrgemm", unsupported = "it is not written yet")]
fn hip_csrgemm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
) -> Outcome;

#[sparse(roc = "?csrgemm", unsupported = "it is not written yet")]
fn csrgemm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_val_d: Input<T>,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csrgemm2", unsupported = "it is not written yet")]
fn hip_csrgemm2(
    call: &Call,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_val_d: Input<T>,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
    #[spelled(hip = "csrgemm2Info_t")] info: Id<MatInfo>,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csrgemm2_bufferSizeExt", unsupported = "it is not written yet")]
fn hip_csrgemm2_buffer_size_ext(
    call: &Call,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    #[spelled(hip = "csrgemm2Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "Xcsrgemm2Nnz", unsupported = "it is not written yet")]
fn hip_csrgemm2_nnz(
    call: &Call,
    m: Int,
    n: Int,
    k: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
    #[spelled(hip = "csrgemm2Info_t")] info: Id<MatInfo>,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csrgemm_buffer_size", unsupported = "it is not written yet")]
fn csrgemm_buffer_size(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    info_c: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "XcsrgemmNnz", unsupported = "it is not written yet")]
fn hip_csrgemm_nnz(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
) -> Outcome;

#[sparse(roc = "csrgemm_nnz", unsupported = "it is not written yet")]
fn csrgemm_nnz(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_c: Output<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csrgemm_numeric", unsupported = "it is not written yet")]
fn csrgemm_numeric(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_val_d: Input<T>,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    nnz_c: Int,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "csrgemm_symbolic", unsupported = "it is not written yet")]
fn csrgemm_symbolic(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    nnz_c: Int,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "destroy_spgeam_descr", unsupported = "it is not written yet")]
fn destroy_spgeam_descr(descr: rocsparse_spgeam_descr) -> Outcome;

#[sparse(roc = "spgeam", unsupported = "it is not written yet")]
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

#[sparse(roc = "spgeam_buffer_size", unsupported = "it is not written yet")]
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

#[sparse(roc = "spgeam_get_output", unsupported = "it is not written yet")]
fn spgeam_get_output(
    call: &Call,
    descr: rocsparse_spgeam_descr,
    output: rocsparse_spgeam_output,
    data: Output<Void>,
    data_size_in_bytes: usize,
    error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "spgeam_set_input", unsupported = "it is not written yet")]
fn spgeam_set_input(
    call: &Call,
    descr: rocsparse_spgeam_descr,
    input: rocsparse_spgeam_input,
    data: Input<Void>,
    data_size_in_bytes: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "spgemm", unsupported = "it is not written yet")]
fn spgemm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<SpMat>,
    beta: Scalar<Void>,
    d: ConstId<SpMat>,
    c: Id<SpMat>,
    compute_type: Datatype,
    alg: rocsparse_spgemm_alg,
    stage: rocsparse_spgemm_stage,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpGEMM_compute", unsupported = "it is not written yet")]
fn hip_sp_gemm_compute(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: hipsparseSpGEMMDescr_t,
    buffer_size2: Out<usize>,
    external_buffer2: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpGEMM_copy", unsupported = "it is not written yet")]
fn hip_sp_gemm_copy(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: hipsparseSpGEMMDescr_t,
) -> Outcome;

#[sparse(hip = "SpGEMM_createDescr", unsupported = "it is not written yet")]
fn hip_sp_gemm_create_descr(descr: Out<hipsparseSpGEMMDescr_t>) -> Outcome;

#[sparse(hip = "SpGEMM_destroyDescr", unsupported = "it is not written yet")]
fn hip_sp_gemm_destroy_descr(descr: hipsparseSpGEMMDescr_t) -> Outcome;

#[sparse(hip = "SpGEMMreuse_compute", unsupported = "it is not written yet")]
fn hip_sp_gemmreuse_compute(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: hipsparseSpGEMMDescr_t,
) -> Outcome;

#[sparse(hip = "SpGEMMreuse_copy", unsupported = "it is not written yet")]
fn hip_sp_gemmreuse_copy(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    mat_c: Id<SpMat>,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: hipsparseSpGEMMDescr_t,
    buffer_size5: Out<usize>,
    external_buffer5: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpGEMMreuse_nnz", unsupported = "it is not written yet")]
fn hip_sp_gemmreuse_nnz(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    mat_c: Id<SpMat>,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: hipsparseSpGEMMDescr_t,
    buffer_size2: Out<usize>,
    external_buffer2: Output<Void>,
    buffer_size3: Out<usize>,
    external_buffer3: Output<Void>,
    buffer_size4: Out<usize>,
    external_buffer4: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpGEMMreuse_workEstimation", unsupported = "it is not written yet")]
fn hip_sp_gemmreuse_work_estimation(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    mat_c: Id<SpMat>,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: hipsparseSpGEMMDescr_t,
    buffer_size1: Out<usize>,
    external_buffer1: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpGEMM_workEstimation", unsupported = "it is not written yet")]
fn hip_sp_gemm_work_estimation(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: hipsparseSpGEMMDescr_t,
    buffer_size1: Out<usize>,
    external_buffer1: Output<Void>,
) -> Outcome;
