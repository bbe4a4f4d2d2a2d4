//! The functions that do not work: interleaved batches, and the refactorisation of sparse matrices.

use crate::prelude::*;

#[rocsolver(s, d, c, z, only_single, unsupported = "the members of a batch cannot be interleaved")]
fn geblttrf_npvt_interleaved_batched<T>(
    call: &Call,
    nb: Int,
    nblocks: Int,
    a: Output<T>,
    inca: Int,
    lda: Int,
    stride_a: i64,
    b: Output<T>,
    incb: Int,
    ldb: Int,
    stride_b: i64,
    c: Output<T>,
    incc: Int,
    ldc: Int,
    stride_c: i64,
    info: Output<Int>,
    count: Int,
) -> Outcome;

#[rocsolver(s, d, c, z, only_single, unsupported = "the members of a batch cannot be interleaved")]
fn geblttrs_npvt_interleaved_batched<T>(
    call: &Call,
    nb: Int,
    nblocks: Int,
    nrhs: Int,
    a: Output<T>,
    inca: Int,
    lda: Int,
    stride_a: i64,
    b: Output<T>,
    incb: Int,
    ldb: Int,
    stride_b: i64,
    c: Output<T>,
    incc: Int,
    ldc: Int,
    stride_c: i64,
    x: Output<T>,
    incx: Int,
    ldx: Int,
    stride_x: i64,
    count: Int,
) -> Outcome;

#[rocsolver(s, d, only_single, unsupported = "sparse refactorisation is missing")]
fn csrrf_sumlu<T>(
    call: &Call,
    n: Int,
    nnz_l: Int,
    ptr_l: Output<Int>,
    ind_l: Output<Int>,
    val_l: Output<T>,
    nnz_u: Int,
    ptr_u: Output<Int>,
    ind_u: Output<Int>,
    val_u: Output<T>,
    ptr_t: Output<Int>,
    ind_t: Output<Int>,
    val_t: Output<T>,
) -> Outcome;

#[rocsolver(s, d, only_single, unsupported = "sparse refactorisation is missing")]
fn csrrf_splitlu<T>(
    call: &Call,
    n: Int,
    nnz_t: Int,
    ptr_t: Output<Int>,
    ind_t: Output<Int>,
    val_t: Output<T>,
    ptr_l: Output<Int>,
    ind_l: Output<Int>,
    val_l: Output<T>,
    ptr_u: Output<Int>,
    ind_u: Output<Int>,
    val_u: Output<T>,
) -> Outcome;

#[rocsolver(s, d, only_single, unsupported = "sparse refactorisation is missing")]
fn csrrf_analysis<T>(
    call: &Call,
    n: Int,
    nrhs: Int,
    nnz_m: Int,
    ptr_m: Output<Int>,
    ind_m: Output<Int>,
    val_m: Output<T>,
    nnz_t: Int,
    ptr_t: Output<Int>,
    ind_t: Output<Int>,
    val_t: Output<T>,
    piv_p: Output<Int>,
    piv_q: Output<Int>,
    b: Output<T>,
    ldb: Int,
    rfinfo: rocsolver_rfinfo,
) -> Outcome;

#[rocsolver(s, d, only_single, unsupported = "sparse refactorisation is missing")]
fn csrrf_refactlu<T>(
    call: &Call,
    n: Int,
    nnz_a: Int,
    ptr_a: Output<Int>,
    ind_a: Output<Int>,
    val_a: Output<T>,
    nnz_t: Int,
    ptr_t: Output<Int>,
    ind_t: Output<Int>,
    val_t: Output<T>,
    piv_p: Output<Int>,
    piv_q: Output<Int>,
    rfinfo: rocsolver_rfinfo,
) -> Outcome;

#[rocsolver(s, d, only_single, unsupported = "sparse refactorisation is missing")]
fn csrrf_refactchol<T>(
    call: &Call,
    n: Int,
    nnz_a: Int,
    ptr_a: Output<Int>,
    ind_a: Output<Int>,
    val_a: Output<T>,
    nnz_t: Int,
    ptr_t: Output<Int>,
    ind_t: Output<Int>,
    val_t: Output<T>,
    piv_q: Output<Int>,
    rfinfo: rocsolver_rfinfo,
) -> Outcome;

#[rocsolver(s, d, only_single, unsupported = "sparse refactorisation is missing")]
fn csrrf_solve<T>(
    call: &Call,
    n: Int,
    nrhs: Int,
    nnz_t: Int,
    ptr_t: Output<Int>,
    ind_t: Output<Int>,
    val_t: Output<T>,
    piv_p: Output<Int>,
    piv_q: Output<Int>,
    b: Output<T>,
    ldb: Int,
    rfinfo: rocsolver_rfinfo,
) -> Outcome;

#[hip(unsupported = "sparse refactorisation is missing")]
fn rocsolver_create_rfinfo(rfinfo: Out<rocsolver_rfinfo>, handle: rocblas_handle) -> Status<rocblas_status>;

#[hip(unsupported = "sparse refactorisation is missing")]
fn rocsolver_destroy_rfinfo(rfinfo: rocsolver_rfinfo) -> Status<rocblas_status>;

#[hip(unsupported = "sparse refactorisation is missing")]
fn rocsolver_set_rfinfo_mode(rfinfo: rocsolver_rfinfo, mode: rocsolver_rfinfo_mode) -> Status<rocblas_status>;

#[hip(unsupported = "sparse refactorisation is missing")]
fn rocsolver_get_rfinfo_mode(rfinfo: rocsolver_rfinfo, mode: Out<rocsolver_rfinfo_mode>) -> Status<rocblas_status>;
