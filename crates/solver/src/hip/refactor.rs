//! The `Rf` functions, which factorise a sparse matrix again after its values have changed.

use crate::prelude::*;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfCreate(handle: Out<hipsolverRfHandle_t>) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfDestroy(handle: hipsolverRfHandle_t) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfSetupDevice(
    n: i32,
    nnz_a: i32,
    row_starts_a: Out<i32>,
    columns_a: Out<i32>,
    values_a: Out<f64>,
    nnz_l: i32,
    row_starts_l: Out<i32>,
    columns_l: Out<i32>,
    values_l: Out<f64>,
    nnz_u: i32,
    row_starts_u: Out<i32>,
    columns_u: Out<i32>,
    values_u: Out<f64>,
    p: Out<i32>,
    q: Out<i32>,
    handle: hipsolverRfHandle_t,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfSetupHost(
    n: i32,
    nnz_a: i32,
    row_starts_a: Out<i32>,
    columns_a: Out<i32>,
    values_a: Out<f64>,
    nnz_l: i32,
    row_starts_l: Out<i32>,
    columns_l: Out<i32>,
    values_l: Out<f64>,
    nnz_u: i32,
    row_starts_u: Out<i32>,
    columns_u: Out<i32>,
    values_u: Out<f64>,
    p: Out<i32>,
    q: Out<i32>,
    handle: hipsolverRfHandle_t,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfAccessBundledFactorsDevice(
    handle: hipsolverRfHandle_t,
    nnz_m: Out<i32>,
    mp: Out<Out<i32>>,
    mi: Out<Out<i32>>,
    mx: Out<Out<f64>>,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfAnalyze(handle: hipsolverRfHandle_t) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfExtractBundledFactorsHost(
    handle: hipsolverRfHandle_t,
    nnz_m: Out<i32>,
    mp: Out<Out<i32>>,
    mi: Out<Out<i32>>,
    mx: Out<Out<f64>>,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfExtractSplitFactorsHost(
    handle: hipsolverRfHandle_t,
    nnz_l: Out<i32>,
    lp: Out<Out<i32>>,
    li: Out<Out<i32>>,
    lx: Out<Out<f64>>,
    nnz_u: Out<i32>,
    up: Out<Out<i32>>,
    ui: Out<Out<i32>>,
    ux: Out<Out<f64>>,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfGet_Algs(
    handle: hipsolverRfHandle_t,
    fact_alg: Out<hipsolverRfFactorization_t>,
    solve_alg: Out<hipsolverRfTriangularSolve_t>,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfGetMatrixFormat(
    handle: hipsolverRfHandle_t,
    format: Out<hipsolverRfMatrixFormat_t>,
    diag: Out<hipsolverRfUnitDiagonal_t>,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfGetNumericBoostReport(
    handle: hipsolverRfHandle_t,
    report: Out<hipsolverRfNumericBoostReport_t>,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfGetNumericProperties(
    handle: hipsolverRfHandle_t,
    zero: Out<f64>,
    boost: Out<f64>,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfGetResetValuesFastMode(
    handle: hipsolverRfHandle_t,
    fast_mode: Out<hipsolverRfResetValuesFastMode_t>,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfRefactor(handle: hipsolverRfHandle_t) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfResetValues(
    n: i32,
    nnz_a: i32,
    row_starts_a: Out<i32>,
    columns_a: Out<i32>,
    values_a: Out<f64>,
    p: Out<i32>,
    q: Out<i32>,
    handle: hipsolverRfHandle_t,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfSetAlgs(
    handle: hipsolverRfHandle_t,
    fact_alg: hipsolverRfFactorization_t,
    solve_alg: hipsolverRfTriangularSolve_t,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfSetMatrixFormat(
    handle: hipsolverRfHandle_t,
    format: hipsolverRfMatrixFormat_t,
    diag: hipsolverRfUnitDiagonal_t,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfSetNumericProperties(
    handle: hipsolverRfHandle_t,
    effective_zero: f64,
    boost_val: f64,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfSetResetValuesFastMode(
    handle: hipsolverRfHandle_t,
    fast_mode: hipsolverRfResetValuesFastMode_t,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfSolve(
    handle: hipsolverRfHandle_t,
    p: Out<i32>,
    q: Out<i32>,
    nrhs: i32,
    temp: Out<f64>,
    ldt: i32,
    xf: Out<f64>,
    ldxf: i32,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfBatchSetupHost(
    batch_size: i32,
    n: i32,
    nnz_a: i32,
    row_starts_a: Out<i32>,
    columns_a: Out<i32>,
    values_a: Out<Out<f64>>,
    nnz_l: i32,
    row_starts_l: Out<i32>,
    columns_l: Out<i32>,
    values_l: Out<f64>,
    nnz_u: i32,
    row_starts_u: Out<i32>,
    columns_u: Out<i32>,
    values_u: Out<f64>,
    p: Out<i32>,
    q: Out<i32>,
    handle: hipsolverRfHandle_t,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfBatchAnalyze(handle: hipsolverRfHandle_t) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfBatchRefactor(handle: hipsolverRfHandle_t) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfBatchResetValues(
    batch_size: i32,
    n: i32,
    nnz_a: i32,
    row_starts_a: Out<i32>,
    columns_a: Out<i32>,
    values_a: Out<Out<f64>>,
    p: Out<i32>,
    q: Out<i32>,
    handle: hipsolverRfHandle_t,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfBatchSolve(
    handle: hipsolverRfHandle_t,
    p: Out<i32>,
    q: Out<i32>,
    nrhs: i32,
    temp: Out<f64>,
    ldt: i32,
    xf: Out<Out<f64>>,
    ldxf: i32,
) -> Status<hipsolverStatus_t>;

#[hip(header = "refactor", unsupported = "rosehip has no sparse direct solver")]
fn hipsolverRfBatchZeroPivot(handle: hipsolverRfHandle_t, position: Out<i32>) -> Status<hipsolverStatus_t>;
