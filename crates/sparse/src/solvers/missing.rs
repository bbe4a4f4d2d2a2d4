//! The functions that are not written yet.

use crate::prelude::*;

#[sparse(hip = "?bsric02", roc = "?bsric0", unsupported = "it is not written yet")]
fn bsric0(
    call: &Call,
    dir: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Output<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsric02Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?bsric02_analysis", roc = "?bsric0_analysis", unsupported = "it is not written yet")]
fn bsric0_analysis(
    call: &Call,
    dir: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsric02Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] analysis: rocsparse_analysis_policy,
    #[only_roc] solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?bsric02_bufferSize", unsupported = "it is not written yet")]
fn hip_bsric02_buffer_size(
    call: &Call,
    dir_a: Direction,
    mb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Output<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsric02Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(roc = "?bsric0_buffer_size", unsupported = "it is not written yet")]
fn bsric0_buffer_size(
    call: &Call,
    dir: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "bsric0_clear", unsupported = "it is not written yet")]
fn bsric0_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(hip = "Xbsric02_zeroPivot", roc = "bsric0_zero_pivot", unsupported = "it is not written yet")]
fn bsric0_zero_pivot(
    call: &Call,
    #[spelled(hip = "bsric02Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome;

#[sparse(hip = "?bsrilu02", roc = "?bsrilu0", unsupported = "it is not written yet")]
fn bsrilu0(
    call: &Call,
    dir: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Output<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?bsrilu02_analysis", roc = "?bsrilu0_analysis", unsupported = "it is not written yet")]
fn bsrilu0_analysis(
    call: &Call,
    dir: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] analysis: rocsparse_analysis_policy,
    #[only_roc] solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?bsrilu02_bufferSize", unsupported = "it is not written yet")]
fn hip_bsrilu02_buffer_size(
    call: &Call,
    dir_a: Direction,
    mb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Output<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(roc = "?bsrilu0_buffer_size", unsupported = "it is not written yet")]
fn bsrilu0_buffer_size(
    call: &Call,
    dir: Direction,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "bsrilu0_clear", unsupported = "it is not written yet")]
fn bsrilu0_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(hip = "?bsrilu02_numericBoost", unsupported = "it is not written yet")]
fn hip_bsrilu02_numeric_boost(
    call: &Call,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    enable_boost: Int,
    tol: Output<f64>,
    boost_val: Output<T>,
) -> Outcome;

#[sparse(roc = "?bsrilu0_numeric_boost", unsupported = "it is not written yet")]
fn bsrilu0_numeric_boost(
    call: &Call,
    info: Id<MatInfo>,
    enable_boost: Int,
    boost_tol: Input<Real>,
    boost_val: Input<T>,
) -> Outcome;

#[sparse(hip = "Xbsrilu02_zeroPivot", roc = "bsrilu0_zero_pivot", unsupported = "it is not written yet")]
fn bsrilu0_zero_pivot(
    call: &Call,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome;

#[sparse(hip = "?bsrsm2_analysis", roc = "?bsrsm_analysis", unsupported = "it is not written yet")]
fn bsrsm_analysis(
    call: &Call,
    dir: Direction,
    trans_a: Operation,
    trans_x: Operation,
    mb: Int,
    nrhs: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrsm2Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] analysis: rocsparse_analysis_policy,
    #[only_roc] solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?bsrsm2_bufferSize", unsupported = "it is not written yet")]
fn hip_bsrsm2_buffer_size(
    call: &Call,
    dir_a: Direction,
    trans_a: Operation,
    trans_x: Operation,
    mb: Int,
    nrhs: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Output<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrsm2Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(roc = "?bsrsm_buffer_size", unsupported = "it is not written yet")]
fn bsrsm_buffer_size(
    call: &Call,
    dir: Direction,
    trans_a: Operation,
    trans_x: Operation,
    mb: Int,
    nrhs: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "bsrsm_clear", unsupported = "it is not written yet")]
fn bsrsm_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(hip = "?bsrsm2_solve", roc = "?bsrsm_solve", unsupported = "it is not written yet")]
fn bsrsm_solve(
    call: &Call,
    dir: Direction,
    trans_a: Operation,
    trans_x: Operation,
    mb: Int,
    nrhs: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrsm2Info_t")] info: Id<MatInfo>,
    b: Input<T>,
    ldb: Int,
    x: Output<T>,
    ldx: Int,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "Xbsrsm2_zeroPivot", roc = "bsrsm_zero_pivot", unsupported = "it is not written yet")]
fn bsrsm_zero_pivot(call: &Call, #[spelled(hip = "bsrsm2Info_t")] info: Id<MatInfo>, position: Output<Int>) -> Outcome;

#[sparse(hip = "?bsrsv2_analysis", roc = "?bsrsv_analysis", unsupported = "it is not written yet")]
fn bsrsv_analysis(
    call: &Call,
    dir: Direction,
    trans: Operation,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] analysis: rocsparse_analysis_policy,
    #[only_roc] solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?bsrsv2_bufferSize", unsupported = "it is not written yet")]
fn hip_bsrsv2_buffer_size(
    call: &Call,
    dir_a: Direction,
    trans_a: Operation,
    mb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Output<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(hip = "?bsrsv2_bufferSizeExt", roc = "?bsrsv_buffer_size", unsupported = "it is not written yet")]
fn bsrsv_buffer_size(
    call: &Call,
    dir: Direction,
    trans: Operation,
    mb: Int,
    nnzb: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "bsrsv_clear", unsupported = "it is not written yet")]
fn bsrsv_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(hip = "?bsrsv2_solve", roc = "?bsrsv_solve", unsupported = "it is not written yet")]
fn bsrsv_solve(
    call: &Call,
    dir: Direction,
    trans: Operation,
    mb: Int,
    nnzb: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>,
    x: Input<T>,
    y: Output<T>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "Xbsrsv2_zeroPivot", roc = "bsrsv_zero_pivot", unsupported = "it is not written yet")]
fn bsrsv_zero_pivot(call: &Call, #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>, position: Output<Int>) -> Outcome;

#[sparse(roc = "create_sptrsm_descr", unsupported = "it is not written yet")]
fn create_sptrsm_descr(descr: Out<rocsparse_sptrsm_descr>) -> Outcome;

#[sparse(roc = "create_sptrsv_descr", unsupported = "it is not written yet")]
fn create_sptrsv_descr(descr: Out<rocsparse_sptrsv_descr>) -> Outcome;

#[sparse(hip = "?csrcolor", unsupported = "it is not written yet")]
fn hip_csrcolor(
    call: &Call,
    m: Int,
    nnz: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    fraction_to_color: Input<Real>,
    ncolors: Output<Int>,
    coloring: Output<Int>,
    reordering: Output<Int>,
    info: Id<ColorInfo>,
) -> Outcome;

#[sparse(roc = "?csrcolor", unsupported = "it is not written yet")]
fn csrcolor(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    fraction_to_color: Input<Real>,
    ncolors: Output<Int>,
    coloring: Output<Int>,
    reordering: Output<Int>,
    info: Id<MatInfo>,
) -> Outcome;

#[sparse(hip = "?csric02", roc = "?csric0", unsupported = "it is not written yet")]
fn csric0(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csric02_analysis", roc = "?csric0_analysis", unsupported = "it is not written yet")]
fn csric0_analysis(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] analysis: rocsparse_analysis_policy,
    #[only_roc] solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csric02_bufferSize", unsupported = "it is not written yet")]
fn hip_csric02_buffer_size(
    call: &Call,
    m: Int,
    nnz: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Output<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(hip = "?csric02_bufferSizeExt", roc = "?csric0_buffer_size", unsupported = "it is not written yet")]
fn csric0_buffer_size(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "csric0_clear", unsupported = "it is not written yet")]
fn csric0_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(roc = "csric0_get_tolerance", unsupported = "it is not written yet")]
fn csric0_get_tolerance(call: &Call, info: Id<MatInfo>, tolerance: Output<f64>) -> Outcome;

#[sparse(roc = "csric0_set_tolerance", unsupported = "it is not written yet")]
fn csric0_set_tolerance(call: &Call, info: Id<MatInfo>, tolerance: f64) -> Outcome;

#[sparse(roc = "csric0_singular_pivot", unsupported = "it is not written yet")]
fn csric0_singular_pivot(call: &Call, info: Id<MatInfo>, position: Output<Int>) -> Outcome;

#[sparse(hip = "Xcsric02_zeroPivot", roc = "csric0_zero_pivot", unsupported = "it is not written yet")]
fn csric0_zero_pivot(
    call: &Call,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome;

#[sparse(hip = "?csrilu02", roc = "?csrilu0", unsupported = "it is not written yet")]
fn csrilu0(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csrilu02_analysis", roc = "?csrilu0_analysis", unsupported = "it is not written yet")]
fn csrilu0_analysis(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] analysis: rocsparse_analysis_policy,
    #[only_roc] solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csrilu02_bufferSize", unsupported = "it is not written yet")]
fn hip_csrilu02_buffer_size(
    call: &Call,
    m: Int,
    nnz: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Output<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(hip = "?csrilu02_bufferSizeExt", roc = "?csrilu0_buffer_size", unsupported = "it is not written yet")]
fn csrilu0_buffer_size(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "csrilu0_clear", unsupported = "it is not written yet")]
fn csrilu0_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(roc = "csrilu0_get_tolerance", unsupported = "it is not written yet")]
fn csrilu0_get_tolerance(call: &Call, info: Id<MatInfo>, tolerance: Output<f64>) -> Outcome;

#[sparse(hip = "?csrilu02_numericBoost", unsupported = "it is not written yet")]
fn hip_csrilu02_numeric_boost(
    call: &Call,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    enable_boost: Int,
    tol: Output<f64>,
    boost_val: Output<T>,
) -> Outcome;

#[sparse(roc = "?csrilu0_numeric_boost", unsupported = "it is not written yet")]
fn csrilu0_numeric_boost(
    call: &Call,
    info: Id<MatInfo>,
    enable_boost: Int,
    boost_tol: Input<Real>,
    boost_val: Input<T>,
) -> Outcome;

#[sparse(roc = "csrilu0_set_tolerance", unsupported = "it is not written yet")]
fn csrilu0_set_tolerance(call: &Call, info: Id<MatInfo>, tolerance: f64) -> Outcome;

#[sparse(roc = "csrilu0_singular_pivot", unsupported = "it is not written yet")]
fn csrilu0_singular_pivot(call: &Call, info: Id<MatInfo>, position: Output<Int>) -> Outcome;

#[sparse(hip = "Xcsrilu02_zeroPivot", roc = "csrilu0_zero_pivot", unsupported = "it is not written yet")]
fn csrilu0_zero_pivot(
    call: &Call,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome;

#[sparse(roc = "csritilu0_buffer_size", unsupported = "it is not written yet")]
fn csritilu0_buffer_size(
    call: &Call,
    alg: rocsparse_itilu0_alg,
    option: Int,
    nmaxiter: Int,
    m: Int,
    nnz: Int,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    idx_base: Base,
    datatype: Datatype,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "?csritilu0_compute", deprecated, unsupported = "it is not written yet")]
fn csritilu0_compute(
    call: &Call,
    alg: rocsparse_itilu0_alg,
    option: Int,
    nmaxiter: Output<Int>,
    tol: Number<Real>,
    m: Int,
    nnz: Int,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csr_val: Input<T>,
    ilu0: Output<T>,
    idx_base: Base,
    buffer_size: usize,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csritilu0_compute_ex", unsupported = "it is not written yet")]
fn csritilu0_compute_ex(
    call: &Call,
    alg: rocsparse_itilu0_alg,
    option: Int,
    nmaxiter: Output<Int>,
    nfreeiter: Int,
    tol: Number<Real>,
    m: Int,
    nnz: Int,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csr_val: Input<T>,
    ilu0: Output<T>,
    idx_base: Base,
    buffer_size: usize,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csritilu0_history", unsupported = "it is not written yet")]
fn csritilu0_history(
    call: &Call,
    alg: rocsparse_itilu0_alg,
    niter: Output<Int>,
    data: Output<Real>,
    buffer_size: usize,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "csritilu0_preprocess", unsupported = "it is not written yet")]
fn csritilu0_preprocess(
    call: &Call,
    alg: rocsparse_itilu0_alg,
    option: Int,
    nmaxiter: Int,
    m: Int,
    nnz: Int,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    idx_base: Base,
    datatype: Datatype,
    buffer_size: usize,
    buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csritsv_analysis", unsupported = "it is not written yet")]
fn csritsv_analysis(
    call: &Call,
    trans: Operation,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    info: Id<MatInfo>,
    analysis: rocsparse_analysis_policy,
    solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csritsv_buffer_size", unsupported = "it is not written yet")]
fn csritsv_buffer_size(
    call: &Call,
    trans: Operation,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "csritsv_clear", unsupported = "it is not written yet")]
fn csritsv_clear(call: &Call, descr: Id<MatDescr>, info: Id<MatInfo>) -> Outcome;

#[sparse(roc = "?csritsv_solve", deprecated, unsupported = "it is not written yet")]
fn csritsv_solve(
    call: &Call,
    host_nmaxiter: Output<Int>,
    host_tol: Input<Real>,
    host_history: Output<Real>,
    trans: Operation,
    m: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    info: Id<MatInfo>,
    x: Input<T>,
    y: Output<T>,
    policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csritsv_solve_ex", unsupported = "it is not written yet")]
fn csritsv_solve_ex(
    call: &Call,
    host_nmaxiter: Output<Int>,
    host_nfreeiter: Int,
    host_tol: Input<Real>,
    host_history: Output<Real>,
    trans: Operation,
    m: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    info: Id<MatInfo>,
    x: Input<T>,
    y: Output<T>,
    policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "csritsv_zero_pivot", unsupported = "it is not written yet")]
fn csritsv_zero_pivot(call: &Call, descr: Id<MatDescr>, info: Id<MatInfo>, position: Output<Int>) -> Outcome;

#[sparse(hip = "?csrsm2_analysis", unsupported = "it is not written yet")]
fn hip_csrsm2_analysis(
    call: &Call,
    algo: Int,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    b: Input<T>,
    ldb: Int,
    #[spelled(hip = "csrsm2Info_t")] info: Id<MatInfo>,
    policy: hipsparseSolvePolicy_t,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csrsm_analysis", unsupported = "it is not written yet")]
fn csrsm_analysis(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    b: Input<T>,
    ldb: Int,
    info: Id<MatInfo>,
    analysis: rocsparse_analysis_policy,
    solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csrsm2_bufferSizeExt", unsupported = "it is not written yet")]
fn hip_csrsm2_buffer_size_ext(
    call: &Call,
    algo: Int,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    b: Input<T>,
    ldb: Int,
    #[spelled(hip = "csrsm2Info_t")] info: Id<MatInfo>,
    policy: hipsparseSolvePolicy_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "?csrsm_buffer_size", unsupported = "it is not written yet")]
fn csrsm_buffer_size(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    b: Input<T>,
    ldb: Int,
    info: Id<MatInfo>,
    policy: rocsparse_solve_policy,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "csrsm_clear", unsupported = "it is not written yet")]
fn csrsm_clear(call: &Call, info: Id<MatInfo>) -> Outcome;

#[sparse(hip = "?csrsm2_solve", unsupported = "it is not written yet")]
fn hip_csrsm2_solve(
    call: &Call,
    algo: Int,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    b: Output<T>,
    ldb: Int,
    #[spelled(hip = "csrsm2Info_t")] info: Id<MatInfo>,
    policy: hipsparseSolvePolicy_t,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?csrsm_solve", unsupported = "it is not written yet")]
fn csrsm_solve(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    nrhs: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    b: Output<T>,
    ldb: Int,
    info: Id<MatInfo>,
    policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "Xcsrsm2_zeroPivot", roc = "csrsm_zero_pivot", unsupported = "it is not written yet")]
fn csrsm_zero_pivot(call: &Call, #[spelled(hip = "csrsm2Info_t")] info: Id<MatInfo>, position: Output<Int>) -> Outcome;

#[sparse(hip = "?csrsv2_analysis", roc = "?csrsv_analysis", unsupported = "it is not written yet")]
fn csrsv_analysis(
    call: &Call,
    trans: Operation,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] analysis: rocsparse_analysis_policy,
    #[only_roc] solve: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?csrsv2_bufferSize", unsupported = "it is not written yet")]
fn hip_csrsv2_buffer_size(
    call: &Call,
    trans_a: Operation,
    m: Int,
    nnz: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Output<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<i32>,
) -> Outcome;

#[sparse(hip = "?csrsv2_bufferSizeExt", roc = "?csrsv_buffer_size", unsupported = "it is not written yet")]
fn csrsv_buffer_size(
    call: &Call,
    trans: Operation,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    #[spelled(hip = "?*")] csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "csrsv_clear", unsupported = "it is not written yet")]
fn csrsv_clear(call: &Call, descr: Id<MatDescr>, info: Id<MatInfo>) -> Outcome;

#[sparse(hip = "?csrsv2_solve", roc = "?csrsv_solve", unsupported = "it is not written yet")]
fn csrsv_solve(
    call: &Call,
    trans: Operation,
    m: Int,
    nnz: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    x: Input<T>,
    y: Output<T>,
    #[only_hip] hip_policy: hipsparseSolvePolicy_t,
    #[only_roc] policy: rocsparse_solve_policy,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "Xcsrsv2_zeroPivot", unsupported = "it is not written yet")]
fn hip_csrsv2_zero_pivot(
    call: &Call,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome;

#[sparse(roc = "csrsv_zero_pivot", unsupported = "it is not written yet")]
fn csrsv_zero_pivot(call: &Call, descr: Id<MatDescr>, info: Id<MatInfo>, position: Output<Int>) -> Outcome;

#[sparse(roc = "d?bsrilu0_numeric_boost", single, unsupported = "it is not written yet")]
fn dbsrilu0_numeric_boost(
    call: &Call,
    info: Id<MatInfo>,
    enable_boost: Int,
    boost_tol: Input<f64>,
    boost_val: Input<T>,
) -> Outcome;

#[sparse(roc = "d?csrilu0_numeric_boost", single, unsupported = "it is not written yet")]
fn dcsrilu0_numeric_boost(
    call: &Call,
    info: Id<MatInfo>,
    enable_boost: Int,
    boost_tol: Input<f64>,
    boost_val: Input<T>,
) -> Outcome;

#[sparse(roc = "destroy_sptrsm_descr", unsupported = "it is not written yet")]
fn destroy_sptrsm_descr(descr: rocsparse_sptrsm_descr) -> Outcome;

#[sparse(roc = "destroy_sptrsv_descr", unsupported = "it is not written yet")]
fn destroy_sptrsv_descr(descr: rocsparse_sptrsv_descr) -> Outcome;

#[sparse(hip = "?gpsvInterleavedBatch", unsupported = "it is not written yet")]
fn hip_gpsv_interleaved_batch(
    call: &Call,
    algo: Int,
    m: Int,
    ds: Output<T>,
    dl: Output<T>,
    d: Output<T>,
    du: Output<T>,
    dw: Output<T>,
    x: Output<T>,
    batch_count: Int,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?gpsv_interleaved_batch", unsupported = "it is not written yet")]
fn gpsv_interleaved_batch(
    call: &Call,
    alg: rocsparse_gpsv_interleaved_alg,
    m: Int,
    ds: Output<T>,
    dl: Output<T>,
    d: Output<T>,
    du: Output<T>,
    dw: Output<T>,
    x: Output<T>,
    batch_count: Int,
    batch_stride: Int,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?gpsvInterleavedBatch_bufferSizeExt", unsupported = "it is not written yet")]
fn hip_gpsv_interleaved_batch_buffer_size_ext(
    call: &Call,
    algo: Int,
    m: Int,
    ds: Input<T>,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    dw: Input<T>,
    x: Input<T>,
    batch_count: Int,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "?gpsv_interleaved_batch_buffer_size", unsupported = "it is not written yet")]
fn gpsv_interleaved_batch_buffer_size(
    call: &Call,
    alg: rocsparse_gpsv_interleaved_alg,
    m: Int,
    ds: Input<T>,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    dw: Input<T>,
    x: Input<T>,
    batch_count: Int,
    batch_stride: Int,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?gtsv2", roc = "?gtsv", unsupported = "it is not written yet")]
fn gtsv(
    call: &Call,
    m: Int,
    n: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    b: Output<T>,
    ldb: Int,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?gtsv2_bufferSizeExt", roc = "?gtsv_buffer_size", unsupported = "it is not written yet")]
fn gtsv_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    b: Input<T>,
    ldb: Int,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?gtsvInterleavedBatch", unsupported = "it is not written yet")]
fn hip_gtsv_interleaved_batch(
    call: &Call,
    algo: Int,
    m: Int,
    dl: Output<T>,
    d: Output<T>,
    du: Output<T>,
    x: Output<T>,
    batch_count: Int,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?gtsv_interleaved_batch", unsupported = "it is not written yet")]
fn gtsv_interleaved_batch(
    call: &Call,
    alg: rocsparse_gtsv_interleaved_alg,
    m: Int,
    dl: Output<T>,
    d: Output<T>,
    du: Output<T>,
    x: Output<T>,
    batch_count: Int,
    batch_stride: Int,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?gtsvInterleavedBatch_bufferSizeExt", unsupported = "it is not written yet")]
fn hip_gtsv_interleaved_batch_buffer_size_ext(
    call: &Call,
    algo: Int,
    m: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    x: Input<T>,
    batch_count: Int,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "?gtsv_interleaved_batch_buffer_size", unsupported = "it is not written yet")]
fn gtsv_interleaved_batch_buffer_size(
    call: &Call,
    alg: rocsparse_gtsv_interleaved_alg,
    m: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    x: Input<T>,
    batch_count: Int,
    batch_stride: Int,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?gtsv2_nopivot", roc = "?gtsv_no_pivot", unsupported = "it is not written yet")]
fn gtsv_no_pivot(
    call: &Call,
    m: Int,
    n: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    b: Output<T>,
    ldb: Int,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(
    hip = "?gtsv2_nopivot_bufferSizeExt",
    roc = "?gtsv_no_pivot_buffer_size",
    unsupported = "it is not written yet"
)]
fn gtsv_no_pivot_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    b: Input<T>,
    ldb: Int,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(roc = "?gtsv_no_pivot_strided_batch", unsupported = "it is not written yet")]
fn gtsv_no_pivot_strided_batch(
    call: &Call,
    m: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    x: Output<T>,
    batch_count: Int,
    batch_stride: Int,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "?gtsv_no_pivot_strided_batch_buffer_size", unsupported = "it is not written yet")]
fn gtsv_no_pivot_strided_batch_buffer_size(
    call: &Call,
    m: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    x: Input<T>,
    batch_count: Int,
    batch_stride: Int,
    buffer_size: Out<usize>,
) -> Outcome;

#[sparse(hip = "?gtsv2StridedBatch", unsupported = "it is not written yet")]
fn hip_gtsv2_strided_batch(
    call: &Call,
    m: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    x: Output<T>,
    batch_count: Int,
    batch_stride: Int,
    p_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "?gtsv2StridedBatch_bufferSizeExt", unsupported = "it is not written yet")]
fn hip_gtsv2_strided_batch_buffer_size_ext(
    call: &Call,
    m: Int,
    dl: Input<T>,
    d: Input<T>,
    du: Input<T>,
    x: Input<T>,
    batch_count: Int,
    batch_stride: Int,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(roc = "spitsv", unsupported = "it is not written yet")]
fn spitsv(
    call: &Call,
    host_nmaxiter: Output<Int>,
    host_tol: Input<Void>,
    host_history: Output<Void>,
    trans: Operation,
    alpha: Scalar<Void>,
    mat: Id<SpMat>,
    x: Id<DnVec>,
    y: Id<DnVec>,
    compute_type: Datatype,
    alg: rocsparse_spitsv_alg,
    stage: rocsparse_spitsv_stage,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "spsm", unsupported = "it is not written yet")]
fn spsm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<DnMat>,
    mat_c: Id<DnMat>,
    compute_type: Datatype,
    alg: rocsparse_spsm_alg,
    stage: rocsparse_spsm_stage,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpSM_analysis", unsupported = "it is not written yet")]
fn hip_sp_sm_analysis(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<DnMat>,
    mat_c: Id<DnMat>,
    compute_type: Datatype,
    alg: hipsparseSpSMAlg_t,
    spsm_descr: hipsparseSpSMDescr_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpSM_bufferSize", unsupported = "it is not written yet")]
fn hip_sp_sm_buffer_size(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<DnMat>,
    mat_c: Id<DnMat>,
    compute_type: Datatype,
    alg: hipsparseSpSMAlg_t,
    spsm_descr: hipsparseSpSMDescr_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "SpSM_createDescr", unsupported = "it is not written yet")]
fn hip_sp_sm_create_descr(descr: Out<hipsparseSpSMDescr_t>) -> Outcome;

#[sparse(hip = "SpSM_destroyDescr", unsupported = "it is not written yet")]
fn hip_sp_sm_destroy_descr(descr: hipsparseSpSMDescr_t) -> Outcome;

#[sparse(hip = "SpSM_solve", unsupported = "it is not written yet")]
fn hip_sp_sm_solve(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<DnMat>,
    mat_c: Id<DnMat>,
    compute_type: Datatype,
    alg: hipsparseSpSMAlg_t,
    spsm_descr: hipsparseSpSMDescr_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(roc = "spsv", unsupported = "it is not written yet")]
fn spsv(
    call: &Call,
    trans: Operation,
    alpha: Scalar<Void>,
    mat: ConstId<SpMat>,
    x: ConstId<DnVec>,
    y: Id<DnVec>,
    compute_type: Datatype,
    alg: rocsparse_spsv_alg,
    stage: rocsparse_spsv_stage,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpSV_analysis", unsupported = "it is not written yet")]
fn hip_sp_sv_analysis(
    call: &Call,
    op_a: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    x: ConstId<DnVec>,
    y: Id<DnVec>,
    compute_type: Datatype,
    alg: hipsparseSpSVAlg_t,
    spsv_descr: hipsparseSpSVDescr_t,
    external_buffer: Output<Void>,
) -> Outcome;

#[sparse(hip = "SpSV_bufferSize", unsupported = "it is not written yet")]
fn hip_sp_sv_buffer_size(
    call: &Call,
    op_a: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    x: ConstId<DnVec>,
    y: Id<DnVec>,
    compute_type: Datatype,
    alg: hipsparseSpSVAlg_t,
    spsv_descr: hipsparseSpSVDescr_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome;

#[sparse(hip = "SpSV_createDescr", unsupported = "it is not written yet")]
fn hip_sp_sv_create_descr(descr: Out<hipsparseSpSVDescr_t>) -> Outcome;

#[sparse(hip = "SpSV_destroyDescr", unsupported = "it is not written yet")]
fn hip_sp_sv_destroy_descr(descr: hipsparseSpSVDescr_t) -> Outcome;

#[sparse(hip = "SpSV_solve", unsupported = "it is not written yet")]
fn hip_sp_sv_solve(
    call: &Call,
    op_a: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    x: ConstId<DnVec>,
    y: Id<DnVec>,
    compute_type: Datatype,
    alg: hipsparseSpSVAlg_t,
    spsv_descr: hipsparseSpSVDescr_t,
) -> Outcome;

#[sparse(roc = "sptrsm", unsupported = "it is not written yet")]
fn sptrsm(
    call: &Call,
    sptrsm_descr: rocsparse_sptrsm_descr,
    a: ConstId<SpMat>,
    x: ConstId<DnMat>,
    y: Id<DnMat>,
    sptrsm_stage: rocsparse_sptrsm_stage,
    buffer_size_in_bytes: usize,
    buffer: Output<Void>,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsm_buffer_size", unsupported = "it is not written yet")]
fn sptrsm_buffer_size(
    call: &Call,
    sptrsm_descr: rocsparse_sptrsm_descr,
    a: ConstId<SpMat>,
    x: ConstId<DnMat>,
    y: ConstId<DnMat>,
    sptrsm_stage: rocsparse_sptrsm_stage,
    buffer_size_in_bytes: Out<usize>,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsm_get_output", unsupported = "it is not written yet")]
fn sptrsm_get_output(
    call: &Call,
    descr: rocsparse_sptrsm_descr,
    output: rocsparse_sptrsm_output,
    data: Output<Void>,
    data_size_in_bytes: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsm_set_input", unsupported = "it is not written yet")]
fn sptrsm_set_input(
    call: &Call,
    descr: rocsparse_sptrsm_descr,
    input: rocsparse_sptrsm_input,
    data: Input<Void>,
    data_size: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsv", unsupported = "it is not written yet")]
fn sptrsv(
    call: &Call,
    sptrsv_descr: rocsparse_sptrsv_descr,
    a: ConstId<SpMat>,
    x: ConstId<DnVec>,
    y: Id<DnVec>,
    sptrsv_stage: rocsparse_sptrsv_stage,
    buffer_size_in_bytes: usize,
    buffer: Output<Void>,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsv_buffer_size", unsupported = "it is not written yet")]
fn sptrsv_buffer_size(
    call: &Call,
    sptrsv_descr: rocsparse_sptrsv_descr,
    spmat_descr: ConstId<SpMat>,
    x: ConstId<DnVec>,
    y: ConstId<DnVec>,
    sptrsv_stage: rocsparse_sptrsv_stage,
    buffer_size_in_bytes: Out<usize>,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsv_get_output", unsupported = "it is not written yet")]
fn sptrsv_get_output(
    call: &Call,
    descr: rocsparse_sptrsv_descr,
    output: rocsparse_sptrsv_output,
    data: Output<Void>,
    data_size_in_bytes: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsv_set_input", unsupported = "it is not written yet")]
fn sptrsv_set_input(
    call: &Call,
    descr: rocsparse_sptrsv_descr,
    input: rocsparse_sptrsv_input,
    data: Input<Void>,
    data_size_in_bytes: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;
