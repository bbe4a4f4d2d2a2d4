//! rocSPARSE's iterative triangular solves, and its newer interface to the direct ones.

use crate::prelude::*;

#[sparse(roc = "create_sptrsm_descr", unsupported = "use rocsparse_spsm")]
fn create_sptrsm_descr(descr: Out<rocsparse_sptrsm_descr>) -> Outcome;

#[sparse(roc = "create_sptrsv_descr", unsupported = "use rocsparse_spsv")]
fn create_sptrsv_descr(descr: Out<rocsparse_sptrsv_descr>) -> Outcome;

#[sparse(roc = "?csritsv_analysis", unsupported = "use the direct triangular solves")]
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

#[sparse(roc = "?csritsv_buffer_size", unsupported = "use the direct triangular solves")]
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

#[sparse(roc = "csritsv_clear", unsupported = "use the direct triangular solves")]
fn csritsv_clear(call: &Call, descr: Id<MatDescr>, info: Id<MatInfo>) -> Outcome;

#[sparse(roc = "?csritsv_solve", deprecated, unsupported = "use the direct triangular solves")]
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

#[sparse(roc = "?csritsv_solve_ex", unsupported = "use the direct triangular solves")]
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

#[sparse(roc = "csritsv_zero_pivot", unsupported = "use the direct triangular solves")]
fn csritsv_zero_pivot(call: &Call, descr: Id<MatDescr>, info: Id<MatInfo>, position: Output<Int>) -> Outcome;

#[sparse(roc = "destroy_sptrsm_descr", unsupported = "use rocsparse_spsm")]
fn destroy_sptrsm_descr(descr: rocsparse_sptrsm_descr) -> Outcome;

#[sparse(roc = "destroy_sptrsv_descr", unsupported = "use rocsparse_spsv")]
fn destroy_sptrsv_descr(descr: rocsparse_sptrsv_descr) -> Outcome;

#[sparse(roc = "spitsv", unsupported = "use the direct triangular solves")]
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

#[sparse(roc = "sptrsm", unsupported = "use rocsparse_spsm")]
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

#[sparse(roc = "sptrsm_buffer_size", unsupported = "use rocsparse_spsm")]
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

#[sparse(roc = "sptrsm_get_output", unsupported = "use rocsparse_spsm")]
fn sptrsm_get_output(
    call: &Call,
    descr: rocsparse_sptrsm_descr,
    output: rocsparse_sptrsm_output,
    data: Output<Void>,
    data_size_in_bytes: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsm_set_input", unsupported = "use rocsparse_spsm")]
fn sptrsm_set_input(
    call: &Call,
    descr: rocsparse_sptrsm_descr,
    input: rocsparse_sptrsm_input,
    data: Input<Void>,
    data_size: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsv", unsupported = "use rocsparse_spsv")]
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

#[sparse(roc = "sptrsv_buffer_size", unsupported = "use rocsparse_spsv")]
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

#[sparse(roc = "sptrsv_get_output", unsupported = "use rocsparse_spsv")]
fn sptrsv_get_output(
    call: &Call,
    descr: rocsparse_sptrsv_descr,
    output: rocsparse_sptrsv_output,
    data: Output<Void>,
    data_size_in_bytes: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;

#[sparse(roc = "sptrsv_set_input", unsupported = "use rocsparse_spsv")]
fn sptrsv_set_input(
    call: &Call,
    descr: rocsparse_sptrsv_descr,
    input: rocsparse_sptrsv_input,
    data: Input<Void>,
    data_size_in_bytes: usize,
    p_error: Out<rocsparse_error>,
) -> Outcome;
